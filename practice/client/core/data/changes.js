import { cleanField } from "./fields.js";
import { equals, isEmpty, isPlainObject } from "./objects.js";
import { bareKey, isSpecialKey } from "./operators.js";
import { migrate, schemaOf } from "./schemas.js";

/** Objects merge and everything else is replaced whole. Neither argument is changed. */
export function merged(current, change) {
  if (!isPlainObject(change)) return change;
  const next = isPlainObject(current) ? { ...current } : {};
  for (const [key, value] of Object.entries(change)) {
    if (value === undefined || bareKey(key) === "__proto__") continue;
    if (key.startsWith("-=")) {
      if (value !== null) throw new Error(`The value of the deletion key "${key}" must be null.`);
      delete next[key.slice(2)];
    } else if (key.startsWith("==")) next[key.slice(2)] = merged(undefined, value);
    else next[key] = merged(next[key], value);
  }
  return next;
}

/** The new, cleaned value of each top-level field that the changes touch. */
export function changedFields(documentName, source, changes, generation) {
  const schema = schemaOf(documentName, generation);
  const fields = {};
  for (const [key, value] of Object.entries(changes)) {
    const name = bareKey(key);
    if (name === "_id" || value === undefined || !Object.hasOwn(schema, name)) continue;
    const field = schema[name];
    let next;
    if (isSpecialKey(key)) next = merged({}, { [key]: value })[name];
    else if (field.documentName) next = mergedById(field.documentName, source[name], value, generation);
    else if (name === "delta") next = updated("ActorDelta", source.delta, value ?? {}, generation);
    else next = merged(source[name], value);
    fields[name] = cleanField(name, field, next);
  }
  return fields;
}

function updated(documentName, source, changes, generation) {
  const migrated = migrate(documentName, changes, generation);
  return { ...source, ...changedFields(documentName, source, migrated, generation) };
}

/** An embedded collection in its parent's update is the one kind of array that is not replaced. */
function mergedById(documentName, entries, changes, generation) {
  const next = [...entries];
  for (const change of changes) {
    const index = next.findIndex((entry) => entry._id === change._id);
    if (index < 0) next.push(change);
    else if (change._tombstone || next[index]._tombstone) next[index] = change;
    else next[index] = updated(documentName, next[index], change, generation);
  }
  return next;
}

/** The part of `changes` that makes a difference, with the values that will be stored. */
export function difference(before, after, changes) {
  const diff = {};
  for (const [key, change] of Object.entries(changes)) {
    const name = bareKey(key);
    if (change === undefined) continue;
    if (key.startsWith("-=")) {
      if (name in before && !equals(before[name], after[name])) diff[key] = null;
    } else if (!(name in after) || equals(before[name], after[name])) continue;
    else if (name === key && [change, before[name], after[name]].every(isPlainObject)) {
      const inner = difference(before[name], after[name], change);
      if (!isEmpty(inner)) diff[key] = inner;
    } else diff[key] = after[name];
  }
  return diff;
}

/** What `recursive: false` means: each top-level value replaces the stored one. */
export function asReplacements(changes) {
  const replace = ([key, value]) => [key === "_id" || isSpecialKey(key) ? key : `==${key}`, value];
  return Object.fromEntries(Object.entries(changes).map(replace));
}
