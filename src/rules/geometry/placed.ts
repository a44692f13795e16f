/**
 * A creature is unplaced if it has no token, or if its token is on a backdrop. An unplaced creature is in
 * everyone's reach and is never moved. Whatever measures or moves takes a `Placed`, so the compiler makes each
 * caller say what happens without a place.
 */

import type { Creature, Pair } from "../records";
import type { Place } from "./shapes";

export type Placed = Creature & { place: Place };

export type PlacedPair = { creature: Placed; target: Placed };

export function isPlaced(creature: Creature): creature is Placed {
  return creature.place !== undefined;
}

/** The pair, if both creatures have a place on one map. */
export function placedPair({ creature, target }: Pair): PlacedPair | undefined {
  return isPlaced(creature) && isPlaced(target) && creature.scene === target.scene
    ? { creature, target }
    : undefined;
}

/** Whether two creatures, brawls or items are on the same scene. Whatever is on no scene meets everything. */
export function canMeet(one: { scene: string }, other: { scene: string }): boolean {
  return !one.scene || !other.scene || one.scene === other.scene;
}

/** The scene of the first of these creatures that has a token, or "" if none has. */
export function sharedScene(creatures: Creature[]): string {
  return creatures.find(({ scene }) => scene)?.scene ?? "";
}
