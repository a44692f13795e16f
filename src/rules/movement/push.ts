import { swallowingHold } from "../creatures/acting";
import type { ActionContext } from "../fight-state";
import type { Point } from "../geometry/shapes";
import type { Pair } from "../records";
import { displace, ridersOf } from "./followers";
import { landing, straightAway } from "./landing";

/**
 * Pushes the target up to `feet`, towards the aim, or else straight away from the creature. A push stops where a throw
 * would, and deals no damage. A swallowed target has nowhere to go.
 */
export function push(action: ActionContext, { creature, target }: Pair, feet: number, toward?: Point): void {
  if (swallowingHold(target)) return action.tell("staysPut", { target });
  const terrain = action.terrain(target);
  const from = target.place;
  const aim = toward ?? straightAway(terrain, creature.place, from, feet);
  const { spot, hit } = landing(terrain, from, aim, creature.id, ridersOf(action, target), feet);
  const moved = Math.round(terrain.feet(from, spot));
  action.tell(moved ? "pushes" : "staysPut", { creature, target, feet: moved });
  if (typeof hit === "string") action.tell("hitsBarrier", { target, barrier: hit });
  else if (hit) action.tell("hitsCreature", { target, other: { id: hit.id } });
  displace(action, target, spot);
}
