/** Setting up fights between actors that have no tokens. */

/** Makes an actor for each entry, which is a creature spec with `owner` (a user's name). Returns their UUIDs by key. */
export function enlist(gm, cast) {
  return gm.evaluate(async (cast) => {
    const uuids = {};
    for (const [key, { owner, at, ...spec }] of Object.entries(cast)) {
      const users = game.users.filter(({ name }) => name.toLowerCase() === owner);
      const ownership = { default: 0, ...Object.fromEntries(users.map(({ id }) => [id, 3])) };
      uuids[key] = (await Actor.create({ ...globalThis.practice.system.creature(spec), ownership })).uuid;
    }
    return uuids;
  }, cast);
}

/**
 * Starts a combat that is on no scene, with a combatant for each entry in this order. An entry is an actor's UUID, or
 * that UUID and more combatant data. Returns the UUIDs of the combat and its `rows`.
 */
export function track(gm, entries) {
  return gm.evaluate(async (entries) => {
    const combat = await Combat.create({ scene: null, active: true });
    const data = entries.map((entry, index) => {
      const [uuid, more] = [entry].flat();
      return { actorId: fromUuidSync(uuid).id, initiative: 20 - index, ...more };
    });
    await combat.createEmbeddedDocuments("Combatant", data);
    await combat.startCombat();
    return { combat: combat.uuid, rows: combat.turns.map(({ uuid }) => uuid) };
  }, entries);
}

/** Makes an empty scene, and returns its id. */
export function emptyScene(gm, { active = true } = {}) {
  return gm.evaluate(async (active) => {
    const grid = { type: 1, size: 100, distance: 5, units: "ft" };
    const scene = await Scene.create({ name: "Ring", width: 2000, height: 1200, padding: 0, grid });
    if (active) await scene.activate();
    return scene.id;
  }, active);
}

/** Gives an actor a token in this column of the scene, and returns the token's UUID. */
export function giveToken(gm, actor, scene, column, more = {}) {
  return gm.evaluate(
    async ([actor, scene, column, more]) => {
      const data = await fromUuidSync(actor).getTokenDocument({ x: column * 100, y: 500, ...more });
      const [token] = await game.scenes.get(scene).createEmbeddedDocuments("Token", [data.toObject()]);
      return token.uuid;
    },
    [actor, scene, column, more],
  );
}

/** Calls a method of the document with this UUID: `send(gm, combat, "nextRound")`. */
export function send(page, uuid, method, ...args) {
  return page.evaluate(
    async ([uuid, method, args]) => void (await fromUuidSync(uuid)[method](...args)),
    [uuid, method, args],
  );
}

/** The ids of these actors' items, by name. */
export function itemsOf(gm, actors) {
  return gm.evaluate(
    (uuids) =>
      Object.fromEntries(uuids.flatMap((uuid) => fromUuidSync(uuid).items.map(({ name, id }) => [name, id]))),
    Object.values(actors),
  );
}

/** The value of one of Clinch's world settings that hold an object, in the server's data. */
export function settingValue({ settings }, name) {
  const setting = settings.find(({ key, user }) => key === `clinch.${name}` && !user);
  return JSON.parse(setting?.value ?? "{}");
}

/** The brawls and offers that the server stores for no scene. */
export function unplacedRecords(table) {
  return settingValue(table.stored, "unplaced");
}
