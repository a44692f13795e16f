/** The bundled macros that correct or end fights. */

import { HOLDS_TWO } from "../landmarks.js";
import { Covered } from "../seat.js";
import { anyFight, fighters, forGm } from "./appetite.js";
import { answer } from "./forms.js";
import { faceOff, select } from "./map.js";

/** The list is moved clear of the tracker once, and stays open. */
export async function runMacro(evening, seat, name) {
  evening.note(`${seat.name} runs the macro ${name}`, `macro ${name}`);
  if (!(await seat.page.evaluate(() => Boolean(document.getElementById("macro-list"))))) {
    await seat.click("#open-macros");
    await seat.page.waitForSelector("#macro-list button[data-macro-id]", { state: "attached" });
    await seat.drag("#macro-list .window-header", ({ y }) => ({ x: 905, y }));
  }
  await seat.click({ selector: "#macro-list button", text: name });
}

/** The number is typed straight into the prompt, which should replace the one that it suggests. */
export async function typeNumber(evening, seat, least = 6) {
  await evening.settle([seat], "prompt");
  const field = seat.controls("prompt").find(({ type }) => type !== "button");
  if (!field) return;
  const text = String(evening.chance.between(least, least + 18));
  evening.note(`${seat.name} types “${text}” in the prompt`, "typing");
  await seat.type(text);
  evening.expectTyped(seat, field, text);
  if (evening.chance.maybe(0.2)) return evening.lookAway(seat);
  await evening.settle([seat]);
  await seat.key("Enter");
}

async function setControl(evening, seat) {
  const { chance, truth } = evening;
  const fit = truth.creatures.filter(({ id }) => !truth.isDown(id));
  const holds = ({ id }) => truth.holds.some(({ holder }) => holder === id);
  const holder = chance.pick(
    fit,
    (each) =>
      (each.owner || each.grip ? 3 : 1) * (holds(each) ? (evening.wanted.has(HOLDS_TWO) ? 60 : 6) : 1),
  );
  const victim = chance.pick(truth.creatures, (each) => each !== holder);
  if (!holder) throw new Covered();
  await faceOff(evening, seat, holder, victim);
  await runMacro(evening, seat, "Set CP");
  await typeNumber(evening, seat, evening.wanted.has("a fall") ? Math.ceil(victim.maxHp / 2) + 1 : 6);
}

async function selectOne(evening, seat, creatures) {
  const creature = evening.chance.pick(creatures, ({ owner }) => (owner ? 2 : 1));
  evening.note(`${seat.name} selects ${creature.key}`);
  await select(seat, [creature]);
}

/** A brawler that faces a player is favoured, since only a player rolls her own save after a finisher. */
async function setPoints(evening, seat) {
  const { chance, truth } = evening;
  const facesPlayer = (id) =>
    truth.fightsOf(id).some(({ foe, fight }) => fight !== "hold" && truth.creature(foe).owner);
  const brawler = chance.pick(
    truth.creatures,
    ({ id }) => Boolean(truth.brawlOf(id)) * (facesPlayer(id) ? (evening.wanted.size ? 30 : 3) : 1),
  );
  await selectOne(evening, seat, [brawler]);
  await runMacro(evening, seat, "Set Brawl Points");
  await typeNumber(evening, seat, evening.wanted.size ? 18 : 9);
}

async function breakUp(evening, seat) {
  await selectOne(evening, seat, fighters(evening, seat));
  await runMacro(evening, seat, seat.isGm ? evening.chance.pick(["Release", "Let go"]) : "Let go");
}

async function clearAll(evening, seat) {
  await runMacro(evening, seat, "Clear all");
  await evening.settle([seat], "prompt");
  await answer(evening, seat, "yes");
}

const undo = (evening, seat) => runMacro(evening, seat, "Undo");

const nextRound = (evening, seat) => runMacro(evening, seat, "Next round");

/** A fight that is cleared with a switch or a surrender still on offer must take that with it. */
function urgeToClear({ seats }) {
  const lingers = ({ kind }) => kind === "switchCounter" || kind === "acceptTapOut";
  return seats.some(({ screen }) => screen.controls.some(lingers)) ? 2.5 : 0.3;
}

export const MACRO_STEPS = [
  {
    play: setControl,
    weigh: forGm((evening) => 8 / (2 + evening.truth.holds.length)),
  },
  {
    play: setPoints,
    weigh: forGm(
      ({ truth }) => truth.brawls.length > 0 && (truth.brawls.some(({ points }) => points >= 18) ? 0.5 : 5),
    ),
  },
  { play: breakUp, weigh: (evening, seat) => anyFight(evening, seat) && 0.4 },
  { play: clearAll, weigh: forGm((evening, seat) => anyFight(evening, seat) && urgeToClear(evening)) },
  {
    play: undo,
    weigh: forGm((...all) => anyFight(...all) && 2.5),
  },
  {
    play: nextRound,
    weigh: forGm((...all) => anyFight(...all) && 0.5),
  },
];
