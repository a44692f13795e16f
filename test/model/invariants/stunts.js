/** A stunt costs nothing until it is allowed and lands. Then exactly its price is paid, and exactly its effects follow. */
import { isDeepStrictEqual } from "node:util";
import { playableOf } from "../arguments.js";
import { brawlOf, holdOf, isIncapacitated, isProne, purseOf, stuntOf, swallowerOf } from "../observe.js";
import { namedIn } from "../resolve.js";
import { differences, gistDifferences } from "./undo.js";

const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);
/** A key may have endings, as in "damageAtZero". */
const told = (facts, key, field) =>
  sum(facts.map((fact) => (fact.key.startsWith(key) ? fact.data[field] : 0)));

/** To act at all takes a surrender back. */
function* costsNothing({ before, after, deed }) {
  const moved = differences(before, after).filter(({ part }) => part === "place");
  for (const { part, text } of [...gistDifferences(before, after), ...moved])
    if (!["offers", "moves"].includes(part) && !text.includes("surrendered"))
      yield ["a stunt that does not land costs nothing", `After ${deed.kind}: ${text}`];
}

function* opensAndCloses({ step, before, after, deed: { kind, name, target } }) {
  const open = stuntOf(after, name);
  if (kind !== "asking") {
    if (open) yield ["an answered stunt is closed", `${name} still has one.`];
    if (!target) yield ["only an open stunt is answered", `${name} had none.`];
    return;
  }
  const purse = purseOf(before, name, target);
  const { text, offer = 0, force } = step.args;
  if (
    !isDeepStrictEqual(
      [open?.target, open?.text, open?.unit, open?.points],
      [target, text, purse.unit, offer],
    )
  )
    yield ["a stunt stays open as asked", `${name} offered ${offer} ${purse.unit}: ${JSON.stringify(open)}.`];
  if (offer > purse[purse.unit] && !force) yield ["nobody offers what it lacks", `${name} offered ${offer}.`];
}

function* mayBePlayed({ before, deed: { name, target, unit, price } }) {
  const points = purseOf(before, name, target)[unit];
  if (price > points)
    yield ["nobody buys what it cannot pay for", `${name} paid ${price} ${unit} out of ${points}.`];
  if (isIncapacitated(before.creatures[name])) yield ["the helpless do not act", `${name} played a stunt.`];
  const [own, its] = [name, target].map((each) => swallowerOf(before, each));
  if (own !== its && ((own && own !== target) || (its && its !== name)))
    yield ["nothing leaves a belly", `A stunt of ${name} reached ${target}.`];
}

/** The effects may end the brawl or the hold, and only the card then shows what was paid. */
function* pricePaid({ before, after, facts, deed: { name, target, unit, price } }) {
  const [had, has] = [before, after].map((view) => purseOf(view, name, target));
  const due = { bp: 0, cp: 0, [unit]: Math.min(price, had[unit]) };
  const paid = { bp: told(facts, "spent", "points"), cp: told(facts, "pays", "cp") };
  for (const each of ["bp", "cp"])
    if (paid[each] !== due[each] || (has[each] && has[each] !== had[each] - due[each]))
      yield [
        "exactly the price is paid",
        `${name} owed ${due[each]} ${each}, was told ${paid[each]}, and went from ${had[each]} to ${has[each]}.`,
      ];
}

/** Dice may lose the roller's damage penalty, but give at least 1. */
function fits(given = 0, amount) {
  const [count, faces] = String(given).split("d").map(Number);
  return faces ? amount >= 1 && amount <= count * faces : amount === count;
}

/** Some game systems stop at 0 HP. */
export const hasLost = (was, is, amount) => [was.hp - amount, Math.max(0, was.hp - amount)].includes(is.hp);

const grips = ({ holds, brawls }, name) =>
  [...holds, ...brawls.flatMap(({ locks }) => locks)].filter(({ holder }) => holder === name);

/** Gives, for each effect, whether the target is as that effect, or its absence, would leave it. */
function outcomes({ before, after, facts, deed: { target, effects } }) {
  const [was, is] = [before, after].map((view) => view.creatures[target]);
  const [damage, nonlethal] = ["damage", "nonlethal"].map((key) => told(facts, key, "amount"));
  const isDead = is.marks.dead || is.statuses.includes("dead");
  const stun = ({ marks }) => marks.stunned?.rounds ?? 0;
  // A creature that is put out of action, or pushed away, loses its fights with no effect that says so.
  const mayLose = isIncapacitated(is) || effects.push || facts.some(({ key }) => key === "outOfReach");
  return {
    damage: fits(effects.damage, damage) && hasLost(was, is, damage),
    nonlethal:
      fits(effects.nonlethal, nonlethal) &&
      (isDead || (is.marks.nonlethal ?? 0) === (was.marks.nonlethal ?? 0) + nonlethal),
    prone: effects.prone
      ? isProne(is)
      : isProne(is) === isProne(was) || isIncapacitated(is) || swallowerOf(before, target),
    stun: isDead || stun(is) === Math.max(stun(was), effects.stun ?? 0),
    status: !effects.status || is.statuses.includes(effects.status),
    frees: effects.frees
      ? !grips(after, target).length
      : mayLose || effects.ejects || grips(after, target).length === grips(before, target).length,
    ejects: effects.ejects
      ? !brawlOf(after, target)
      : mayLose || brawlOf(after, target)?.id === brawlOf(before, target)?.id,
  };
}

