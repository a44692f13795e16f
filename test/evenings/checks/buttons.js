/** A button that is drawn as available does something, and is not refused unless another user came first or its form is wrongly filled in. */

import { creaturesIn, describe } from "../screen.js";
import { checkStartingPoint, dueRefusal } from "./stunts.js";
import { checkSteps } from "./walking.js";

/** The number in the open form of a button's move, if it has one. */
export function amountInForm({ controls }, { place, fight, data }) {
  const field = controls.find(
    (each) =>
      each.drawer === data.path &&
      each.place === place &&
      each.fight === fight &&
      /^(cp|points)$/.test(each.name),
  );
  return field && Number(field.value);
}

/** What the creature of a button's panel has to spend. */
export function fundsFor(truth, path) {
  const [panel] = path.split("/");
  return truth.brawl(panel)?.points ?? truth.cp(...creaturesIn(panel));
}

/** Only payable numbers are typed, so one that is too high was overtaken while it waited. */
function asksTooMuch({ control, before, truth }) {
  return Boolean(control.data.path) && amountInForm(before, control) > fundsFor(truth, control.data.path);
}

/** A group's dialog may warn of those that it skipped, so its refusal is the one written in the dialog. */
function refusalOf({ control, after, wrote }) {
  return control.place === "start" && wrote ? after.startError : after.warnings[0];
}

function outline({ places, controls }) {
  return JSON.stringify([places, controls.map(({ key, open }) => [key, open])]);
}

export function* checkButtons(evening) {
  yield* checkSteps(evening);
  for (const press of evening.turn.presses) {
    const { seat, control, overtaken, before, after, wrote } = press;
    if (!control.live || overtaken) continue;
    const refusal = refusalOf(press);
    const due = dueRefusal(press);
    if (due && (wrote || !due.some((words) => refusal?.includes(words))))
      yield `${seat.name}'s ${describe(control)} should be refused over “${due[0]}”, and got: ${refusal}`;
    if (control.kind === "startingPoint") yield* checkStartingPoint(press);
    if (due || control.kind === "startingPoint") continue;
    const isChosen = control.kind === "pickFoe" && control.open === "true";
    if (refusal && !asksTooMuch(press)) yield `${seat.name}'s ${describe(control)} was refused: ${refusal}`;
    if (!refusal && !wrote && !isChosen && outline(before) === outline(after))
      yield `${seat.name}'s ${describe(control)} did nothing`;
  }
}
