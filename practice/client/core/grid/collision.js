import { quirks } from "../version.js";

function crossing(a, b, [x0, y0, x1, y1]) {
  const denominator = (b.x - a.x) * (y1 - y0) - (b.y - a.y) * (x1 - x0);
  if (denominator === 0) return null;
  const alongRay = ((x0 - a.x) * (y1 - y0) - (y0 - a.y) * (x1 - x0)) / denominator;
  const alongWall = ((x0 - a.x) * (b.y - a.y) - (y0 - a.y) * (b.x - a.x)) / denominator;
  return alongRay > 0 && alongRay <= 1 && alongWall >= 0 && alongWall <= 1 ? alongRay : null;
}

/** A one-way wall stops what strikes the side that it names, looking from its first end to its second. */
function blocksFrom({ dir, c: [x0, y0, x1, y1] }, point) {
  const onLeft = (y0 - point.y) * (x1 - point.x) - (x0 - point.x) * (y1 - point.y) > 0;
  const { BOTH, LEFT, RIGHT } = CONST.WALL_DIRECTIONS;
  return dir === BOTH || dir === (onLeft !== quirks().wallSidesSwapped ? LEFT : RIGHT);
}

/** Tests the walls of the viewed scene, or on v14 those of the scene that `level` belongs to. */
function testCollision(origin, destination, { type = "move", mode = "all", level } = {}) {
  const scene = level?.parent ?? canvas.scene;
  const levelId = (level ?? canvas.level ?? scene?.initialLevel)?.id;
  const shares = [];
  for (const wall of scene?._source.walls ?? []) {
    const share = crossing(origin, destination, wall.c);
    if (share === null || wall[type] === 0 || (wall.door > 0 && wall.ds === 1)) continue;
    if (blocksFrom(wall, origin) && (!wall.levels?.length || wall.levels.includes(levelId)))
      shares.push(share);
  }
  if (mode === "any") return shares.length > 0;
  const at = (axis, share) => origin[axis] + (destination[axis] - origin[axis]) * share;
  const points = shares.sort((a, b) => a - b).map((share) => ({ x: at("x", share), y: at("y", share) }));
  return mode === "closest" ? (points[0] ?? null) : points;
}

export const collisionBackend = { testCollision };
