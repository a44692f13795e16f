/** What follows for a creature that is swallowed, or that comes out again. */

import { applyCondition } from "../conditions/apply";
import { swallowingHold } from "../creatures/acting";
import type { ActionContext } from "../fight-state";
import { isPlaced } from "../geometry/placed";
import { freeSpotNear } from "../geometry/terrain";
import { displace } from "../movement/followers";
import type { Creature } from "../records";

/**
 * Puts a swallowed creature, prone, on the nearest free spot. The creature's token is still where the
 * swallower had it, so that spot is beside the swallower.
 */
export function comeOut(action: ActionContext, creature: Creature): void {
  creature.actorState.conditions.swallowed = false;
  action.tell("comesOut", { target: creature });
  if (isPlaced(creature)) displace(action, creature, freeSpotNear(action.terrain(creature), creature.place));
  applyCondition(action, creature, "prone");
}

/** Keeps the Swallowed condition in step with the swallowing hold, however that hold has ended. */
export function settleSwallowed(action: ActionContext, creature: Creature): void {
  const { conditions } = creature.actorState;
  if (swallowingHold(creature)) conditions.swallowed = true;
  else if (conditions.swallowed) comeOut(action, creature);
}
