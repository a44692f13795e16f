/** What the checks know of stunts and house moves. Each function here is part of the check that its comment names. */

import { creaturesIn, describe } from "../screen.js";
import { formOf, SLIPS } from "../steps/stunts.js";
import { linesOf } from "./lines.js";

const EFFECTS = ["damage", "nonlethal", "stun", "push", "status", "prone", "frees", "ejects"];
/** Some of the moves by which a creature acts. A GM's ruling on the creature is none. */
const ACTS = "grapple breakFree injure throw grabItem swallow brawl join tieUp untie carry".split(" ");
const STARTING_POINTS = {
  smash: { damage: "1d6" },
  trip: { prone: true },
  push: { push: "10" },
  haul: { frees: true, ejects: true },
  daze: { stun: "1" },
};

const oneLine = (text) => text.replace(/\s+/g, " ").trim();
const valuesOf = (fields) => Object.fromEntries(fields.map(({ name, value }) => [name, value]));
const effectsIn = (values) => EFFECTS.filter((name) => values[name]);

/** The fields of the form that a press has sent to ask for a stunt, if it has. */
function askedIn({ control, before }) {
  const { kind, place, drawer, fight } = control;
  if (!["stunt", "stuntAimed"].includes(kind) || !(drawer || place === "start")) return undefined;
  const field = (name) =>
    before.controls.find(
      (each) => each.name === name && each.place === place && each.drawer === drawer && each.fight === fight,
    );
  return { text: field("text"), offer: field("offer") };
}

const mostIn = (offer) => Number(offer.label.match(/out of (\d+)/)[1]);

/** `buttons`: the words that the refusal of a press must have, if what was typed calls for a refusal. */
export function dueRefusal(press) {
  const { control, before, truth } = press;
  const { text, offer } = askedIn(press) ?? {};
  if (offer && Number(offer.value) > mostIn(offer)) return [offer.value];
  if (text) return text.value.trim() ? undefined : ["Say what the stunt is"];
  if (control.kind !== "ruleStunt") return undefined;
  const form = formOf(before, control).filter(({ name }) => name);
  const slips = form.filter(({ name, value }) => SLIPS[value] === name);
  if (slips.length) return slips.flatMap(({ value }) => [value, value.replace(",", ".")]);
  const { price } = valuesOf(form);
  return Number(price) > truth.pointsFor(truth.stunt(control.stunt)) ? [`Costs ${price}`] : undefined;
}

/** `buttons`: a starting point leaves its own effects in the form, and a push that was aimed. */
export function* checkStartingPoint({ control, after, truth }) {
  const { aim } = truth.stunt(control.stunt);
  const right = {
    ...STARTING_POINTS[control.data.move.split(" ")[1]],
    ...(aim && { push: String(aim.feet) }),
  };
  const values = valuesOf(formOf(after, control));
  for (const name of EFFECTS.filter((each) => (values[each] || "") !== (right[each] ?? "")))
    yield `${describe(control)} left “${values[name]}” in ${name}`;
}

/** The one action that a press has made, unless another user acted too. */
function actionOf({ truth, turn }, press) {
  const made = truth.actionsSince(press.truth).filter(({ auto }) => !auto);
  return turn.actors.size === 1 && press.wrote && made.length === 1 ? made[0] : undefined;
}

/** `typing`: a stunt is asked for as it was typed, and every screen shows users' words as they are. */
export function* checkWords(evening) {
  const { seats, truth, turn } = evening;
  for (const seat of seats) {
    for (const { words, stored } of truth
      .actionsSince(turn.truth)
      .flatMap((each) => linesOf(truth, seat, each))) {
      const text = { stunt: stored?.data?.text, houseMove: stored?.data?.move, kept: stored?.data?.move }[
        stored?.key
      ];
      if (text && !oneLine(words).includes(oneLine(text))) yield `${seat.name} reads “${text}” as “${words}”`;
    }
  }
  const press = turn.presses.at(-1);
  const { text } = (press && askedIn(press.origin)) ?? {};
  const action = text && actionOf(evening, press);
  if (!action) return;
  const { stored, names } = linesOf(truth, press.seat, action)[0] ?? {};
  if (!stored) return yield `${press.seat.name} cannot see the stunt that she asked for`;
  if (stored.data.text !== text.value.trim()) yield `“${text.value}” was asked for as “${stored.data.text}”`;
  const question = `What does ${names[0]} try on ${names[1]}?`;
  const bare = (words) => words.replace(/ \(\d+\)/g, "");
  if (bare(text.label) !== bare(question)) yield `“${text.label}” was answered for ${names.join(" on ")}`;
}