function* effectsFollow(change) {
  const { before, after, deed } = change;
  for (const [effect, isRight] of Object.entries(outcomes(change)))
    if (!isRight)
      yield [
        "exactly the effects follow",
        `${deed.target} is wrong in "${effect}" after ${JSON.stringify(deed.effects)}.`,
      ];
  for (const { name, hp } of before.present)
    if (name !== deed.target && hp !== after.creatures[name].hp)
      yield ["exactly the effects follow", `${name} was hurt by a stunt on ${deed.target}.`];
}

function* attackIsRolled({ facts, deed }) {
  const rolls = facts.filter(({ key }) => key === "hit" || key === "miss").length;
  if (rolls !== Number(deed.attack))
    yield ["a stunt rolls to hit only if it must", `With attack ${deed.attack}, it rolled ${rolls}.`];
}

/** A kept move takes the place of its namesake. Only keeping, an undo and the editor change the list. */
function* listIsKept({ step, before, after, deed, goesBack }) {
  if (goesBack || step.do === "listMoves") return;
  const termsOf = ({ label, unit, price, effects, attack }) => ({ label, unit, price, effects, attack });
  const expected = before.houseMoves.map(termsOf);
  if (deed?.kind === "ruling" && step.args.keep) {
    const index = expected.findIndex(({ label, unit }) => label === deed.label && unit === deed.unit);
    expected[index < 0 ? expected.length : index] = termsOf(deed);
  }
  if (!isDeepStrictEqual(after.houseMoves.map(termsOf), expected))
    yield ["the list has what was kept", `It is ${JSON.stringify(after.houseMoves)}.`];
}

function areEngaged(view, name, target) {
  const sides = [name, target].map(
    (each) => brawlOf(view, name)?.brawlers.find((seat) => seat.name === each)?.side,
  );
  return Boolean(holdOf(view, name, target) ?? holdOf(view, target, name)) || sides[0] + sides[1] === 1;
}

const roundOf = ({ combats }, id) => combats.find((combat) => combat.id === id)?.round;

/** The reason why this step must end an open stunt, if there is one. */
function causeToLapse({ step, before, after, accepted }, { name, target, unit, clock, engaged }) {
  const { gm, fields } = accepted ? playableOf(step) : {};
  const isActing = accepted && !gm && namedIn([step.args[fields[0].name]]).includes(name);
  const causes = {
    // Anyone in a brawl may roll its exchange.
    "its creature acted": isActing && accepted !== "exchange",
    "its creature is helpless": isIncapacitated(after.creatures[name]),
    "one of the two is gone": [name, target].some((each) => !after.creatures[each].uuid),
    "the round is over": clock && roundOf(after, clock.combat) !== clock.round,
    "the two have parted": engaged && areEngaged(before, name, target) && !areEngaged(after, name, target),
    "no BP are left": unit === "bp" && !purseOf(after, name, target).bp,
  };
  return Object.keys(causes).find((cause) => causes[cause]);
}

/** These end rounds or fights, act for a creature, or replace a token, and so may end a stunt too. */
const MAY_LAPSE = [
  ...["nextRound", "exchange", "playFor", "endFights", "clearFights", "clearAll", "release", "ruleStunt"],
  ...["beginCombat", "changeScene", "deleteCombatant", "damageScene"],
];

function* lapses(change) {
  const { step, before, after, accepted, goesBack, wasDisturbed } = change;
  if (new Set(after.stunts.map(({ name }) => name)).size < after.stunts.length)
    yield ["one open stunt each", "A creature has two."];
  for (const stunt of goesBack || wasDisturbed ? [] : before.stunts) {
    const cause = causeToLapse(change, stunt);
    const isOpen = after.stunts.some(({ id }) => id === stunt.id);
    if (cause && isOpen) yield ["a stunt lapses", `The stunt of ${stunt.name} is open, though ${cause}.`];
    if (!cause && !isOpen && !MAY_LAPSE.includes(accepted ?? step.do))
      yield ["a stunt waits for its ruling", `The stunt of ${stunt.name} is gone.`];
  }
}

export const stunts = () =>
  function* (change) {
    const { step, deed, facts } = change;
    yield* lapses(change);
    yield* listIsKept(change);
    if (deed?.kind !== "house" && facts.some(({ key }) => key === "houseMove"))
      yield ["a house move is only played when named", `${step.move ?? step.do} played one.`];
    if (!deed) return;
    yield* opensAndCloses(change);
    if (deed.effects) yield* attackIsRolled(change);
    if (deed.effects && !step.args.force) yield* mayBePlayed(change);
    if (!deed.lands) return yield* costsNothing(change);
    yield* pricePaid(change);
    yield* effectsFollow(change);
  };
