/** Chooses what happens with no request: tokens move, come and go, and switches and rounds change. */
import { MAP, NAMES, startingPlace } from "../cast.js";
import { partyOf } from "../observe.js";
import { EXTRAS } from "../source.js";
import { mover } from "./asking.js";

const isBusy = (view, name) =>
  partyOf(view, name).length > 1 ||
  Boolean(view.creatures[name].marks.lifted) ||
  view.stunts.some((stunt) => [stunt.name, stunt.target].includes(name));

export function someone({ chance, view }) {
  return chance.pick(view.present, ({ name }) => (isBusy(view, name) ? 8 : 1)).name;
}

/** One creature or its whole party, and a way to go that keeps them all on the map. */
export function journey(run, together) {
  const { chance, view } = run;
  const name = someone(run);
  const who = chance.maybe(together) ? partyOf(view, name) : [name];
  const places = who.flatMap((each) => view.creatures[each]?.place ?? []);
  const along = (axis, length) => {
    const least = -Math.floor(Math.min(...places.map((place) => place[axis])));
    const most = Math.floor(Math.min(...places.map((place) => length - place[axis] - place.size)));
    return Math.max(least, Math.min(most, chance.pick([-6, -3, -1, 0, 0, 1, 3, 6]))) || 0;
  };
  return { who: who.length > 1 ? who : name, dx: along("x", MAP.width), dy: along("y", MAP.height) };
}

/** Mostly grips, the one extra that changes what happens with no request. */
export function switchExtras({ chance, view }) {
  if (chance.maybe(0.5)) return { do: "switchExtras", preset: view.grips ? "published" : "extras" };
  const extra = chance.pick(EXTRAS, (each) => (each === "grips" ? 6 : 1));
  return { do: "switchExtras", extra, on: extra === "grips" ? !view.grips : chance.maybe(0.5) };
}

export const tokenless = ({ view }) => view.present.filter(({ place }) => !place);
export const ifTokenless = (weight) => (run) => (tokenless(run).length ? weight : 0);

/** Most often one that is in a fight. */
export const someActor = (run) =>
  run.chance.pick(tokenless(run), ({ name }) => (isBusy(run.view, name) ? 8 : 1)).name;

/** The token goes on the scene of the creature's fight: where the creature would have started, or far from there. */
export function giveToken(run) {
  const { chance, view } = run;
  const who = someActor(run);
  const [scene = "Ring"] = partyOf(view, who).flatMap((name) => view.creatures[name].place?.scene ?? []);
  const at = chance.maybe(0.5) ? startingPlace(who, run.setup) : { x: 3 * NAMES.indexOf(who), y: 0 };
  return { do: "giveToken", who, scene, ...at, linked: chance.maybe(0.6) };
}

export const rowsWithoutToken = (run) =>
  run.view.combats.flatMap(({ name: combat, members }) =>
    tokenless(run).flatMap(({ name }) => (members.includes(name) ? { combat, who: name } : [])),
  );

export const aCombat = ({ chance, view }) => chance.pick(view.combats).name;
export const rounds = (run) => ({
  do: "round",
  combat: aCombat(run),
  by: run.chance.pick([1, 1, 1, 1, 1, 2, 3, 12]),
});
export const hasCombat = (weight) => (run) => (run.view.combats.length ? weight : 0);

export function walking(run, kind, more) {
  const way = journey(run, 0.15);
  return { do: kind, ...way, ...mover(run, way.who), ...more };
}

export function switchingOff(run) {
  const { chance, view } = run;
  const changes = [
    chance.maybe(0.6) && { do: "walk", ...journey(run, 0.2) },
    chance.maybe(0.3) && { do: "door", shut: !view.doorShut },
    view.combats.length > 0 && chance.maybe(0.8) && rounds(run),
  ];
  return { do: "switchOff", meanwhile: changes.filter(Boolean) };
}
