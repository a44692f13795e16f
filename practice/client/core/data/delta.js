import { merged } from "./changes.js";

/** The data of an unlinked token's actor. It shares objects with both arguments. */
export function applyDelta(base, delta) {
  return {
    ...base,
    name: delta.name ?? base.name,
    type: delta.type ?? base.type,
    img: delta.img ?? base.img,
    system: merged(base.system, delta.system),
    flags: merged(base.flags, delta.flags),
    ownership: merged(base.ownership, delta.ownership ?? {}),
    items: overlay(base.items, delta.items),
    effects: overlay(base.effects, delta.effects),
  };
}

function overlay(inherited, own) {
  const entries = new Map([...inherited, ...own].map((entry) => [entry._id, entry]));
  return [...entries.values()].filter((entry) => !entry._tombstone);
}

/** A delta keeps a whole copy of each item or effect that it touches, and a tombstone for one that it deletes. */
export function recordInDelta({ base, delta, actor }, collection, id) {
  const current = actor[collection].find((entry) => entry._id === id);
  const inherited = base[collection].some((entry) => entry._id === id);
  const entries = new Map(delta[collection].map((entry) => [entry._id, entry]));
  if (current || inherited) entries.set(id, current ?? { _id: id, _tombstone: true });
  else entries.delete(id);
  delta[collection] = [...entries.values()];
}