function* checkOffer({ truth }, press, action) {
  const { offer } = askedIn(press.origin);
  const stunt = truth.stunts.find(({ creature }) => creature === action.facts[0].who.creature);
  if (stunt?.points !== Number(offer?.value ?? 0))
    return yield `${offer?.value} was offered as ${stunt?.points}`;
  const most = press.origin.truth.pointsFor(stunt);
  const isRight = offer ? offer.label.endsWith(`out of ${most} ${stunt.unit.toUpperCase()}`) : !most;
  if (!isRight && press === press.origin) yield `a stunt had “${offer?.label}”, with ${most} ${stunt.unit}`;
}

/** The terms that the pressed Allow button's form, or the house move, promised. */
function promisedBy({ control, before, truth }) {
  if (control.kind === "houseMove") return truth.houseMove(control.data.move ?? control.value.split(" ")[0]);
  if (control.kind !== "ruleStunt") return undefined;
  const values = valuesOf(formOf(before, control));
  const { unit } = truth.stunt(control.stunt);
  return {
    unit,
    price: Number(values.price ?? 0),
    attack: values.attack,
    keep: values.keep,
    effects: values,
  };
}

function* checkEffects({ truth }, { effects }, facts, target) {
  const told = (pattern) => facts.find(({ key, who }) => pattern.test(key) && who?.target === target);
  const lines = {
    damage: /^damage/,
    nonlethal: /^nonlethal$/,
    push: /^(pushes|staysPut)$/,
    status: /^status$/,
  };
  for (const [name, pattern] of Object.entries(lines))
    if (Boolean(effects[name]) !== Boolean(told(pattern)))
      yield `${name} “${effects[name]}” is told otherwise`;
  const { key, marks } = truth.creature(target);
  if (told(/^pushes$/)?.data.feet > Number(effects.push)) yield `${key} is pushed over ${effects.push} ft`;
  if (effects.stun && !truth.isDown(target) && !(marks.stunned?.rounds >= Number(effects.stun)))
    yield `${key} is not stunned for ${effects.stun}`;
  if (effects.prone && !truth.creature(target).statuses.includes("prone")) yield `${key} is not prone`;
  if (effects.frees && truth.victimsOf(target).length) yield `${key} has not let go`;
  if (effects.ejects && truth.brawlOf(target)) yield `${key} is still in its brawl`;
}

/** A fight's end takes all the points that are left, and a miss takes none. */
function* checkTerms(evening, press, { facts }, terms) {
  const { truth } = evening;
  const stake = {
    ...facts.find(({ key }) => key === "stuntAllowed" || key === "houseMove").who,
    unit: terms.unit,
  };
  const roll = facts.find(({ key }) => key === "hit" || key === "miss");
  if (Boolean(roll) !== terms.attack)
    yield `“Must hit first” was ${terms.attack}, and the dice say otherwise`;
  const isMiss = roll?.key === "miss";
  const [had, has] = [press.truth, truth].map((time) => time.pointsFor(stake));
  if ((has > 0 || isMiss) && had - has !== (isMiss ? 0 : terms.price))
    yield `a price of ${terms.price} cost ${had - has}`;
  yield* checkEffects(evening, isMiss ? { effects: {} } : terms, facts, stake.target);
  const outline = ({ unit, price, attack, effects }) =>
    JSON.stringify([unit, price, attack, effectsIn(effects)]);
  const label = terms.keep
    ? oneLine(terms.effects.label)
    : facts.find(({ key }) => key.startsWith("kept"))?.data.move;
  const kept = truth.houseMoves.find((move) => move.label === label && move.unit === terms.unit);
  if ((kept && outline(kept)) !== (terms.keep ? outline(terms) : undefined))
    yield `Keep was ${terms.keep} for ${outline(terms)}, and ${JSON.stringify(kept)} is kept`;
}

