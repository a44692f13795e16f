/** An unplaced creature is never moved and never out of reach, and no fight is lost when a place comes or goes. */
import { isOffMap } from "../geometry.js";
import { namedIn } from "../resolve.js";
import { changesPlaces, gistDifferences } from "./undo.js";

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

/** `falls.js` says when a lift may end. */
function* fightsLast(change) {
  const { step, before, after } = change;
  if (changesPlaces(change))
    for (const { text } of gistDifferences(before, after).filter(({ part }) => part !== "lift"))
      yield ["a change of place changes no fight", text];
  if (![...MOVES, "door"].includes(step.do)) return;
  const left = tiesIn(after);
  for (const [tie, names] of tiesIn(before))
    if (!left.has(tie) && names.filter((name) => !before.creatures[name].unplaced).length < 2)
      yield ["distance ends no unplaced fight", `Lost: ${tie}.`];
}

/** Each brawl is stored where its tokens are, and nothing is kept for a creature that has gone. */
function* nothingStale({ step, before, after, run }) {
  const isCurrent = (id) => after.present.some(({ uuid }) => uuid === id);
  const ids = [
    ...after.holds.flatMap(({ stored }) => [stored.holder, stored.target]),
    ...after.brawls.flatMap(({ brawlers }) => brawlers.map(({ id }) => id)),
    ...after.offers.flatMap(({ creature, holder, captive, target }) =>
      [creature, holder ?? [], captive ?? [], target ?? []].flat(),
    ),
  ];
  for (const id of ids.filter((each) => !isCurrent(each)))
    yield ["nothing stale is left", `A fight or an offer still names ${run.observer.nameOf(id)} as ${id}.`];
  for (const { scene, brawlers } of after.brawls) {
    const [own] = brawlers.flatMap(({ name }) => after.creatures[name]?.place?.scene ?? []);
    if (scene !== (after.scenes[own] ?? ""))
      yield ["nothing stale is left", `A brawl on ${own} is stored elsewhere.`];
  }
  const isListed = ({ combats }) => combats.some(({ members }) => members.includes(step.who));
  if (
    step.do !== "deleteCombatant" ||
    after.creatures[step.who].place ||
    !isListed(before) ||
    isListed(after)
  )
    return;
  for (const [tie, names] of tiesIn(after))
    if (names.includes(step.who) && !tie.includes("carried"))
      yield ["nothing stale is left", `${step.who} has left the tracker. Still there: ${tie}.`];
}

export const unplaced = () =>
  function* (change) {
    yield* neverMoved(change);
    yield* alwaysInReach(change);
    yield* fightsLast(change);
    yield* nothingStale(change);
  };
