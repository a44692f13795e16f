/** Every number that a user is shown agrees with the documents, and a press costs what it showed. */

import { creaturesIn, describe } from "../screen.js";
import { amountInForm, fundsFor } from "./buttons.js";
import { checkLines } from "./lines.js";
import { checkStandings } from "./standings.js";
import { checkStuntNumbers } from "./stunts.js";
import { checkFeet } from "./walking.js";

const PRICES = { shove: 0, disarm: 5, keep: 10, draw: 5, lock: 8, hurl: 12, finisher: 18 };
const LISTED_AS = { "Disarm and keep": "keep", Throw: "hurl" };

function brawlPrice({ points, shanks }, move) {
  return { ...PRICES, pummel: points, shank: 2 * (shanks + 1) }[move];
}

function priceOf(truth, { kind, data, message }) {
  if (kind === "houseMove") return truth.houseMove(data.move)?.price;
  const [panel] = data.path.split("/");
  const brawl = truth.brawl(panel);
  if (brawl) return brawlPrice(brawl, kind);
  const [holder, target] = creaturesIn(panel);
  if (!target) return undefined;
  const cp = truth.cp(holder, target);
  const tried = truth.triedOn(message);
  const injure = Math.min(cp - (cp % 2), (tried?.creature === holder && tried.cp) || cp);
  return { injure, throw: Math.ceil(truth.creature(target).maxHp / 2) }[kind];
}

function houseMoveCalled({ houseMoves }, label, unit) {
  return houseMoves.find((move) => move.label === label && move.unit === unit);
}

/** The line of moves that cannot be afforded, as if each had its button. */
function dearMoves(truth, control) {
  const brawl = truth.brawl(control.data.path);
  return [...control.label.matchAll(/[:·] ([^·]+?) (\d+)(?= ·|$)/g)].map(([, name, price]) => {
    const house = houseMoveCalled(truth, name, brawl ? "bp" : "cp");
    const kind = house ? "houseMove" : (brawl && LISTED_AS[name]) || name.toLowerCase();
    return { ...control, kind, price, data: { ...control.data, move: house?.id } };
  });
}

function* checkPrices(truth, screen) {
  const priced = screen.controls
    .flatMap((control) => (control.kind === "dear" ? dearMoves(truth, control) : control))
    .filter(({ price, drawer }) => price && (!drawer || /\/(dear|houseMoves)$/.test(drawer)));
  for (const control of priced) {
    const right = amountInForm(screen, control) ?? priceOf(truth, control);
    if (right && Number(control.price) !== right) yield `${describe(control)} should cost ${right}`;
    const [, amount] = control.label.match(/^(?:Pummel|Injure) (\d+) (damage|nonlethal)/) ?? [];
    const buys = Math.floor(control.price / (control.kind === "injure" ? 2 : 1));
    if (amount && Number(amount) !== buys) yield `${describe(control)} should buy ${buys}`;
  }
}

function* checkPanels(truth, screen) {
  for (const { path, message, title, badge, priceList } of screen.panels.filter(({ title }) => title)) {
    const panel = path.split("/")[0] || truth.cards.get(message)?.subject;
    const brawl = truth.brawl(panel);
    if (!brawl && creaturesIn(path).length < 2) continue;
    const [shown, right] = [parseInt(badge ?? "0"), fundsFor(truth, panel)];
    if (shown !== right) yield `the badge of ${title} says ${shown}, not ${right}`;
    for (const entry of (brawl && priceList?.split(" · ")) || []) {
      const [label, price] = entry.split("\u00a0");
      if (label.startsWith("More house moves")) continue;
      const cost =
        houseMoveCalled(truth, label, "bp")?.price ??
        brawlPrice(brawl, LISTED_AS[label] ?? label.toLowerCase());
      if (Number(price) !== cost) yield `${label} is listed at ${price}, not ${cost}`;
    }
  }
}

function storedFor(truth, [action, { creature, target, condition, id }]) {
  const { marks } = truth.creature(creature);
  const brawl = truth.brawlOf(creature);
  return {
    setControl: truth.cp(creature, target),
    setPoints: brawl?.winner === creature ? brawl.points : 0,
    setNonlethal: marks.nonlethal,
    setRestraint: truth.restraint(id)?.cp,
    setTimer: marks[condition]?.rounds ?? 0,
  }[action];
}

