import { notImitated } from "../version.js";

const LONG_DIAMETER = 2 / Math.sqrt(3);
const isOffset = (coordinates) => coordinates.i !== undefined;
const between = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
const nearest = (point, candidates, where = (candidate) => candidate) =>
  candidates.reduce((best, next) =>
    between(point, where(next)) < between(point, where(best)) ? next : best,
  );

class BaseGrid {
  constructor({ type, size, distance, units }) {
    Object.assign(this, { type, size, distance, units, sizeX: size, sizeY: size });
  }

  get isGridless() {
    return this.type === 0;
  }

  get isSquare() {
    return this.type === 1;
  }

  get isHexagonal() {
    return this.type >= 2;
  }

  /** Padding is rounded up to whole cells. */
  calculateDimensions(sceneWidth, sceneHeight, padding) {
    const { x: strideX, y: strideY } = this._stride();
    const x = Math.ceil((padding * sceneWidth) / strideX) * strideX;
    const y = Math.ceil((padding * sceneHeight) / strideY) * strideY;
    const [width, height] = [sceneWidth + 2 * x, sceneHeight + 2 * y];
    return { x, y, width, height, rows: Math.ceil(height / strideY), columns: Math.ceil(width / strideX) };
  }

  getTopLeftPoint(coordinates) {
    const { x, y } = this.getCenterPoint(coordinates);
    return { x: x - this.sizeX / 2, y: y - this.sizeY / 2 };
  }

  getAdjacentOffsets(coordinates) {
    return surrounding(this.getOffset(coordinates)).filter((offset) =>
      this.testAdjacency(coordinates, offset),
    );
  }

  testAdjacency(a, b) {
    return this._measure(a, b).spaces === 1;
  }

  measurePath(waypoints) {
    if (new Set(waypoints.map(({ elevation, k }) => (elevation ?? k) === undefined)).size > 1)
      throw new Error("A path must be all 2D or all 3D.");
    const segments = waypoints.slice(1).map((to, index) => {
      const from = waypoints[index];
      const { spaces = 0, diagonals = 0, cells = spaces } = this._measure(from, to);
      const [a, b] = [from, to].map((end) => (isOffset(end) ? this.getCenterPoint(end) : end));
      const distance = cells * this.distance;
      return {
        distance,
        cost: distance,
        spaces,
        diagonals,
        euclidean: (between(a, b) / this.size) * this.distance,
      };
    });
    const sum = (key) => [key, segments.reduce((total, segment) => total + segment[key], 0)];
    return {
      segments,
      ...Object.fromEntries(["distance", "cost", "spaces", "diagonals", "euclidean"].map(sum)),
    };
  }

  _stride() {
    return { x: this.size, y: this.size };
  }

  _footprint(width, height) {
    return { width: width * this.size, height: height * this.size };
  }
}

notImitated(BaseGrid.prototype, "BaseGrid#", [
  "getCircle",
  "getDirectPath",
  "getShape",
  "getSnappedPoint",
  "getTranslatedPoint",
]);

function surrounding({ i, j }) {
  return [-1, 0, 1].flatMap((down) => [-1, 0, 1].map((across) => ({ i: i + down, j: j + across })));
}

export class GridlessGrid extends BaseGrid {
  getOffset(coordinates) {
    const { x, y } = this.getCenterPoint(coordinates);
    return { i: Math.floor(y), j: Math.floor(x) };
  }

  getCenterPoint({ i, j, x = j, y = i }) {
    return { x, y };
  }

  getTopLeftPoint(coordinates) {
    return this.getCenterPoint(coordinates);
  }

  getVertices() {
    return [];
  }

  _measure(a, b) {
    return { cells: between(this.getCenterPoint(a), this.getCenterPoint(b)) / this.size };
  }

  _snapFootprint(point) {
    return point;
  }
}

export class SquareGrid extends BaseGrid {
  /** Equidistant: a diagonal step counts as one cell. */
  diagonals = 0;

  getOffset({ x, y, i = Math.floor(y / this.size), j = Math.floor(x / this.size) }) {
    return { i, j };
  }

  getCenterPoint(coordinates) {
    const { i, j } = this.getOffset(coordinates);
    return { x: (j + 0.5) * this.size, y: (i + 0.5) * this.size };
  }

