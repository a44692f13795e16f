/** Pressing what the cards and Fights offer. */

import { HOLDS_TWO } from "../landmarks.js";
import { canMove, chooseOffer, isMove, liveKind, offersTo } from "./appetite.js";
import { answer } from "./forms.js";

const ROLLING = [
  "grapple",
  "grabBack",
  "breakFree",
  "tearFree",
  "injure",
  "throw",
  "swallow",
  "exchange",
  "save",
];

function isToggle({ data }) {
  return Boolean(data.option);
}

export async function pressOffer(evening, seat, control = chooseOffer(evening, seat)) {
  await evening.press(seat, control);
  if (control.kind.startsWith("clear")) {
    await evening.settle([seat], "prompt");
    await answer(evening, seat, evening.chance.maybe(0.8) ? "yes" : "no");
  } else if (control.kind === "restrain" && control.live) {
    await evening.settle([seat], "restrain");
    seat.startedAt = evening.truth;
  } else if (control.open === "false" && control.data.path) {
    await evening.settle([seat]);
    const choice = chooseOffer(evening, seat, (each) => each.drawer === control.data.path && each.live);
    if (choice && evening.chance.maybe(0.65)) await pressOffer(evening, seat, choice);
    else evening.lookAway(seat);
  }
}

function opensMore({ live, open, kind }) {
  return live && open === "false" && kind === "more";
}

function leadsToTapOut(control) {
  return opensMore(control) || (control.live && control.kind === "tapOut");
}

async function surrender(evening, seat) {
  const first = chooseOffer(evening, seat, leadsToTapOut);
  await evening.press(seat, first);
  if (first.kind === "tapOut") return;
  await evening.settle([seat]);
  const choice = chooseOffer(evening, seat, ({ kind }) => kind === "tapOut");
  if (choice) await evening.press(seat, choice);
}

/** The toggles are on a card only while it has a move that rolls. */
async function rollWithEdge(evening, seat) {
  const toggle = chooseOffer(evening, seat, isToggle);
  await evening.press(seat, toggle);
  if (evening.chance.maybe(0.25)) return evening.lookAway(seat);
  await evening.settle([seat]);
  const move = chooseOffer(
    evening,
    seat,
    (each) => isMove(each) && each.message === toggle.message && ROLLING.includes(each.kind),
  );
  if (move) await evening.press(seat, move);
}

/** Finisher opens a form, for the finisher's name. */
async function finish(evening, seat) {
  const opener = chooseOffer(evening, seat, liveKind("finisher"));
  if (opener.open === "false") {
    await evening.press(seat, opener);
    await evening.settle([seat]);
  }
  const submit = chooseOffer(
    evening,
    seat,
    ({ kind, data }) => kind === "finisher" && data.role === "submit",
  );
  if (submit) await evening.press(seat, submit);
}

const rollSave = (evening, seat) => evening.press(seat, chooseOffer(evening, seat, liveKind("save")));

const hasTwoHolds =
  ({ truth }) =>
  (control) =>
    isMove(control) && truth.holdsTwo(control.data.path.split(" ")[0]);

const moveWithTwoHolds = (evening, seat) =>
  evening.press(seat, chooseOffer(evening, seat, hasTwoHolds(evening)));

export const OFFER_STEPS = [
  { play: pressOffer, weigh: (_, seat) => canMove(seat) && 12 },
  { play: surrender, weigh: (_, seat) => offersTo(seat).some(leadsToTapOut) && 1.5 },
  {
    play: rollWithEdge,
    weigh: (evening, seat) => offersTo(seat).some(isToggle) && evening.novelty("advantage") / 2,
  },
  {
    play: finish,
    weigh: (evening, seat) => offersTo(seat).some(liveKind("finisher")) && evening.novelty("save") ** 2 / 2,
  },
  { play: rollSave, weigh: (_, seat) => !seat.isGm && offersTo(seat).some(liveKind("save")) && 20 },
  {
    play: moveWithTwoHolds,
    weigh: (evening, seat) =>
      evening.wanted.has(HOLDS_TWO) && offersTo(seat).some(hasTwoHolds(evening)) && 20,
  },
];
