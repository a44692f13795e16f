import { isV14 } from "../dom.js";

const DOOR_OPEN = 1;

export function isOnLevel(wall, levelId) {
  return !isV14() || !levelId || wall.includedInLevel(levelId);
}

function side(x0, y0, x1, y1, x, y) {
  return Math.sign((x1 - x0) * (y - y0) - (y1 - y0) * (x - x0));
}

function crosses([x0, y0, x1, y1], from, to) {
  if (side(x0, y0, x1, y1, from.x, from.y) * side(x0, y0, x1, y1, to.x, to.y) >= 0) return false;
  return side(from.x, from.y, to.x, to.y, x0, y0) * side(from.x, from.y, to.x, to.y, x1, y1) <= 0;
}

/**
 * Sight is a clear line and nothing more: the table has no light, no range and no one-way walls,
 * and a player's token sees whether or not its vision is switched on.
 */
export class CanvasVisibility {
  #walls = null;
  #sources = null;

  get tokenVision() {
    return canvas.scene?.tokenVision ?? false;
  }

  /** The tokens that this user sees through: those controlled, or else all of a player's own. */
  get sources() {
    return (this.#sources ??= this.#findSources());
  }

  #findSources() {
    if (!this.tokenVision) return [];
    const { controlled, placeables } = canvas.tokens;
    if (game.user.isGM) return controlled.filter((token) => token.document.sight?.enabled);
    const own = controlled.length > 0 ? controlled : placeables.filter((token) => token.isOwner);
    return own.filter((token) => !token.document.hidden);
  }

  forgetSources() {
    this.#sources = null;
  }

  forgetWalls() {
    this.#walls = null;
  }

  /** With nothing to see through, a GM sees all and a player nothing; so ask `tokenVision` first. */
  testVisibility(point, { tolerance = 2 } = {}) {
    if (this.sources.length === 0) return game.user.isGM;
    const offsets = tolerance > 0 ? [0, -tolerance, tolerance] : [0];
    const points = offsets.flatMap((dx) => offsets.map((dy) => ({ x: point.x + dx, y: point.y + dy })));
    return this.sources.some((source) => points.some((to) => this.#isClear(source, to)));
  }

  #isClear(source, to) {
    this.#walls ??= canvas.scene.walls
      .filter((wall) => wall.sight !== 0 && !(wall.door && wall.ds === DOOR_OPEN))
      .map((wall) => ({ wall, line: [...wall.c] }));
    const from = source.center;
    const { level } = source.document._source;
    return !this.#walls.some(({ wall, line }) => crosses(line, from, to) && isOnLevel(wall, level));
  }
}
