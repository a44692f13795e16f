/** Chooses steps that suit the world as it is, so that a short sequence still gets deep into a fight. */
import { argumentsFor, pairFor, PLAYABLE } from "./arguments.js";
import { HERO, LARGE, MAP, NAMES, SMALL, startingPlace } from "./cast.js";
import { feetBetween } from "./geometry.js";
import { partyOf, swallowerOf } from "./observe.js";
import { namedIn, resolve, undoable } from "./resolve.js";
import { EXTRAS } from "./source.js";

const COMBATS = ["A", "B"];
/** These have steps of their own, since the world must be made ready for them. */
const APART = ["undo", "recover", "resetData", "resetScene", "setMapless"];
const AS_PUBLISHED = { do: "switchExtras", preset: "published" };
const CANDIDATES = 24;

const token = (name) => `token:${name}`;

function asking(run, move, args, by = "gm") {
  const named = namedIn(args);
  const isPrivate = by !== "alice" && named.length > 0 && named.every((name) => run.secretly.includes(name));
  const step = { do: "ask", move, args: isPrivate ? { ...args, rollMode: "gm" } : args };
  return { ...step, ...(by !== "gm" && { by }), dice: run.chance.between(1, 99) };
}

/** One of these creatures, most often a neighbour of the first. */
function near({ chance, view }, name, others) {
  const isNeighbour = (other) => feetBetween(view, name, other) === 0;
  return chance.pick(others, (other) => other !== name && (isNeighbour(other) ? 6 : 1));
}

function hold(run, holder, victim, cp = run.chance.pick([3, 8, 13, 20, 30])) {
  return asking(run, "setControl", { creature: token(holder), target: token(victim), cp });
}

const on = (run, move, creature, target, more) =>
  asking(run, move, { creature: token(creature), target: token(target), ...more });

/** The ways into a fight. Each gives its steps for two creatures, of which it may replace either. */
const OPENINGS = [
  [3, (run, a, b) => [hold(run, a, b)]],
  [2, (run, a, b) => [hold(run, a, b), on(run, run.chance.pick(["breakFree", "grapple"]), b, a)]],
  [4, (run, a, b) => squeezing(run, run.chance.pick(["Python", "Leech"]), a, b)],
  [2, (run, a, b) => [AS_PUBLISHED, ...squeezing(run, run.chance.pick(["Python", "Leech"]), a, b)]],
  [3, (run, a, b) => swallowing(run, run.chance.pick(LARGE), a, b)],
  [2, (run, a, b) => [hold(run, a, b, 30), on(run, "carry", a, b)]],
  [1, (run, a, b) => [hold(run, a, b, 20), on(run, "drag", a, b, { on: true })]],
  [1, (run, a, b) => [hold(run, a, b, 30), on(run, "tieUp", a, b)]],
  [1, (run, _a, b) => [hold(run, "Roper", b === "Roper" ? HERO : b)]],
  [5, (run, a, b) => [brawling(run, a, b), asking(run, "setPoints", { creature: token(a), points: 20 })]],
  [2, (run, a, b) => finishing(run, a, b)],
  [2, (run, a, b) => [on(run, "lock", a, b, { limb: run.chance.pick(["neck", "neck", "arm"]) })]],
  [1, (run, a, b) => [hold(run, a, b), timer(run, b)]],
  [
    1,
    (run, a, b) => [hold(run, a, b, 30), asking(run, "restrain", { targets: [token(a)], kind: "manacles" })],
  ],
  [1, (run, a, b) => [hold(run, a, b), asking(run, "tapOut", { creature: token(b) })]],
];

function timer(run, name) {
  const condition = run.chance.pick(["stunned", "dying"]);
  return asking(run, "setTimer", { creature: token(name), condition, rounds: run.chance.between(1, 3) });
}

const squeezing = (run, holder, a, b) => [hold(run, holder, b === holder ? a : b)];

/** Half of the bellies are then made weak enough to break out of. */
function swallowing(run, holder, a, b) {
  const victim = b === holder ? a : b;
  const weakened = run.chance.maybe(0.5) ? [hold(run, holder, victim, 1)] : [];
  return [hold(run, holder, victim, 13), on(run, "swallow", holder, victim), ...weakened];
}