/** The GM's fields in Fights are named after the request that they make, or what they are about. */
function storedIn(truth, { type, data: { focus } }) {
  if (focus.startsWith("[")) return storedFor(truth, JSON.parse(focus));
  const [owner, thing, limb] = focus.split(" ");
  if (owner === "backdrop") return truth.isBackdrop;
  if (type === "text") return truth.restraint(owner)?.ac;
  if (["gagged", "surrendered"].includes(thing)) return Boolean(truth.creature(owner).marks[thing]);
  return (
    Boolean(limb) ||
    truth
      .brawlOf(owner)
      ?.brawlers.find(({ id }) => id === owner)
      .hands.includes(thing)
  );
}

function* checkFields(truth, seat) {
  for (const field of seat
    .controls("fights")
    .filter(({ kind, key }) => ["edit", "backdrop"].includes(kind) && !seat.typed.has(key))) {
    const right = storedIn(truth, field);
    if (String(field.value) !== String(right)) yield `${describe(field)} holds ${field.value}, not ${right}`;
  }
}

/** A miss with Injure or a house move costs nothing, and a fight's end takes all that is left. */
function* checkCost({ truth, turn }) {
  const { seat, control, before, wrote, truth: earlier } = turn.presses.at(-1) ?? {};
  const [action, ...others] = truth.actionsSince(turn.truth);
  if (!wrote || !control.data.path || !action || others.length || turn.actors.size > 1) return;
  const path = control.data.path;
  const heading = before.controls.find(({ data }) => data.path === control.drawer && data.move);
  const onSubmit = control.data.role === "submit" ? amountInForm(before, control) : undefined;
  const shown = onSubmit ?? Number(control.price ?? heading?.price);
  const [had, has] = [fundsFor(earlier, path), fundsFor(truth, path)];
  const isFree = action.facts.some(
    ({ key }) => key === "asksGm" || (key === "miss" && ["injure", "houseMove"].includes(control.kind)),
  );
  if (shown >= 0 && has > 0 && had - has !== (isFree ? 0 : shown))
    yield `${seat.name}'s ${describe(control)} showed ${shown}, and cost ${had - has}`;
}

/** An attack keeps the die that the toggles or ticks beside its button promised. */
function* checkAdvantage({ truth, turn }) {
  const { seat, control, before } = turn.presses.at(-1) ?? {};
  const [action] = truth.actionsSince(turn.truth);
  if (!seat || action?.user !== seat.name || turn.actors.size > 1 || control.kind === "playFor") return;
  const [better, worse] = ["advantage", "disadvantage"]
    .map((option) =>
      before.controls.find(
        ({ kind, place, message }) =>
          kind === option && place === control.place && message === control.message,
      ),
    )
    .map((each) => each && (each.open === "true" || each.value === true));
  const attack = action.facts.find(
    ({ key, roll }) => ["hit", "miss"].includes(key) && action.actors.includes(truth.creature(roll.by).body),
  );
  if (better === undefined || !attack || action.name === "brawl") return;
  const faces = attack.roll.dice.filter(({ faces }) => faces === 20);
  const results = faces.map(({ result }) => result);
  const right = better ? Math.max(...results) : Math.min(...results);
  if (faces.length !== (better === worse ? 1 : 2) || faces.find(({ kept }) => kept).result !== right)
    yield `${seat.name}'s ${describe(control)} rolled ${JSON.stringify(faces)}, with advantage ${better} and disadvantage ${worse}`;
}

export function* checkNumbers(evening) {
  const { seats, truth } = evening;
  for (const seat of seats) {
    const { screen } = seat;
    const faults = [
      ...checkPanels(truth, screen),
      ...checkPrices(truth, screen),
      ...checkFields(truth, seat),
      ...checkLines(evening, seat),
      ...checkStandings(truth, seat),
    ];
    for (const fault of faults) yield `for ${seat.name}, ${fault}`;
  }
  yield* checkCost(evening);
  yield* checkAdvantage(evening);
  yield* checkStuntNumbers(evening);
  yield* checkFeet(evening);
}
