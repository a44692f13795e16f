import type { FightState } from "../fight-state";
import type { Creature, DroppedItem } from "../records";
import { canMeet, isPlaced, type Placed, placedPair } from "./placed";
import { distance, grown, type Place, type Point } from "./shapes";
import { isClear, type Terrain } from "./terrain";

/**
 * The empty space between two tokens, in squares. The gap between neighbours is 0, however many feet a square
 * measures.
 */
export function gap({ cell, grid, feetPerCell }: Terrain, a: Place, b: Place): number {
  const across = Math.max(0, Math.abs(a.x - b.x) - (a.width + b.width) / 2) / cell;
  const down = Math.max(0, Math.abs(a.y - b.y) - (a.height + b.height) / 2) / cell;
  const up = Math.abs(a.elevation - b.elevation) / feetPerCell - (a.elevation < b.elevation ? a : b).squares;
  const flat = {
    // A token may stand well inside its grid space, so only whole squares count, and a tiny token fills a
    // whole hex.
    square: Math.floor(Math.max(across, down) + 0.02),
    none: Math.hypot(across, down),
    hex: Math.round(distance(a, b) / cell - (Math.max(1, a.squares) + Math.max(1, b.squares)) / 2),
  }[grid];
  return Math.max(0, flat, up);
}

/** The gap in feet between a creature and a place, or 0 if the creature's reach spans that gap. */
export function feetBeyondReach(fight: FightState, creature: Placed, place: Place): number {
  const terrain = fight.terrain(creature);
  const feet = gap(terrain, creature.place, place) * terrain.feetPerCell;
  // The margin of 0.1 feet absorbs rounding errors from metres and pixels.
  return feet === 0 || feet < creature.actorState.profile.reach - 0.1 ? 0 : feet;
}

/** Of the squares that a token covers, the centre of the square nearest to a point. */
function nearestSquare(cell: number, { x, y, width, height }: Place, to: Point): Point {
  const toward = (centre: number, size: number, goal: number): number => {
    const play = Math.max(0, size - cell) / 2;
    return Math.min(centre + play, Math.max(centre - play, goal));
  };
  return { x: toward(x, width, to.x), y: toward(y, height, to.y) };
}

/** Whether a wall, a shut door or the floor between two levels separates a creature from a place. */
export function isWalledOff(fight: FightState, creature: Placed, to: Place): boolean {
  const [terrain, from] = [fight.terrain(creature), creature.place];
  if (from.level !== to.level) return true;
  const walls = terrain.walls(grown(from, distance(from, to)));
  return (
    !isClear(walls, from, to) &&
    !isClear(walls, nearestSquare(terrain.cell, from, to), nearestSquare(terrain.cell, to, from))
  );
}

export function inReach(fight: FightState, creature: Creature, target: Creature): boolean {
  if (!canMeet(creature, target)) return false;
  if (!isPlaced(creature) || !isPlaced(target)) return true;
  return !feetBeyondReach(fight, creature, target.place) && !isWalledOff(fight, creature, target.place);
}

/** The distance in pixels from a creature to an item on the ground, or 0 if either has no place. */
export function distanceToItem({ place }: Creature, { x, y }: DroppedItem): number {
  return place && x !== undefined && y !== undefined ? distance(place, { x, y }) : 0;
}

export function itemInReach(fight: FightState, creature: Creature, { x, y }: DroppedItem): boolean {
  if (!isPlaced(creature) || x === undefined || y === undefined) return true;
  const { cell } = fight.terrain(creature);
  return !feetBeyondReach(fight, creature, {
    ...creature.place,
    x,
    y,
    width: cell,
    height: cell,
    squares: 1,
  });
}

export function areNeighbours(fight: FightState, creature: Creature, target: Creature): boolean {
  const pair = placedPair({ creature, target });
  return !pair || gap(fight.terrain(pair.creature), pair.creature.place, pair.target.place) < 1;
}
