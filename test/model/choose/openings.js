/** The first steps of a sequence, which start its fights and combats. */
import { HERO, LARGE, NAMES, SMALL } from "../cast.js";
import { partyOf } from "../observe.js";
import { REQUIRED_STATES } from "../reached.js";
import { asking, brawling, hold, near, on, token, winning } from "./asking.js";
import { hurling, lifting, liftOf, pushingAtWall, takingHostage } from "./moving.js";
import { houseMoveInTrouble, stuntBetween, stunting } from "./stunts.js";

export const COMBATS = ["A", "B"];
const AS_PUBLISHED = { do: "switchExtras", preset: "published" };

/**
 * The ways into a fight. Each has a weight, and gives its steps for two creatures, of which it may replace either. An
 * opening is picked more often until the states that match its pattern have all been reached.
 */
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
  [5, winning],
  [2, (run, a, b) => finishing(run, a, b)],
  [2, (run, a, b) => [on(run, "lock", a, b, { limb: run.chance.pick(["neck", "neck", "arm"]) })]],
  [1, (run, a, b) => [hold(run, a, b), timer(run, b)]],
  [
    1,
    (run, a, b) => [hold(run, a, b, 30), asking(run, "restrain", { targets: [token(a)], kind: "manacles" })],
  ],
  [1, (run, a, b) => [hold(run, a, b), asking(run, "tapOut", { creature: token(b) })]],
  [9, stunting, /stunt|kept|undone|effect|freed/],
  [4, houseMoveInTrouble, /house move/],
  [4, lifting, /lift|fall/],
  [0.5, pushingAtWall, /push into/],
  [1, takingHostage, /hostage/],
  [2, hurling, /shove|throw/],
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

const finishing = (run, a, b) => [
  ...winning(run, a, b),
  asking(run, "spend", { creature: token(a), move: "finisher", ask: true }),
];

export function beginCombat({ chance, view }, combat) {
  const isFighting = ({ name }) => partyOf(view, name).length > 1;
  const who = chance.several(view.present, chance.between(1, 3), (each) => (isFighting(each) ? 4 : 1));
  return { do: "beginCombat", combat, who: who.map(({ name }) => name) };
}

export function switchBackdrop(run, scene = run.chance.maybe(0.85) ? "Ring" : "Cellar") {
  return asking(run, "setMapless", { scene: `scene:${scene}`, on: !run.view.backdrops.includes(scene) });
}

/** The first steps of a sequence, one after another. */
export function* opening(run) {
  const { chance } = run;
  const combats = COMBATS.slice(0, chance.pick([0, 0, 1, 1, 2]));
  const early = combats.splice(0, chance.between(0, combats.length));
  const unmet = REQUIRED_STATES.filter((state) => !run.met[state]);
  const weigh = ([weight, , aims]) => (unmet.some((state) => aims?.test(state)) ? weight + 4 : weight);
  const fight = (a, b) => chance.pick(OPENINGS, weigh)[1](run, a, b);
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
    if (chance.maybe(0.5)) yield* chance.pick([stuntBetween, liftOf])(run, ...run.secretly);
    const others = SMALL.filter((name) => !run.secretly.includes(name));
    yield* chance.pick([[brawling(run, ...others)], [hold(run, ...others)]]);
  } else {
    yield* fight(...pair);
    if (run.view.present.length === NAMES.length && chance.maybe(0.2))
      yield* fight(near(run, pair[0], NAMES), pair[0]);
  }
  for (const combat of combats) yield beginCombat(run, combat);
}

const isFirst = (each, index, all) => all.indexOf(each) === index;
