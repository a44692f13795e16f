/** Nobody gains anything by a route that the rules refuse. Only a GM's `force` is excused. */
import { playableOf } from "../arguments.js";
import { HERO } from "../cast.js";
import { feetBetween, isInReach, isOffMap, wayBetween } from "../geometry.js";
import { brawlOf, clings, controlOn, holdOf, isIncapacitated, swallowerOf } from "../observe.js";
import { namedIn } from "../resolve.js";

/** A stun alone does not put a creature at anyone's mercy. */
function isAtMercy(view, name) {
  const { marks, hp, maxHp, statuses } = view.creatures[name];
  const isDown = isIncapacitated({ hp, statuses, marks: { ...marks, stunned: undefined } });
  return isDown || Boolean(marks.surrendered) || controlOn(view, name) > maxHp;
}

function* wakersArePutDown({ before, after, accepted, goesBack }) {
  if (accepted === "carry" || goesBack) return;
  for (const { holder, target, kind, stored } of after.holds) {
    const wasCarried = holdOf(before, holder, target)?.kind === "carried";
    const hasWoken = isAtMercy(before, target) && !isAtMercy(after, target);
    if (kind === "carried" && wasCarried && hasWoken && !stored.forced && stored.dragging !== "forced")
      yield ["one that wakes is put down", `${holder} still carries ${target}.`];
  }
}

function* staysPut({ step, before, after }) {
  if (step.by !== "alice" || !["walk", "fly", "walkBack"].includes(step.do)) return;
  const { marks, place, unplaced } = before.creatures[HERO];
  const isHeld = before.holds.some((hold) => hold.target === HERO && !clings(before, hold));
  const hasMoved = JSON.stringify(place) !== JSON.stringify(after.creatures[HERO].place);
  if (hasMoved && !unplaced && (isHeld || marks.restraints || brawlOf(before, HERO)))
    yield ["the held do not walk", `The player got away by ${step.do}.`];
}

function* playerMay({ step, accepted }) {
  if (step.by !== "alice") return;
  const { gm, fields } = playableOf(step);
  const acting = namedIn([step.args[fields[0].name]]);
  if (gm || step.args.force || acting.some((name) => name !== HERO))
    yield ["a player acts for her own", `She was allowed ${accepted} for ${acting}.`];
}

function* creatureMay({ step, accepted, before, after }) {
  const [name, target] = namedIn([
    step.args.creature ?? step.args.closers,
    step.args.target ?? step.args.defenders,
  ]);
  const rolls = [
    "grapple",
    "breakFree",
    "injure",
    "throw",
    "grabItem",
    "swallow",
    "brawl",
    "tieUp",
    "untie",
    "carry",
  ];
  if (!rolls.includes(accepted) || Array.isArray(step.args.creature)) return;
  const { marks } = before.creatures[name];
  const swallower = swallowerOf(before, name);
  if (isIncapacitated(before.creatures[name]))
    yield ["the helpless do not act", `${name} played ${accepted}.`];
  if (accepted === "brawl" || !target) return;
  const takesPrisoner = ["tieUp", "carry"].includes(accepted);
  if (swallower && (swallower === target ? takesPrisoner : swallowerOf(before, target) !== swallower))
    yield ["nothing leaves a belly", `${name}, inside ${swallower}, played ${accepted} on ${target}.`];
  if (accepted === "tieUp" && marks.restraints?.some(({ kind }) => ["rope", "manacles"].includes(kind)))
    yield ["the bound tie nobody up", `${name} tied up ${target}.`];

  if (accepted === "tieUp" && !isAtMercy(before, target))
    yield ["only those at one's mercy are tied up", `${target} was not.`];
  if (accepted !== "carry") return;
  const own = holdOf(after, name, target)?.cp ?? 0;
  for (const { holder, cp } of before.holds.filter(
    (hold) => hold.target === target && hold.kind === "carried",
  )) {
    const feet = feetBetween(before, name, target);
    if (holder !== name && cp > own && !isInReach(feet, before.creatures[name].profile.reach))
      yield ["nobody is snatched from afar", `${name} took ${target} from ${holder}, ${feet} feet away.`];
  }
}

/**
 * Break free's spare CP are lost if only the holder's reach spans the gap. Two creatures whose hold began out of
 * everyone's reach count as together, so there the spare CP become a hold.
 */
function* spareControl({ step, accepted, before, after }) {
  const [name, holder] = namedIn([step.args.creature, step.args.holder]);
  if (accepted !== "breakFree" || !holder || !holdOf(after, name, holder) || holdOf(before, name, holder))
    return;
  const feet = feetBetween(before, name, holder);
  const [own, holders] = [name, holder].map((each) => isInReach(feet, before.creatures[each].profile.reach));
  if (holders && !own) yield ["spare CP need reach", `${name} now holds ${holder}, ${feet} feet away.`];
}

/** Switching a Break free to a Grab back gives the holder its whole hold again. */
function* switching({ accepted, after, step }, last) {
  if (accepted !== "switchCounter" || last?.accepted !== "breakFree" || last.step.args.friend) return;
  const [name, holder] = namedIn([last.step.args.creature, last.step.args.holder]);
  const [was, is] = [last.before, after].map((view) => holdOf(view, holder, name));
  if (!was || step.args.creature !== last.step.args.creature) return;
  if (is?.kind !== was.kind || is.cp !== was.cp)
    yield [
      "a switch restores the hold",
      `${name} was ${was.kind} with ${was.cp} CP, and is ${is?.kind} with ${is?.cp}.`,
    ];
}

/** However often it is switched, a counter between neighbours moves just the CP that it rolled. */
function* counterKeepsRoll({ accepted, before, after, step, run }) {
  if (accepted !== "switchCounter") return;
  const [name] = namedIn([step.args.creature]);
  const offer = before.offers.find(
    ({ kind, creature }) => kind === "counter" && run.observer.nameOf(creature) === name,
  );
  const [holder, captive] = [offer.holder, offer.captive].map(run.observer.nameOf);
  const lead = (view) => (holdOf(view, name, holder)?.cp ?? 0) - (holdOf(view, holder, captive)?.cp ?? 0);
  const [own, its] = [name, holder].map((each) => before.creatures[each].place);
  const isClear = isOffMap(before, name, holder) || wayBetween(before, own, its) === "clear";
  if (feetBetween(before, name, holder) === 0 && isClear && lead(after) !== lead(before))
    yield ["a switch keeps the roll", `The lead of ${name} was ${lead(before)} CP, and is ${lead(after)}.`];
}

function* pinnedKeepNoLocks({ after }) {
  for (const { holder, forced } of after.brawls.flatMap(({ locks }) => locks))
    if (!forced && controlOn(after, holder) > after.creatures[holder].maxHp)
      yield ["the pinned keep no locks", `${holder} keeps one.`];
}

export function fairness() {
  let last;
  return function* (change) {
    const { step, accepted } = change;
    yield* staysPut(change);
    yield* wakersArePutDown(change);
    yield* pinnedKeepNoLocks(change);
    if (accepted) yield* playerMay(change);
    if (accepted && !step.args.force) {
      yield* creatureMay(change);
      yield* spareControl(change);
      yield* switching(change, last);
      yield* counterKeepsRoll(change);
    }
    if (change.writes.length) last = change;
  };
}
