import { api, done, setSetting, stage } from "../support/fight.js";
import { PYTHON, TOAD } from "../support/grabbers.js";
import { houseMove, storeMoves } from "../support/house-moves.js";

/** The side of a grid square, in pixels. */
export const SQUARE = 100;

const KNIFE = { name: "Knife", damage: "1d4", small: true };
const GOBLIN = { name: "Goblin", kind: "humanoid", hp: 12, ac: 9, attack: 5, weapons: [KNIFE] };
const HIDDEN = { kind: "humanoid", hp: 14, ac: 9, attack: 6, weapons: [KNIFE], token: { hidden: true } };

/** They hit often and last long, so that fights get somewhere. They stand where no window covers them. */
const CAST = {
  brenna: {
    name: "Brenna",
    kind: "character",
    owner: "alice",
    at: [21, 5],
    hp: 34,
    ac: 11,
    attack: 8,
    strength: 3,
    throwRange: 40,
    weapons: [KNIFE],
    gear: [{ name: "Tankard", equipped: true }],
  },
  tobin: {
    name: "Tobin",
    kind: "character",
    owner: "bob",
    at: [21, 6],
    hp: 25,
    ac: 10,
    attack: 7,
    strength: 2,
    weapons: [
      { name: "Sword", damage: "1d8" },
      { ...KNIFE, equipped: false },
    ],
  },
  goblin: { ...GOBLIN, at: [20, 5] },
  twin: { ...GOBLIN, at: [20, 6] },
  ogre: {
    name: "Ogre",
    at: [22, 5],
    throwRange: 10,
    hp: 27,
    ac: 10,
    attack: 6,
    strength: 2,
    weapons: [
      { name: "Club", damage: "1d10" },
      { name: "Bite", damage: "1d6", natural: true, small: true },
    ],
    gear: [{ name: "Sack", contents: ["Ransom note"] }],
  },
  barkeep: {
    ...GOBLIN,
    name: "Doppelganger",
    at: [22, 6],
    hp: 17,
    token: { name: "Barkeep" },
    gear: [{ name: "Apron", equipped: true }, { name: "Poison vial" }],
  },
  python: { ...PYTHON, at: [21, 8], ac: 10, attack: 7, grip: { squeeze: "1d4", reach: 15 } },
  toad: { ...TOAD, at: [22, 7], hp: 24, attack: 8, grip: { swallow: "1d6" } },
  lurker: { ...HIDDEN, name: "Lurker", at: [21, 4] },
  stalker: { ...HIDDEN, name: "Stalker", at: [22, 4] },
};

/** No player may ever read these. */
export const SECRET_NAMES = ["Doppelganger", "Lurker", "Stalker"];
/** No player may read these until the GM brings them out. */
export const SECRET_ITEMS = ["Poison vial", "Ransom note"];

const HOUSE_MOVES = [
  { label: "<i>Boot</i>", unit: "bp", price: 3, effects: { push: 10, damage: 2 } },
  { label: "Knee", unit: "cp", price: 2, attack: true, effects: { nonlethal: "1d4", prone: true } },
];

/** With these too, a card has too many house moves to show them all. */
const MORE_MOVES = ["bp", "cp"].flatMap((unit) => [
  { label: "Jab", unit, price: 0, attack: true, effects: { damage: 1 } },
  { label: "Heave", unit, price: 6, effects: { push: 15, frees: true } },
  { label: "Slap", unit, price: 1, effects: { nonlethal: 1 } },
  { label: "Bounce", unit, price: 14, attack: true, effects: { stun: 1, ejects: true } },
]);

/** Evenings differ in their house moves, and in the settings for moving people. */
async function setHouseRules(gm, chance) {
  await setSetting(gm, "advantage", true);
  await setSetting(gm, "dragTier", chance.pick(["restrained", "any"]));
  await setSetting(gm, "shovePushes", chance.maybe(0.6));
  const moves = chance.maybe(0.25) ? [...HOUSE_MOVES, ...MORE_MOVES] : HOUSE_MOVES;
  await storeMoves(
    gm,
    moves.map((move, index) => houseMove(index, move)),
  );
}

/**
 * Returns the creatures as `{ key, id, owner, hidden, grip, throwRange }`. A dnd5e ogre resists blows, so it loses less
 * than is rolled. dnd5e is told to leave falls to Clinch.
 */
export async function stageCast(gm, chance) {
  await setHouseRules(gm, chance);
  const ids = await stage(gm, CAST, { width: 2600 });
  for (const [key, { throwRange }] of Object.entries(CAST))
    if (throwRange) await done(api(gm).gm.setProfile(ids[key], { throwRange }));
  // The evening begins with no card, so that an undo has nothing of the staging to take back.
  await gm.evaluate(() => ChatMessage.deleteDocuments([], { deleteAll: true }).then(() => {}));
  await gm.evaluate(async (ogre) => {
    if (game.system.id !== "dnd5e") return;
    await fromUuidSync(ogre).actor.update({ "system.traits.dr.value": ["bludgeoning", "piercing"] });
    if (game.settings.settings.has("dnd5e.disableFalling"))
      await game.settings.set("dnd5e", "disableFalling", true);
  }, ids.ogre);
  return Object.entries(CAST).map(([key, { owner, token, grip, throwRange = 20 }]) => ({
    key,
    id: ids[key],
    owner,
    grip,
    throwRange,
    hidden: Boolean(token?.hidden),
  }));
}
