/**
 * The conditions: everything that Clinch can put on a creature. Each condition that is set shows as an active
 * effect.
 */

import type { Limb } from "../api-values";
import type { Penalties } from "../creatures/penalties";
import type { LineAbout } from "../phrases";
import {
  FLAG,
  HOLD_LIST,
  LIFT,
  LIMB_LIST,
  OPEN_SAVE,
  RESTRAINT_LIST,
  TALLY,
  TIMER,
  type ValueKind,
} from "./values";

/**
 * The events that can end a condition: the GM's Release, death, the loss of the actor's last token, and the
 * end of the fights. The GM's Clear all ends every condition but `dead`.
 */
export type Ending = "release" | "death" | "noToken" | "combatEnd";

/**
 * A log line about a condition. `amount` is what was added, and `rounds` and `total` are the condition's new
 * number.
 */
export type ConditionLine = LineAbout<"target" | "condition" | "amount" | "rounds" | "total">;

export interface ConditionDefinition {
  value: ValueKind<string, unknown>;
  /**
   * The condition's file in icons/. A condition with no icon is "lasting": it is shown by the game system's
   * own status effect, and stays until someone removes it.
   */
  icon?: string;
  /**
   * The adapters' name for the game system's status that shows the condition. A creature may be immune to
   * that status.
   */
  status?: string;
  /** The log line that `applyCondition` adds. Defaults to "{target} is {condition}." */
  line?: ConditionLine;
  /**
   * What the condition takes off its bearer's numbers, on top of any tier. Only a condition with an icon can
   * have a penalty.
   */
  penalty?: Partial<Penalties>;
  /** `api.status()` lists the condition. */
  reported?: true;
  /**
   * The bearer cannot act. A `helpless` bearer can also be tied up or carried off, and a `dazed` bearer
   * cannot.
   */
  incapacitates?: "dazed" | "helpless";
  /** The GM ticks the condition on and off in Fights. */
  byHand?: true;
  /** A copy of the creature's token keeps the condition, just as the copy keeps the creature's wounds. */
  copied?: true;
  endsOn?: Ending[];
  /**
   * The condition also ends when a lock on this limb ends, and deleting the condition's effect ends that
   * lock.
   */
  lock?: Limb;
  /** The timer counts the ends of its bearer's own turns, instead of rounds. */
  countsTurns?: true;
  /**
   * A new timer replaces only a shorter timer, and this log line says when the old timer stands. Without this
   * field, a new timer always restarts the count.
   */
  longerStands?: ConditionLine;
  /**
   * What happens when the timer runs out: the log `line`, and the condition that the timer `leaves` behind. A
   * timer that `waits` stays at 0 until the GM rules on it.
   */
  onExpire?: { line: LineAbout<"target">; leaves?: "unconscious"; waits?: true };
}

const PASSING: Ending[] = ["release", "death", "noToken", "combatEnd"];

export const CONDITIONS = {
  holds: { value: HOLD_LIST, icon: "tier-1" },
  restraints: { value: RESTRAINT_LIST, icon: "tie-up", copied: true, endsOn: ["release"] },
  swallowed: { value: FLAG, icon: "swallow", reported: true, endsOn: ["noToken"] },
  lifted: { value: LIFT, icon: "lifted" },
  gagged: { value: FLAG, icon: "gag", copied: true, reported: true, byHand: true, endsOn: ["release"] },
  surrendered: { value: FLAG, icon: "tap-out", reported: true, byHand: true, endsOn: ["release", "death"] },
  locks: { value: LIMB_LIST, icon: "locked", endsOn: ["combatEnd"] },
  nonlethal: { value: TALLY, icon: "nonlethal", line: "nonlethal", copied: true, endsOn: ["death"] },
  knockedOut: {
    value: FLAG,
    icon: "knockout",
    copied: true,
    status: "unconscious",
    incapacitates: "helpless",
  },
  prone: { value: FLAG, status: "prone", line: "prone", reported: true },
  stunned: {
    value: TIMER,
    icon: "stun",
    status: "stunned",
    line: "stunned",
    reported: true,
    incapacitates: "dazed",
    endsOn: PASSING,
    countsTurns: true,
    longerStands: "stunStands",
    onExpire: { line: "stunOver" },
  },
  unconscious: {
    value: FLAG,
    status: "unconscious",
    line: "unconscious",
    reported: true,
    incapacitates: "helpless",
  },
  suffocating: {
    value: TIMER,
    icon: "choke",
    status: "suffocating",
    line: "suffocating",
    reported: true,
    endsOn: PASSING,
    lock: "neck",
    onExpire: { line: "chokedOut", leaves: "unconscious" },
  },
  saving: { value: OPEN_SAVE, icon: "saving", incapacitates: "helpless", endsOn: ["death", "noToken"] },
  dying: {
    value: TIMER,
    icon: "dying",
    line: "dying",
    reported: true,
    incapacitates: "helpless",
    endsOn: ["death", "noToken"],
    onExpire: { line: "deathDue", waits: true },
  },
  dead: { value: FLAG, status: "dead", line: "dead", incapacitates: "helpless" },
} as const satisfies Record<string, ConditionDefinition>;

