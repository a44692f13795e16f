/** Reads a scene's geometry from its documents alone, since the canvas may show another scene, or none. */

import { levelOf, wallOnLevel } from "../../core";
import {
  type Box,
  contains,
  overlaps,
  type Place,
  type Point,
  type Segment,
} from "../../rules/geometry/shapes";
import type { Barrier, Terrain } from "../../rules/geometry/terrain";
import { feetPerSquare } from "../../rules/geometry/units";
import { maybe } from "../../rules/maybe";
import { rawFlag, type SceneDoc, type TokenDoc } from "../documents";

type Position = Point & { elevation?: number; width?: number; height?: number };
export type Wall = WallDocument.Implementation;

const DOOR_OPEN = 1;
const PLAIN_DOOR = 1;

export function sceneOf(token: TokenDoc): SceneDoc {
  if (!token.parent) throw new Error(`Token ${token.id} is on no scene`);
  return token.parent;
}

function cellFeet({ grid }: SceneDoc): number {
  return feetPerSquare(grid.distance, grid.units);
}

/**
 * A token's centre, size and elevation in feet. The stored position is the default, since the prepared position
 * lags while a token is animated.
 */
export function placeOf(token: TokenDoc, position: Position = token._source): Place {
  const scene = sceneOf(token);
  const {
    x,
    y,
    elevation = 0,
    width: squares = token._source.width,
    height: rows = token._source.height,
  } = position;
  const { level } = { ...levelOf(token), ...(position as { level?: string }) };
  const { width, height } = token.getSize({ width: squares, height: rows });
  const feet = (elevation / scene.grid.distance) * cellFeet(scene);
  return {
    x: x + width / 2,
    y: y + height / 2,
    width,
    height,
    squares,
    elevation: feet,
    ...maybe(level && { level }),
  };
}

/** Converts an elevation in feet to the scene's own units. */
export function elevationAt(token: TokenDoc, feet: number): number {
  const scene = sceneOf(token);
  return Number(((feet / cellFeet(scene)) * scene.grid.distance).toFixed(4));
}

/** Converts a token's centre to its top-left corner, which is what a token stores. */
export function cornerAt(token: TokenDoc, centre: Point): Point {
  const { width, height } = token.getSize(token._source);
  return { x: Math.round(centre.x - width / 2), y: Math.round(centre.y - height / 2) };
}

export function segmentOf({ c: [x0, y0, x1, y1] }: Wall): Segment {
  return { a: { x: x0, y: y0 }, b: { x: x1, y: y1 } };
}

/** A wall as the rules see it. A secret door counts as a wall, so that no card gives the door away. */
export function barrierOf(wall: Wall): Barrier {
  return {
    ...segmentOf(wall),
    kind: wall.door === PLAIN_DOOR ? "door" : wall.sight ? "wall" : "screen",
    openFrom: wall.dir ?? 0,
  };
}

/** The walls and closed doors on the token's level that come near an area. */
export function wallsNear(token: TokenDoc, near: Box): Wall[] {
  const [left, right] = [near.x - near.width / 2, near.x + near.width / 2];
  const [top, bottom] = [near.y - near.height / 2, near.y + near.height / 2];
  return sceneOf(token).walls.filter((wall) => {
    const [x0, y0, x1, y1] = wall.c;
    if ((x0 < left && x1 < left) || (x0 > right && x1 > right)) return false;
    if ((y0 < top && y1 < top) || (y0 > bottom && y1 > bottom)) return false;
    return !(wall.door && wall.ds === DOOR_OPEN) && wallOnLevel(wall, token);
  });
}

/** The area that a token must stay in: the map, or the map with its padding if the token stands in the padding. */
function boundsFor(token: TokenDoc): Box {
  const { sceneX, sceneY, sceneWidth, sceneHeight, width, height } = sceneOf(token).dimensions;
  const map = {
    x: sceneX + sceneWidth / 2,
    y: sceneY + sceneHeight / 2,
    width: sceneWidth,
    height: sceneHeight,
  };
  const centre = { ...placeOf(token), width: 0, height: 0 };
  return contains(map, centre) ? map : { x: width / 2, y: height / 2, width, height };
}

/**
 * The grid, walls and other tokens around a token. `moved` gives the places of tokens that the current action may
 * have moved. `wallsFound` caches each area's walls for one snapshot, since `settle` asks about the same areas
 * often.
 */
export function terrainOf(
  token: TokenDoc,
  moved: () => Map<TokenDoc | undefined, Place | undefined>,
  wallsFound: Map<string, Barrier[]>,
): Terrain {
  const scene = sceneOf(token);
  const { grid } = scene;
  const feetPerCell = cellFeet(scene);
  const kind = grid.isGridless ? "none" : grid.isHexagonal ? "hex" : "square";
  const { width, height, elevation } = token._source;
  const shape = token.shape as CONST.TOKEN_SHAPES;
  let others: TokenDoc[] | undefined;

  /** A quick test that avoids measuring every token on the scene. A hex is less than two cells across. */
  function mayOverlap({ _source: { x, y, width, height } }: TokenDoc, near: Box): boolean {
    const reach = 2 * Math.max(width, height) * grid.size;
    return Math.abs(x - near.x) <= near.width / 2 + reach && Math.abs(y - near.y) <= near.height / 2 + reach;
  }

  /**
   * The middle of the token's first square. Distance is counted from there, as a large token's centre may be on a
   * line.
   */
  function firstSquare(centre: Point): Point {
    const { x, y } = cornerAt(token, centre);
    const inset = (Math.min(1, width, height) * grid.size) / 2;
    return { x: x + inset, y: y + inset };
  }

  return {
    grid: kind,
    cell: grid.size,
    feetPerCell,
    get bounds() {
      return boundsFor(token);
    },
    walls(near) {
      const area = [scene.id, levelOf(token).level, near.x, near.y, near.width, near.height].join();
      const walls =
        wallsFound.get(area) ??
        wallsNear(token, near)
          .filter(({ move }) => move)
          .map(barrierOf);
      wallsFound.set(area, walls);
      return walls;
    },
    tokens(near) {
      const places = moved();
      return (others ??= scene.tokens.contents)
        .filter((other) => mayOverlap(other, near) || places.has(other))
        .filter(
          (other) =>
            other !== token &&
            other.actorId !== null &&
            !rawFlag(other, "pile") &&
            levelOf(other).level === levelOf(token).level,
        )
        .map((other) => ({ id: other.uuid, place: places.get(other) ?? placeOf(other) }))
        .filter(({ place }) => overlaps(place, near));
    },
    snap(centre) {
      const snapped = token.getSnappedPosition({
        ...cornerAt(token, centre),
        width,
        height,
        shape,
        elevation,
      });
      const { x, y } = placeOf(token, { x: Math.round(snapped.x), y: Math.round(snapped.y) });
      return { x, y };
    },
    feet(from, to) {
      const straight = (Math.hypot(to.x - from.x, to.y - from.y) / grid.size) * feetPerCell;
      if (kind === "none") return straight;
      // Foundry cannot measure a path in which only some points have an elevation.
      const path = [from, to].map(({ x, y }) => (kind === "hex" ? { x, y } : firstSquare({ x, y })));
      // The v14 types declare `measurePath` only on each kind of grid, and every kind takes the same points.
      const measured =
        ((grid as foundry.grid.SquareGrid).measurePath(path, {}).distance / grid.distance) * feetPerCell;
      return kind === "hex" ? Math.max(measured, straight) : measured;
    },
  };
}
