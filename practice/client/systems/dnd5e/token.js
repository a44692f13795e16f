/** After module/canvas/token.mjs. The system tests every space on a path; this tests only where the path ends. */

const NEVER_BLOCK = ["incapacitated", "dead", "ethereal"];

function isSolid({ actor }) {
  return Boolean(actor?.system.isCreature) && !NEVER_BLOCK.some((id) => actor.statuses.has(id));
}

function overlaps(token, { x, y, elevation }, other) {
  const across = x < other.x + other.w && other.x < x + token.w;
  const down = y < other.y + other.h && other.y < y + token.h;
  return across && down && elevation === other.document.elevation;
}

export function extendToken(Base) {
  return class Token5e extends Base {
    /** Even a displaced token stops short of a foe's space, unless it is told to ignore tokens. */
    _stopShort(origin, waypoints, { ignoreTokens = false }) {
      if (ignoreTokens || !canvas.grid.isSquare || !isSolid(this)) return waypoints;
      const foes = canvas.tokens.placeables.filter(
        (other) => other.document.disposition !== this.document.disposition && isSolid(other),
      );
      const isBlocked = (position) => foes.some((foe) => overlaps(this, position, foe));
      const [start, end] = [waypoints.at(-2) ?? origin, waypoints.at(-1)];
      if (!isBlocked(end) || end.width !== origin.width) return waypoints;

      const back = (from, to) =>
        from + Math.sign(to - from) * Math.min(canvas.grid.size, Math.abs(to - from));
      let stop = end;
      while (isBlocked(stop) && (stop.x !== start.x || stop.y !== start.y)) {
        stop = { ...stop, x: back(stop.x, start.x), y: back(stop.y, start.y) };
      }
      return [...waypoints.slice(0, -1), stop];
    }
  };
}
