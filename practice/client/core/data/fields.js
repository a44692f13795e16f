// A field is a function from what was given to what is stored. It throws on what Foundry would refuse.
import { deepClone, isPlainObject } from "./objects.js";

export function text(initial = "") {
  return (value) => (value === undefined || value === null ? initial : String(value).trim());
}

export function requiredText(value) {
  const cleaned = text()(value);
  if (!cleaned) throw new Error("may not be undefined or a blank string");
  return cleaned;
}

export function number(initial, { integer = false, min = -Infinity, choices } = {}) {
  return (value) => {
    if (value === undefined || value === null) return initial;
    const cleaned = integer ? Math.round(Number(value)) : Number(value);
    if (!Number.isFinite(cleaned)) throw new Error("must be a finite number");
    if (choices && !choices.includes(cleaned)) throw new Error(`${cleaned} is not a valid choice`);
    return Math.max(cleaned, min);
  };
}

export function integer(initial, options) {
  return number(initial, { ...options, integer: true });
}

export function choice(initial, choices) {
  return (value) => {
    if (!choices.includes(value ?? initial)) throw new Error(`${value} is not a valid choice`);
    return value ?? initial;
  };
}

export function boolean(initial = false) {
  return (value) => (value === undefined ? initial : Boolean(value));
}

export function id(value) {
  const cleaned = value?.id ?? value;
  if (cleaned === undefined || cleaned === null || cleaned === "") return null;
  if (!/^[a-zA-Z0-9]{16}$/.test(cleaned)) throw new Error("must be a valid 16-character alphanumeric ID");
  return cleaned;
}

export function uuid(value) {
  if (value === undefined || value === null || value === "") return null;
  if (!isUuid(value)) throw new Error("must be a valid document UUID");
  return value;
}

export function isUuid(value) {
  return /^(Compendium\.[\w-]+\.[\w-]+)?(\.?[A-Z]\w+\.[a-zA-Z0-9]{16})+$/.test(value);
}

export function object(initial = {}) {
  return (value) => {
    if (value === undefined || value === null) return deepClone(initial);
    if (!isPlainObject(value)) throw new Error("must be an object");
    return deepClone(value);
  };
}

export function list(element) {
  return (value) => {
    if (value === undefined || value === null) return [];
    const entries = Array.isArray(value) || value instanceof Set ? [...value] : [value];
    return entries.map((entry) => element(entry));
  };
}

/** Stored as an array, and a Set once loaded. */
export function set(element) {
  return Object.assign(list(element), { load: (value) => new Set(value) });
}

/** Keys that the schema does not name are dropped, silently. */
export function schema(fields) {
  const entries = Object.entries(fields);
  return (value) => {
    const cleaned = {};
    for (const [key, field] of entries) cleaned[key] = cleanField(key, field, value?.[key]);
    return cleaned;
  };
}

export function nullable(field) {
  return (value) => (value === undefined || value === null ? null : field(value));
}

/** Stored, but read through a getter of the document's class. */
export function computed(field) {
  return Object.assign((value) => field(value), { computed: true });
}

export function json(value) {
  return typeof value === "string" ? value : JSON.stringify(value ?? null);
}

export function cleanField(key, field, value) {
  try {
    return field(value);
  } catch (error) {
    throw new Error(`${key}: ${error.message}`, { cause: error });
  }
}
