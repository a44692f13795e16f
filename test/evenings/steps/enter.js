/** Pressing Enter in a field of a card or a window. */

import { describe } from "../screen.js";

const FOR_A_BRAWL = /^(surprise|tackle|limbs|holding|natural|small)/;

/** The button that a user expects Enter in this field to press, if any. */
function buttonFor(seat, { place, name, drawer, fight, row, stunt }) {
  const buttons = seat.controls(place).filter(({ type }) => type === "button");
  const first = (...kinds) => buttons.find(({ kind }) => kinds.includes(kind));
  if (place === "restrain") return buttons.find(({ value }) => value === "other");
  if (stunt)
    return name === "status"
      ? undefined
      : buttons.find((each) => each.kind === "ruleStunt" && each.stunt === stunt);
  if (place === "start" && ["text", "offer"].includes(name)) return first("stunt");
  if (place === "start")
    return FOR_A_BRAWL.test(name) ? first("brawl", "join", "joinWith") : first("grapple", "grappleAll");
  return buttons.find(
    (each) =>
      each.data.role === "submit" && each.data.path === drawer && each.fight === fight && each.row === row,
  );
}

export function fieldsIn(seat, place) {
  return seat.controls(place).filter(({ type, folded, live }) => type !== "button" && live && !folded);
}

/** `options` are those of `evening.press`. */
export async function pressEnterIn(evening, seat, field, options = {}) {
  const button = buttonFor(seat, field);
  evening.turn.enters.push({ seat, field, button, before: seat.screen, truth: evening.truth });
  async function gesture() {
    if (!field.focused) await seat.focus(field);
    await seat.key("Enter");
  }
  const how = `presses Enter in ${describe(field)}`;
  if (button?.live) return evening.press(seat, button, { ...options, gesture, how: `${how}, meaning` });
  evening.note(`${seat.name} ${how}`, "Enter");
  await gesture();
}
