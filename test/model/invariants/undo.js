/** Undoing a step gives back what was there, or its card says what could not be given back. */
import { isDeepStrictEqual } from "node:util";
import { NAMES } from "../cast.js";
import { isInHold } from "../observe.js";

/** Which part of the world each leftover on a card excuses. */
const EXCUSES = {
  hp: ["hp", "marks"],
  place: ["place"],
  token: ["hp", "marks", "lift", "place", "items", "sheet"],
  sheet: ["sheet", "hp"],
  fight: ["marks", "lift", "brawls", "offers"],
  houseMove: ["moves"],
};

const withoutEmpty = (value) =>
  JSON.parse(
    JSON.stringify(value ?? null, (_key, each) => (isDeepStrictEqual(each, {}) ? undefined : each)) ?? "null",
  );

const byId = (records) => Object.fromEntries(records.map((record) => [record.id, record]));

/** The parts of the world that an undo answers for, by "part of whom". */
function partsOf(view) {
  // A clock of a combat that has stopped counts nothing, and so means the same as no clock.
  const ticking = (clock) =>
    view.combats.some(({ id, round }) => round && id === clock?.combat) ? clock : null;
  const parts = NAMES.flatMap((name) => {
    const { hp, maxHp, marks, statuses, place, items, flags } = view.creatures[name];
    const holds = marks.holds
      ?.map((hold) => ({ ...hold, clock: hold.clock && ticking(hold.clock) }))
      .toSorted((a, b) => a.holder.localeCompare(b.holder));
    return Object.entries({
      hp: [hp, maxHp],
      marks: { ...marks, holds, statuses },
      place,
      items,
      sheet: flags,
    }).map(([part, value]) => [`${part} of ${name}`, value]);
  });
  return [...parts, ["brawls", byId(view.brawls)], ["offers", byId(view.offers)], ["moves", view.houseMoves]];
}

/** The same with no ids, places, slack or clocks, which change when a creature gains or loses its place. */
function gistOf({ creatures, holds, brawls, stunts, houseMoves }) {
  const parts = NAMES.flatMap((name) => {
    const { hp, marks, items } = creatures[name];
    return Object.entries({
      hp,
      marks: {
        ...Object.fromEntries(
          Object.entries(marks)
            .filter(([kind]) => kind !== "lifted")
            .map(([kind, value]) => [kind, value.rounds ?? (typeof value === "object" || value)]),
        ),
        holds: Object.fromEntries(
          holds.flatMap(({ holder, target, cp, kind }) => (target === name ? [[holder, [cp, kind]]] : [])),
        ),
      },
      lift: marks.lifted?.elevation,
      items: Object.values(items)
        .map((item) => [item.name, Boolean(item.flags.clinch?.ground)])
        .sort(),
    }).map(([part, value]) => [`${part} of ${name}`, value]);
  });
  const seats = brawls.map(({ id, brawlers, locks, winner, points }) => ({
    id,
    names: brawlers.map(({ name }) => name),
    locks,
    winner,
    points,
  }));
  return [
    ...parts,
    ["brawls", byId(seats)],
    ["offers", byId(stunts.map(({ id, name, target, points }) => ({ id, name, target, points })))],
    ["moves", houseMoves],
  ];
}

export const changesPlaces = ({ step, accepted }) => accepted === "setMapless" || step.do === "giveToken";

export const gistDifferences = (one, other) => differences(one, other, gistOf);

/** Each is `{ part, name, text }`. */
export function differences(one, other, read = partsOf) {
  const theirs = new Map(read(other));
  return read(one).flatMap(([label, value]) => {
    if (JSON.stringify(value) === JSON.stringify(theirs.get(label))) return [];
    const [was, is] = [value, theirs.get(label)].map(withoutEmpty);
    const text = `The ${label}: ${firstDifference(was, is)}`;
    return isDeepStrictEqual(was, is) ? [] : { part: label.split(" ")[0], name: label.split(" ")[2], text };
  });
}

