/** The steps that move, change, add or delete a creature's token or actor. */
import { HERO, LEVELS, SQUARE } from "../cast.js";

export const creaturesOf = ({ view }, who) =>
  [who].flat().flatMap((name) => (view.creatures[name].uuid ? view.creatures[name] : []));
export const tokensOf = (run, who) => creaturesOf(run, who).filter(({ source }) => source);
export const actorsOf = (run, who) => creaturesOf(run, who).filter(({ source }) => !source);

/** Moves each token by itself, `apart` milliseconds after the last. */
async function move(run, { who, by = "gm", apart = 0 }, waypointFor, options = {}) {
  const moves = tokensOf(run, who).map((creature) => [creature.uuid, waypointFor(creature)]);
  await run.sitting.tabs[by].evaluate(
    ([moves, options, apart]) =>
      Promise.all(
        moves.map(async ([uuid, waypoint], index) => {
          await new Promise((resolve) => setTimeout(resolve, index * apart));
          await fromUuidSync(uuid).move(waypoint, options);
        }),
      ).then(() => {}),
    [moves, options, apart],
  );
}

const shifted =
  (action, { dx = 0, dy = 0, up = 0 }) =>
  ({ source: { x, y, elevation } }) => ({
    x: x + dx * SQUARE,
    y: y + dy * SQUARE,
    elevation: elevation + up,
    action,
  });

function walk(run, step, action) {
  for (const { name, source } of tokensOf(run, step.who)) run.walkedFrom.set(name, source);
  return move(run, step, shifted(action, step));
}

export const CREATURE_STEPS = {
  walk: (run, step) => walk(run, step, "walk"),
  fly: (run, step) => walk(run, step, "fly"),
  teleport: (run, step) => move(run, step, shifted("displace", step)),

  /** Ctrl+Z on a token's last walk. */
  walkBack(run, step) {
    const from = run.walkedFrom.get(step.who);
    run.walkedFrom.delete(step.who);
    const back = () => ({ x: from.x, y: from.y, elevation: from.elevation, action: "displace" });
    return from && move(run, step, back, { method: "undo", isUndo: true });
  },

  changeLevel(run, step) {
    const other = ({ place }) => Object.values(LEVELS).find((level) => level !== place.level);
    const hasLevels = tokensOf(run, step.who).every(({ place }) => place.level);
    return hasLevels && move(run, step, (creature) => ({ level: other(creature), action: "displace" }));
  },

  /** As a region does it: new tokens on the other scene, and the old ones deleted as replaced by those. */
  async changeScene(run, { who }) {
    const [first, ...others] = tokensOf(run, who);
    if (!first) return;
    const uuids = [first, ...others.filter(({ place }) => place.scene === first.place.scene)].map(
      ({ uuid }) => uuid,
    );
    for (const name of [who].flat()) run.walkedFrom.delete(name);
    await run.sitting.tabs.gm.evaluate(async (uuids) => {
      const old = uuids.map((uuid) => fromUuidSync(uuid));
      const scene = game.scenes.find((each) => each !== old[0].parent);
      const data = old.map((token) => ({ ...token.toObject(), _id: null }));
      const heirs = await scene.createEmbeddedDocuments("Token", data);
      const replacements = Object.fromEntries(old.map(({ id }, index) => [id, heirs[index].uuid]));
      await old[0].parent.deleteEmbeddedDocuments("Token", Object.keys(replacements), { replacements });
    }, uuids);
  },

  async deleteToken(run, { who }) {
    for (const creature of tokensOf(run, who)) {
      run.deleted.set(who, creature);
      await run.sitting.tabs.gm.evaluate(
        async (uuid) => void (await fromUuidSync(uuid).delete()),
        creature.uuid,
      );
    }
  },

  /** Ctrl+Z on a token's deletion. */
  async restoreToken(run, { who }) {
    const { place, source } = run.deleted.get(who) ?? {};
    if (!run.deleted.delete(who)) return;
    await run.sitting.tabs.gm.evaluate(
      async ([scene, source]) =>
        void (await game.scenes.get(scene).createEmbeddedDocuments("Token", [source], { keepId: true })),
      [run.view.scenes[place.scene], source],
    );
  },

  async giveToken(run, { who, scene, x, y, linked }) {
    const give = async ([uuid, scene, data]) => {
      const token = await fromUuidSync(uuid).getTokenDocument(data);
      await game.scenes.get(scene).createEmbeddedDocuments("Token", [token.toObject()]);
    };
    for (const { uuid, hidden } of actorsOf(run, who)) {
      const data = { x: x * SQUARE, y: y * SQUARE, actorLink: linked, hidden };
      await run.sitting.tabs.gm.evaluate(give, [uuid, run.view.scenes[scene], data]);
    }
  },

  async deleteActor(run, { who }) {
    for (const { uuid } of actorsOf(run, who))
      await run.sitting.tabs.gm.evaluate(async (uuid) => void (await fromUuidSync(uuid).delete()), uuid);
  },

  async setHp(run, { who, hp }) {
    const set = async ([uuid, value]) => {
      const actor = fromUuidSync(uuid).actor ?? fromUuidSync(uuid);
      await actor.update({ [`system.${actor.system.hp ? "hp" : "attributes.hp"}.value`]: value });
    };
    for (const { uuid } of creaturesOf(run, who)) await run.sitting.tabs.gm.evaluate(set, [uuid, hp]);
  },

  /** A creature without a token is hidden in the tracker, if it is there. */
  async hide(run, { who }) {
    const hide = async (uuid) => {
      const rows = game.combats.contents.flatMap(({ combatants }) =>
        combatants.filter(({ actor }) => actor?.uuid === uuid),
      );
      for (const document of uuid.startsWith("Actor.") ? rows : [fromUuidSync(uuid)])
        await document.update({ hidden: true });
    };
    for (const { uuid, name } of creaturesOf(run, who))
      if (name !== HERO) await run.sitting.tabs.gm.evaluate(hide, uuid);
  },
};
