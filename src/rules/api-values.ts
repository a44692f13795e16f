/** Fixed values and plain shapes that appear both in the public API and in stored data. */

export const LIMBS = ["arm", "leg", "neck"] as const;
export type Limb = (typeof LIMBS)[number];

export type Reason = "invalid" | "not-allowed" | "unavailable" | "stale" | "no-gm" | "timeout" | "failed";

export const ROLL_MODES = ["public", "gm", "blind", "self"] as const;
export type RollMode = (typeof ROLL_MODES)[number];

/** The kinds of points: Brawl Points and Control Points. */
export const UNITS = ["bp", "cp"] as const;
export type Unit = (typeof UNITS)[number];

/** What a stunt does to its target. */
export interface Effects {
  /** A number, or dice. */
  damage?: number | string;
  /** A number, or dice. */
  nonlethal?: number | string;
  prone?: boolean;
  /** The turns for which the target is stunned. */
  stun?: number;
  /** The id of one of the game system's statuses. */
  status?: string;
  /** The feet by which the target is pushed. */
  push?: number;
  /** The target's holds and locks on others end. */
  frees?: boolean;
  /** The target is out of its brawl. */
  ejects?: boolean;
}

export interface Terms {
  unit: Unit;
  price: number;
  /** The creature must hit first, and a miss costs nothing. */
  attack: boolean;
  effects: Effects;
}

/** A stunt that the GM has kept. */
export interface HouseMove extends Terms {
  id: string;
  label: string;
}