  getVertices(coordinates) {
    const { x, y } = this.getTopLeftPoint(coordinates);
    const [right, bottom] = [x + this.size, y + this.size];
    return [
      { x, y },
      { x: right, y },
      { x: right, y: bottom },
      { x, y: bottom },
    ];
  }

  _measure(a, b) {
    const [from, to] = [this.getOffset(a), this.getOffset(b)];
    const steps = [Math.abs(from.i - to.i), Math.abs(from.j - to.j)];
    return { spaces: Math.max(...steps), diagonals: Math.min(...steps) };
  }

  _snapFootprint({ x, y }, width, height) {
    const snap = (value, cells) => {
      const step = Number.isInteger(cells) ? this.size : this.size / 2;
      return Math.round(value / step) * step + 0;
    };
    return { x: snap(x, width), y: snap(y, height) };
  }
}

/** `size` is the distance between flat sides. A grid of columns is a grid of rows with its axes swapped. */
export class HexagonalGrid extends BaseGrid {
  constructor(config) {
    super(config);
    this.columns = this.type >= 4;
    this.even = this.type % 2 === 1;
    this[this.columns ? "sizeX" : "sizeY"] = this.size * LONG_DIAMETER;
  }

  #point({ x, y }) {
    return this.columns ? { x: y, y: x } : { x, y };
  }

  #offset({ i, j }) {
    return this.columns ? { i: j, j: i } : { i, j };
  }

  #shift(line) {
    return (line % 2 === 0) === this.even ? 0.5 : 0;
  }

  getOffset(coordinates) {
    if (isOffset(coordinates)) return { i: coordinates.i, j: coordinates.j };
    const stride = this._stride();
    const guess = { i: Math.floor(coordinates.y / stride.y), j: Math.floor(coordinates.x / stride.x) };
    return nearest(coordinates, surrounding(guess), (offset) => this.getCenterPoint(offset));
  }

  getCenterPoint(coordinates) {
    const { i, j } = this.#offset(this.getOffset(coordinates));
    return this.#point({
      x: (j + this.#shift(i)) * this.size,
      y: (0.75 * i + 0.5) * this.size * LONG_DIAMETER,
    });
  }

  getVertices(coordinates) {
    const { x, y } = this.getCenterPoint(coordinates);
    const radius = (this.size * LONG_DIAMETER) / 2;
    return [0, 1, 2, 3, 4, 5].map((corner) => {
      const angle = ((corner + (this.columns ? 3 : 4.5)) * Math.PI) / 3;
      return { x: x + radius * Math.cos(angle), y: y + radius * Math.sin(angle) };
    });
  }

  _measure(a, b) {
    const [from, to] = [a, b].map((end) => this.#offset(this.getOffset(end)));
    const lines = Math.abs(from.i - to.i);
    const along = Math.abs(from.j + this.#shift(from.i) - to.j - this.#shift(to.i));
    return { spaces: lines + Math.max(0, along - lines / 2) };
  }

  _stride() {
    return this.#point({ x: this.size, y: 0.75 * this.size * LONG_DIAMETER });
  }

  _footprint(width, height) {
    const cells = this.#point({ x: width, y: height });
    const lines = 0.75 * Math.floor(cells.y) + 0.5 * (cells.y % 1) + 0.25;
    const { x, y } = this.#point({ x: cells.x * this.size, y: lines * this.size * LONG_DIAMETER });
    return { width: x, height: y };
  }

  /** Snaps by one of the token's cells: the middle one, or the first of the line before the middle. */
  _snapFootprint({ x, y }, width, height) {
    const box = this._footprint(width, height);
    const cells = this.#point({ x: width, y: height });
    const line = Math.floor((Math.ceil(cells.y) - 1) / 2);
    const inset = this.#point({ x: this.size / 2, y: (0.75 * line + 0.5) * this.size * LONG_DIAMETER });
    const anchor = cells.y < 1 ? { x: box.width / 2, y: box.height / 2 } : inset;
    const centre = this.getCenterPoint({ x: x + anchor.x, y: y + anchor.y });
    return { x: centre.x - anchor.x, y: centre.y - anchor.y };
  }
}

export function createGrid(config) {
  return new ([GridlessGrid, SquareGrid][config.type] ?? HexagonalGrid)(config);
}
