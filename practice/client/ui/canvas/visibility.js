import { Viewpoint } from "./viewpoint.js";

function blocksSight(wall, level) {
  return wall.sight !== 0 && !wall.isOpen && (!level || wall.includedInLevel(level));
}

/**
 * Sight is a clear line and nothing more: the table has no light, no range and no one-way walls,
 * and a player's token sees whether or not its vision is switched on.
 */
export class CanvasVisibility {
  #viewpoints = new WeakMap();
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
    this.#viewpoints = new WeakMap();
  }

  /** With nothing to see through, a GM sees all and a player nothing; so ask `tokenVision` first. */
  testVisibility(point, { tolerance = 2 } = {}) {
    if (this.sources.length === 0) return game.user.isGM;
    const offsets = tolerance > 0 ? [0, -tolerance, tolerance] : [0];
    const points = offsets.flatMap((dx) => offsets.map((dy) => ({ x: point.x + dx, y: point.y + dy })));
    return this.sources.some((source) => {
      const viewpoint = this.#viewpointOf(source);
      return points.some((to) => viewpoint.sees(to));
    });
  }

  #viewpointOf(source) {
    const { x, y, width, height, level } = source.document._source;
    const place = [x, y, width, height, level].join();
    if (this.#viewpoints.get(source)?.place !== place) {
      const lines = canvas.scene.walls.filter((wall) => blocksSight(wall, level)).map((wall) => wall.c);
      this.#viewpoints.set(source, { place, viewpoint: new Viewpoint(source.center, lines) });
    }
    return this.#viewpoints.get(source).viewpoint;
  }
}
