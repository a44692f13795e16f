/** Asking for a stunt, ruling on it, and buying a house move. */

import { RULING_LEFT } from "../landmarks.js";
import { describe, find } from "../screen.js";
import { chooseOffer, offersTo } from "./appetite.js";
import { pressEnterIn } from "./enter.js";
import { fillIn } from "./forms.js";
import { pressOffer } from "./offers.js";
import { finishStart, openStart, takeSides } from "./starting.js";

const TEXTS = [
  "<b>Chair</b>",
  "[[1d6]] {target}",
  ' a  "g" $& ',
  "椅子🪑",
  "@UUID[Actor.x]{y}",
  "Kick 2",
  "Up and over ".repeat(17).slice(0, 200),
];

/** What a GM types in each field of a ruling. */
const ENTRIES = {
  damage: ["1D4 + 1", "d6", " 3 "],
  nonlethal: ["2", "d4"],
  stun: ["1", "2"],
  push: ["5", "15"],
  price: ["0", "1"],
  label: ["<u>Bonk", " Knee "],
};

/** What a ruling must refuse, and the field in which a GM mistypes it. */
export const SLIPS = { "1d": "damage", "a lot": "nonlethal", "1,5": "stun", "-5": "push", two: "price" };

const opensStunt = ({ kind, open, live }) => kind === "stunt" && open === "false" && live;
const isKind = (wanted) => (control) => control.kind === wanted && control.live;

function askingFields(seat, { place, data, fight }) {
  return seat
    .controls(place)
    .filter((each) => ["text", "offer"].includes(each.name) && each.drawer === data.path)
    .filter((each) => each.fight === fight);
}

/** A blank text, or an offer of more than there is, must be refused. */
async function describeStunt(evening, seat, beside) {
  const { chance } = evening;
  const isSlip = !evening.wanted.size && chance.maybe(0.15);
  const [text] = askingFields(seat, beside);
  if (!text) return;
  await fillIn(evening, seat, text, isSlip && chance.maybe(0.5) ? "  " : chance.pick(TEXTS));
  await evening.settle([seat]);
  const [, offer] = askingFields(seat, beside);
  if (!offer || !(isSlip || chance.maybe(0.3))) return;
  await fillIn(evening, seat, offer, isSlip ? "99" : String(chance.between(0, Number(offer.value))));
  await evening.settle([seat]);
}

function howToAsk(evening) {
  const { chance, truth, wanted } = evening;
  if (truth.isBackdrop || (wanted.size && !wanted.has("an aimed stunt"))) return "stunt";
  return chance.pick(["stunt", "stuntAimed"], (kind) => evening.taste(kind));
}

async function askOnCard(evening, seat) {
  const opener = chooseOffer(evening, seat, opensStunt);
  await evening.press(seat, opener);
  await evening.settle([seat]);
  await describeStunt(evening, seat, opener);
  if (evening.chance.maybe(evening.wanted.size ? 0 : 0.4)) return evening.lookAway(seat);
  const [text] = askingFields(seat, opener);
  const kind = howToAsk(evening);
  if (kind === "stunt" && evening.chance.maybe(0.4)) return pressEnterIn(evening, seat, text);
  const button = chooseOffer(
    evening,
    seat,
    (each) => each.kind === kind && each.drawer && each.fight === text.fight,
  );
  if (button) await evening.press(seat, button);
}

async function askInDialog(evening, seat) {
  await openStart(evening, seat, await takeSides(evening, seat, 1));
  await describeStunt(evening, seat, { place: "start", data: {} });
  if (evening.chance.maybe(0.2)) return evening.lookAway(seat);
  await finishStart(evening, seat, howToAsk(evening));
}

const withdraw = (evening, seat) => evening.press(seat, chooseOffer(evening, seat, isKind("withdrawStunt")));
const refuse = (evening, seat) => evening.press(seat, chooseOffer(evening, seat, isKind("refuseStunt")));

/** The controls of the ruling form that this button is in. */
export function formOf({ controls }, { place, stunt }) {
  return controls.filter((each) => each.place === place && each.stunt === stunt);
}

