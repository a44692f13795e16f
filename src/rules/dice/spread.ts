import type { Creature } from "../creatures/creature";
import { distribution } from "./formula";

/** The chance of each value. */
type Spread = Map<number, number>;

export function combine(a: Spread, b: Spread, join: (a: number, b: number) => number): Spread {
  const joined: Spread = new Map();
  for (const [x, p] of a)
    for (const [y, q] of b) joined.set(join(x, y), (joined.get(join(x, y)) ?? 0) + p * q);
  return joined;
}

export function chance(spread: Spread, test: (value: number) => boolean): number {
  return [...spread].reduce((sum, [value, p]) => sum + (test(value) ? p : 0), 0);
}

/** The kept d20: the best of `dice`, or with none, the worse of two. */
export function keptFace(dice: number): Spread {
  const atMost = (face: number): number => (dice ? (face / 20) ** dice : 1 - (1 - face / 20) ** 2);
  return new Map(Array.from({ length: 20 }, (_, below) => [below + 1, atMost(below + 1) - atMost(below)]));
}

export function extraDice({ body }: Creature): Spread {
  return distribution(body.sheet.attackDice ?? "0") ?? new Map([[0, 1]]);
}