function firstDifference(was, is, path = "") {
  const areObjects = [was, is].every((value) => value && typeof value === "object");
  const key =
    areObjects && Object.keys({ ...was, ...is }).find((each) => !isDeepStrictEqual(was[each], is[each]));
  return key
    ? firstDifference(was[key], is[key], `${path}.${key}`)
    : `${path} was ${JSON.stringify(was)} and is ${JSON.stringify(is)}.`;
}

function excusedBy(records) {
  return records.flatMap(({ unreversed = [], unreturned = [] }) => [
    ...unreversed.flatMap((what) => EXCUSES[what] ?? []),
    ...(unreturned.length ? ["items", "brawls"] : []),
  ]);
}

function* stepIsUndone({ undone, results, after }) {
  // What followed from a change by hand, such as a hold lost to a walk, may be refused: it would only follow again.
  const isOwed = ({ auto, facts }) => !auto || facts.some(({ key }) => key === "damage");
  const refusal = results.find(
    ({ ok, id }) => !ok && isOwed(undone.records.find((record) => record.id === id)),
  );
  if (refusal) return yield ["the newest change can be undone", refusal.message];
  const excused = excusedBy(
    after.records.filter(({ id }) => undone.records.some((record) => record.id === id)),
  );
  // A backdrop has no falls, and keeps a lift only for as long as a hold lasts.
  const isGrounded = (name) =>
    undone.grounded.includes(name) || (after.creatures[name].unplaced && !isInHold(after, name));
  // The tracker stays where it is, so of a round only the wounds are compared.
  const isCompared = ({ part, name }) =>
    !excused.includes(part) && (undone.wasAsked || part === "hp") && !(part === "lift" && isGrounded(name));
  for (const { text } of differences(undone.before, after, undone.read).filter(isCompared))
    yield ["undo gives back what was there", text];
}

/** The wounds that rounds have dealt since an undone action go with it, can still be undone, or are named on its card. */
function* laterWounds({ before, after }) {
  const stateIn = (view, id) => view.records.find((record) => record.id === id)?.state;
  const undone = after.records.filter(
    ({ id, state }) => state === "undone" && stateIn(before, id) === "done",
  );
  if (!undone.length || excusedBy(undone).includes("hp")) return;
  const wounds = after.records.filter(
    ({ auto, state, seq, facts, bodies }) =>
      auto &&
      state === "done" &&
      facts.some(({ key }) => key === "damage") &&
      undone.some((record) => record.seq < seq && record.bodies.some((key) => bodies.includes(key))),
  );
  if (wounds.some(({ sealed }) => sealed))
    yield ["undo leaves no wounds behind", "A later round's damage stays, and can no longer be undone."];
}

export const undo = () =>
  function* (change) {
    const { run, step, before, after, added, accepted, undone, restored, writes } = change;
    if (undone) yield* stepIsUndone(change);
    if (accepted === "undo") yield* laterWounds(change);
    if (restored && !restored.ok) yield ["an interrupted action can be restored", restored.message];
    else if (restored)
      for (const { text } of differences(before, after).filter(
        ({ part }) => !excusedBy(added).includes(part),
      ))
        yield ["restoring gives back what was there", text];

    if (step.do === "undoStep" || !writes.length) return;
    if (changesPlaces(change) && !added.length)
      return run.undoStack.forEach((entry) => {
        entry.read = gistOf;
        entry.grounded.push(
          ...NAMES.filter((name) =>
            [before, after].some((view) => view.creatures[name].unplaced && !isInHold(view, name)),
          ),
        );
      });
    const wasAsked = step.do === "ask" && accepted && accepted !== "undo";
    const records = added.filter(
      ({ state, journal, auto }) => state === "done" && (!auto || journal !== "[]"),
    );
    // What the GM has changed by hand is not Clinch's to give back, so no undo is compared with a world before that.
    if (!wasAsked || !records.length) run.undoStack.length = 0;
    if (records.length && !change.goesBack && !["setHp", "deleteToken", "deleteActor"].includes(step.do))
      run.undoStack.push({ before, records, wasAsked, grounded: [] });
  };
