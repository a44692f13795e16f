/** Chooses stunts, their rulings and house moves. */
import { aPoint, aTrick, EFFECTS, effectsFor, pairFor } from "../arguments.js";
import { LARGE, SMALL, WALL } from "../cast.js";
import { purseOf, stuntOf } from "../observe.js";
import { ANSWERS, TROUBLES } from "../reached.js";
import { asking, hold, mover, near, on, rarest, ruling, token, winning } from "./asking.js";

const UNITS = ["bp", "cp"];

const sometimes = ({ chance }, probability, fields) => (chance.maybe(probability) ? fields : {});

/** Mostly what can be paid, and sometimes one point more. */
const priceUpTo = ({ chance }, points) =>
  chance.pick([0, 1, 1, points >> 1, points >> 1, points, points + 1], (price) => (price > points ? 0.4 : 1));

function someEffects(run) {
  const rare = rarest(run, Object.keys(EFFECTS), (effect) => `effect ${effect}`);
  return { ...effectsFor(run.chance), ...effectsFor(run.chance, [rare]) };
}

function stuntStep(run, a, b, fields) {
  const args = { creature: token(a), target: token(b), ...fields };
  return asking(
    run,
    "stunt",
    { ...args, ...sometimes(run, 0.25, { toward: aPoint(run) }) },
    mover(run, a).by,
  );
}

export function askStunt(run, [a, b] = pairFor(run.view, run.chance)) {
  const purse = purseOf(run.view, a, b);
  return stuntStep(run, a, b, { text: aTrick(run), offer: priceUpTo(run, purse[purse.unit]) });
}

export function allowStunt(run, { name, target, unit } = run.chance.pick(run.view.stunts)) {
  const how = rarest(run, ["hit", "missed", "needed no hit"], (each) => `${unit} stunt ${each}`);
  const isHolder = run.view.holds.some(({ holder }) => holder === target);
  const attack = how !== "needed no hit";
  return ruling(run, "ruleStunt", {
    creature: token(name),
    allow: true,
    effects: { ...someEffects(run), ...sometimes(run, isHolder ? 0.5 : 0, { frees: true }) },
    ...(attack === (unit === "cp") ? sometimes(run, 0.3, { attack }) : { attack }),
    ...(how === "missed" && { modifier: -15 }),
    ...sometimes(run, 0.3, { price: priceUpTo(run, purseOf(run.view, name, target)[unit]) }),
    ...sometimes(run, 0.4, { keep: true, ...sometimes(run, 0.3, { label: aTrick(run) }) }),
  });
}

export function answerStunt(run) {
  const stunt = run.chance.pick(run.view.stunts);
  const creature = token(stunt.name);
  const closings = ANSWERS.filter((each) => each !== "lapsed");
  const answer = run.chance.maybe(0.6) ? "allowed" : rarest(run, closings, (each) => `stunt ${each}`);
  if (answer === "withdrawn") return asking(run, "withdrawStunt", { creature }, mover(run, stunt.name).by);
  if (answer === "allowed") return allowStunt(run, stunt);
  return ruling(run, "ruleStunt", { creature, allow: false, effects: someEffects(run), keep: true });
}

export function playHouseMove(run, [a, b] = pairFor(run.view, run.chance)) {
  const { unit } = purseOf(run.view, a, b);
  const id = `house:${run.chance.maybe(0.85) ? unit : run.chance.pick(UNITS)}`;
  return stuntStep(run, a, b, {
    id,
    ...sometimes(run, run.met["house move missed"] ? 0.2 : 0.8, { modifier: -15 }),
  });
}

const houseMove = (run, unit) => ({
  id: `modelHouseMove${unit}`,
  label: aTrick(run),
  unit,
  price: run.chance.pick([0, 1, 3]),
  effects: someEffects(run),
  attack: run.chance.maybe(run.met["house move missed"] ? 0.4 : 1),
});

/** The GM rewrites the list, and may delete a move that a card still names. */
export function editHouseMoves(run, units = run.chance.several(UNITS, run.chance.between(0, 2))) {
  return { do: "listMoves", moves: units.map((unit) => houseMove(run, unit)) };
}

export function* stuntBetween(run, a, b) {
  yield askStunt(run, [a, b]);
  if (!stuntOf(run.view, a) || run.chance.maybe(0.35)) return;
  yield answerStunt(run);
  if (run.chance.maybe(run.view.houseMoves.length && !run.met["keep undone"] ? 1 : 0.25))
    yield { do: "undoStep" };
}

const earning = (run, a, b) => (run.chance.maybe(0.5) ? winning(run, a, b) : [hold(run, a, b)]);

/** The target may itself be holding someone, and the creature may be a bystander with no points. */
export function* stunting(run, a, b) {
  if (run.chance.maybe(0.1)) yield { do: "switchExtras", extra: "stunts", on: false };
  const friend = near(
    run,
    b,
    SMALL.filter((name) => name !== a),
  );
  if (run.chance.maybe(run.met["captive freed"] ? 0.3 : 0.8)) yield hold(run, b, friend);
  if (run.chance.maybe(0.8)) yield* earning(run, a, b);
  yield* stuntBetween(run, a, b);
}

const combatOf = (combat, ...who) => ({ do: "beginCombat", combat, who });

function* swallowed(run, holder, victim) {
  yield hold(run, holder, victim, 13);
  yield on(run, "swallow", holder, victim, { modifier: 10 });
}

/** For each trouble, the steps that lead up to a house move. Each returns who plays the move, and on whom. */
const LEADS = {
  *"behind a shut door"(run, a, b) {
    for (const [who, x] of [
      [a, WALL.x - run.view.creatures[a].size],
      [b, WALL.x],
    ]) {
      const { place } = run.view.creatures[who];
      if (place) yield { do: "teleport", who, dx: x - place.x, dy: 3 - place.y };
    }
    yield { do: "door", shut: true };
    yield* earning(run, a, b);
  },
  *"in two combats"(run, a, b) {
    yield* [combatOf("A", a), combatOf("B", b), ...earning(run, a, b)];
  },
  *"in a rewound round"(run, a, b) {
    yield* [combatOf("A", a, b), { do: "round", combat: "A", by: 1 }, ...earning(run, a, b)];
    yield { do: "round", combat: "A", by: -1 };
  },
  *"on a deleted token"(run, a, b) {
    yield* [...earning(run, a, b), { do: "deleteToken", who: b }];
  },
  "undone after a deletion": earning,
  *"from a belly"(run, a, b) {
    const [holder, victim] = [run.chance.pick(LARGE), run.chance.pick(SMALL)];
    yield* swallowed(run, holder, victim);
    yield hold(run, victim, holder, 3);
    return [victim, run.chance.maybe(0.8) ? holder : near(run, victim, [a, b])];
  },
  *"on the swallowed"(run, a, b) {
    const [holder, victim] = [run.chance.pick(LARGE), run.chance.pick(SMALL)];
    yield* swallowed(run, holder, victim);
    return [run.chance.maybe(0.8) ? holder : near(run, victim, [a, b]), victim];
  },
};

export function* houseMoveInTrouble(run, a, b) {
  const trouble = rarest(run, TROUBLES, (each) => `house move ${each}`);
  yield editHouseMoves(run, UNITS);
  const pair = (yield* LEADS[trouble](run, a, b)) ?? [a, b];
  yield playHouseMove(run, pair);
  if (trouble === "undone after a deletion")
    yield* [
      { do: "deleteToken", who: b },
      { do: "ask", move: "undo", args: {} },
    ];
}