const brawling = (run, a, b) =>
  asking(run, "brawl", { closers: [token(a)], defenders: [token(b)], surprise: true });

const finishing = (run, a, b) => [
  brawling(run, a, b),
  asking(run, "setPoints", { creature: token(a), points: 20 }),
  asking(run, "spend", { creature: token(a), move: "finisher", ask: true }),
];

function beginCombat({ chance, view }, combat) {
  const isFighting = ({ name }) => partyOf(view, name).length > 1;
  const who = chance.several(view.present, chance.between(1, 3), (each) => (isFighting(each) ? 4 : 1));
  return { do: "beginCombat", combat, who: who.map(({ name }) => name) };
}

function switchBackdrop(run, scene = run.chance.maybe(0.85) ? "Ring" : "Cellar") {
  return asking(run, "setMapless", { scene: `scene:${scene}`, on: !run.view.backdrops.includes(scene) });
}

/** The first steps of a sequence, one after another. */
export function* opening(run) {
  const { chance } = run;
  const combats = COMBATS.slice(0, chance.pick([0, 0, 1, 1, 2]));
  const early = combats.splice(0, chance.between(0, combats.length));
  const fight = (a, b) => chance.pick(OPENINGS, ([weight]) => weight)[1](run, a, b);
  const first = chance.pick(NAMES, (name) => (name === HERO && run.users.includes("alice") ? 8 : 1));
  const pair = chance.several([first, near(run, first, NAMES)], 2);

  if (chance.maybe(0.12)) yield switchBackdrop(run, "Ring");
  if (run.users.includes("alice") && chance.maybe(0.3)) {
    yield { do: "walk", who: HERO, by: "alice", dx: 0, dy: 3 };
    yield { do: "walk", who: HERO, by: "alice", dx: 0, dy: -3 };
  }
  for (const combat of early)
    yield { do: "beginCombat", combat, who: chance.several([...pair, ...NAMES], 3).filter(isFirst) };
  if (run.secretly.length) {
    if (chance.maybe(0.3)) yield { do: "hide", who: run.secretly };
    yield* chance.maybe(0.5) ? [hold(run, ...run.secretly)] : [brawling(run, ...run.secretly)];
    const others = SMALL.filter((name) => !run.secretly.includes(name));
    yield* chance.pick([[brawling(run, ...others)], [hold(run, ...others)]]);
  } else {
    yield* fight(...pair);
    if (chance.maybe(0.2)) yield* fight(near(run, pair[0], NAMES), pair[0]);
  }
  for (const combat of combats) yield beginCombat(run, combat);
}

const isFirst = (each, index, all) => all.indexOf(each) === index;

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
async function request(run) {
  const { chance, view } = run;
  const all = candidates(run, chance.pick(run.users));
  const index = await run.firstAllowed(all.map((each) => resolve(view, each)));
  const chosen =
    index < 0 || chance.maybe(0.2) ? chance.pick(all.slice(0, index < 1 ? 1 : index)) : all[index];
  const force = chance.maybe(0.04) && { force: true };
  return asking(run, chosen.move, { ...chosen.args, ...force }, chosen.by);
}

/** A move between two who are in one fight, whatever the rules would say to it. */
function attempt(run) {
  const { chance, view } = run;
  const [a, b] = pairFor(view, chance);
  const by = a === HERO && run.users.includes("alice") ? "alice" : "gm";
  const playable = chance.pick(PLAYABLE, ({ gm, call }) => !gm && call?.join() === "creature,target");
  return asking(run, playable.move, argumentsFor(playable, view, chance, [a, b]), by);
}

const captives = ({ view }) =>
  view.present.filter(({ name, marks }) => marks.restraints || marks.stunned || swallowerOf(view, name));

