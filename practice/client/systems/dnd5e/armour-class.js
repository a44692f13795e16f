/** After `prepareArmorClass` in module/data/actor/templates/attributes.mjs. */
import { equippedOfType } from "../shared/data.js";
import { simplifyBonus } from "./formulas.js";
import { isSix } from "./version.js";

const ARMOUR_TYPES = ["light", "medium", "heavy", "natural"];

/** `armored` says whether version 6 counts the formula only with armour, or only without. */
const CALCULATIONS = {
  natural: { formula: "@attributes.ac.flat" },
  default: { formula: "@attributes.ac.armor + @attributes.ac.dex" },
  armored: { formula: "@attributes.ac.armor + @attributes.ac.dex", armored: true },
  unarmored: { formula: "10 + @abilities.dex.mod", armored: false },
  mage: { formula: "13 + @abilities.dex.mod", armored: false },
  draconic: { formula: "13 + @abilities.dex.mod", armored: false },
  unarmoredMonk: { formula: "10 + @abilities.dex.mod + @abilities.wis.mod", armored: false },
  unarmoredBarb: { formula: "10 + @abilities.dex.mod + @abilities.con.mod", armored: false },
  unarmoredBard: { formula: "10 + @abilities.dex.mod + @abilities.cha.mod", armored: false },
};

function protection(item, data) {
  const { armor, magicAvailable } = item.system;
  return (armor.value ?? 0) + (magicAvailable ? simplifyBonus(armor.magicalBonus, data) : 0);
}

function readEquipment(actor, ac, data) {
  const worn = equippedOfType(actor, "equipment");
  const armour = worn.find((item) => ARMOUR_TYPES.includes(item.system.type.value));
  const shield = worn.find((item) => item.system.type.value === "shield");
  const dexterity = Math.min(actor.system.abilities.dex.mod, armour?.system.armor.dex ?? Infinity);
  ac.dex = armour?.system.type.value === "heavy" ? 0 : dexterity;
  if (armour) ac.armor = protection(armour, data);
  if (shield) ac.shield = protection(shield, data);
  return Boolean(armour);
}

/** Version 5 uses the one chosen formula; version 6 takes the best of those that apply. */
function formulasFor(ac, isArmoured) {
  const chosen = ac.calc === "custom" ? { formula: ac.formula } : CALCULATIONS[ac.calc];
  if (!isSix()) return [chosen];
  const all = [chosen, ...[...ac.calcs].map((id) => CALCULATIONS[id]), ...ac.formulas];
  return all.filter((entry) => entry?.formula && (entry.armored ?? isArmoured) === isArmoured);
}

function fixedValue(ac) {
  if (isSix()) return ac.calc === "flat" ? ac.flat : ac.override;
  if (ac.calc === "custom" || ac.calc in CALCULATIONS) return null;
  // A calculation that the system does not know becomes the flat one.
  ac.calc = "flat";
  return Number(ac.flat);
}

export function prepareArmourClass(actor, data) {
  const { ac } = actor.system.attributes;
  const fixed = fixedValue(ac);
  if (Number.isFinite(fixed)) {
    ac.value = fixed;
    return;
  }
  ac.flat ??= isSix() ? 0 : null;
  const formulas = formulasFor(ac, readEquipment(actor, ac, data));
  const totals = formulas.map(({ formula }) =>
    simplifyBonus(Roll.replaceFormulaData(formula, data, { missing: "0" })),
  );
  const cover = actor.statuses.has("coverThreeQuarters") ? 5 : actor.statuses.has("coverHalf") ? 2 : 0;
  ac.base = totals.length > 0 ? Math.max(...totals) : ac.flat;
  ac.cover = Math.max(ac.cover, cover);
  ac.bonus = simplifyBonus(ac.bonus, data);
  ac.min = simplifyBonus(ac.min, data);
  ac.value = Math.max(ac.min, ac.base + ac.shield + ac.bonus + ac.cover);
}
