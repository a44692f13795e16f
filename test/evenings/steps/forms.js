/** Filling in and sending a move's form, and answering a prompt. */

import { describe, find } from "../screen.js";
import { chooseOffer, offersTo } from "./appetite.js";
import { pressEnterIn } from "./enter.js";

function opensForm({ live, open, kind, drawer }) {
  return live && open === "false" && !drawer && ["injure", "pummel", "finisher"].includes(kind);
}

function formFields(seat) {
  return seat.screen.controls.filter(({ type, drawer }) => drawer && type !== "button");
}

/** A number that can be paid, and where there is a choice, not the one that the form suggests. */
function textFor({ chance }, { name, value }) {
  if (name === "name") return chance.pick(["Tg", "Gut", "Drop"]);
  const unit = name === "cp" ? 2 : 1;
  return String(unit * chance.between(1, Math.max(1, Math.floor(Number(value) / unit) - 1)));
}

/** Replaces a field's text or flips its tick, and may then move the caret, select some of it, or tab on. */
export async function fillIn(evening, seat, field, text) {
  const isTick = field.type === "checkbox";
  evening.note(`${seat.name} ${isTick ? "ticks" : `types “${text}” in`} ${describe(field)}`, "typing");
  await seat.click(field, { clickCount: isTick ? 1 : 3 });
  if (!isTick) await seat.type(text);
  const moves = [
    undefined,
    ...(isTick ? [] : ["ArrowLeft", "Shift+ArrowLeft"]),
    ...(field.drawer ? ["Tab"] : []),
  ];
  const move = evening.chance.pick(moves);
  if (move) await seat.key(move);
  evening.expectTyped(seat, field, isTick ? !field.value : text);
}

export async function answer(evening, seat, action) {
  const button = seat.controls("prompt").find(({ data }) => data.action === action);
  if (!button) return;
  evening.note(`${seat.name} answers ${action}`, action);
  await seat.click(button);
  await evening.settle([seat]);
}

async function fillForm(evening, seat) {
  const opener = chooseOffer(evening, seat, opensForm);
  await evening.press(seat, opener);
  await evening.settle([seat]);
  const fields = formFields(seat).filter(
    ({ drawer, place, fight }) =>
      drawer === opener.data.path && place === opener.place && fight === opener.fight,
  );
  for (const chosen of evening.chance.several(fields, evening.chance.between(1, 2))) {
    await fillIn(evening, seat, find(seat.screen, chosen), textFor(evening, chosen));
    await evening.settle([seat]);
  }
  evening.lookAway(seat);
}

/** By its own button, by the move's button above it, or by Enter. */
export async function sendForm(evening, seat) {
  const field = evening.chance.pick(formFields(seat));
  if (evening.chance.maybe(evening.wanted.size ? 1 : 0.4)) return pressEnterIn(evening, seat, field);
  const buttons = offersTo(seat).filter(
    ({ data, place, fight, row }) =>
      data.path === field.drawer && place === field.place && fight === field.fight && row === field.row,
  );
  await evening.press(
    seat,
    evening.chance.pick(buttons, ({ data }) => data.role !== "more"),
  );
}

export const FORM_STEPS = [
  { play: fillForm, weigh: (_, seat) => offersTo(seat).some(opensForm) && 4 },
  { play: sendForm, weigh: (_, seat) => formFields(seat).length > 0 && 12 },
];