/** Chooses the next status in the list by keyboard. */
async function chooseStatus(evening, seat, field) {
  evening.note(`${seat.name} chooses the next ${describe(field)}`, "typing");
  await seat.focus(field);
  await seat.key("ArrowDown");
  await evening.settle([seat]);
  seat.typed.set(field.key, find(seat.screen, field).value);
}

async function enter(evening, seat, field, text = evening.chance.pick(ENTRIES[field.name] ?? [])) {
  if (field.name === "status") return chooseStatus(evening, seat, field);
  await fillIn(evening, seat, field, text);
  await evening.settle([seat]);
}

/** The GM mends a slip that was refused, or else takes a starting point and changes some fields. */
async function fillRuling(evening, seat, allow) {
  const { chance, wanted } = evening;
  const form = () => formOf(seat.screen, allow);
  const named = (name) => form().find((each) => each.name === name);
  const slips = form().filter(({ name, value }) => name && SLIPS[value] === name);
  for (const { name } of slips) await enter(evening, seat, named(name));
  if (slips.length || form().some(({ key }) => seat.typed.has(key))) return false;
  if (chance.maybe(0.7)) {
    await evening.press(seat, chance.pick(form(), isKind("startingPoint")));
    await evening.settle([seat]);
  }
  // A push that was aimed is mostly left as it is, so that its landing can be compared with its preview.
  const appeal = ({ kind, name, value }) =>
    kind === "ruling" && (name === "push" && value ? 0.1 : name !== "keep");
  const names = chance.several(form(), chance.between(0, 2), appeal).map(({ name }) => name);
  if (chance.maybe(wanted.has("a stunt kept") ? 1 : 0.4)) names.push("keep");
  for (const name of names) await enter(evening, seat, named(name));
  if (named("label") && chance.maybe(0.4)) await enter(evening, seat, named("label"));
  if (chance.maybe(wanted.has("a mistyped ruling") || wanted.has(RULING_LEFT) ? 1 : 0.2)) {
    const text = chance.pick(Object.keys(SLIPS), (each) => Boolean(named(SLIPS[each])));
    await enter(evening, seat, named(SLIPS[text]), text);
  }
  return true;
}

async function rule(evening, seat) {
  const { chance, wanted } = evening;
  const isBegun = (button) => formOf(seat.screen, button).some(({ key }) => seat.typed.has(key));
  const allow = chance.pick(offersTo(seat).filter(isKind("ruleStunt")), (each) => (isBegun(each) ? 20 : 1));
  if ((await fillRuling(evening, seat, allow)) && chance.maybe(wanted.size ? 0 : 0.35))
    return evening.lookAway(seat);
  const field = chance.pick(formOf(seat.screen, allow), ({ type }) => ["text", "checkbox"].includes(type));
  await (chance.maybe(0.4)
    ? pressEnterIn(evening, seat, field)
    : evening.press(seat, find(seat.screen, allow)));
  if (wanted.has(RULING_LEFT)) evening.lookAway(seat);
}

const isHouseMove = ({ kind, live }) => ["houseMove", "houseMoves"].includes(kind) && live;
const buyHouseMove = (evening, seat) => pressOffer(evening, seat, chooseOffer(evening, seat, isHouseMove));

const offered = (suits, weigh) => (evening, seat) => offersTo(seat).some(suits) && weigh(evening, seat);
const urgeToAsk = ({ truth }, seat) => (seat.isGm ? 4 : 8) / (1 + 2 * truth.stunts.length);

export const STUNT_STEPS = [
  { play: askOnCard, weigh: offered(opensStunt, urgeToAsk) },
  { play: askInDialog, weigh: (evening, seat) => urgeToAsk(evening, seat) / 4 },
  { play: withdraw, weigh: offered(isKind("withdrawStunt"), () => 2) },
  { play: refuse, weigh: offered(isKind("refuseStunt"), () => 3) },
  { play: rule, weigh: offered(isKind("ruleStunt"), () => 25) },
  { play: buyHouseMove, weigh: offered(isHouseMove, (evening) => evening.novelty("houseMove")) },
];
