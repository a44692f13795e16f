import { armourClass, attackBonus, hits } from "./attack";
import { creaturesIn, seatOf, type Brawl } from "./brawl/brawl";
import { exchangeDice } from "./brawl/hands";
import { seatAll, tackleBonus, type Start } from "./brawl/start";
import { controlDice } from "./control/grapple";
import { addControl, type Pair } from "./control/holds";
import { throwPrice } from "./control/throw";
import { penaltiesOf, tierAt, totalControl } from "./control/tiers";
import type { Creature } from "./creatures/creature";
import { distribution } from "./dice/formula";
import type { Tier } from "./house-rules";
import type { Ring } from "./ring";

/** The chance of each value. */
type Spread = Map<number, number>;

function combine(a: Spread, b: Spread, join: (a: number, b: number) => number): Spread {
  const joined: Spread = new Map();
  for (const [x, p] of a)
    for (const [y, q] of b) joined.set(join(x, y), (joined.get(join(x, y)) ?? 0) + p * q);
  return joined;
}

function chance(spread: Spread, test: (value: number) => boolean): number {
  return [...spread].reduce((sum, [value, p]) => sum + (test(value) ? p : 0), 0);
}

/** The kept d20: the best of `dice`, or with none, the worse of two. */
function keptFace(dice: number): Spread {
  const atMost = (face: number): number => (dice ? (face / 20) ** dice : 1 - (1 - face / 20) ** 2);
  return new Map(Array.from({ length: 20 }, (_, below) => [below + 1, atMost(below + 1) - atMost(below)]));
}

function extraDice({ body }: Creature): Spread {
  return distribution(body.sheet.attackDice ?? "0") ?? new Map([[0, 1]]);
}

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

  function best(side: number, extra: number): Spread {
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

export function hitChance(ring: Ring, { creature, target }: Pair, modifier = 0): number {
  const bonus = attackBonus(ring, creature) + modifier;
  const ac = armourClass(ring, target);
  const outcomes = combine(
    keptFace(1),
    extraDice(creature),
    (face, extra) => +hits(face, face + extra + bonus, ac),
  );
  return outcomes.get(1) ?? 0;
}

/** The chance to hit, and of leaving the target in each tier by that hit. */
export function grappleOdds(
  ring: Ring,
  pair: Pair & { attack?: string },
  modifier = 0,
): { hit: number; tiers: { tier: Tier; chance: number }[] } {
  const { creature, target } = pair;
  const hit = hitChance(ring, pair, modifier);
  const rolls = distribution(controlDice(creature, pair.attack));
  if (!rolls) return { hit, tiers: [] };
  const { damage } = penaltiesOf(ring, creature);
  const reached = (roll: number): Tier | undefined =>
    tierAt(ring, target, totalControl(target) + Math.max(1, Math.floor(roll - damage)));
  const tiers = ring.rules.tiers.map((tier) => ({
    tier,
    chance: hit * chance(rolls, (roll) => reached(roll) === tier),
  }));
  return { hit, tiers };
}

/** The chance to hit once the throw is paid for. */
export function throwOdds(ring: Ring, pair: Pair, modifier = 0): number {
  const { marks } = pair.target.body;
  const { holds } = marks;
  marks.holds = holds.map((hold) => ({ ...hold }));
  addControl(ring, pair.creature, pair.target, -throwPrice(ring, pair.target));
  const hit = hitChance(ring, pair, modifier);
  marks.holds = holds;
  return hit;
}