type Table = typeof CONDITIONS;
type Where<Shape> = { [Id in keyof Table]: Table[Id] extends Shape ? Id : never }[keyof Table];

export type ConditionId = keyof Table;
export type Conditions = { -readonly [Id in ConditionId]: ReturnType<Table[Id]["value"]["none"]> };
export type ConditionValue = Conditions[ConditionId];
export type TimedCondition = Where<{ value: { kind: "timer" } }>;
export type SimpleCondition = Where<{ value: { kind: "flag" | "tally" | "timer" } }>;
export type LastingCondition = Exclude<ConditionId, Where<{ icon: string }>>;
export type ReportedCondition = Where<{ reported: true }>;

/**
 * Statuses that keep a creature from acting and that Clinch never applies, each with the ids that Foundry and
 * game systems use for it.
 */
export const OTHER_DISABLING = {
  paralyzed: ["paralyzed", "paralysed", "paralysis"],
  petrified: ["petrified"],
  asleep: ["sleep", "sleeping", "asleep"],
  incapacitated: ["incapacitated"],
};

/** The statuses that a game system may know, and to which a sheet may make a creature immune. */
export type Status = "grappled" | keyof typeof OTHER_DISABLING | Table[Where<{ status: string }>]["status"];

export const CONDITION_IDS = Object.keys(CONDITIONS) as ConditionId[];

export function definitionOf(id: ConditionId): ConditionDefinition & { status?: Status } {
  return CONDITIONS[id];
}

export function conditionsWhere(test: (definition: ConditionDefinition) => unknown): ConditionId[] {
  return CONDITION_IDS.filter((id) => test(definitionOf(id)));
}

export const TIMED_CONDITIONS = conditionsWhere(({ value }) => value === TIMER) as TimedCondition[];
export const NUMBERED_CONDITIONS = conditionsWhere(
  ({ value }) => value === TIMER || value === TALLY,
) as Where<{ value: { kind: "timer" | "tally" } }>[];
export const TICKED_CONDITIONS = conditionsWhere(({ byHand }) => byHand) as Where<{ byHand: true }>[];
export const REPORTED_CONDITIONS = conditionsWhere(({ reported }) => reported) as ReportedCondition[];

export function isLasting(id: unknown): id is LastingCondition {
  return CONDITION_IDS.some((each) => each === id && !definitionOf(each).icon);
}

export function isSet(value: ConditionValue): boolean {
  return Array.isArray(value) ? value.length > 0 : Boolean(value);
}

/** A tally's number, or a timer's remaining rounds. Undefined for other values. */
export function numberIn(value: ConditionValue): number | undefined {
  if (typeof value === "number") return value;
  return value && typeof value === "object" && "rounds" in value ? value.rounds : undefined;
}

export function takeOff(conditions: Partial<Conditions>, ids: ConditionId[]): void {
  for (const id of ids) Object.assign(conditions, { [id]: CONDITIONS[id].value.none() });
}

export function endConditions(conditions: Conditions, ending: Ending): void {
  takeOff(
    conditions,
    conditionsWhere(({ endsOn }) => endsOn?.includes(ending)),
  );
}

export function endWithLock(conditions: Conditions, limb: Limb): void {
  takeOff(
    conditions,
    conditionsWhere(({ lock }) => lock === limb),
  );
}

export function noConditions(): Conditions {
  const conditions = {};
  takeOff(conditions, CONDITION_IDS);
  return conditions as Conditions;
}
