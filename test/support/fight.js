/** Setting up fights and playing them through the macro API, with the creatures of the rules' worked examples. */

const SQUARE = 100;

export const FIGHTER = {
  name: "Fighter",
  kind: "character",
  owner: "alice",
  hp: 20,
  ac: 14,
  attack: 2,
  strength: 1,
  weapons: [
    { name: "Sword", damage: "1d8", equipped: true },
    { name: "Dagger", damage: "1d4", small: true, equipped: false },
  ],
};
export const THIEF = {
  name: "Thief",
  kind: "character",
  owner: "bob",
  hp: 12,
  ac: 12,
  attack: 1,
  weapons: [{ name: "Dagger", damage: "1d4", small: true, equipped: true }],
};
export const ORC = { name: "Orc", hp: 5, ac: 13, attack: 1, weapons: [{ name: "Axe", damage: "1d6" }] };
export const GOBLIN = { name: "Goblin", hp: 4, ac: 13, weapons: [{ name: "Spear", damage: "1d6" }] };
export const OGRE = {
  name: "Ogre",
  hp: 19,
  ac: 14,
  attack: 4,
  weapons: [{ name: "Club", damage: "1d10" }],
  gear: [{ name: "Purse", equipped: false }],
};

/**
 * Makes an active scene of 20 by 12 squares with a token for each entry, and returns their UUIDs by key, and `scene`.
 * An entry is a creature spec, with `owner` (a user's name), `at` (column and row; by default in a row from 5, 5)
 * and `token` (more token data). `sceneData` may hold walls or another grid.
 */
export function stage(gm, cast, sceneData = {}) {
  return gm.evaluate(
    async ([cast, sceneData, square]) => {
      const size = { width: 20 * square, height: 12 * square, padding: 0 };
      const grid = { type: 1, size: square, distance: 5, units: "ft", ...sceneData.grid };
      const scene = await Scene.create({ name: "Ring", tokenVision: false, ...size, ...sceneData, grid });
      const uuids = { scene: scene.id };
      for (const [index, [key, { owner, at = [5 + index, 5], token, ...spec }]] of Object.entries(
        cast,
      ).entries()) {
        const users = game.users.filter(({ name }) => [owner].flat().includes(name.toLowerCase()));
        const ownership = { default: 0, ...Object.fromEntries(users.map(({ id }) => [id, 3])) };
        const actor = await Actor.create({ ...globalThis.practice.system.creature(spec), ownership });
        const data = await actor.getTokenDocument({ x: at[0] * square, y: at[1] * square, ...token });
        const [created] = await scene.createEmbeddedDocuments("Token", [data.toObject()]);
        uuids[key] = created.uuid;
      }
      await scene.activate();
      return uuids;
    },
    [cast, sceneData, SQUARE],
  );
}

function remote(page, path) {
  const call = (...args) =>
    page.evaluate(
      ([path, args]) => path.reduce((owner, name) => owner[name], game.modules.get("clinch").api)(...args),
      [path, args],
    );
  return new Proxy(call, { get: (_, name) => (name === "then" ? undefined : remote(page, [...path, name])) });
}

/** The module's API in a page: `await api(alice).grapple(a, b)`, `await api(gm).gm.undo()`. */
export function api(page) {
  return remote(page, []);
}

/** Awaits an action, and throws its message if it was refused. */
export async function done(action) {
  const result = await action;
  if (!result.ok) throw new Error(`${result.reason}: ${result.message}`);
  return result;
}

/** Starts a brawl with no opening attack, and gives the first closer points to spend. */
export async function brawlWith(gm, closers, defenders, points, options = {}) {
  const result = await done(api(gm).brawl(closers, defenders, { surprise: true, ...options }));
  await done(api(gm).gm.setPoints([closers].flat()[0], points));
  return result;
}

/** What a token's actor has: HP, its items' ids by name, its effects' names and its statuses; and where it is. */
export function look(page, uuid) {
  return page.evaluate((uuid) => {
    const token = fromUuidSync(uuid);
    const { actor } = token;
    return {
      hp: game.modules.get("clinch").api.profile(token).hp.value,
      items: Object.fromEntries(actor.items.map(({ name, id }) => [name, id])),
      effects: actor.effects.map(({ name }) => name),
      statuses: actor.effects.contents.flatMap(({ statuses }) => [...statuses]),
      x: token._source.x,
      y: token._source.y,
    };
  }, uuid);
}

export function setSetting(gm, key, value) {
  return gm.evaluate(([key, value]) => game.settings.set("clinch", key, value).then(() => {}), [key, value]);
}
