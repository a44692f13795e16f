const SECTORS = 256;

function side(x0, y0, x1, y1, x, y) {
  return Math.sign((x1 - x0) * (y - y0) - (y1 - y0) * (x - x0));
}

function crosses([x0, y0, x1, y1], from, to) {
  if (side(x0, y0, x1, y1, from.x, from.y) * side(x0, y0, x1, y1, to.x, to.y) >= 0) return false;
  return side(from.x, from.y, to.x, to.y, x0, y0) * side(from.x, from.y, to.x, to.y, x1, y1) <= 0;
}

/** The walls around one point, filed by direction, so that a line of sight meets only a few of them. */
export class Viewpoint {
  #sectors = Array.from({ length: SECTORS }, () => []);

  constructor(origin, lines) {
    this.origin = origin;
    for (const line of lines) {
      const ends = [this.#sectorOf(line[0], line[1]), this.#sectorOf(line[2], line[3])];
      if (side(...line, origin.x, origin.y) < 0) ends.reverse();
      const span = (ends[1] - ends[0] + SECTORS) % SECTORS;
      for (let step = 0; step <= span; step++) this.#sectors[(ends[0] + step) % SECTORS].push(line);
    }
  }

  #sectorOf(x, y) {
    const turn = Math.atan2(y - this.origin.y, x - this.origin.x) / (2 * Math.PI);
    return Math.floor((turn + 1) * SECTORS) % SECTORS;
  }

  sees(point) {
    return !this.#sectors[this.#sectorOf(point.x, point.y)].some((line) => crosses(line, this.origin, point));
  }
}
