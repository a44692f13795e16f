/**
 * The one test of whether a creature may act on others. The test covers incapacitated, swallowed and bound
 * creatures.
 */

import type { Hold, RestraintKind } from "../conditions/values";
import type { FightState } from "../fight-state";
import type { Creature } from "../records";
import { each, rule, type Verdict } from "../refusal";
import { isIncapacitated, isSameActor } from "./creature";

/** To `struggle` is to wrestle or fight back. To `handle` is to do what takes free hands and room, such as tying a knot. */
export type Deed = "struggle" | "handle";

const BINDS_HANDS: (RestraintKind | undefined)[] = ["rope", "manacles"];

export function swallowingHold({ actorState }: Creature): Hold | undefined {
  return actorState.conditions.holds.find(({ kind }) => kind === "swallowed");
}

/**
 * A swallowed creature can act only on its swallower and on others in the same belly, and only to `struggle`.
 */
function sharesBelly(fight: FightState, deed: Deed, creature: Creature, others: Creature[]): Verdict {
  const holder = swallowingHold(creature)?.holder;
  if (!holder) return undefined;
  const isThere = (other: Creature): boolean =>
    isSameActor(fight, holder, other) || swallowingHold(other)?.holder === holder;
  return rule(fight, deed === "struggle" && others.every(isThere), "swallowed", { creature });
}

export function mayAct(fight: FightState, creature: Creature, deed: Deed, ...others: Creature[]): Verdict {
  const isBound = creature.actorState.conditions.restraints.some(({ kind }) => BINDS_HANDS.includes(kind));
  return (
    sharesBelly(fight, deed, creature, others) ??
    each(others, (other) => sharesBelly(fight, deed, other, [creature])) ??
    rule(fight, !isIncapacitated(creature), "incapacitated", { creature }) ??
    rule(fight, deed === "struggle" || !isBound, "bound", { creature })
  );
}
