/** Writes the step for a request. */
import { HERO } from "../cast.js";
import { feetBetween } from "../geometry.js";
import { namedIn } from "../resolve.js";

export const token = (name) => `token:${name}`;

export function asking(run, move, args, by = "gm") {
  const named = namedIn(args);
  const isPrivate = by !== "alice" && named.length > 0 && named.every((name) => run.secretly.includes(name));
  const step = { do: "ask", move, args: isPrivate ? { ...args, rollMode: "gm" } : args };
  return { ...step, ...(by !== "gm" && { by }), dice: run.chance.between(1, 99) };
}

/** One of these creatures, most often a neighbour of the first. */
export function near({ chance, view }, name, others) {
  const isNeighbour = (other) => feetBetween(view, name, other) === 0;
  return chance.pick(others, (other) => other !== name && (isNeighbour(other) ? 6 : 1));
}

export function hold(run, holder, victim, cp = run.chance.pick([3, 8, 13, 20, 30])) {
  return asking(run, "setControl", { creature: token(holder), target: token(victim), cp });
}

export const on = (run, move, creature, target, more) =>
  asking(run, move, { creature: token(creature), target: token(target), ...more });

export const brawling = (run, a, b) =>
  asking(run, "brawl", { closers: [token(a)], defenders: [token(b)], surprise: true });

export const winning = (run, a, b) => [
  brawling(run, a, b),
  asking(run, "setPoints", { creature: token(a), points: 20 }),
];

/** The player acts for her own creature, if she is there. */
export const mover = ({ users }, who) => (who === HERO && users.includes("alice") ? { by: "alice" } : {});

/** A ruling never makes a private fight public, so half of these leave the private roll mode out. */
export const ruling = (run, move, args) =>
  asking(run.chance.maybe(0.5) ? run : { ...run, secretly: [] }, move, args);

/** One of these things, most often one whose state earlier sequences have seldom reached. */
export const rarest = ({ chance, met }, things, stateOf = (thing) => thing) =>
  chance.pick(things, (thing) => (met[stateOf(thing)] ? 1 / Math.sqrt(met[stateOf(thing)]) : 20));
