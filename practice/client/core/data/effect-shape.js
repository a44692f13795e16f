import * as f from "./fields.js";
import { deepClone, isPlainObject } from "./objects.js";

export const TYPE_OF_MODE = ["custom", "multiply", "add", "downgrade", "upgrade", "override"];
const UNITS = ["years", "months", "days", "hours", "minutes", "seconds", "rounds", "turns"];
const count = f.integer(null, { min: 0 });

export const V13_EFFECT = {
  system: f.object(),
  changes: f.list(f.schema({ key: f.text(), value: f.text(), mode: f.integer(2), priority: f.number(null) })),
  duration: f.schema({
    startTime: f.number(null),
    seconds: count,
    combat: f.id,
    rounds: count,
    turns: count,
    startRound: count,
    startTurn: count,
  }),
  origin: f.text(null),
};

const v14Changes = f.list(
  f.schema({
    key: f.text(),
    type: f.text("add"),
    value: (value) => deepClone(value ?? ""),
    phase: f.text("initial"),
    priority: f.number(null),
  }),
);

export const V14_EFFECT = {
  system: (value) => ({ ...f.object()(value), changes: v14Changes(value?.changes) }),
  duration: f.schema({
    value: count,
    units: f.choice("seconds", UNITS),
    expiry: f.text(null),
    expired: f.boolean(),
  }),
  start: f.nullable(
    f.schema({
      combat: f.id,
      combatant: f.id,
      initiative: f.number(null),
      round: count,
      turn: count,
      time: f.number(0),
    }),
  ),
  origin: f.uuid,
  showIcon: f.integer(1, { choices: [0, 1, 2] }),
};

/** Rewrites whatever is in v13's shape, in whole data or in an update, as v14 does. */
export function migrateEffect(data) {
  const { changes, ...migrated } = data;
  if (Array.isArray(changes)) {
    migrated.system = { ...data.system, changes: changes.map(migrateChange) };
    if (data.origin && !f.isUuid(data.origin)) migrated.origin = null;
  }
  if (isPlainObject(data.duration)) Object.assign(migrated, migrateDuration(data.duration));
  return migrated;
}

function migrateChange({ mode, ...change }) {
  if (mode === undefined) return change;
  return { ...change, type: TYPE_OF_MODE[mode] ?? `custom.${mode}`, value: parseOrKeep(change.value) };
}

function migrateDuration(old) {
  const units = ["seconds", "turns", "rounds"].find((unit) => typeof old[unit] === "number");
  const duration = units ? { value: old[units], units } : { ...old };
  if (typeof duration.value === "number" && duration.expiry === undefined) duration.expiry = "turnStart";
  if (typeof old.startTime !== "number") return { duration };
  const start = { combat: old.combat, round: old.startRound, turn: old.startTurn, time: old.startTime };
  return { duration, start };
}

export function parseOrKeep(value) {
  try {
    return typeof value === "string" ? JSON.parse(value) : value;
  } catch {
    return value;
  }
}
