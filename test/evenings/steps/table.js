/** Fights, the combat tracker, roll modes and reloads. */

import { describe, ROLL_MODES } from "../screen.js";
import { chooseOffer } from "./appetite.js";
import { fieldsIn, pressEnterIn } from "./enter.js";
import { answer, fillIn } from "./forms.js";
import { select } from "./map.js";
import { holdDown } from "./races.js";

export async function toggleFights(evening, seat) {
  evening.note(`${seat.name} ${seat.has("fights") ? "closes" : "opens"} Fights`, "Fights");
  if (seat.has("fights")) return seat.click("#clinch-fights [data-action=close]");
  await seat.leaveFields();
  await seat.key("Shift+KeyG");
  await evening.settle([seat], "fights");
  await seat.drag("#clinch-fights .window-header", ({ y }) => ({ x: 535, y }));
}

function optionFields(seat) {
  return seat
    .controls("fights")
    .filter(
      ({ type, drawer, kind }) =>
        type !== "button" && !drawer && !["edit", "ruling", "backdrop"].includes(kind),
    );
}

/** The real dice are faces that every die has. */
async function setOption(evening, seat) {
  const { chance } = evening;
  if (!optionFields(seat).length) {
    await seat.click("#clinch-fights .clinch-next-move");
    await evening.settle([seat]);
  }
  const field = chance.pick(optionFields(seat), ({ name }) => (name === "modifier" ? 3 : 1));
  await fillIn(evening, seat, field, field.name === "dice" ? "4 3" : String(chance.between(3, 10)));
  if (chance.maybe(0.5)) {
    await evening.settle([seat]);
    await pressEnterIn(
      evening,
      seat,
      chance.pick(fieldsIn(seat, "fights"), ({ drawer, stunt }) => !drawer && !stunt),
    );
  }
  evening.lookAway(seat);
}

function edits(seat) {
  return seat.controls("fights").filter(({ kind }) => kind === "edit");
}

/** A number in Fights is sent when the focus leaves it, and a tick at once. */
async function edit(evening, seat) {
  const field = evening.chance.pick(edits(seat), ({ label }) => (/^(CP|BP)/.test(label) ? 4 : 1));
  if (field.type === "checkbox") {
    evening.note(`${seat.name} ticks ${describe(field)}`, "edit");
    return seat.click(field);
  }
  await fillIn(
    evening,
    seat,
    field,
    String(evening.chance.between(1, /^(CP|BP)/.test(field.label) ? 24 : 4)),
  );
  evening.lookAway(seat);
}

export function isEditing(seat) {
  return edits(seat).some(({ key }) => seat.typed.has(key));
}

export async function finishEdit(evening, seat) {
  for (const { key } of edits(seat)) seat.typed.delete(key);
  const button = chooseOffer(evening, seat, ({ place, data }) => place === "fights" && data.fold);
  if (button && evening.chance.maybe(0.3)) return holdDown(evening, seat, button);
  const key = evening.chance.pick(["Enter", "Tab"]);
  evening.note(`${seat.name} presses ${key}`, "edit");
  await seat.key(key);
}

/** The table's tracker has no dice for initiative, so that is staged. */
async function beginCombat(evening, seat) {
  const { chance, truth } = evening;
  if (!truth.combat) {
    const chosen = chance.several(truth.creatures, 4, ({ id }) => 1 + 5 * truth.fightsOf(id).length);
    evening.note(`gm adds ${chosen.map(({ key }) => key).join(", ")} to a combat`);
    await select(seat, chosen);
    await seat.click("#combat [data-action=addSelected]");
    await evening.table.idle();
    await seat.page.evaluate(async () => {
      const updates = game.combat.combatants.map(({ id }, index) => ({ _id: id, initiative: 20 - index }));
      await game.combat.updateEmbeddedDocuments("Combatant", updates);
    });
    await evening.settle([seat]);
  }
  evening.note("gm begins the combat", "startCombat");
  await seat.click("#combat [data-action=startCombat]");
}

async function advance(evening, seat) {
  const weights = { nextTurn: 4, nextRound: 4, previousTurn: 0.5 };
  const action = evening.chance.pick(Object.keys(weights), (each) => weights[each]);
  evening.note(`gm presses ${action} in the tracker`, `tracker ${action}`);
  await seat.click(`#combat [data-action=${action}]`);
}

/** The round's card has the button only if one of the GM's creatures has a move to make. */
async function playRound(evening, seat) {
  if (isRunning(evening)) {
    evening.note("gm presses nextRound in the tracker", "tracker nextRound");
    await seat.click("#combat [data-action=nextRound]");
  } else await beginCombat(evening, seat);
  await evening.pause();
  const button = chooseOffer(evening, seat, ({ kind }) => kind === "playFor");
  if (button) await evening.press(seat, button);
}

async function endCombat(evening, seat) {
  evening.note("gm ends the combat", "endCombat");
  await seat.click("#combat [data-action=endCombat]");
  await evening.settle([seat], "prompt");
  await answer(evening, seat, "yes");
  await answer(evening, seat, evening.chance.pick(["yes", "no"]));
}

async function changeRollMode(evening, seat) {
  const index = seat.screen.rollMode ? 0 : evening.chance.between(1, ROLL_MODES.length - 1);
  evening.note(`${seat.name} sets the roll mode to ${ROLL_MODES[index]}`, "roll mode");
  await seat.click(`#chat-controls [data-mode]:nth-child(${index + 1})`);
}

async function reload(evening, seat) {
  evening.note(`${seat.name} reloads`, "reload");
  await seat.reload();
  if (seat.isGm) await seat.seedDice(evening.chance.between(1, 1e6));
}

const isRunning = ({ truth }) => truth.combat?.round > 0;

function urgeToPlayRound(evening) {
  const { truth, reached } = evening;
  const busy = truth.creatures.filter(
    ({ id, owner }) => !owner && !truth.isDown(id) && truth.fightsOf(id).length,
  );
  const squeezes = truth.holds.some(({ holder }) => truth.creature(holder).grip?.squeeze);
  return busy.length > 0 && (squeezes && !reached.has("a squeeze") ? 25 : 2 * evening.novelty("playFor"));
}

export const TABLE_STEPS = [
  { play: playRound, weigh: (evening, seat) => seat.isGm && urgeToPlayRound(evening) },
  { play: toggleFights, weigh: (_, seat) => (seat.has("fights") ? 0.2 : seat.isGm ? 2 : 0.7) },
  { play: setOption, weigh: (_, seat) => seat.has("fights") && 1 },
  { play: edit, weigh: (_, seat) => edits(seat).length > 0 && 3 },
  { play: beginCombat, weigh: (evening, seat) => seat.isGm && !isRunning(evening) && 3 },
  { play: advance, weigh: (evening, seat) => seat.isGm && isRunning(evening) && 7 },
  {
    play: endCombat,
    weigh: (evening, seat) => seat.isGm && isRunning(evening) && 1.5 * evening.novelty("endCombat"),
  },
  { play: changeRollMode, weigh: (_, seat) => (seat.screen.rollMode ? 0.3 : 1) },
  { play: reload, weigh: ({ truth, tally }) => !tally.reload && truth.actions.length > 5 && 0.7 },
];
