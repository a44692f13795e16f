/** The kinds of value that a condition can have, and how each is stored. */

import * as v from "valibot";
import { LIMBS, type Limb } from "../api-values";
import { LIMITS } from "../limits";

/** A round of one combat. */
export interface Clock {
  combat: string;
  round: number;
}

/**
 * Slack is the distance beyond reach that a hold or a brawl tolerates because it began at that distance.
 * `geometry/together.ts` measures and shrinks it.
 */
export interface Slack {
  /**
   * The tolerated gap in feet, or 0 once the two creatures have been in reach. Absent until `settle` has
   * measured the gap.
   */
  slack?: number;
  /** A wall or a floor has been between the two creatures ever since the hold or the brawl began. */
  walled?: true;
}

/** A bond is a hold or a restraint: anything that puts Control Points (CP) on a victim. */
export interface Bond {
  cp: number;
  /** Whether the victim was immune to grappling when last settled. A bond ends when its victim becomes immune. */
  immune?: boolean;
}

export const STORED_HOLD_KINDS = ["held", "dragged", "carried", "swallowed"] as const;

/**
 * One holder's Control Points on one target. A hold binds the two tokens between which it began, and not
 * other tokens of their actors.
 */
export interface Hold extends Bond, Slack {
  holder: string;
  target: string;
  /** `HOLD_KINDS` says what each kind does. */
  kind: (typeof STORED_HOLD_KINDS)[number];
  /** A GM forced the dragging or carrying, so it continues even when its usual requirements are not met. */
  forced?: true;
  /** The victim is carried by its owner's consent, and not because it is at the holder's mercy. */
  willing?: true;
  /**
   * For a holder that squeezes or swallows, the last round whose damage was counted, or null outside combat.
   */
  clock?: Clock | null;
  /** For a hold with no `clock`, the combat in which its holder or its victim last acted. */
  combat?: string;
  /** The ids of Grappled effects that something other than Clinch applied, and that end with this hold. */
  adopted?: string[];
  /** The pair last wrestled under a private roll mode, and no player owns either creature. */
  private?: boolean;
}

export const RESTRAINT_KINDS = ["rope", "manacles", "net", "web"] as const;

export type RestraintKind = (typeof RESTRAINT_KINDS)[number];

/** A bond with no holder, such as a rope. A restraint binds the actor, on any scene. */
export interface Restraint extends Bond {
  id: string;
  kind?: RestraintKind;
  /** The GM's name for the restraint. If the name is empty, the translated name of the kind is shown. */
  name: string;
  ac: number;
}

export interface Timer {
  rounds: number;
  /** The last round counted, kept so that rewinding a combat counts no round twice. */
  clock: Clock | null;
}

/** A save against a finisher that has not been rolled yet. */
export interface OpenSave {
  /** The token that landed the finisher. */
  by: string;
  /** The total that the save must reach, unless the creature's sheet gives its own number to reach. */
  dc: number;
  /** The round of the finisher, or null outside combat. */
  clock: Clock | null;
}

/** Where a hold has lifted a creature from. No field is optional, because an update cannot remove a flag's key. */
export interface Lift {
  /** The token that was lifted. */
  token: string;
  /** The token's elevation before it was lifted, in feet, and its level in a Foundry v14 scene. */
  elevation: number;
  level: string | null;
  /** The creature has been thrown, so the holds that remain on it do not hold it up. */
  thrown: boolean;
  /** A card has told of the creature's fall, which now waits for the GM. */
  falling: boolean;
}

export interface ValueKind<Kind extends string, Value> {
  kind: Kind;
  /** The value for a creature that does not have the condition. */
  none(): Value;
  /** @internal What an effect's flag may hold. */
  schema: v.GenericSchema<unknown, Value>;
}

/** @internal */
export const countSchema = v.pipe(v.number(), v.integer(), v.minValue(0));
/** @internal */
export const clockSchema = v.nullable(v.object({ combat: v.string(), round: v.number() }));

export const FLAG: ValueKind<"flag", boolean> = { kind: "flag", none: () => false, schema: v.literal(true) };
export const TALLY: ValueKind<"tally", number> = { kind: "tally", none: () => 0, schema: countSchema };

export const TIMER: ValueKind<"timer", Timer | null> = {
  kind: "timer",
  none: () => null,
  schema: v.object({ rounds: countSchema, clock: clockSchema }),
};

export const LIMB_LIST: ValueKind<"list", Limb[]> = {
  kind: "list",
  none: () => [],
  schema: v.pipe(v.array(v.picklist(LIMBS)), v.maxLength(LIMITS.entries)),
};

const textSchema = v.pipe(v.string(), v.maxLength(LIMITS.text));

export const OPEN_SAVE: ValueKind<"save", OpenSave | null> = {
  kind: "save",
  none: () => null,
  schema: v.object({ by: textSchema, dc: v.number(), clock: clockSchema }),
};

export const LIFT: ValueKind<"lift", Lift | null> = {
  kind: "lift",
  none: () => null,
  schema: v.object({
    token: textSchema,
    elevation: v.number(),
    level: v.nullable(textSchema),
    thrown: v.boolean(),
    falling: v.boolean(),
  }),
};

const optionalTrue = v.optional(v.literal(true));
const bondEntries = { cp: v.pipe(countSchema, v.minValue(1)), immune: v.optional(v.boolean()) };

/** @internal */
export const slackEntries = { slack: v.optional(v.pipe(v.number(), v.minValue(0))), walled: optionalTrue };

const holdEntries = {
  holder: textSchema,
  target: textSchema,
  ...bondEntries,
  clock: v.optional(clockSchema),
  combat: v.optional(textSchema),
  adopted: v.optional(v.pipe(v.array(textSchema), v.maxLength(LIMITS.items))),
  private: v.optional(v.boolean()),
};

/**
 * Reads a hold stored in format 1, which has three flags in place of `kind`, and does not say whether a
 * carried creature was willing.
 */
const format1Hold = v.pipe(
  v.object({
    ...holdEntries,
    dragging: v.union([v.boolean(), v.literal("forced")]),
    carried: optionalTrue,
    swallowed: optionalTrue,
  }),
  v.transform(({ dragging, carried, swallowed, ...hold }): Hold => {
    if (swallowed || !dragging) return { ...hold, kind: swallowed ? "swallowed" : "held" };
    return {
      ...hold,
      ...(carried ? { kind: "carried", willing: true } : { kind: "dragged" }),
      ...(dragging === "forced" ? { forced: true } : {}),
    };
  }),
);

const holdSchema = v.union([
  v.object({
    ...holdEntries,
    ...slackEntries,
    kind: v.picklist(STORED_HOLD_KINDS),
    forced: optionalTrue,
    willing: optionalTrue,
  }),
  format1Hold,
]);

export const HOLD_LIST: ValueKind<"list", Hold[]> = {
  kind: "list",
  none: () => [],
  schema: v.pipe(v.array(holdSchema), v.maxLength(LIMITS.entries)),
};

export const RESTRAINT_LIST: ValueKind<"list", Restraint[]> = {
  kind: "list",
  none: () => [],
  schema: v.pipe(
    v.array(
      v.object({
        id: textSchema,
        kind: v.optional(v.picklist(RESTRAINT_KINDS)),
        name: textSchema,
        ...bondEntries,
        ac: countSchema,
      }),
    ),
    v.maxLength(LIMITS.restraints),
  ),
};
