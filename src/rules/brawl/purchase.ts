import type { Pair } from "../control/holds";
import type { Point } from "../geometry/shapes";
import type { Verdict } from "../refusal";
import type { Bout, Ring } from "../ring";
import type { Limb } from "../vocabulary";
import type { Brawl } from "./brawl";

/** What the winner asks for. Each move reads the fields that it needs. */
export interface Choice {
  move: string;
  points?: number;
  item?: string;
  keep?: boolean;
  /** Leaves a Disarm's item to the GM. */
  askGm?: boolean;
  limb?: Limb;
  toward?: Point;
  name?: string;
}

export interface Order extends Choice, Pair {
  brawl: Brawl;
}

/** Something that Brawl Points buy. The price is taken before `play`. */
export interface Purchase {
  /** It is not aimed at a foe, so it needs no target in a dogpile. */
  untargeted?: boolean;
  /** Who leaves the brawl by it, which may end the brawl. */
  removes?: "creature" | "target";
  price(ring: Ring, order: Order): number;
  check?(ring: Ring, order: Order): Verdict;
  play(bout: Bout, order: Order): Promise<void> | void;
}

export const OWN_MOVES = ["shove", "pummel", "shank", "disarm", "draw", "lock", "throw", "finisher"] as const;

/** Those that other modules add through `api.registerMove`. */
export const ADDED_PURCHASES = new Map<string, Purchase>();
