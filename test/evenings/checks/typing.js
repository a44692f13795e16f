/** What a user has typed, ticked, opened or focused outlasts what others do, while its control is on offer. */

import { describe, find } from "../screen.js";
import { checkWords } from "./stunts.js";

/** A field or a choice is on offer for as long as the button that opened its drawer is. */
function isOnOffer(screen, control) {
  if (!control.drawer) return find(screen, control)?.live;
  const { place, fight, title, row, drawer } = control;
  const isOpener = (each) =>
    each.place === place &&
    each.fight === fight &&
    each.title === title &&
    each.row === row &&
    each.data.path === drawer;
  const isForm = control.type !== "button";
  return (
    screen.controls.some((each) => isOpener(each) && each.live) && (isForm || find(screen, control)?.live)
  );
}

/** A foe that is marked as chosen, or a card's unfolded panel, may be the module's own choice, which follows the fight. */
function isUsersOwn({ kind, data, row }) {
  return Boolean(data.path ?? data.option ?? row) || kind === "details";
}

function* lossesOf(seat, was) {
  const now = find(seat.screen, was);
  const isTyped = seat.typed.has(was.key);
  if (isTyped && now?.value !== was.value)
    yield `held “${was.value}”, and ${now ? `holds “${now.value}”` : "is gone"}`;
  if (was.open === "true" && isUsersOwn(was) && now?.open === "false") yield "was closed";
  if (was.focused && !now?.focused) yield "lost the focus";
  else if (was.focused && now.value === was.value && now.selection !== was.selection)
    yield `had its caret at ${was.selection}, and has it at ${now.selection}`;
}

/** Who can ask for a stunt, and on whom. */
function castOf(truth) {
  const pairs = truth.creatures.map(({ id }) => [truth.isDown(id), truth.fightsOf(id)]);
  return JSON.stringify([pairs, truth.stunts]);
}

/** The words of a stunt stay those of the pair that they were typed for. */
function* checkQuestions(seat, before) {
  for (const was of before.controls.filter(({ name, key }) => name === "text" && seat.typed.has(key))) {
    const { label = was.label } = find(seat.screen, was) ?? {};
    if (label !== was.label) yield `${seat.name}'s ${describe(was)} now asks “${label}”`;
  }
}

/** A refusal leaves all that was typed as it was. */
function* checkRefusedForms({ presses, actors }) {
  for (const { seat, control, before, after, wrote } of actors.size > 1 ? [] : presses) {
    if (wrote || !after.warnings.length || !(control.stunt ?? control.drawer ?? control.place === "start"))
      continue;
    for (const was of before.controls.filter(({ key }) => seat.typed.has(key)))
      if (isOnOffer(after, was) && find(after, was)?.value !== was.value)
        yield `a refusal changed ${seat.name}'s ${describe(was)}`;
  }
}

export function* checkTyping(evening) {
  const { seats, turn, truth } = evening;
  yield* checkWords(evening);
  yield* checkRefusedForms(turn);
  for (const { seat, field, value, after } of turn.entries) {
    const shown = find(after, field)?.value;
    if (shown !== value) yield `${seat.name} entered “${value}”, and ${describe(field)} holds “${shown}”`;
  }
  for (const seat of seats.filter((each) => !turn.actors.has(each))) {
    const before = turn.before.get(seat);
    const since = [turn.midway?.get(seat) ?? [], seat.screen].flat();
    const lasts = (control) => control.live && since.every((screen) => isOnOffer(screen, control));
    for (const was of before.controls.filter(lasts)) {
      for (const loss of lossesOf(seat, was)) yield `${seat.name}'s ${describe(was)} ${loss}`;
    }
    if (castOf(truth) === castOf(turn.truth)) yield* checkQuestions(seat, before);
    if (before.places.includes("fights") && !seat.has("fights")) yield `${seat.name}'s Fights was closed`;
    for (const { name, user } of truth.actionsSince(turn.truth)) {
      if (user === seat.name) yield `${name} was sent for ${user}, who did nothing`;
    }
  }
}
