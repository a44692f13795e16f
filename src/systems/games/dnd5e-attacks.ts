/** A dnd5e attack is an activity of a weapon or a feature, whose numbers are formulas over the actor's data. */
import { looksMade, looksNatural } from "../../rules/creatures/attack-names";
import type { WeaponTable, Wielder } from "../system-table";
import { at, call, flatBonus, get, isObject, listOf, numberAt, sumAt, textOf } from "../values";

type Roll = "attack" | "damage";

/** Version 6 moved the global bonuses, and warns of any use of the old paths. */
export function bonusPath(actor: unknown, roll: Roll, action: string): string {
  return at(actor, "rolls") ? `rolls.${roll}.${action}.bonus` : `bonuses.${action}.${roll}`;
}

/** A formula with its @ terms filled in. */
export function resolve(formula: unknown, actor: unknown, mod = 0): string {
  return textOf(formula).replace(/@([\w.-]*\w)/g, (_term, path: string) => {
    const value = path === "mod" ? mod : get(call(actor, "getRollData"), path);
    return textOf(isObject(value) ? (value.formula ?? value.term) : value) || "0";
  });
}

function has(item: unknown, property: string): boolean {
  return listOf(at(item, "properties")).includes(property);
}

function meleeActivity(item: unknown): unknown {
  const fallback = /^(simple|martial)R$/.test(textOf(at(item, "type.value"))) ? "ranged" : "melee";
  return listOf(at(item, "activities")).find(
    (activity) =>
      get(activity, "type") === "attack" && (get(activity, "attack.type.value") || fallback) === "melee",
  );
}

function attackField(item: unknown, path: string): unknown {
  return get(meleeActivity(item), `attack.${path}`);
}

/** Whether it has melee attacks, and each states its whole bonus, which no effect reaches. */
export function hasOnlyFixedAttacks(actor: Actor.Implementation): boolean {
  const armed = actor.items.contents.filter((item) => get(item, "type") !== "spell" && meleeActivity(item));
  return armed.length > 0 && armed.every((item) => attackField(item, "flat"));
}

function abilityModifier(item: unknown, actor: unknown): number {
  const modifier = (ability: unknown) => sumAt(actor, `abilities.${textOf(ability)}.mod`);
  const classification = attackField(item, "type.classification");
  const ability = attackField(item, "ability") || (classification === "spell" && "spellcasting");
  if (ability) return modifier(ability === "spellcasting" ? at(actor, "attributes.spellcasting") : ability);
  const either = (has(item, "fin") && classification !== "unarmed") || at(item, "type.value") === "natural";
  return Math.max(modifier("str"), modifier(either ? "dex" : "str"));
}

function partFormula(part: unknown): string {
  if (get(part, "custom.enabled")) return textOf(get(part, "custom.formula"));
  const [number, faces] = [get(part, "number"), get(part, "denomination")];
  return [number && faces && `${textOf(number)}d${textOf(faces)}`, get(part, "bonus")]
    .filter(Boolean)
    .join(" + ");
}

/** The weapon's base damage, or else the activity's first part. Later parts are riders. */
function damagePart(item: unknown): { part: unknown; isBase: boolean } {
  const damage = get(meleeActivity(item), "damage");
  const base = at(item, "damage.base");
  const isBase = get(damage, "includeBase") !== false && partFormula(base) !== "";
  return { part: isBase ? base : listOf(get(damage, "parts"))[0], isBase };
}

function magicBonus(item: unknown, actor: unknown): number {
  return at(item, "magicAvailable") === false ? 0 : flatBonus(resolve(at(item, "magicalBonus"), actor));
}

function toHit(item: Item.Implementation, { actor, attack, strength }: Wielder): number {
  const mod = abilityModifier(item, actor);
  const own = flatBonus(resolve(attackField(item, "bonus"), actor, mod));
  if (attackField(item, "flat")) return own;
  const untrained = (numberAt(item, "proficiencyMultiplier") ?? numberAt(item, "proficient")) === 0;
  return (
    attack -
    strength +
    mod +
    own +
    magicBonus(item, actor) -
    (untrained ? sumAt(actor, "attributes.prof") : 0)
  );
}

export const weapon: WeaponTable = {
  melee: meleeActivity,
  toHit,
  damage: (item, { actor }) =>
    resolve(partFormula(damagePart(item).part), actor, abilityModifier(item, actor)),
  damageBonus(item, { actor }) {
    const { part, isBase } = damagePart(item);
    if (!isBase) return 0;
    const formula = partFormula(part);
    const isNaturalSpell =
      attackField(item, "type.classification") === "spell" && at(item, "type.value") === "natural";
    const addsModifier = /d\d/i.test(formula) && !formula.includes("@mod") && !isNaturalSpell;
    return (addsModifier ? abilityModifier(item, actor) : 0) + magicBonus(item, actor);
  },
  damageType: (item) => listOf(get(damagePart(item).part, "types"))[0],
  // Stat blocks mark some swords as natural, and leave some bites as simple weapons.
  natural: (item) =>
    at(item, "type.value") === "natural"
      ? !looksMade(item.name)
      : !at(item, "type.baseItem") && looksNatural(item.name),
  small: (item) => has(item, "lgt") || (looksNatural(item.name) ? undefined : false),
};

export const feature: WeaponTable = { ...weapon, natural: () => true };
