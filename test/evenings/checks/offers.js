/** Nothing is on offer for a fight that has ended, and every fight that goes on has its buttons. */

import { creaturesIn, describe } from "../screen.js";
import { checkHouseMoves, checkOpenStunts } from "./stunts.js";
import { checkFalls, checkQuestion } from "./walking.js";

const ON_A_HOLD = ["injure", "throw", "grabItem", "drag", "letGo", "reel", "swallow"];
const IN_A_BRAWL =
  "exchange pummel shank disarm keep draw lock hurl finisher shove pass suggest endBrawl".split(" ");
const ATTACKS = [
  "grapple",
  "breakFree",
  "switchCounter",
  "injure",
  "throw",
  "grabItem",
  "swallow",
  "ruleStunt",
  "stunt",
];

/** How things stood after the step that made an action, and after each since. */
function timesSince({ history }, { id }) {
  return history.filter(({ actions }) => actions.some((action) => action.id === id));
}

/** A fight that an undo has brought back counts as never having ended. */
function tapOutStands(evening, accepter) {
  const { truth } = evening;
  return truth.standing
    .filter(({ name }) => name === "tapOut")
    .some((tap) => {
      const tapper = truth.creatures.find(({ body }) => tap.actors.includes(body));
      const times = timesSince(evening, tap);
      const lastUndo = times.findLastIndex(
        (time, index) => index > 0 && time.hasUndoneSince(times[index - 1]),
      );
      const fightsAt = (time) => time.fightsOf(tapper.id).map(({ fight }) => fight);
      const lasts = (fight) =>
        times.slice(Math.max(0, lastUndo)).every((time) => fightsAt(time).includes(fight));
      return fightsAt(times[0]).some(lasts) && truth.fightsOf(tapper.id).some(({ foe }) => foe === accepter);
    });
}

function leftNoHold(evening, pair, action, names) {
  return names.includes(action?.name) && !timesSince(evening, action)[0].gripped(...pair);
}

/** Another try is offered on the card of an attack that left no hold. */
function mayRetry(evening, pair, message) {
  const last = evening.truth.standing.findLast((action) => action.message === message && !action.auto);
  return leftNoHold(evening, pair, last, ATTACKS);
}

/** A Break free that ended the hold exactly can be switched, until something else befalls the two. */
function maySwitchBack(evening, pair) {
  const { truth } = evening;
  const bodies = pair.map((id) => truth.creature(id).body);
  const concernsBoth = (action) => !action.auto && bodies.every((body) => action.bodies.includes(body));
  const last = truth.standing.findLast((action) => action.name === "clearAll" || concernsBoth(action));
  return leftNoHold(evening, pair, last, ["breakFree", "switchCounter"]);
}

/** A card's Stunt button is for a pair that has moves on that card, or for a bystander who steps into their hold. */
function hasPairFor({ truth }, { screen }, message) {
  const [first, second] = truth.cards.get(message).sides.flat();
  const hasPanel = screen.panels.some(
    (panel) => panel.message === message && creaturesIn(panel.path).length > 1,
  );
  return hasPanel || truth.gripped(first, second);
}

/** A house move that costs no CP needs no hold. */
function mayBuy(truth, panel, move) {
  if (move?.unit === "bp") return truth.brawl(panel)?.points > 0;
  return move && (!move.price || truth.cp(...creaturesIn(panel)) > 0);
}

/** Whether the move that a user is aiming can still be made. A stunt needs no fight. */
function mayAim(truth, seat) {
  const { kind, data } = seat.lastPress.control;
  if (truth.isBackdrop) return false;
  if (kind === "stuntAimed") return truth.creatures.some((each) => seat.owns(each) && !truth.isDown(each.id));
  if (kind === "houseMove") return mayBuy(truth, data.path.split("/")[0], truth.houseMove(data.move));
  return truth.brawls.some(({ winner }) => winner && seat.owns(truth.creature(winner)));
}

