/** Presses that another user's action comes into the middle of. */

import { describe, find } from "../screen.js";
import { canMove, chooseOffer, isMove, offersTo } from "./appetite.js";

export async function holdDown(evening, seat, control = chooseOffer(evening, seat, isMove)) {
  evening.note(`${seat.name} holds the mouse down on ${describe(control)}`, "mouse held");
  await seat.holdDown(control);
  evening.lookAway(seat);
}

export async function letGo(evening, seat) {
  const control = find(seat.screen, seat.holding);
  const follows = evening.chance.maybe(0.5);
  if (control?.live)
    return evening.press(seat, control, {
      gesture: () => seat.letGo(follows && control),
      how: follows ? "follows, and lets go on" : "keeps still, and lets go on",
    });
  evening.note(`${seat.name} lets go of the mouse elsewhere`);
  await seat.letGoElsewhere();
}

function rivalsOf(evening, seat) {
  return evening.seats.filter(
    (other) => other !== seat && evening.isFree(other) && offersTo(other).some(isMove),
  );
}

/** The server sits on the first press's first write until the second has been made. */
async function pressAtOnce(evening, seat) {
  const { chance, table } = evening;
  const rival = chance.pick(rivalsOf(evening, seat));
  const first = chooseOffer(evening, seat, isMove);
  const second =
    chooseOffer(evening, rival, (each) => isMove(each) && each.fight === first.fight) ??
    chooseOffer(evening, rival, isMove);
  let arrive, carryOn;
  const arrived = new Promise((resolve) => (arrive = resolve));
  const released = new Promise((resolve) => (carryOn = resolve));
  table.onWrite = () => (arrive(), released);
  try {
    await evening.press(seat, first, { once: true });
    await Promise.race([arrived, table.idle()]);
    await evening.press(rival, second, { how: "at that moment presses", overtaken: true, once: true });
  } finally {
    table.onWrite = undefined;
    carryOn();
  }
}

export const RACE_STEPS = [
  { play: holdDown, weigh: (_, seat) => canMove(seat) && 1 },
  { play: pressAtOnce, weigh: (evening, seat) => canMove(seat) && rivalsOf(evening, seat).length > 0 && 1.2 },
];
