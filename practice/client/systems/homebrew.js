/** An invented system whose paths no adapter knows, for trying the set-up window. */
import { each } from "./shared/data.js";
import { flatPart } from "./shared/numbers.js";
import { countedName } from "./shared/spec.js";

function model() {
  const actor = {
    vigour: { now: 10, most: 10 },
    guard: { base: 10, extra: 0 },
    prowess: { training: 0 },
    gifts: { might: 0, wits: 0 },
    fate: 14,
  };
  const carried = { held: false, stack: 1 };
  return { Actor: each("hero foe", actor), Item: { arm: { ...carried, harm: "1d6" }, kit: carried } };
}

function init() {
  CONFIG.Actor.documentClass = class HomebrewActor extends CONFIG.Actor.documentClass {
    /** The two totals exist only at run time, as many real systems' do. */
    prepareDerivedData() {
      super.prepareDerivedData();
      const { guard, prowess, gifts } = this.system;
      guard.total = guard.base + guard.extra;
      prowess.melee = prowess.training + gifts.might;
    }
  };
}

function ownRolls({ system }, item) {
  return {
    attack: system.prowess.melee,
    damage: flatPart(item?.system.harm) + system.gifts.might,
    ac: system.guard.total,
  };
}

function creature(spec) {
  const arms = spec.weapons.map((weapon) => ({
    name: countedName(weapon),
    type: "arm",
    system: { harm: weapon.damage, held: weapon.equipped ?? true, stack: weapon.quantity },
  }));
  const kit = spec.gear.map(({ name, equipped, quantity }) => ({
    name,
    type: "kit",
    system: { held: equipped, stack: quantity },
  }));
  return {
    type: spec.isCharacter ? "hero" : "foe",
    system: {
      vigour: { now: spec.hp, most: spec.hp },
      guard: { base: spec.ac },
      prowess: { training: spec.attack - spec.strength },
      gifts: { might: spec.strength },
      fate: spec.save,
    },
    items: [...arms, ...kit],
  };
}

export const homebrew = {
  model,
  init,
  ownRolls,
  creature,
  hp: { value: "system.vigour.now", max: "system.vigour.most" },
};
