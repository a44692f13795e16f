/**
 * Item Piles 3.3.4, after src/API/api.js and private-api.js in fantasycalendar/FoundryVTT-ItemPiles.
 * Its relay to a GM, and its stacking of similar items, are not imitated.
 */

const FILL_DELAY_MS = 250;
const FLAGS = { "item-piles": { data: { enabled: true, deleteWhenEmpty: true } } };

function documentOf(target) {
  return typeof target === "string" ? fromUuidSync(target) : (target?.document ?? target);
}

function actorOf(target) {
  const document = documentOf(target);
  return document?.documentName === "Token" ? document.actor : document;
}

function dataOf(entry) {
  const item = entry.item ?? entry;
  return item.toObject?.() ?? item;
}

function isValidItemPile(target) {
  const actor = actorOf(target);
  return actor && actor.flags["item-piles"]?.data?.enabled;
}

/** Every pile is an unlinked token of one ordinary actor, which is made on first use and then stays. */
async function defaultPileActor() {
  const existing = game.actors.get(game.settings.get("item-piles", "defaultItemPileActorID"));
  if (existing) return existing;
  const { type } = globalThis.practice.system.creature({ kind: "character" });
  const actor = await Actor.create({
    name: "Default Item Pile",
    type,
    img: "icons/svg/item-bag.svg",
    flags: FLAGS,
  });
  await actor.update({
    prototypeToken: { name: "Item Pile", actorLink: false, texture: { src: actor.img } },
  });
  await game.settings.set("item-piles", "defaultItemPileActorID", actor.id);
  return actor;
}

async function createItemPile({
  position,
  sceneId = game.user.viewedScene,
  items = [],
  tokenOverrides = {},
} = {}) {
  if (position && !(Number.isFinite(position.x) && Number.isFinite(position.y))) {
    throw new Error("createItemPile needs a position with numbers for x and y.");
  }
  if (typeof sceneId !== "string") throw new Error("createItemPile needs a scene id.");
  const copies = [items].flat().map(dataOf);
  const actor = await defaultPileActor();
  if (!position) return { actorUuid: actor.uuid };

  const overrides = foundry.utils.mergeObject({ ...position, flags: structuredClone(FLAGS) }, tokenOverrides);
  if (Hooks.call("item-piles-preCreateItemPile", overrides, copies) === false) return false;
  const data = (await actor.getTokenDocument(overrides)).toObject();
  const [token] = await game.scenes.get(sceneId).createEmbeddedDocuments("Token", [data]);
  // The pile is filled after the call has resolved, whether or not it still exists.
  const fill = () => token.actor.createEmbeddedDocuments("Item", copies, { keepId: true });
  if (copies.length > 0) setTimeout(fill, FILL_DELAY_MS);
  return { tokenUuid: token.uuid, actorUuid: actor.uuid };
}

/** Goes through the placeable, so it fails on a scene that the GM is not viewing. */
async function deleteDrawnToken(token) {
  if (!token.object) throw new TypeError("deleteItemPile found no token on the canvas.");
  return token.delete();
}

function deleteItemPile(target) {
  const token = documentOf(target)?.token ?? documentOf(target);
  if (!isValidItemPile(target) || token.documentName !== "Token") {
    throw new Error("deleteItemPile needs the token of an item pile.");
  }
  return deleteDrawnToken(token);
}

function addItems(target, items) {
  const actor = actorOf(target);
  if (!actor) throw new Error("addItems needs an actor.");
  const asDelta = (item, index) => ({ item: item.toObject(), quantity: items[index].quantity ?? 1 });
  return actor.createEmbeddedDocuments("Item", items.map(dataOf)).then((created) => created.map(asDelta));
}

function getActorItems(target) {
  return actorOf(target).items.contents;
}

export function installItemPiles(breakable) {
  Hooks.once("init", () => {
    game.settings.register("item-piles", "defaultItemPileActorID", {
      scope: "world",
      type: String,
      default: "",
    });
    game.itempiles = {
      API: breakable({ createItemPile, deleteItemPile, isValidItemPile, addItems, getActorItems }),
    };
  });
}
