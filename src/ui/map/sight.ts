/** Works out what a user can see from a token, so that Clinch never gives away an unseen wall or creature. */
import { between, type Box, distance, grown, overlaps, type Point } from "../../rules/geometry/shapes";
import { type Barrier, isClear, type Terrain } from "../../rules/geometry/terrain";
import { combatantsFor } from "../../world/actors/identity";
import { tokenAt, type TokenDoc } from "../../world/documents";
import { barrierOf, placeOf, sceneOf, wallsNear } from "../../world/map/terrain";

/** How far in front of a wall its visibility is tested, in pixels. */
const STANDOFF = 4;
const MAX_PIECES = 400;

export function isViewed(token: TokenDoc): boolean {
  return canvas.ready && canvas.scene === token.parent;
}

function inLine(viewer: TokenDoc, point: Point): boolean {
  const eye = placeOf(viewer);
  const walls = wallsNear(viewer, grown(eye, distance(eye, point))).filter(({ sight }) => sight);
  return isClear(walls.map(barrierOf), eye, point);
}

/**
 * Only the canvas knows light and darkness, so on a scene that is not being viewed, a line of sight is enough.
 * A user with no `viewer` to look from knows only her own tokens, and those in her combat tracker.
 */
export function canSee(viewer: TokenDoc | undefined, token: TokenDoc): boolean {
  if (game.user.isGM) return true;
  if (token.hidden) return false;
  if (isViewed(token)) return Boolean(token.object?.isVisible);
  if (token.hasStatusEffect(CONFIG.specialStatusEffects.INVISIBLE)) return token.isOwner;
  if (!sceneOf(token).tokenVision) return true;
  if (viewer) return inLine(viewer, placeOf(token));
  return token.isOwner || combatantsFor(token.uuid).some(({ visible }) => visible);
}

const sightings = new Set<string>();

/**
 * Whether this user has seen the creature that a throw hit. Sightings are remembered, so the card keeps its line when
 * that creature walks out of sight.
 */
export function sawStruck(actionId: string, thrown: string, struck: string): boolean {
  const [key, from, token] = [`${actionId} ${struck}`, tokenAt(thrown), tokenAt(struck)];
  if (!from || !token || token.isOwner) return true;
  // Before `ready` there is no canvas to ask.
  if (game.ready && canSee(from, token)) sightings.add(key);
  return sightings.has(key);
}

function pieces(wall: Barrier, length: number): Barrier[] {
  const { a, b } = wall;
  const count = Math.min(MAX_PIECES, Math.ceil(distance(a, b) / length));
  return Array.from({ length: count }, (_, index) => ({
    ...wall,
    a: between(a, b, index / count),
    b: between(a, b, (index + 1) / count),
  }));
}

/** Whether this user can see either face of a short piece of wall. */
function isInSight({ a, b }: Barrier): boolean {
  const middle = between(a, b, 0.5);
  const across = { x: middle.x + a.y - b.y, y: middle.y + b.x - a.x };
  return [STANDOFF, -STANDOFF].some((offset) =>
    canvas.visibility?.testVisibility(between(middle, across, offset / distance(a, b))),
  );
}

/**
 * The terrain in `area`, with only the walls and tokens that this user can see. With token vision off, the whole map
 * is in view. Walls that do not block sight are always left out, since they may be invisible.
 */
export function terrainAsSeen(terrain: Terrain, viewer: TokenDoc, area: Box): Terrain {
  if (game.user.isGM) return terrain;
  const solid = terrain.walls(area).filter(({ kind }) => kind !== "screen");
  const isNear = ({ a, b }: Barrier): boolean =>
    overlaps(area, { ...between(a, b, 0.5), width: 0, height: 0 });
  const walls = sceneOf(viewer).tokenVision
    ? solid
        .flatMap((wall) => pieces(wall, terrain.cell / 2))
        .filter((piece) => isNear(piece) && isInSight(piece))
    : solid;
  const tokens = terrain.tokens(area).filter(({ id }) => {
    const token = tokenAt(id);
    return token && canSee(viewer, token);
  });
  return { ...terrain, walls: () => walls, tokens: () => tokens };
}
