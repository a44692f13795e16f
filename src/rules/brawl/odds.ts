import { attackBonus } from "../attack";
import { chance, combine, extraDice, keptFace } from "../dice/spread";
import type { Ring } from "../ring";
import { creaturesIn, seatOf, type Brawl } from "./brawl";
import { exchangeDice } from "./hands";
import { seatAll, tackleBonus, type Start } from "./lineup";

/** Chances from 0 to 1. */
export interface BrawlOdds {
  win: number;
  tie: number;
  lose: number;
  /** The chance that the closers win enough for each move. */
  afford: Record<string, number>;
}

/** One exchange, as the closers see it. Those who are already brawling roll with their present hands and locks. */
export function brawlOdds(ring: Ring, start: Start, modifier = 0): BrawlOdds {
  const tackle = tackleBonus(ring, start);
  const brawlers = seatAll(start);
  const imagined = { brawlers, locks: [] } as Partial<Brawl> as Brawl; // Counting dice reads only these two.
  const seated: Ring = { ...ring, brawls: [...ring.brawls, imagined] };

  function best(side: number, extra: number): Map<number, number> {
    return creaturesIn(seated, imagined, side)
      .map((creature) => {
        const bonus = attackBonus(ring, creature) + extra;
        const faces = keptFace(exchangeDice(seatOf(ring, creature) ? ring : seated, creature));
        return combine(faces, extraDice(creature), (face, rolled) => face + rolled + bonus);
      })
      .reduce((a, b) => combine(a, b, Math.max));
  }

  const margins = combine(best(0, tackle + modifier), best(1, 0), (a, b) => a - b);
  const prices = Object.entries(ring.rules.prices);
  return {
    win: chance(margins, (margin) => margin > 0),
    tie: chance(margins, (margin) => margin === 0),
    lose: chance(margins, (margin) => margin < 0),
    afford: Object.fromEntries(
      prices.map(([move, price]) => [move, chance(margins, (margin) => margin >= Math.max(1, price))]),
    ),
  };
}
