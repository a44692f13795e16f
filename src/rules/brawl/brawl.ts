import { endWithLock } from "../conditions/conditions";
import { isSameActor } from "../creatures/creature";
import type { ActionContext, FightState } from "../fight-state";
import { sharedScene } from "../geometry/placed";
import type { KeyIn, Params } from "../phrases";
import type { Brawl, Brawler, Creature, Lock, Pair } from "../records";
import { need, rule, type Verdict } from "../refusal";
import { brawlRound } from "../time/clocks";

export const MAX_BRAWLERS = 100;

export function blankBrawl(id: string, scene: string, brawlers: Brawler[]): Brawl {
  return {
    id,
    scene,
    brawlers,
    locks: [],
    winner: null,
    points: 0,
    shanks: 0,
    asked: null,
    exchanges: 0,
    clock: null,
    exchange: "waiting",
  };
}

export function newBrawl(action: ActionContext, brawlers: Brawler[]): Brawl {
  const scene = sharedScene(brawlers.flatMap(({ id }) => action.creature(id) ?? []));
  const brawl = blankBrawl(action.newId(), scene, brawlers);
  action.brawls.push(brawl);
  brawl.clock = brawlRound(action, brawl);
  // The card that starts a brawl offers the first exchange, so the round's card does not offer that exchange
  // again.
  if (brawl.clock) brawl.exchange = "offered";
  return brawl;
}

/** A seat is a creature's membership of a brawl: the brawl, and the creature's entry in it. */
export interface Seat {
  brawl: Brawl;
  brawler: Brawler;
}

export function seatOf(fight: FightState, creature: Creature): Seat | undefined {
  for (const brawl of fight.brawls) {
    const brawler = brawl.brawlers.find(({ id }) => isSameActor(fight, id, creature));
    if (brawler) return { brawl, brawler };
  }
  return undefined;
}

/** The creature's seat, for a move's `play` whose `check` has already made sure that there is one. */
export function knownSeat(fight: FightState, creature: Creature): Seat {
  const seat = seatOf(fight, creature);
  if (!seat) throw new Error(`Unchecked brawler ${creature.id}`);
  return seat;
}

/**
 * The token with which the creature's actor is brawling. For a linked actor, that may be another token than
 * the one given.
 */
export function seatedToken(fight: FightState, creature: Creature): Creature {
  const seat = seatOf(fight, creature);
  return (seat && fight.creature(seat.brawler.id)) ?? creature;
}

export function isBrawling(fight: FightState, creature: Creature): Verdict {
  return need(seatOf(fight, creature), "notBrawling", { creature });
}

export function brawlIsOn(fight: FightState): Verdict {
  return rule(fight, fight.rules.brawlPoints, "brawlOff");
}

/** The creatures on one side of a brawl, or on both sides if `side` is left out. */
export function creaturesIn(fight: FightState, brawl: Brawl, side?: number): Creature[] {
  return brawl.brawlers.flatMap(
    (each) => (each.side === (side ?? each.side) && fight.creature(each.id)) || [],
  );
}

/**
 * The placeholders with which a log line names both sides of a brawl: `creature`, `creature1` and so on for
 * the closers, and likewise `target` for the defenders.
 */
export function namingSides(
  fight: FightState,
  brawl: Brawl,
): Params & Record<"creature" | "target", Params[string]> {
  const named = ["creature", "target"].flatMap((placeholder, side) =>
    creaturesIn(fight, brawl, side).map((each, index) => [`${placeholder}${index || ""}`, each] as const),
  );
  return { creature: "", target: "", ...Object.fromEntries(named) };
}

export function foesOf(fight: FightState, creature: Creature): Creature[] {
  const seat = seatOf(fight, creature);
  return seat ? creaturesIn(fight, seat.brawl, 1 - seat.brawler.side) : [];
}

export function areFoes(fight: FightState, creature: Creature, other: Creature): boolean {
  return foesOf(fight, creature).some(({ actorState }) => actorState === other.actorState);
}

/** Whether the creature has Brawl Points to spend, with the target among its foes. */
export function isSpendingAgainst(fight: FightState, { creature, target }: Pair): boolean {
  const seat = seatOf(fight, creature);
  return (
    Boolean(seat?.brawl.points && seat.brawl.winner === seat.brawler.id) && areFoes(fight, creature, target)
  );
}

export function priceOf(fight: FightState, name: KeyIn<"Purchase">): number {
  return fight.rules.prices[name] ?? 0;
}

/** Takes a price from the winner's points. A creature that a GM lets buy with too few points pays what it has. */
export function spendPoints(action: ActionContext, creature: Creature, price: number): void {
  const seat = seatOf(action, creature);
  if (!seat || seat.brawl.winner !== seat.brawler.id) return;
  const points = Math.min(seat.brawl.points, price);
  seat.brawl.points -= points;
  if (points) action.tell("spent", { creature, points, left: seat.brawl.points });
}

/** Ends the winner's spending. Unspent points are lost, or banked if the carry-over setting is on. */
export function endSpending(action: ActionContext, brawl: Brawl, mayBank = action.rules.carryOver): void {
  const { points } = brawl;
  const winner = brawl.brawlers.find(({ id }) => id === brawl.winner);
  if (winner && points) {
    if (mayBank) winner.banked += points;
    action.tell(mayBank ? "banked" : "lapsed", { creature: winner, points });
  }
  Object.assign(brawl, { winner: null, points: 0, asked: null } satisfies Partial<Brawl>);
}

/**
 * Ends the locks that `ends` picks. The targets' conditions are updated here, because a target may have no
 * other part in the action, and would then not be settled.
 */
export function endLocks(fight: FightState, brawl: Brawl, ends: (lock: Lock) => boolean): void {
  const ended = brawl.locks.filter(ends);
  brawl.locks = brawl.locks.filter((lock) => !ended.includes(lock));
  for (const { target, limb } of ended) {
    const actorState = fight.creature(target)?.actorState;
    if (!actorState || actorState.frozen) continue;
    actorState.conditions.locks = brawl.locks.flatMap((lock) => (lock.target === target ? lock.limb : []));
    endWithLock(actorState.conditions, limb);
  }
}

export function finishBrawl(action: ActionContext, brawl: Brawl): void {
  endSpending(action, brawl, false);
  endLocks(action, brawl, () => true);
  action.brawls = action.brawls.filter((other) => other !== brawl);
  action.tell("brawlOver");
}

/**
 * Takes a brawler out of its brawl, and ends the locks by and on that brawler. The brawl ends if the
 * brawler's side is now empty.
 */
export function leaveBrawl(action: ActionContext, { brawl, brawler }: Seat): void {
  if (brawl.winner === brawler.id) endSpending(action, brawl, false);
  if (brawl.asked?.target === brawler.id) brawl.asked = null;
  brawl.brawlers = brawl.brawlers.filter((other) => other !== brawler);
  endLocks(action, brawl, ({ holder, target }) => holder === brawler.id || target === brawler.id);
  if (brawl.brawlers.some(({ side }) => side === brawler.side)) action.tell("leaves", { creature: brawler });
  else finishBrawl(action, brawl);
}

export function withdraw(action: ActionContext, creature: Creature): void {
  const seat = seatOf(action, creature);
  if (seat) leaveBrawl(action, seat);
}

export function isLastOfSide(fight: FightState, creature: Creature): boolean {
  const { brawl, brawler } = knownSeat(fight, creature);
  return creaturesIn(fight, brawl, brawler.side).length === 1;
}