/** `numbers`: a stunt offers what its form said, and a ruling or a house move does what it promised. */
export function* checkStuntNumbers(evening) {
  const { seats, truth, turn } = evening;
  const { screen } = seats[0];
  for (const allow of screen.controls.filter(({ kind }) => kind === "ruleStunt")) {
    const { price } = valuesOf(formOf(screen, allow));
    if (Number(allow.price ?? 0) !== (Number(price) || 0))
      yield `Allow shows ${allow.price}, beside “${price}”`;
  }
  for (const field of screen.controls.filter(({ kind, name }) => kind === "ruling" && name === "price")) {
    const isNew = !turn.truth.stunt(field.stunt) && !truth.hasUndoneSince(turn.truth);
    if (isNew && Number(field.value) !== truth.stunt(field.stunt)?.points)
      yield `a new ruling has the price “${field.value}”`;
  }
  const press = turn.presses.at(-1);
  const action = press && actionOf(evening, press);
  if (!action) return;
  const terms = promisedBy(press.origin);
  if (terms) yield* checkTerms(evening, press, action, terms);
  else if (askedIn(press.origin)) yield* checkOffer(evening, press, action);
}

/** Whether a stunt should still be open, by the manual's list of what makes one lapse. */
function stands({ truth }, stunt) {
  const { creature, target, unit, engaged } = stunt;
  const { body } = truth.creature(creature);
  const last = truth.standing.findLast(({ name, actors }) => ACTS.includes(name) && actors.includes(body));
  const asked = truth.standing.findLast(
    ({ facts }) => facts[0]?.key === "stunt" && facts[0].who.creature === creature,
  );
  return (
    !truth.isDown(creature) &&
    asked &&
    !(last?.seq > asked.seq) &&
    (unit === "cp" || truth.pointsFor(stunt) > 0) &&
    (!engaged || truth.fightsOf(creature).some(({ foe }) => foe === target))
  );
}

/** `offers`: the GM and the stunt's player have its buttons for as long as it is open, and nobody has them longer. */
export function* checkOpenStunts(evening, seat) {
  const { truth } = evening;
  const kind = seat.isGm ? "ruleStunt" : "withdrawStunt";
  for (const place of ["card", "fights"].filter((each) => seat.has(each))) {
    const shown = seat.controls(place).filter((each) => each.kind === kind);
    for (const stunt of truth.stunts.filter(({ creature }) => seat.owns(truth.creature(creature)))) {
      const count = shown.filter((each) => each.stunt === stunt.id).length;
      if (count !== Number(Boolean(stands(evening, stunt))))
        yield `has ${count} ${kind} in ${place} for the stunt of ${truth.creature(stunt.creature).key}`;
    }
  }
}

/** `offers`: wherever a creature can spend, each house move of that unit is a button, is "Not yet", or is folded away. */
export function* checkHouseMoves({ truth }, seat) {
  const { controls } = seat.screen;
  for (const { kind, data, place, message } of controls.filter(({ kind }) =>
    ["pummel", "letGo"].includes(kind),
  )) {
    const [panel] = data.path.split("/");
    if (kind === "letGo" && creaturesIn(panel).length < 2) continue;
    const beside = controls.filter(
      (each) => each.place === place && each.message === message && each.data.path?.startsWith(`${panel}/`),
    );
    const isListed = ({ id, label }) =>
      beside.some(
        (each) =>
          each.data.move === id ||
          each.kind === "houseMoves" ||
          (each.kind === "dear" && each.label.includes(label)),
      );
    for (const move of truth.houseMoves.filter(({ unit }) => unit === (kind === "pummel" ? "bp" : "cp")))
      if (!isListed(move)) yield `has no “${move.label}” beside ${kind} in ${place}`;
  }
}
