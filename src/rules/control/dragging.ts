/** Taking a victim along: dragging it, carrying it, and putting it down. */

import type { Hold } from "../conditions/values";
import { mayAct } from "../creatures/acting";
import type { ActionContext, FightState } from "../fight-state";
import { inReach } from "../geometry/reach";
import type { Pair } from "../records";
import { rule, unforced, type Verdict } from "../refusal";
import { controlOn, endHold } from "./holds";
import { isAtLeast } from "./tiers";

/** The CP that Carry gives a carrier that had none. */
export const CARRYING_CP = 1;

/**
 * Checks what a creature needs in order to begin dragging or carrying. Continuing does not need these checks.
 */
export function canLayHands(fight: FightState, pair: Pair): Verdict {
  const { creature, target } = pair;
  return (
    mayAct(unforced(fight), creature, "handle", target) ??
    rule(fight, inReach(fight, creature, target), "outOfReach", { creature, target })
  );
}

/** Checks that no other holder has more CP on the victim, and that the victim is small enough. */
export function canCarry(fight: FightState, { creature, target }: Pair): Verdict {
  const cp = controlOn(fight, creature, target) || CARRYING_CP;
  const isStrongest = target.actorState.conditions.holds.every((hold) => hold.cp <= cp);
  return (
    rule(fight, isStrongest, "dragShared", { target }) ??
    rule(fight, target.squares <= creature.squares * 2, "dragBig", { target })
  );
}

export function canDrag(fight: FightState, pair: Pair): Verdict {
  const { target } = pair;
  const isFirm = fight.rules.dragTier === "any" || isAtLeast(fight, target, "restrained");
  return canCarry(fight, pair) ?? rule(fight, isFirm, "dragLoose", { target });
}

export function setKind(hold: Hold, kind: Hold["kind"], forced = false): void {
  hold.kind = kind;
  delete hold.forced;
  delete hold.willing;
  if (forced) hold.forced = true;
  if (kind === "carried") hold.willing = true;
}

/**
 * Stops dragging or carrying. A hold that served only to carry the victim ends, and any other hold becomes a
 * plain hold.
 */
export function putDown(action: ActionContext, pair: Pair, hold: Hold): void {
  if (hold.kind === "carried" && hold.cp <= CARRYING_CP) return endHold(action, pair.target, hold);
  setKind(hold, "held");
  action.tell("dragOff", pair);
}
