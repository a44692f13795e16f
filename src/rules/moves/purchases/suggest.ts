import type { Limb } from "../../api-values";
import { foesOf, seatOf } from "../../brawl/brawl";
import { inHand, usableItems, weaponsAmong } from "../../brawl/hands";
import { canChoke } from "../../brawl/locks";
import { isImmune } from "../../creatures/creature";
import type { FightState } from "../../fight-state";
import type { Creature } from "../../records";
import { spend, toOrder, type Spending } from "../brawl/spend";
import { askFor } from "./finisher";
import { costOf, findPurchase } from "./registry";

export type Suggestion = Spending & { points?: number; limb?: Limb; item?: string; ask?: true };

function pointsToKnockOut(foe: Creature): number {
  const { profile, conditions } = foe.actorState;
  return isImmune(foe, "unconscious") ? Infinity : Math.max(1, profile.hp.value - conditions.nonlethal);
}

function candidates(fight: FightState, target: Creature): Omit<Suggestion, "creature">[] {
  const weaponArm = weaponsAmong(target, usableItems(fight, target))[0]?.id;
  return [
    { move: "throw" },
    ...(canChoke(target) ? [{ move: "lock", limb: "neck" as const }] : []),
    { move: "lock", limb: "arm", item: weaponArm },
    { move: "lock", limb: "leg" },
    ...inHand(fight, target).map((item) => ({ move: "disarm", item })),
    { move: "shank" },
  ];
}

/**
 * Suggests purchases, in the order to make them. The first choice is whatever takes a foe out now. The next
 * is the most expensive throw, lock, disarm or shank that is possible. Leftover points go on Pummel.
 */
export function suggest(fight: FightState, creature: Creature): Suggestion[] {
  const seat = seatOf(fight, creature);
  const foes = foesOf(fight, creature).sort((a, b) => pointsToKnockOut(a) - pointsToKnockOut(b));
  const [target] = foes;
  if (!seat?.brawl.points || seat.brawl.winner !== seat.brawler.id || !target) return [];
  const { points } = seat.brawl;
  const pummel = (amount: number): Suggestion[] =>
    amount > 0 ? [{ creature, target, move: "pummel", points: amount }] : [];
  const applies = (spending: Suggestion): boolean => !spend.check(fight, spending);
  function price(spending: Suggestion): number {
    const purchase = findPurchase(fight, spending.move);
    return purchase ? costOf(fight, purchase, toOrder(fight, spending)) : 0;
  }

  if (points >= pointsToKnockOut(target)) return pummel(points);
  const finishers = foes.map((foe): Suggestion => ({
    creature,
    target: foe,
    move: "finisher",
    ...askFor(fight, foe),
  }));
  const others = candidates(fight, target).map((choice): Suggestion => ({ ...choice, creature, target }));
  const best = finishers.find(applies) ?? others.filter(applies).sort((a, b) => price(b) - price(a))[0];
  if (!best) return pummel(points);
  // Pummel goes first, because the main purchase may take its target out of the brawl.
  return [...pummel(points - price(best)), best];
}
