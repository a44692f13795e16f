/** The flight of a creature that is thrown or pushed, with or without a map. */

import type { ActionContext, FightState } from "../fight-state";
import { isPlaced } from "../geometry/placed";
import type { Point } from "../geometry/shapes";
import type { Creature, Pair } from "../records";
import { displace, ridersOf } from "./followers";
import { type Landing, landing, straightAway } from "./landing";

/** A flight with no `spot` leaves the creature where it is. */
export interface Flight extends Partial<Landing> {
  feet: number;
}

/**
 * Where the target flies, up to `range` feet: towards the aim, or else straight away from the creature. An
 * unplaced target stays where it is. So does an unaimed target of an unplaced creature, since no way leads away from
 * that creature.
 */
export function flightOf(
  fight: FightState,
  { creature, target }: Pair,
  toward?: Point,
  range?: number,
): Flight {
  if (!isPlaced(target)) return { feet: 0 };
  const [terrain, from] = [fight.terrain(target), target.place];
  const aim = toward ?? (creature.place && straightAway(terrain, creature.place, from, range));
  if (!aim) return { feet: 0 };
  const { spot, hit } = landing(terrain, from, aim, creature.id, ridersOf(fight, target), range);
  return { spot, hit, feet: Math.round(terrain.feet(from, spot)) };
}

export function tellHit(action: ActionContext, target: Creature, { hit }: Flight): void {
  if (typeof hit === "string") action.tell("hitsBarrier", { target, barrier: hit });
  const other = typeof hit === "object" && action.creature(hit.id);
  if (other) action.tell("hitsCreature", { target, other });
}

/** Moves the target, and its riders, to the end of its flight. */
export function land(action: ActionContext, target: Creature, { spot }: Flight): void {
  if (spot && isPlaced(target)) displace(action, target, spot);
}
