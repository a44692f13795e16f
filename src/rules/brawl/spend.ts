import { canAct, type Creature } from "../creatures/creature";
import { need, refuse, rule, type Verdict } from "../refusal";
import type { Move, Ring } from "../ring";
import { areFoes, endSpending, foesOf, isBrawling, knownSeat, seatedToken, withdraw } from "./brawl";
import { ADDED_PURCHASES, OWN_MOVES, type Choice, type Order, type Purchase } from "./purchase";
import { disarm } from "./purchases/disarm";
import { draw } from "./purchases/draw";
import { finisher } from "./purchases/finisher";
import { lock } from "./purchases/lock";
import { pummel } from "./purchases/pummel";
import { shank } from "./purchases/shank";
import { shove } from "./purchases/shove";
import { throwFoe } from "./purchases/throw";

const PURCHASES: Record<(typeof OWN_MOVES)[number], Purchase> = {
  shove,
  pummel,
  shank,
  disarm,
  draw,
  lock,
  throw: throwFoe,
  finisher,
};

export function findPurchase(move: string): Purchase | undefined {
  const own = OWN_MOVES.find((each) => each === move);
  return own ? PURCHASES[own] : ADDED_PURCHASES.get(move);
}

export interface Spending extends Choice {
  creature: Creature;
  target?: Creature;
}

function isWinner(ring: Ring, creature: Creature): Verdict {
  const refusal = isBrawling(ring, creature);
  if (refusal) return refusal;
  const { brawl, brawler } = knownSeat(ring, creature);
  return rule(ring, brawl.winner === brawler.id, "notWinner", { creature });
}

/** Both are the tokens that are in the brawl, even if a twin was named. */
export function toOrder(ring: Ring, spending: Spending): Order {
  const { target } = spending;
  const creature = seatedToken(ring, spending.creature);
  const foe = foesOf(ring, creature).find(({ body }) => body === (target?.body ?? body));
  return { ...spending, creature, target: foe ?? creature, brawl: knownSeat(ring, creature).brawl };
}

export const spend: Move<Spending> = {
  check(ring, spending) {
    const { creature, target, move } = spending;
    const purchase = findPurchase(move);
    if (!purchase) return refuse("invalid", "unknownMove", { move });
    const foes = foesOf(ring, creature).length;
    const refusal =
      need(foes, "notBrawling", { creature }) ?? isWinner(ring, creature) ?? canAct(ring, creature);
    if (refusal) return refusal;
    if (!target && !purchase.untargeted && foes > 1) {
      return refuse("invalid", "missing", { field: "target" });
    }
    const order = toOrder(ring, spending);
    const price = purchase.price(ring, order);
    const { points } = order.brawl;
    return (
      (target && need(areFoes(ring, creature, target), "notFoe", { creature, target })) ??
      rule(ring, price <= points, "needsPoints", { price, points }) ??
      purchase.check?.(ring, order)
    );
  },

  async play(bout, spending) {
    const purchase = findPurchase(spending.move);
    if (!purchase) return;
    const order = toOrder(bout, spending);
    const { brawl, brawler } = knownSeat(bout, spending.creature);
    const deferred = purchase === disarm && order.askGm;
    if (!deferred && brawl.winner === brawler.id) {
      const points = Math.min(brawl.points, purchase.price(bout, order));
      brawl.points -= points;
      if (points) bout.tell("spent", { points, left: brawl.points });
    }
    await purchase.play(bout, order);
    if (purchase.removes) withdraw(bout, order[purchase.removes]);
  },
};

export const pass: Move<{ creature: Creature }> = {
  check: (ring, { creature }) => isWinner(ring, creature),

  play(bout, { creature }) {
    bout.tell("done", { creature });
    endSpending(bout, knownSeat(bout, creature).brawl);
  },
};
