/** Fixed values that appear both in the public API and in stored data. */

export const LIMBS = ["arm", "leg", "neck"] as const;
export type Limb = (typeof LIMBS)[number];

export type Reason = "invalid" | "not-allowed" | "unavailable" | "stale" | "no-gm" | "timeout" | "failed";

export const ROLL_MODES = ["public", "gm", "blind", "self"] as const;
export type RollMode = (typeof ROLL_MODES)[number];

/** The kinds of points: Brawl Points and Control Points. */
export const UNITS = ["bp", "cp"] as const;
export type Unit = (typeof UNITS)[number];
