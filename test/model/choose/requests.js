/** Chooses requests from the registry's moves. */
import { argumentsFor, pairFor, PLAYABLE } from "../arguments.js";
import { HERO } from "../cast.js";
import { swallowerOf } from "../observe.js";
import { resolve } from "../resolve.js";
import { asking, mover, near, on, token } from "./asking.js";

/** These have steps of their own, since the world must be made ready for them. */
const APART = ["undo", "recover", "resetData", "resetScene", "setMapless"];
const CANDIDATES = 24;

/** A move with no API call needs a second GM's tab. */
const movesFor = ({ users }) =>
  PLAYABLE.filter(({ move, call }) => !APART.includes(move) && (call || users.includes("gm2")));

function candidate({ chance, view }, playable, by) {
  const [a, b] = pairFor(view, chance);
  const isHers = by === "alice" && view.creatures[HERO].uuid && a !== HERO && chance.maybe(0.9);
  const args = argumentsFor(playable, view, chance, isHers ? [HERO, a] : [a, b]);
  return { move: playable.move, args, by: playable.call ? by : "gm2" };
}

/** Requests in the order in which to try them. Moves that have been played least tend to come first. */
function candidates(run, by) {
  const ofRuling = by === "alice" ? 0.02 : 0.3;
  const weighed = movesFor(run).map((playable) => ({
    playable,
    weight:
      ((playable.gm ? ofRuling : 1) * (playable.call ? 1 : 6)) /
      Math.sqrt(1 + (run.tally[playable.name] ?? 0)),
  }));
  const pick = () => run.chance.pick(weighed, ({ weight }) => weight).playable;
  return Array.from({ length: CANDIDATES }, () => candidate(run, pick(), by));
}

/** Mostly a move that the rules allow, and sometimes one that they should refuse. */
export async function request(run) {
  const { chance, view } = run;
  const all = candidates(run, chance.pick(run.users));
  const index = await run.firstAllowed(all.map((each) => resolve(view, each)));
  const chosen =
    index < 0 || chance.maybe(0.2) ? chance.pick(all.slice(0, index < 1 ? 1 : index)) : all[index];
  const force = chance.maybe(0.04) && { force: true };
  return asking(run, chosen.move, { ...chosen.args, ...force }, chosen.by);
}

/** A move between two who are in one fight, whatever the rules would say to it. */
export function attempt(run) {
  const { chance, view } = run;
  const [a, b] = pairFor(view, chance);
  const by = a === HERO && run.users.includes("alice") ? "alice" : "gm";
  const playable = chance.pick(PLAYABLE, ({ gm, call }) => !gm && call?.join() === "creature,target");
  return asking(run, playable.move, argumentsFor(playable, view, chance, [a, b]), by);
}

export const captives = ({ view }) =>
  view.present.filter(({ name, marks }) => marks.restraints || marks.stunned || swallowerOf(view, name));

/** One that is swallowed, bound or stunned tries to get free, or to take a prisoner or be taken as one. */
export function struggle(run) {
  const { chance, view } = run;
  const { name } = chance.pick(captives(run));
  const holder = view.holds.find(({ target }) => target === name)?.holder;
  const other =
    (chance.maybe(0.7) && holder) ||
    near(
      run,
      name,
      view.present.map((each) => each.name),
    );
  if (chance.maybe(0.5))
    return asking(run, "breakFree", { creature: token(name), holder: token(other), modifier: 10 });
  return on(
    run,
    chance.pick(["tieUp", "carry", "grapple"]),
    ...(chance.maybe(0.7) ? [name, other] : [other, name]),
  );
}

export const counters = ({ view }) => view.offers.filter(({ kind }) => kind === "counter");

export function switchCounter(run) {
  const { creature } = run.chance.pick(counters(run));
  return asking(run, "switchCounter", { creature: token(run.observer.nameOf(creature)) });
}

export const savers = ({ view }) => view.present.filter(({ marks }) => marks.saving);

export function closeSave(run) {
  const { name } = run.chance.pick(savers(run));
  const creature = token(name);
  if (run.chance.maybe(0.5)) return asking(run, "settleSave", { creature, passes: run.chance.maybe(0.5) });
  return asking(run, "save", { creature }, mover(run, name).by);
}

/** A move that no sequence has played yet, if the rules allow one now. */
export async function novelty(run) {
  const { chance, view, tally } = run;
  const unplayed = movesFor(run).filter(({ name }) => !tally[name] && !run.played.includes(name));
  const all = chance
    .several(unplayed, 12)
    .flatMap((playable) => [1, 2, 3].map(() => candidate(run, playable, "gm")));
  const chosen = all.length && all[await run.firstAllowed(all.map((each) => resolve(view, each)))];
  return chosen && asking(run, chosen.move, chosen.args, chosen.by);
}
