/**
 * What each kind of step does at the table. A step is plain data, `{ do, …}`, and does nothing if what it names is
 * gone. Each gets the sequence's `run`, with the `view` from before it, and may give what the invariants should know.
 */
import { playableOf } from "./arguments.js";
import { HERO, LEVELS, SQUARE } from "./cast.js";
import { resolve } from "./resolve.js";

/** Runs in a tab. */
function callApi({ gm, move, call, args, dice }) {
  globalThis.seedDice(dice);
  const { api } = game.modules.get("clinch");
  const { move: purchase, target, item, ...rest } = args;
  if (call.includes("...")) {
    const { creature, force, rollMode, ...fields } = rest;
    return api[move](creature, { move: purchase, target, item, ...fields }, { force, rollMode });
  }
  const options = Object.fromEntries(Object.entries(args).filter(([name]) => !call.includes(name)));
  return (gm ? api.gm : api)[move](...call.map((name) => args[name]), options);
}

/** A move with no API call is asked for by a button or a hook. Its request is another's, renamed on the way. */
async function askWithoutCall({ sitting }, move, args) {
  sitting.table.onSocket = (signal) => void (signal.action === "endFights" && (signal.action = move));
  const result = await sitting.tabs.gm2.evaluate(callApi, {
    gm: true,
    move: "endFights",
    call: [],
    args,
    dice: 1,
  });
  sitting.table.onSocket = undefined;
  return result;
}

async function ask(run, { by = "gm", move, args, dice = 1 }) {
  const { gm, call } = playableOf({ move, args });
  const { tabs } = run.sitting;
  const sent = resolve(run.view, args);
  if (by !== "gm") await tabs.gm.evaluate((dice) => void globalThis.seedDice(dice), dice);
  const result = call
    ? await tabs[by].evaluate(callApi, { gm, move, call, args: sent, dice })
    : await askWithoutCall(run, move, sent);
  if (result.ok) run.played.push(playableOf({ move, args }).name);
  return { result };
}

const creaturesOf = ({ view }, who) =>
  [who].flat().flatMap((name) => (view.creatures[name].uuid ? view.creatures[name] : []));
const tokensOf = (run, who) => creaturesOf(run, who).filter(({ source }) => source);
const actorsOf = (run, who) => creaturesOf(run, who).filter(({ source }) => !source);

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

function inCombat({ sitting, view }, name, work, argument) {
  const combat = view.combats.find((each) => each.name === name);
  const call = `seedDice(1), (${work})(game.combats.get("${combat?.id}"), ${JSON.stringify(argument)})`;
  return combat && sitting.tabs.gm.evaluate(`Promise.resolve((${call})).then(() => {})`);
}

/** What can be done to the world while Clinch is off, as the server's own writes. */
const WHILE_OFF = {
  walk: ({ view }, { who, dx, dy }) =>
    tokensOf({ view }, who).map(({ place, source }) => ({
      documentName: "Token",
      parentUuid: `Scene.${view.scenes[place.scene]}`,
      updates: [{ _id: source._id, x: source.x + dx * SQUARE, y: source.y + dy * SQUARE }],
    })),
  door: (run, { shut }) => [doorWrite(run, shut)],
  round: ({ view }, { combat, by }) =>
    view.combats
      .filter(({ name }) => name === combat)
      .map(({ id, round }) => ({
        documentName: "Combat",
        updates: [{ _id: id, round: round + by, turn: 0 }],
      })),
};

function doorWrite({ sitting }, shut) {
  const ring = sitting.table.stored.scenes.find(({ name }) => name === "Ring");
  const updates = [{ _id: ring.walls.find(({ door }) => door)._id, ds: shut ? 0 : 1 }];
  return { documentName: "Wall", parentUuid: `Scene.${ring._id}`, updates };
}

/** Undoing a reset would bring the damage back, so its card is deleted. */
async function reset(run, move, args) {
  const { result } = await ask(run, { move, args });
  await run.sitting.settle();
  await run.sitting.tabs.gm.evaluate(
    async (id) => void (await game.messages.get(id)?.delete()),
    result.messageId,
  );
}

