/** Comparing worlds, and reading the journal, from the server's own data. */

import { applyDelta } from "../../practice/client/core/data/delta.js";
import { settingValue } from "../support/unplaced.js";

function withoutStats(value) {
  return JSON.parse(JSON.stringify(value, (key, each) => (key === "_stats" ? undefined : each)));
}

/** A document that is made again goes to the end of its collection, which is no difference. */
function byId(documents, view = (each) => each) {
  return Object.fromEntries(documents.map((each) => [each._id, view(each)]));
}

/** v14 stamps an effect with the moment at which it is made. */
function actorView(actor) {
  const effects = byId(actor.effects, (effect) => ({ ...effect, start: undefined }));
  return { ...actor, items: byId(actor.items), effects };
}

/**
 * Every actor, scene and combat of a dump, and the settings that actions write. An unlinked token counts as the actor
 * that it stands for.
 */
export function worldOf({ actors, scenes, combats, settings }) {
  function tokenView({ delta, _movementHistory, ...token }) {
    const base = !token.actorLink && actors.find(({ _id }) => _id === token.actorId);
    return { ...token, actor: base ? actorView(applyDelta(base, delta)) : null };
  }
  return withoutStats({
    actors: byId(actors, actorView),
    scenes: byId(scenes, (scene) => ({ ...scene, tokens: byId(scene.tokens, tokenView) })),
    combats: byId(combats),
    unplaced: settingValue({ settings }, "unplaced"),
    houseMoves: settingValue({ settings }, "houseMoves"),
  });
}

export async function snapshot(table) {
  await table.idle();
  return worldOf(table.dump());
}

/** The records on a card, as it is stored in either format, oldest first. */
export function actionsOn({ actions = [], records = {} } = {}) {
  return [...actions.filter(({ id }) => !records[id]), ...Object.values(records)].sort(
    (a, b) => a.seq - b.seq,
  );
}

/** The actions on every card, oldest first, leaving out upkeep unless asked for it. */
export function recordsOf({ messages }, upkeep = false) {
  return messages
    .flatMap((message) => actionsOn(message.flags.clinch?.card))
    .filter(({ auto }) => upkeep || !auto)
    .sort((a, b) => a.seq - b.seq);
}

export function rollsOf({ messages }) {
  return messages.flatMap(({ rolls }) => rolls);
}

/** A write that an action makes or asks for: not the referee's claim, nor one of a system's own that nothing awaits. */
export function isOfAction({ documentName, options }) {
  if (documentName === "User") return false;
  return !["ActiveEffect", "Combatant", "Setting"].includes(documentName) || Boolean(options?.clinch);
}

/** Gives this fault to the write with that index from now on, or to the first that passes a test. Resolves when it strikes. */
export function strikeAt(table, which, fault) {
  let seen = 0;
  const isStruck =
    typeof which === "number" ? () => seen++ === which : (write) => which(write) && seen++ === 0;
  return new Promise((resolve) => {
    table.onWrite = (write) => {
      if (!isOfAction(write) || !isStruck(write)) return undefined;
      resolve(write);
      return fault;
    };
  });
}

export function writeOf(action, documentName) {
  return (write) => write.action === action && write.documentName === documentName;
}

/** Takes the errors so far, and returns those that the test did not ask for. */
export function strayErrors(table, expected = /The server failed to|did not happen/) {
  return table.errors.splice(0).filter((error) => !expected.test(error));
}

/** Runs the referee's queue to its end, with a request that is always refused. */
export function drain(gm) {
  return gm.evaluate(async () => void (await game.modules.get("clinch").api.gm.undo("nothing")));
}

/** Puts these tokens in a started combat, in this order. */
export function startCombat(gm, uuids) {
  return gm.evaluate(async (uuids) => {
    const tokens = uuids.map((uuid) => fromUuidSync(uuid));
    const combat = await Combat.create({ scene: tokens[0].parent.id, active: true });
    const combatants = tokens.map(({ id, parent, actorId }, index) => ({
      tokenId: id,
      sceneId: parent.id,
      actorId,
      initiative: 20 - index,
    }));
    await combat.createEmbeddedDocuments("Combatant", combatants);
    await combat.startCombat();
  }, uuids);
}

export function updateActor(page, uuid, changes) {
  return page.evaluate(
    async ([uuid, changes]) => void (await fromUuidSync(uuid).actor.update(changes)),
    [uuid, changes],
  );
}

export function clearChat(gm) {
  return gm.evaluate(async () => void (await ChatMessage.deleteDocuments(game.messages.map(({ id }) => id))));
}

/** Posts a copy of a card as this user, with "copy" for its action's id. Resolves to the new message's id. */
export function copyCard(page, messageId) {
  return page.evaluate(async (id) => {
    const { content, flags } = game.messages.get(id).toObject();
    const [record] = Object.values(flags.clinch.card.records);
    flags.clinch.card.records = { copy: { ...record, id: "copy", seq: 99 } };
    return (await ChatMessage.create({ content, flags })).id;
  }, messageId);
}
