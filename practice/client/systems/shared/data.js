/** An object that has its own copy of `value` under each of the space-separated `keys`. */
export function each(keys, value) {
  return Object.fromEntries(keys.split(" ").map((key) => [key, structuredClone(value)]));
}

/** Adds getters that stay out of copies and JSON, as those of a data model's class do. */
export function defineGetters(target, getters) {
  for (const [name, get] of Object.entries(getters)) {
    Object.defineProperty(target, name, { get, configurable: true, enumerable: false });
  }
}

/** A data model's number fields turn stored text into numbers. */
export function castNumbers(data, paths) {
  for (const path of paths) {
    const value = foundry.utils.getProperty(data, path);
    if (typeof value === "string") foundry.utils.setProperty(data, path, value === "" ? null : Number(value));
  }
}

/** A number field with a minimum of 0 raises whatever is written below it. */
export function floorAtZero(changes, path) {
  if (foundry.utils.getProperty(changes, path) < 0) foundry.utils.setProperty(changes, path, 0);
}

export function equippedOfType(actor, type) {
  return actor.items.filter((item) => item.type === type && item.system.equipped);
}

/** A key in words: `useAscendingAC` is "Use ascending AC". */
function nameOf(key) {
  const words = key.replace(/([a-z])([A-Z])/g, "$1 $2").replace(/\b[A-Z](?=[a-z])/g, (c) => c.toLowerCase());
  return words[0].toUpperCase() + words.slice(1);
}

/** Registers world settings from their defaults. */
export function registerSettings(namespace, defaults) {
  for (const [key, value] of Object.entries(defaults)) {
    const type = typeof value === "boolean" ? Boolean : String;
    const name = nameOf(key);
    game.settings.register(namespace, key, { name, scope: "world", config: true, type, default: value });
  }
}

export function combatantsOf(actor) {
  const all = game.combats.contents.flatMap((combat) => combat.combatants.contents);
  return all.filter(({ tokenId, actorId }) =>
    actor.isToken ? tokenId === actor.token.id : actorId === actor.id,
  );
}
