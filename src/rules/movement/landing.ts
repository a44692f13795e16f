import {
  between,
  distance,
  distanceTo,
  grown,
  overlaps,
  type Place,
  type Point,
  type Segment,
  sweeps,
} from "../geometry/shapes";
import {
  type Barrier,
  blocks,
  bodyOf,
  type Neighbour,
  slide,
  spotsAround,
  type Terrain,
  tokensBeside,
} from "../geometry/terrain";

export const THROW_FEET = 20;

/** The farthest that a throw can carry, in pixels. Square grids may count a diagonal as one square. */
export function throwRadius({ cell, feetPerCell, grid }: Terrain, feet = THROW_FEET): number {
  return (feet / feetPerCell) * cell * (grid === "square" ? Math.SQRT2 : 1);
}

function inRange(terrain: Terrain, from: Point, spot: Point, feet: number): boolean {
  return terrain.feet(from, spot) <= feet + 0.1;
}

export interface Landing {
  spot: Point;
  /** What cut the throw short: a kind of barrier, or a creature. */
  hit?: NonNullable<Barrier["kind"]> | Neighbour;
}

/**
 * Whether another token is in the way of a moving token. A token of one square is stopped only by what its
 * centre would pass through or what it would land on.
 */
export function isInTheWay(terrain: Terrain, from: Place, to: Point, { place }: Neighbour): boolean {
  const { x, y, width, height } = bodyOf(terrain, place);
  const core = grown(from, -0.45 * terrain.cell);
  const diagonal = (rise: number): Segment => ({
    a: { x: x - width / 2, y: y - rise },
    b: { x: x + width / 2, y: y + rise },
  });
  return (
    overlaps(bodyOf(terrain, { ...from, ...to }), place) ||
    [height / 2, -height / 2].some((rise) => sweeps(core, to, diagonal(rise)))
  );
}

function withoutEdge(terrain: Terrain): Terrain {
  return { ...terrain, bounds: grown(terrain.bounds, Infinity) };
}

/** The last spot in range, on the way towards the aim, that the token can reach and that is `allowed`. */
function fly(
  terrain: Terrain,
  from: Place,
  toward: Point,
  feet: number,
  allowed = (_spot: Point) => true,
): Point {
  const goal = between(from, toward, Math.min(1, throwRadius(terrain, feet) / distance(from, toward)));
  return slide(terrain, from, goal, (spot) => inRange(terrain, from, spot, feet) && allowed(spot)).spot;
}

/** Where a throw would land if nothing were in its way, not even the scene's edge. */
export function meantSpot(terrain: Terrain, from: Place, toward: Point, feet = THROW_FEET): Point {
  return fly({ ...withoutEdge(terrain), walls: () => [] }, from, toward, feet);
}

/**
 * Where a thrown token's centre lands: towards the aim, cut short by range, walls, creatures and the scene's
 * edge. The token may fly over its `thrower`, and is not stopped by its own `riders`.
 */
export function landing(
  terrain: Terrain,
  from: Place,
  toward: Point,
  thrower?: string,
  riders: string[] = [],
  feet = THROW_FEET,
): Landing {
  const area = grown(from, throwRadius(terrain, feet) + terrain.cell);
  const bodyAt = (spot: Point): Place => bodyOf(terrain, { ...from, ...spot });
  const others = tokensBeside(terrain, from, area).filter(
    ({ id, place }) => !riders.includes(id) && !overlaps(bodyAt(from), place),
  );
  const stops = (spot: Point): Neighbour[] =>
    others.filter((other) => other.id !== thrower && isInTheWay(terrain, from, spot, other));
  const isTaken = (spot: Point): boolean => others.some(({ place }) => overlaps(bodyAt(spot), place));
  const spot = fly(terrain, from, toward, feet, (each) => !stops(each).length && !isTaken(each));

  // `impact` is where the token would meet a wall or a creature. If that spot is the thrower's, or is off the map,
  // the token comes down earlier and hits nothing.
  const impact = fly(withoutEdge(terrain), from, toward, feet, (each) => !stops(each).length);
  if (isTaken(impact) || !overlaps(bodyAt(impact), terrain.bounds)) return { spot };

  const meant = meantSpot(terrain, from, toward, feet);
  const walls = terrain.walls(area).filter((wall) => blocks(terrain, wall, from, meant));
  // A token may stop at the edge with its centre still short of a wall there, but has to reach a creature.
  const creatures = distance(spot, impact) < 1 ? stops(meant) : [];
  const obstacles = [
    ...walls.map((wall) => ({ hit: wall.kind ?? "wall", away: distanceTo(spot, wall) })),
    ...creatures.map((hit) => ({ hit, away: distance(spot, hit.place) - hit.place.width / 2 })),
  ];
  return { spot, hit: obstacles.sort((a, b) => a.away - b.away)[0]?.hit };
}

export function straightAway(terrain: Terrain, thrower: Point, thrown: Point, feet = THROW_FEET): Point {
  const apart = distance(thrower, thrown);
  const radius = throwRadius(terrain, feet);
  return apart ? between(thrower, thrown, 1 + radius / apart) : { x: thrown.x + radius, y: thrown.y };
}

/** The most aiming spots in a line from the thrown token. A longer throw has its spots further apart. */
const SPOTS_OUT = 12;

/** The spots that are offered to aim at: the grid spaces in range. Aiming beyond a wall throws into the wall. */
export function aimingSpots(terrain: Terrain, from: Point, feet = THROW_FEET): Point[] {
  const radius = throwRadius(terrain, feet);
  const { cell, feetPerCell, grid } = terrain;
  const stride =
    grid === "square"
      ? cell * Math.max(1, Math.ceil(feet / feetPerCell / SPOTS_OUT - 0.01))
      : Math.max(cell / 2, radius / SPOTS_OUT);
  return spotsAround(terrain, from, radius, stride).filter((spot) => inRange(terrain, from, spot, feet));
}
