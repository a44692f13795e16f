/** The rules that both releases of Worlds Without Number share. */
import { CLASSIC_MODIFIERS, clamp, modifierFor, scoreFor } from "./numbers.js";

export const ABILITIES = "str dex con int wis cha";
export const HP = { value: "system.hp.value", max: "system.hp.max" };

/** Each save, with the abilities whose better modifier improves it. */
export const SAVES = { physical: ["str", "con"], evasion: ["dex", "int"], mental: ["wis", "cha"], luck: [] };

const MODIFIERS = [3, 4, 8, 14, 18].map((score, index) => [score, index - 2]);

export function abilityModifier(score) {
  return modifierFor(
    game.settings.get("wwn", "attributeModType") === "bx" ? CLASSIC_MODIFIERS : MODIFIERS,
    score,
  );
}

/** The score that comes nearest to a modifier, and what is left for the bonus field. */
export function scoreAndBonus(modifier) {
  const reached = clamp(modifier, -2, 2);
  return [scoreFor(MODIFIERS, reached), modifier - reached];
}

export function bestModifier(abilities, ids) {
  return ids.length > 0 ? Math.max(...ids.map((id) => abilities[id].mod)) : 0;
}

export function monsterSave(hitDice) {
  return Math.max(2, 15 - Math.floor(Number(/\d+/.exec(hitDice)?.[0] ?? 1) / 2));
}

export function findSkill(actor, name) {
  return actor.items.find((item) => item.type === "skill" && item.name.toLowerCase() === name.toLowerCase());
}

/** With these at level 0, a character's attacks take neither a skill bonus nor the unskilled penalty. */
export function combatSkills() {
  return ["Punch", "Stab"].map((name) => ({ name, type: "skill", system: { ownedLevel: 0 } }));
}

export function gearItem({ id, name, equipped, quantity, containerId, isContainer }) {
  const system = {
    equipped,
    stowed: !equipped,
    quantity,
    containerId: containerId ?? "",
    container: { isContainer },
  };
  return { _id: id, name, type: "item", system };
}

export function weaponItem({ name, damage, count, quantity, equipped }, isCharacter) {
  const system = {
    damage,
    quantity,
    equipped: equipped ?? isCharacter,
    stowed: false,
    counter: { value: count, max: count },
  };
  return { name, type: "weapon", system };
}
