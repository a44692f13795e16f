/** The game's fixed words, which the API and stored data share. */

export const LIMBS = ["arm", "leg", "neck"] as const;
export type Limb = (typeof LIMBS)[number];

export const CONDITIONS = ["prone", "stunned", "unconscious", "suffocating", "dying"] as const;
export type Condition = (typeof CONDITIONS)[number];

export const TIMED_CONDITIONS = ["stunned", "suffocating", "dying"] as const;
export type TimedCondition = (typeof TIMED_CONDITIONS)[number];

/** Conditions that stay until someone removes them. */
export const LASTING_CONDITIONS = ["prone", "unconscious", "dead"] as const;
export type LastingCondition = (typeof LASTING_CONDITIONS)[number];

export type Reason = "invalid" | "not-allowed" | "unavailable" | "stale" | "no-gm" | "timeout" | "failed";

export const ROLL_MODES = ["public", "gm", "blind", "self"] as const;
export type RollMode = (typeof ROLL_MODES)[number];
