import type { ActionContext } from "../fight-state";
import type { Placed } from "../geometry/placed";
import { distance, type Place, type Point } from "../geometry/shapes";
import { maybe } from "../maybe";

export function relocate(
  action: ActionContext,
  creature: Placed,
  { x, y }: Point,
  { elevation, level }: Pick<Place, "elevation" | "level"> = creature.place,
): void {
  const { place } = creature;
  // A token stores whole pixels and its scene's own units, so a tiny difference does not count as a move.
  const rises = Math.abs(elevation - place.elevation) > 0.01 || level !== place.level;
  if (distance(place, { x, y }) < 1 && !rises) return;
  creature.place = { ...place, x, y, elevation, ...maybe(level && { level }) };
  const move = { kind: "move", creature: creature.id, to: { x, y } } as const;
  action.cause(rises ? { ...move, elevation, level } : move);
}
