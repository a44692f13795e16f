import { swallowingHold } from "../creatures/acting";
import type { ActionContext, FightState } from "../fight-state";
import { isPlaced } from "../geometry/placed";
import type { Point } from "../geometry/shapes";
import { LIMITS } from "../limits";
import type { Aim, Creature, Pair } from "../records";
import { flightOf, land, tellHit } from "./flight";
import { straightAway } from "./landing";

/**
 * The aim for a push whose length is not known yet. The aim points far beyond the spot, so that a longer push goes on
 * in the same way. An unplaced target, or the target's own spot, gives no aim.
 */
export function aimThrough(fight: FightState, target: Creature, spot: Point): Aim | undefined {
  if (!isPlaced(target)) return undefined;
  const terrain = fight.terrain(target);
  const feet = Math.min(LIMITS.push, Math.round(terrain.feet(target.place, spot)));
  const { x, y } = straightAway(terrain, target.place, spot, LIMITS.push);
  return feet ? { toward: { x, y }, feet } : undefined;
}

/**
 * Pushes the target up to `feet`, towards the aim, or else straight away from the creature. A push stops where a throw
 * would, and deals no damage. A swallowed target has nowhere to go.
 */
export function push(action: ActionContext, { creature, target }: Pair, feet: number, toward?: Point): void {
  if (swallowingHold(target)) return action.tell("staysPut", { target });
  const flight = flightOf(action, { creature, target }, toward, feet);
  action.tell(flight.feet ? "pushes" : "staysPut", { creature, target, feet: flight.feet });
  tellHit(action, target, flight);
  land(action, target, flight);
}
