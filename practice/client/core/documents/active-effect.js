import { TYPE_OF_MODE, parseOrKeep } from "../data/effect-shape.js";
import { deepClone, getProperty, getType, setProperty } from "../data/objects.js";
import { isV14 } from "../version.js";
import { Document } from "./document.js";

export function findStatus(id) {
  const status = Object.values(CONFIG.statusEffects).find((candidate) => candidate.id === id);
  if (!status) throw new Error(`Invalid status ID "${id}"`);
  return status;
}

/** A change's value, as the same type as the value that it changes. */
function castLike(current, value) {
  if (typeof current === "number") return Number(value) || 0;
  if (typeof current === "string") return String(value);
  if (typeof current === "boolean") return Boolean(parseOrKeep(value));
  return parseOrKeep(value);
}

const ADD = {
  boolean: (current, delta) => current || delta,
  null: (_, delta) => delta,
  Array: (current, delta) => current.concat(delta),
  Set: (current, delta) => new Set([...current, ...[delta].flat()]),
};

const OPERATIONS = {
  add: (current, delta) => ADD[getType(current)]?.(current, delta) ?? current + delta,
  subtract: (current, delta) => (typeof current === "number" ? current - delta : undefined),
  multiply: (current, delta) => (typeof current === "number" ? current * delta : undefined),
  upgrade: (current, delta) => (delta > current ? delta : undefined),
  downgrade: (current, delta) => (delta < current ? delta : undefined),
  override: (_, delta) => delta,
};

function applyTo(target, change, type) {
  const current = getProperty(target, change.key) ?? null;
  const delta = castLike(current, change.value);
  if (type === "custom") Hooks.call("applyActiveEffect", target, change, current, delta, {});
  const value = OPERATIONS[type]?.(current, delta);
  if (value === undefined) return {};
  setProperty(target, change.key, value);
  return { [change.key]: value };
}

export class ActiveEffect extends Document {
  static documentName = "ActiveEffect";

  static async fromStatusEffect(statusId, options = {}) {
    const data = deepClone(findStatus(statusId));
    data.name = game.i18n.localize(data.name);
    data.statuses = [...new Set([statusId, ...(data.statuses ?? [])])];
    if (isV14()) data.showIcon ??= CONST.ACTIVE_EFFECT_SHOW_ICON.ALWAYS;
    return this.implementation._fromStatusEffect(statusId, data, options);
  }

  static async _fromStatusEffect(_statusId, data, options) {
    return new this(data, options);
  }

  static applyChange(target, change) {
    return applyTo(target, change, change.type);
  }

  apply(actor, change) {
    return applyTo(actor, change, TYPE_OF_MODE[change.mode]);
  }

  get actor() {
    return this.parent?.documentName === "Item" ? this.parent.parent : this.parent;
  }

  get target() {
    return this.parent?.documentName === "Item" && this.transfer ? this.parent.parent : this.parent;
  }

  get isSuppressed() {
    return isV14() && this.duration.expired;
  }

  get active() {
    return !this.disabled && !this.isSuppressed;
  }

  get isTemporary() {
    const { duration } = this;
    if (isV14()) return duration.value !== null || duration.expiry !== null;
    return (duration.seconds ?? (duration.rounds || duration.turns)) > 0 || this.statuses.size > 0;
  }

  async _preCreate(data) {
    if (this.parent?.documentName !== "Actor") return;
    const { id: combat, round, turn, combatant } = game.combat ?? {};
    const time = game.time.worldTime;
    if (isV14()) {
      if (!this.start) this.updateSource({ start: { combat, combatant: combatant?.id, round, turn, time } });
    } else {
      const duration = { startTime: time, startRound: round, startTurn: turn, ...data.duration };
      this.updateSource({ duration, transfer: false });
    }
  }
}