function isCurrent(evening, seat, { kind, data, message, stunt }) {
  const { truth } = evening;
  if (stunt) return truth.stunt(stunt);
  const [panel, ...keys] = data.path.split("/");
  const pair = creaturesIn(panel);
  const named = creaturesIn(keys.at(-1));
  const own = named[0] ?? pair[0] ?? truth.cards.get(message)?.sides[0]?.[0];
  if (ON_A_HOLD.includes(kind)) return truth.cp(...pair) > 0;
  if (IN_A_BRAWL.includes(kind)) return truth.brawl(panel);
  switch (kind) {
    case "grapple":
      return truth.gripped(...pair) || mayRetry(evening, pair, message);
    case "grabBack":
    case "breakFree":
      return truth.cp(pair[1], pair[0]) > 0;
    case "freeFriend":
      return truth.cp(pair[1], truth.triedOn(message)?.friend) > 0;
    case "tearFree":
      return truth.restraint(data.move.split(" ")[1]);
    case "tieUp":
    case "gag":
      return truth.isAtMercy(pair[1]);
    case "carry":
      return truth.isAtMercy(pair[1]) || (!seat.isGm && seat.owns(truth.creature(pair[1])));
    case "untie":
      return truth.isTied(pair[1]) || truth.creature(pair[1]).marks.gagged;
    case "dear":
      return truth.brawl(panel) ?? truth.cp(...pair) > 0;
    case "stunt":
      return panel === "footer" ? hasPairFor(evening, seat, message) : truth.brawl(panel);
    case "houseMove":
      return mayBuy(truth, panel, truth.houseMove(data.move));
    case "fall":
      return truth.creature(own).marks.lifted?.elevation < truth.creature(own).elevation;
    case "playFor":
      return (
        truth.combat &&
        truth.creatures.some(({ id, owner }) => !owner && (truth.fightsOf(id).length || truth.cpOn(id)))
      );
    case "switchCounter":
      return truth.gripped(...pair) || maySwitchBack(evening, pair);
    case "acceptTapOut":
      return tapOutStands(evening, named.at(-1));
    case "tapOut":
    case "withdrawTapOut":
      return truth.fightsOf(own).length > 0;
    case "releaseLock":
      return truth.brawlOf(own)?.locks.some(({ holder }) => holder === own);
    case "save":
    case "savePasses":
    case "saveFails":
      return truth.creature(own).marks.saving;
    case "confirmDeath":
    case "spare":
      return truth.creature(own).marks.dying;
    default:
      return true;
  }
}

/** Whether a player may be shown no badge on a creature: it is an NPC whose fights can all be private. */
function mayBePrivate(truth, id) {
  const brawlers = truth.brawlOf(id)?.brawlers.map((brawler) => brawler.id);
  const foes = truth.creature(id).hidden ? [] : truth.fightsOf(id).map(({ foe }) => foe);
  return (brawlers ?? [id, ...foes]).every((each) => !truth.creature(each).owner);
}

function* checkTracker(truth, { tracker }, isGm) {
  for (const { combatant, badges } of tracker) {
    const { tokenId } = truth.combat.combatants.find(({ _id }) => _id === combatant);
    const { id, key } = truth.creatures.find((each) => each.id.endsWith(tokenId));
    const right = [
      truth.cpOn(id) && "Held",
      truth.holds.some(({ holder }) => holder === id) && "Holding",
      truth.brawlOf(id) && "Brawling",
    ].filter(Boolean);
    if (!isGm && !badges.length && mayBePrivate(truth, id)) continue;
    if (badges.join() !== right.join()) yield `has ${key} as [${badges}] in the tracker, not [${right}]`;
  }
}

/** A crowd's card leaves a GM to Fights for the players' pairs, and for all if there are more than three. */
function isLeftToFights(truth, holder, target) {
  return [...truth.cards.values()].some(({ kind, sides }) => {
    const cast = sides.flat();
    if (kind !== "crowd" || !cast.includes(holder) || !cast.includes(target)) return false;
    const pairs = cast
      .filter((id) => !truth.creature(id).owner)
      .flatMap((id) => cast.filter((other) => truth.gripped(id, other)));
    return truth.creature(holder).owner || pairs.length > 3;
  });
}

function* checkMissing(truth, seat) {
  const isShown = (start) =>
    seat.screen.panels.some(({ place, path }) => place === "card" && path.startsWith(start));
  for (const { holder, target } of truth.holds) {
    const [creature, victim] = [holder, target].map((id) => truth.creature(id));
    const hasRow = seat.screen.holdRows.some(({ key }) => key === `hold ${holder} ${target}`);
    if (seat.has("fights") && hasRow !== (seat.owns(creature) || seat.owns(victim)))
      yield `has ${hasRow ? "a" : "no"} row in Fights for the hold of ${creature.key} on ${victim.key}`;
    if (seat.isGm && isLeftToFights(truth, holder, target)) continue;
    if (seat.owns(creature) && !isShown(`${holder} ${target}`))
      yield `has no card with buttons for the hold of ${creature.key} on ${victim.key}`;
  }
  for (const creature of truth.creatures) {
    if (creature.marks.saving && seat.owns(creature) && !isShown(`save ${creature.id}`))
      yield `has no card on which ${creature.key} can roll its save`;
  }
  for (const { id, winner, points } of truth.brawls) {
    if (points && seat.owns(truth.creature(winner)) && !isShown(id))
      yield `has no card on which ${truth.creature(winner).key} can spend`;
  }
}

export function* checkOffers(evening) {
  const { seats, truth } = evening;
  for (const seat of seats) {
    const stale = seat.screen.controls.filter(
      (control) => control.data.move && !isCurrent(evening, seat, control),
    );
    for (const control of stale)
      yield `${seat.name} is offered ${describe(control)}, though that fight is over`;
    if (seat.has("aim") && !mayAim(truth, seat))
      yield `${seat.name} is still aiming, though that fight is over`;
    const faults = [
      ...checkTracker(truth, seat.screen, seat.isGm),
      ...checkMissing(truth, seat),
      ...[checkOpenStunts, checkHouseMoves, checkQuestion, checkFalls].flatMap((check) => [
        ...check(evening, seat),
      ]),
    ];
    for (const fault of faults) yield `${seat.name} ${fault}`;
  }
}
