/** Basic Fantasy RPG r15, after module/ in orffen/basicfantasyrpg. It has no damage call. */
import { each } from "./shared/data.js";
import { CLASSIC_MODIFIERS, flatPart, modifierFor, scoreFor, signed } from "./shared/numbers.js";
import { countedName } from "./shared/spec.js";

const SAVES = "death wands paralysis breath spells";

/** The fewest hit dice that earn each attack bonus, from +0 up. */
const HIT_DICE = [0, 1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 14, 16, 20, 24, 28, 32];
const ATTACK_BONUSES = HIT_DICE.map((dice, bonus) => [dice, bonus]);

function model() {
  const base = {
    armorClass: { value: 11 },
    attackBonus: { value: 1 },
    hitPoints: { value: 10, max: 10 },
    move: { value: 30 },
    saves: each(SAVES, { value: 13 }),
  };
  const valuable = { description: "", weight: { value: 1 } };
  const attack = { bonusAb: { value: 0 }, damage: { value: "1d6" }, range: { value: "Melee" } };
  return {
    Actor: {
      character: { ...base, level: { value: 1 }, abilities: each("str int wis dex con cha", { value: 10 }) },
      monster: { ...base, hitDice: { size: "d8", number: 1, mod: 0 } },
      siegeEngine: { attackBonus: { value: 0 }, damage: { value: 0 } },
      stronghold: { floors: [] },
      vehicle: {
        armorClass: { value: 11 },
        hitPoints: each("aft forward port starboard", { value: 16, max: 16 }),
      },
    },
    Item: {
      item: { ...valuable, quantity: { value: 1 } },
      weapon: { ...valuable, ...attack, size: { value: "M" } },
      armor: { ...valuable, armorClass: { value: 11 } },
      ...each("floor wall", valuable),
      ...each("spell feature", { description: "" }),
    },
  };
}

/** Every client makes its own roll over whatever is stored, and none of them saves it. */
async function rollHitPoints({ actor }) {
  if (actor?.type !== "monster") return;
  const { number, size, mod } = actor.system.hitDice;
  const roll = await new Roll(`${number}${size}${signed(Number(mod))}`).evaluate();
  const total = Math.max(1, roll.total);
  Object.assign(actor.system.hitPoints, { value: total, max: total });
}

function abilityBonus(score) {
  return Number.isInteger(score) && score >= 3 && score <= 18 ? modifierFor(CLASSIC_MODIFIERS, score) : 0;
}

function init() {
  Hooks.on("createToken", rollHitPoints);

  CONFIG.Actor.documentClass = class BasicFantasyActor extends CONFIG.Actor.documentClass {
    prepareBaseData() {
      super.prepareBaseData();
      if (this.type !== "monster") return;
      this.system.attackBonus.value = modifierFor(ATTACK_BONUSES, this.system.hitDice.number);
    }

    prepareDerivedData() {
      super.prepareDerivedData();
      if (this.type !== "character") return;
      for (const ability of Object.values(this.system.abilities)) ability.bonus = abilityBonus(ability.value);
    }

    getRollData() {
      const { abilities, attackBonus, level } = this.system;
      return { ...this.system, ...abilities, ab: attackBonus?.value ?? 0, lvl: level?.value };
    }
  };
}

/** The sheet rolls a weapon's damage as written, with no Strength. */
function ownRolls({ system }, item) {
  return {
    attack:
      Number(system.attackBonus.value) +
      (system.abilities?.str.bonus ?? 0) +
      flatPart(item?.system.bonusAb.value),
    damage: flatPart(item?.system.damage.value),
    ac: system.armorClass.value,
  };
}

/** One-sided hit dice make the roll at token creation come to exactly `hp`. */
function monsterData({ attack, hp }) {
  const number = scoreFor(ATTACK_BONUSES, attack);
  return { hitDice: { number, size: "d1", mod: hp - number } };
}

function characterData({ attack, strength }) {
  return {
    attackBonus: { value: attack - strength },
    abilities: { str: { value: scoreFor(CLASSIC_MODIFIERS, strength) } },
  };
}

function creature(spec) {
  const weapons = spec.weapons.map((weapon) => ({
    name: countedName(weapon),
    type: "weapon",
    system: { damage: { value: weapon.damage }, size: { value: weapon.small ? "S" : "M" } },
  }));
  const gear = spec.gear.map(({ name, quantity }) => ({
    name,
    type: "item",
    system: { quantity: { value: quantity } },
  }));
  return {
    type: spec.isCharacter ? "character" : "monster",
    system: {
      hitPoints: { value: spec.hp, max: spec.hp },
      armorClass: { value: spec.ac },
      saves: each(SAVES, { value: spec.save }),
      ...(spec.isCharacter ? characterData(spec) : monsterData(spec)),
    },
    items: [...weapons, ...gear],
  };
}

export const basicFantasy = {
  model,
  init,
  ownRolls,
  creature,
  hp: { value: "system.hitPoints.value", max: "system.hitPoints.max" },
};
