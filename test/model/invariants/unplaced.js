/** An unplaced creature is never moved and never out of reach, and no fight is lost when a place comes or goes. */
import { isOffMap } from "../geometry.js";
import { namedIn } from "../resolve.js";

const MOVES = ["walk", "fly", "teleport", "walkBack", "changeLevel"];

/** The creatures whose tokens the step itself has moved. */
const moversIn = (step) =>
  [step, ...(step.meanwhile ?? [])].flatMap((each) =>
    [...MOVES, "changeScene"].includes(each.do) ? each.who : [],
  );

/** An undo may take back a move that was made while the scene was a map. */
function* neverMoved({ step, before, after, goesBack }) {
  for (const { name, place, unplaced } of goesBack ? [] : before.present) {
    const now = after.creatures[name];
    if (!unplaced || !now.unplaced || !place || !now.place || moversIn(step).includes(name)) continue;
    if (JSON.stringify(place) !== JSON.stringify(now.place))
      yield [
        "the unplaced are never moved",
        `${name} went from ${JSON.stringify(place)} to ${JSON.stringify(now.place)}.`,
      ];
  }
}

function* alwaysInReach({ step, before, after, facts, result, run }) {
  const staysOffMap = (names) => [before, after].every((view) => isOffMap(view, ...names));
  for (const { key, who } of facts.filter(({ key }) => ["outOfReach", "leftBehind"].includes(key))) {
    const names = [who.creature, who.target].map(run.observer.nameOf);
    if (staysOffMap(names)) yield ["the unplaced are in reach", `A card told of "${key}" for ${names}.`];
  }
  const named = result && !result.ok ? [...new Set(namedIn(step.args))] : [];
  if (named.length === 2 && staysOffMap(named) && /beyond the reach|same scene/.test(result.message))
    yield ["the unplaced are in reach", result.message];
}

/** Each hold and each seat in a brawl, in words, with the creatures that it joins. */
const tiesIn = ({ holds, brawls }) =>
  new Map([
    ...holds.map(({ holder, target, cp, kind }) => [
      `${target} ${kind} by ${holder} with ${cp} CP`,
      [holder, target],
    ]),
    ...brawls.flatMap(({ brawlers }) =>
      brawlers.map(({ name }) => [`${name} in a brawl`, brawlers.map((brawler) => brawler.name)]),
    ),
  ]);

function* fightsLast({ step, before, after, accepted }) {
  const changesPlaces = accepted === "setMapless";
  if (!changesPlaces && ![...MOVES, "door"].includes(step.do)) return;
  const left = tiesIn(after);
  for (const [tie, names] of tiesIn(before)) {
    if (left.has(tie)) continue;
    const placed = names.filter((name) => !before.creatures[name].unplaced);
    if (changesPlaces) yield ["a change of place loses no fight", `Lost: ${tie}.`];
    else if (placed.length < 2) yield ["distance ends no unplaced fight", `Lost: ${tie}.`];
  }
}

export const unplaced = () =>
  function* (change) {
    yield* neverMoved(change);
    yield* alwaysInReach(change);
    yield* fightsLast(change);
  };
