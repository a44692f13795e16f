import { AIMING_STEPS, finishAim } from "./aiming.js";
import { FORM_STEPS } from "./forms.js";
import { finishRestrain, GRIP_STEPS } from "./grips.js";
import { MACRO_STEPS } from "./macros.js";
import { OFFER_STEPS } from "./offers.js";
import { letGo, RACE_STEPS } from "./races.js";
import { finishStart, STARTING_STEPS } from "./starting.js";
import { followLead } from "./steering.js";
import { STUNT_STEPS } from "./stunts.js";
import { finishEdit, isEditing, TABLE_STEPS } from "./table.js";
import { finishStep, WALKING_STEPS } from "./walking.js";

const STEPS = [
  OFFER_STEPS,
  FORM_STEPS,
  RACE_STEPS,
  STARTING_STEPS,
  MACRO_STEPS,
  GRIP_STEPS,
  STUNT_STEPS,
  WALKING_STEPS,
  AIMING_STEPS,
  TABLE_STEPS,
].flat();

async function finishPrompt(evening, seat) {
  evening.note(`${seat.name} presses Enter in the prompt`);
  await seat.key("Enter");
}

/** What a user must finish before turning to anything else. */
export function unfinished(seat) {
  if (seat.holding) return letGo;
  if (seat.has("prompt")) return finishPrompt;
  if (seat.has("aim")) return finishAim;
  if (seat.has("step")) return finishStep;
  if (seat.has("start")) return finishStart;
  if (seat.has("restrain")) return finishRestrain;
  return isEditing(seat) ? finishEdit : undefined;
}

/** Who acts next, and how. Someone who is looking away acts only if everyone is. */
export function chooseStep(evening) {
  const { chance, seats, step, truth } = evening;
  function keenness(seat) {
    if (seat.awayUntil > step) return 0.001;
    if (unfinished(seat)) return 3;
    if (seat.isGm) return 1.6;
    if (truth.creatures.some((each) => seat.owns(each) && each.marks.saving)) return 4;
    return truth.creatures.some((each) => seat.owns(each) && !truth.isDown(each.id)) ? 1 : 0.1;
  }
  const present = seats.filter(({ awayUntil }) => awayUntil <= step);
  const isSteered = evening.wanted.size > 0;
  const busy = isSteered && present.find(unfinished);
  const led = isSteered && !busy && followLead(evening, present, STEPS);
  if (led) return led;
  const seat = busy || chance.pick(seats, keenness);
  const play =
    unfinished(seat) ??
    chance.pick(STEPS, (each) => each.weigh(evening, seat) * evening.taste(each.play.name)).play;
  return { seat, play };
}
