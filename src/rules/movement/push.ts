import { swallowingHold } from "../creatures/acting";
import type { ActionContext } from "../fight-state";
import type { Point } from "../geometry/shapes";
import type { Pair } from "../records";
import { flightOf, land } from "./flight";

/**
 * Pushes the target up to `feet`, towards the aim, or else straight away from the creature. A push stops where a throw
 * would, and deals no damage. A swallowed target has nowhere to go.
 */
export function push(action: ActionContext, { creature, target }: Pair, feet: number, toward?: Point): void {
  if (swallowingHold(target)) return action.tell("staysPut", { target });
  const flight = flightOf(action, { creature, target }, toward, feet);
  const { feet: moved, hit } = flight;
  action.tell(moved ? "pushes" : "staysPut", { creature, target, feet: moved });
  if (typeof hit === "string") action.tell("hitsBarrier", { target, barrier: hit });
  else if (hit) action.tell("hitsCreature", { target, other: { id: hit.id } });
  land(action, target, flight);
}
