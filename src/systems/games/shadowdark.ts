import { additionsAt } from "../effects";
import type { CreatureTable, PenaltyKeys, SystemTable } from "../system-table";
import { at, call, listOf, storedAt, sumAt } from "../values";

const AC = "attributes.ac.value";
const HP = "attributes.hp.value";
const STRENGTH = "abilities.str.mod";

const shared = { ac: AC, strength: STRENGTH, save: "abilities.con.mod" } satisfies Partial<CreatureTable>;

/** Tentacles and polearms reach "near"; only what also goes "far" is shot or thrown. */
function isMelee(item: Item.Implementation): boolean {
  const ranges = listOf(at(item, "ranges"));
  return ranges.includes("close") || (ranges.includes("near") && !ranges.includes("far"));
}

/** A player's talents are effects on keys that hold nothing, and are gathered when the dice are rolled. */
function meleeEffects(actor: Actor.Implementation, roll: "bonus" | "damage"): number {
  return ["melee", "attack"]
    .flatMap((type) => [`roll.${type}.${roll}`, `roll.${type}.${roll}.all`])
    .flatMap((path) => additionsAt(actor, path))
    .reduce((sum, value) => sum + value, 0);
}

export const shadowdark: SystemTable = {
  id: "shadowdark",
  hp: { value: HP, max: "attributes.hp.max" },
  addsToText: true,
  saveKind: "bonus",
  creatures: {
    Player: {
      ...shared,
      kind: "character",
      attack: (actor) => sumAt(actor, STRENGTH) + meleeEffects(actor, "bonus"),
      penalties: {
        attack: { "roll.melee.bonus.all": -1, "roll.ranged.bonus.all": -1 },
        damage: { "roll.melee.damage.all": -1, "roll.ranged.damage.all": -1 },
        ac: { [AC]: -1 },
      },
    },
    NPC: {
      ...shared,
      kind: "monster",
      // A monster has no bonus but those of its attacks.
      attack: (actor) =>
        at(
          actor.items.contents.find((item) => isMelee(item) && at(item, "damage")),
          "bonuses.attackBonus",
        ) ?? sumAt(actor, STRENGTH),
      // The field stops at 0, which would swallow part of the penalty.
      penalties: {
        ac: (actor, amount): PenaltyKeys => (Number(storedAt(actor, AC)) < amount ? {} : { [AC]: -1 }),
      },
    },
  },
  weapons: {
    Weapon: {
      melee: (item) => at(item, "type") === "melee",
      damage: (item) => at(item, "damage.oneHanded") || at(item, "damage.twoHanded"),
      damageBonus: (_item, { actor, taken }) => meleeEffects(actor, "damage") + taken.damage,
    },
    "NPC Attack": {
      melee: isMelee,
      damage: "damage.value",
      damageBonus: "bonuses.damageBonus",
      toHit: "bonuses.attackBonus",
      count: "attack.num",
    },
  },
  gear: {
    types: ["Weapon", "NPC Attack", "Armor", "Basic", "Gem", "Potion", "Scroll", "Wand"],
    equipped: "equipped",
    quantity: "quantity",
    stashed: "stashed",
  },
  // The system's applyDamage awaits nothing, so a write that failed or was vetoed could not be told
  // from a slow one. HP are stored here instead, and a blow of 0 then has the system mark the defeated.
  async damage(actor, { amount }) {
    const update = { [`system.${HP}`]: Math.max(0, sumAt(actor, HP) - amount) };
    await call(actor, "update", update);
    if (sumAt(actor, HP)) return;
    await call(actor, "applyDamage", 0, 1);
    // Once the system has sent its writes, one more that changes nothing comes back after them.
    await new Promise((resolve) => setTimeout(resolve));
    await call(actor, "update", update, { diff: false });
  },
};
