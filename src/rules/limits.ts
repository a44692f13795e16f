/** The most that a request may ask for. */

import type { TextKey } from "./phrases";
import { refuse, type Verdict } from "./refusal";

export const LIMITS = {
  /** Characters in a name, a formula or an id. */
  text: 200,
  /** Characters in a whole request. */
  request: 65_536,
  /** Control Points, Brawl Points, rounds and similar amounts. */
  amount: 10_000,
  dice: 10_000,
  items: 100,
  /** Holds or locks on one creature. An effect that stores more is treated as damaged data. */
  entries: 1000,
  restraints: 20,
  houseMoves: 50,
  /** Characters in the label of a house move. */
  label: 80,
  /** Feet by which a stunt pushes. */
  push: 500,
  /** Creatures that one request acts for, or on. */
  group: 100,
  /** Attacks by each creature in one grapple. `attacks` limits the total by all creatures. */
  times: 20,
  attacks: 200,
  /** Missed rounds of squeezing that are dealt at once. */
  rounds: 10,
  /** Feet that a creature can throw another. */
  throwRange: 500,
  playerModifier: 10,
  modifier: 100,
  /** Requests that a single user may have in the referee's queue. */
  waiting: 100,
};

export const MAX_LIMBS = 100;

/**
 * Refuses an amount over the limit as invalid, even for a GM who ignores the rules. If the rules also refuse
 * the amount, their `verdict` supplies the wording, because it says how much is available.
 */
export function withinLimit(value: number, label: TextKey, verdict: Verdict): Verdict {
  if (value <= LIMITS.amount) return verdict;
  return {
    ...(verdict ?? refuse("invalid", "tooMuch", { field: "", label, value, max: LIMITS.amount })),
    reason: "invalid",
  };
}
