import {
  areFoes,
  endSpending,
  foesOf,
  isBrawling,
  knownSeat,
  seatedToken,
  spendPoints,
  withdraw,
} from "../../brawl/brawl";
import { mayAct } from "../../creatures/acting";
import type { FightState } from "../../fight-state";
import { withinLimit } from "../../limits";
import type { Creature } from "../../records";
import { need, refuse, rule, type Verdict } from "../../refusal";
import * as arg from "../args";
import type { Args } from "../args";
import { defineMove } from "../define";
import type { Order } from "../purchases/define";
import { costOf, findPurchase, OWN_PURCHASES } from "../purchases/registry";

/**
 * A request to spend Brawl Points. `move` is the purchase's id, and any further fields are the purchase's own
 * arguments.
 */
export interface Spending {
  creature: Creature;
  move: string;
  target?: Creature;
}

/**
 * The arguments of all built-in purchases, made optional. A purchase accepts and ignores another purchase's
 * arguments.
 */
const ANY_PURCHASE_ARGS: Args = Object.fromEntries(
  OWN_PURCHASES.flatMap(({ args }) => Object.entries(args).map(([name, spec]) => [name, arg.optional(spec)])),
);

function isWinner(fight: FightState, creature: Creature): Verdict {
  const refusal = isBrawling(fight, creature);
  if (refusal) return refusal;
  const { brawl, brawler } = knownSeat(fight, creature);
  return rule(fight, brawl.winner === brawler.id, "notWinner", { creature });
}

/**
 * Turns a request into an order between the two tokens that are in the brawl, even if the request named
 * another token of the same actor.
 */
export function toOrder(fight: FightState, spending: Omit<Spending, "move">): Order {
  const { target } = spending;
  const creature = seatedToken(fight, spending.creature);
  const foe = foesOf(fight, creature).find(
    ({ actorState }) => actorState === (target?.actorState ?? actorState),
  );
  return { ...spending, creature, target: foe ?? creature, brawl: knownSeat(fight, creature).brawl };
}

export const spend = defineMove({
  id: "spend",
  args: { creature: arg.acting, move: arg.text, target: arg.optional(arg.other) },
  moreArgs: ({ move }) => ({ ...ANY_PURCHASE_ARGS, ...OWN_PURCHASES.find(({ id }) => id === move)?.args }),
  call: ["creature", "..."],
  card: "brawl",

  check(fight, spending) {
    const { creature, target, move } = spending;
    const purchase = findPurchase(fight, move);
    if (!purchase) return refuse("invalid", "unknownMove", { move });
    const foes = foesOf(fight, creature).length;
    const refusal =
      need(foes, "notBrawling", { creature }) ??
      isWinner(fight, creature) ??
      mayAct(fight, creature, "struggle", target ?? creature);
    if (refusal) return refusal;
    if (!target && !purchase.untargeted && foes > 1) {
      return refuse("invalid", "missing", { field: "target" });
    }
    const order = toOrder(fight, spending);
    const price = costOf(fight, purchase, order);
    const { points } = order.brawl;
    return (
      (target && need(areFoes(fight, creature, target), "notFoe", { creature, target })) ??
      withinLimit(price, "Field.points", rule(fight, price <= points, "needsPoints", { price, points })) ??
      purchase.check?.(fight, order)
    );
  },

  async play(action, spending) {
    const purchase = findPurchase(action, spending.move);
    if (!purchase) return;
    const order = toOrder(action, spending);
    if (!purchase.defers?.(order)) spendPoints(action, spending.creature, costOf(action, purchase, order));
    await purchase.play(action, order);
    if (purchase.removes) withdraw(action, order[purchase.removes]);
  },
});

export const pass = defineMove({
  id: "pass",
  args: { creature: arg.acting },
  call: ["creature"],
  card: "brawl",

  check: (fight, { creature }) => isWinner(fight, creature),

  play(action, { creature }) {
    action.tell("done", { creature });
    endSpending(action, knownSeat(action, creature).brawl);
  },

  buttons: {
    winner: (fight, { creature }) => knownSeat(fight, creature).brawl.points > 0 && { args: { creature } },
  },
});
