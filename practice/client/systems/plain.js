/** Stands in for any system that has no imitation: it stores what it is given, and derives nothing. */
import { each } from "./shared/data.js";
import { flatPart } from "./shared/numbers.js";
import { countedName } from "./shared/spec.js";

function model() {
  return { Actor: each("character npc monster", {}), Item: each("weapon item", {}) };
}

function ownRolls({ system }, item) {
  return { attack: system.attack, damage: flatPart(item?.system.damage) + system.strength, ac: system.ac };
}

function creature(spec) {
  const { hp, ac, attack, strength, save } = spec;
  const weapons = spec.weapons.map((weapon) => ({
    name: countedName(weapon),
    type: "weapon",
    system: { damage: weapon.damage, equipped: weapon.equipped ?? true, quantity: weapon.quantity },
  }));
  const gear = spec.gear.map(({ name, equipped, quantity }) => ({
    name,
    type: "item",
    system: { equipped, quantity },
  }));
  return {
    type: spec.isCharacter ? "character" : "npc",
    system: { hp: { value: hp, max: hp }, ac, attack, strength, save },
    items: [...weapons, ...gear],
  };
}

export const plain = { model, ownRolls, creature, hp: { value: "system.hp.value", max: "system.hp.max" } };