export const STEPS = {
  ask,

  /** Takes back, newest first, all that the latest step to leave a card has done. */
  async undoStep(run) {
    const undone = run.undoStack.pop();
    const results = [];
    for (const { id } of undone?.records.toReversed() ?? []) {
      const { records } = results.length ? await run.observer.observe() : run.view;
      if (records.find((record) => record.id === id)?.state !== "done") continue;
      results.push({ id, ...(await ask(run, { move: "undo", args: { actionId: id } })).result });
      await run.sitting.settle();
    }
    return { undone, results };
  },

  /** The server fails one of a request's writes, and the GM restores the half-written action. */
  async interrupt(run, { write, ...request }) {
    const { table } = run.sitting;
    let seen = 0;
    table.onWrite = ({ documentName }) =>
      !["ChatMessage", "User", "Setting"].includes(documentName) && seen++ === write ? "fail" : undefined;
    const { result } = await ask(run, request);
    await run.sitting.settle();
    table.onWrite = undefined;
    if (seen <= write) return { result };
    table.errors.length = 0;
    const { records } = await run.observer.observe();
    const cut = records.find(({ id, state }) => id === result.actionId && state === "interrupted");
    const args = { actionId: cut?.id, choice: "restore" };
    return cut ? { restored: (await ask(run, { move: "recover", args })).result } : { wasDisturbed: true };
  },

  /** A creature's profile is made unreadable, and the GM resets it. */
  async damageProfile(run, { who }) {
    for (const { uuid } of creaturesOf(run, who)) {
      const damage = async (uuid) => {
        const found = fromUuidSync(uuid);
        await (found.actor ?? found).setFlag("clinch", "profile", { reach: "far" });
      };
      await run.sitting.tabs.gm.evaluate(damage, uuid);
      await reset(run, "resetData", { creature: uuid });
    }
  },

  /** The same for the offers of the ring. */
  async damageScene(run) {
    const scene = run.view.scenes.Ring;
    const damage = async (id) => void (await game.scenes.get(id).setFlag("clinch", "offers", "none"));
    if (!(await run.sitting.tabs.gm.evaluate(() => "resetScene" in game.modules.get("clinch").api.gm)))
      return;
    await run.sitting.tabs.gm.evaluate(damage, scene);
    await reset(run, "resetScene", { scene });
  },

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

  async deleteCombatant(run, { combat, who }) {
    const remove = (combat, uuid) => combat.combatants.find(({ actor }) => actor?.uuid === uuid)?.delete();
    for (const { uuid } of actorsOf(run, who)) await inCombat(run, combat, remove, uuid);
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

  door: (run, { shut }) =>
    run.sitting.tabs.gm.evaluate(
      async ({ parentUuid, updates }) =>
        void (await fromUuidSync(parentUuid).updateEmbeddedDocuments("Wall", updates)),
      doorWrite(run, shut),
    ),

  /** The combat is on the scene of its first token, or on no scene. */
  async beginCombat(run, { combat, who }) {
    const where = tokensOf(run, who)[0]?.place.scene;
    const members = creaturesOf(run, who).filter(({ place }) => !place || place.scene === where);
    if (!members.length || run.view.combats.some(({ name }) => name === combat)) return;
    const scene = run.view.scenes[where] ?? null;
    const combatants = members.map(({ uuid, source }, index) => ({
      ...(source
        ? { tokenId: source._id, actorId: source.actorId, sceneId: scene }
        : { actorId: uuid.split(".")[1] }),
      initiative: 20 - index,
    }));
    await run.sitting.tabs.gm.evaluate(
      async (data) => {
        globalThis.seedDice(1);
        const combat = await Combat.create(data);
        await combat.activate();
        await combat.startCombat();
      },
      { scene, combatants, flags: { world: { name: combat } } },
    );
  },

  /** One round on or back is the tracker's button, and more is an edit of its number. */
  round: (run, { combat, by }) =>
    inCombat(
      run,
      combat,
      (combat, by) => {
        if (combat.round + by < 1) return undefined;
        if (Math.abs(by) > 1) return combat.update({ round: combat.round + by, turn: 0 });
        return by > 0 ? combat.nextRound() : combat.previousRound();
      },
      by,
    ),
  turn: (run, { combat }) => inCombat(run, combat, (combat) => combat.nextTurn()),
  activate: (run, { combat }) => inCombat(run, combat, (combat) => combat.activate()),
  endCombat: (run, { combat }) => inCombat(run, combat, (combat) => combat.delete()),
  reroll: (run, { combat }) =>
    inCombat(run, combat, (combat) =>
      combat.updateEmbeddedDocuments(
        "Combatant",
        combat.turns.map(({ id }, index) => ({ _id: id, initiative: index + 1 })),
      ),
    ),

  /** Switches one extra on or off, or with a `preset`, all of them. */
  switchExtras: ({ sitting }, step) =>
    sitting.tabs.gm.evaluate(async ({ preset, extra, on }) => {
      if (preset) await game.modules.get("clinch").api.gm.usePreset(preset);
      else await game.settings.set("clinch", extra, on);
    }, step),

  /** `age` counts back from the newest card. */
  async deleteCard({ sitting, view }, { age }) {
    const card = view.cards.at(-1 - age);
    if (card)
      await sitting.tabs.gm.evaluate(async (id) => void (await game.messages.get(id).delete()), card.id);
  },

  /** Everyone leaves, the world changes with no module there to hear it, and everyone comes back. */
  async switchOff(run, { meanwhile }) {
    await run.sitting.leave();
    for (const write of meanwhile.flatMap((step) => WHILE_OFF[step.do](run, step)))
      run.sitting.table.writeAsGm({ action: "update", ...write });
    await run.sitting.join();
  },
};
