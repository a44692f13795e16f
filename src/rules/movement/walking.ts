import { seatOf } from "../brawl/brawl";
import { kindOfHold } from "../control/hold-kinds";
import { tierOf } from "../control/tiers";
import type { FightState } from "../fight-state";
import type { Creature } from "../records";
import { refuse, type Verdict } from "../refusal";

/**
 * Checks that a token may walk. A hold or a brawl stops only the token that is in it, and not other tokens of
 * the same actor. A restraint stops all of the actor's tokens. A token on a backdrop walks freely.
 */
export function canWalk(fight: FightState, creature: Creature): Verdict {
  if (!fight.rules.blockMovement || !creature.place) return undefined;
  const seat = seatOf(fight, creature);
  const { holds, restraints } = creature.actorState.conditions;
  const stopping = holds
    .filter(({ target }) => target === creature.id)
    .map((hold) => kindOfHold(fight, hold))
    .filter(({ victimWalks }) => !victimWalks);
  const isStuck = (stopping.length > 0 || restraints.length > 0) && !tierOf(fight, creature)?.canWalk;
  if (isStuck || stopping.some(({ inside }) => inside))
    return refuse("unavailable", "walkHeld", { creature });
  if (seat?.brawler.id !== creature.id) return undefined;
  return refuse(
    "unavailable",
    creature.actorState.conditions.locks.includes("leg") ? "walkLeg" : "walkBrawling",
    {
      creature,
    },
  );
}
