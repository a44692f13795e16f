import { countedName } from "../shared/spec.js";
import { isSix, upgrade } from "./version.js";

/** That of a first-level character, and of a monster of challenge rating 1. */
const PROFICIENCY = 2;
const SIZES = { 2: "lg", 3: "huge", 4: "grg" };

function baseDamage(formula) {
  const [, number, denomination] = /^(\d*)d(\d+)$/.exec(formula) ?? [];
  if (!denomination) return { custom: { enabled: true, formula } };
  return { number: Number(number || 1), denomination: Number(denomination) };
}

function weaponItem(weapon) {
  const _id = foundry.utils.randomID();
  const attack = { ability: "", bonus: "", flat: false, type: { value: "melee", classification: "weapon" } };
  return {
    name: countedName(weapon),
    type: "weapon",
    system: {
      type: { value: weapon.natural ? "natural" : "simpleM" },
      equipped: weapon.equipped ?? true,
      quantity: weapon.quantity,
      proficient: 1,
      properties: weapon.small ? ["lgt"] : [],
      damage: { base: { ...baseDamage(weapon.damage), types: ["bludgeoning"] } },
      activities: { [_id]: { _id, type: "attack", attack, damage: { includeBase: true, parts: [] } } },
    },
  };
}

function gearItem({ id, name, equipped, quantity, containerId, isContainer }) {
  const system = { equipped, quantity, container: containerId };
  if (isContainer) return { _id: id, name, type: "container", system };
  return { _id: id, name, type: "equipment", system: { ...system, type: { value: "trinket" } } };
}

export function creature(spec) {
  const { hp, strength, isCharacter } = spec;
  const score = (modifier) => ({ value: 10 + 2 * modifier });
  const bonus = spec.attack - strength - PROFICIENCY;
  const system = {
    // Natural weapons use the better of the two, so Dexterity must not outdo Strength.
    abilities: { str: score(strength), dex: score(Math.min(0, strength)), con: score(spec.saveBonus) },
    attributes: {
      hp: { value: hp, max: hp },
      ac: { calc: "natural", flat: spec.ac },
      movement: { walk: 30 },
    },
    bonuses: { mwak: { attack: bonus ? String(bonus) : "" } },
    details: isCharacter
      ? {}
      : { cr: 1, type: { value: spec.kind === "humanoid" ? "humanoid" : "monstrosity" } },
    traits: { size: SIZES[spec.size] ?? "med" },
  };
  const classes = isCharacter ? [{ name: "Fighter", type: "class", system: { levels: 1 } }] : [];
  return {
    type: isCharacter ? "character" : "npc",
    system: isSix() ? upgrade(system) : system,
    items: [...spec.weapons.map(weaponItem), ...spec.gear.map(gearItem), ...classes],
  };
}