/** One that is swallowed, bound or stunned tries to get free, or to take a prisoner or be taken as one. */
function struggle(run) {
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

const counters = ({ view }) => view.offers.filter(({ kind }) => kind === "counter");

function switchCounter(run) {
  const { creature } = run.chance.pick(counters(run));
  return asking(run, "switchCounter", { creature: token(run.observer.nameOf(creature)) });
}

const savers = ({ view }) => view.present.filter(({ marks }) => marks.saving);

function closeSave(run) {
  const { name } = run.chance.pick(savers(run));
  const creature = token(name);
  if (run.chance.maybe(0.5)) return asking(run, "settleSave", { creature, passes: run.chance.maybe(0.5) });
  return asking(run, "save", { creature }, mover(run, name).by);
}

function someone({ chance, view }) {
  return chance.pick(view.present, ({ name }) => (partyOf(view, name).length > 1 ? 8 : 1)).name;
}

/** One creature or its whole party, and a way to go that keeps them all on the map. */
function journey(run, together) {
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
function switchExtras({ chance, view }) {
  if (chance.maybe(0.5)) return { do: "switchExtras", preset: view.grips ? "published" : "extras" };
  const extra = chance.pick(EXTRAS, (each) => (each === "grips" ? 6 : 1));
  return { do: "switchExtras", extra, on: extra === "grips" ? !view.grips : chance.maybe(0.5) };
}

const tokenless = ({ view }) => view.present.filter(({ place }) => !place);
const ifTokenless = (weight) => (run) => (tokenless(run).length ? weight : 0);

/** Most often one that is in a fight. */
const someActor = (run) =>
  run.chance.pick(tokenless(run), ({ name }) => (partyOf(run.view, name).length > 1 ? 8 : 1)).name;

/** The token goes on the scene of the creature's fight: where the creature would have started, or far from there. */
function giveToken(run) {
  const { chance, view } = run;
  const who = someActor(run);
  const [scene = "Ring"] = partyOf(view, who).flatMap((name) => view.creatures[name].place?.scene ?? []);
  const at = chance.maybe(0.5) ? startingPlace(who, run.setup) : { x: 3 * NAMES.indexOf(who), y: 0 };
  return { do: "giveToken", who, scene, ...at, linked: chance.maybe(0.6) };
}

const rowsWithoutToken = (run) =>
  run.view.combats.flatMap(({ name: combat, members }) =>
    tokenless(run).flatMap(({ name }) => (members.includes(name) ? { combat, who: name } : [])),
  );

const mover = ({ users }, who) => (who === HERO && users.includes("alice") ? { by: "alice" } : {});
const aCombat = ({ chance, view }) => chance.pick(view.combats).name;
const rounds = (run) => ({
  do: "round",
  combat: aCombat(run),
  by: run.chance.pick([1, 1, 1, 1, 1, 2, 3, 12]),
});
const hasCombat = (weight) => (run) => (run.view.combats.length ? weight : 0);

function walking(run, kind, more) {
  const way = journey(run, 0.15);
  return { do: kind, ...way, ...mover(run, way.who), ...more };
}

/** Each has a weight, or a function that gives one, and the function that makes the step. */
const CHOICES = [
  [36, request],
  [3, attempt],
  [(run) => (captives(run).length ? 20 : 0), struggle],
  [(run) => (counters(run).length ? 25 : 0), switchCounter],
  [(run) => (savers(run).length ? 15 : 0), closeSave],
  [2, (run) => ({ do: "setHp", who: someone(run), hp: run.chance.pick([0, 2, 24]) })],
  [(run) => (run.undoStack.length ? 12 : 0), () => ({ do: "undoStep" })],
  [
    (run) => (undoable(run.view).length ? 5 : 0),
    ({ chance }) => {
      const args = chance.maybe(0.4) ? {} : { actionId: `action:${chance.between(0, 3)}` };
      return { do: "ask", move: "undo", args };
    },
  ],
  [
    (run) => (run.tally.recover ? 0.7 : 5),
    async (run) => ({ ...(await request(run)), do: "interrupt", write: run.chance.between(0, 1) }),
  ],
  [
    (run) => (run.tally.resetData ? 0.3 : 2),
    (run) => ({ do: "damageProfile", who: run.chance.pick([HERO, "Thug"]) }),
  ],
  [(run) => (run.tally.resetScene ? 0.3 : 2), () => ({ do: "damageScene" })],
  [(run) => (run.view.combats.length ? 0 : 3), (run) => asking(run, "nextRound", { scene: "scene:Ring" })],

  [7, (run) => walking(run, "walk")],
  [2, (run) => walking(run, "fly", { up: run.chance.pick([5, 10, 30]) })],
  [3, (run) => ({ do: "teleport", ...journey(run, 0.4), apart: run.chance.pick([0, 300]) })],
  [
    (run) => (run.walkedFrom.size ? 6 : 0),
    (run) => {
      const who = run.chance.pick([...run.walkedFrom.keys()]);
      return { do: "walkBack", who, ...mover(run, who) };
    },
  ],
  [(run) => (run.view.backdrops.length ? 12 : 3), switchBackdrop],
  [3, ({ view }) => ({ do: "door", shut: !view.doorShut })],
  [2, (run) => ({ do: "changeScene", who: journey(run, 0.6).who })],
  [
    (run) => (run.view.present.some(({ place }) => place?.level) ? 2 : 0),
    (run) => ({ do: "changeLevel", who: journey(run, 0.5).who }),
  ],
  [(run) => (run.view.present.length > 4 ? 1.5 : 0), (run) => ({ do: "deleteToken", who: someone(run) })],
  [
    (run) => (run.deleted.size ? 15 : 0),
    (run) => ({ do: "restoreToken", who: run.chance.pick([...run.deleted.keys()]) }),
  ],
  [ifTokenless(12), giveToken],
  [
    (run) => (tokenless(run).length && run.view.present.length > 4 ? 4 : 0),
    (run) => ({ do: "deleteActor", who: someActor(run) }),
  ],
  [
    (run) => (rowsWithoutToken(run).length ? 10 : 0),
    (run) => ({ do: "deleteCombatant", ...run.chance.pick(rowsWithoutToken(run)) }),
  ],
  [(run) => (run.view.grips ? 3 : 8), switchExtras],
  [0.5, (run) => ({ do: "hide", who: someone(run) })],
  [
    (run) => (run.view.cards.length ? 2 : 0),
    ({ chance }) => ({ do: "deleteCard", age: chance.pick([0, 0, 1, 2]) }),
  ],

  [
    (run) => (run.view.combats.length < COMBATS.length ? 2 : 0),
    (run) =>
      beginCombat(
        run,
        COMBATS.find((name) => !run.view.combats.some((combat) => combat.name === name)),
      ),
  ],
  [hasCombat(16), rounds],
  [hasCombat(5), (run) => ({ do: "turn", combat: aCombat(run) })],
  [
    (run) => (run.view.combats.some(({ round }) => round > 1) ? 10 : 0),
    (run) => ({ do: "round", combat: aCombat(run), by: run.chance.pick([-1, -1, -1, -2]) }),
  ],
  [(run) => (run.view.combats.length > 1 ? 8 : 0), (run) => ({ do: "activate", combat: aCombat(run) })],
  [hasCombat(2), (run) => ({ do: "reroll", combat: aCombat(run) })],
  [hasCombat(1.5), (run) => ({ do: "endCombat", combat: aCombat(run) })],
];

/** A move that no sequence has played yet, if the rules allow one now. */
async function novelty(run) {
  const { chance, view, tally } = run;
  const unplayed = movesFor(run).filter(({ name }) => !tally[name] && !run.played.includes(name));
  const all = chance
    .several(unplayed, 12)
    .flatMap((playable) => [1, 2, 3].map(() => candidate(run, playable, "gm")));
  const chosen = all.length && all[await run.firstAllowed(all.map((each) => resolve(view, each)))];
  return chosen && asking(run, chosen.move, chosen.args, chosen.by);
}

export async function nextStep(run) {
  const weigh = ([weight]) => (typeof weight === "function" ? weight(run) : weight);
  return (await novelty(run)) || run.chance.pick(CHOICES, weigh)[1](run);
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
