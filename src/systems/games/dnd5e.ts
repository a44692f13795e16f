import type { Penalties } from "../../rules/creatures/penalties";
import { advantageOf } from "../../rules/dice/d20";
import type { Blow } from "../adapter";
import { sumOf } from "../reading/formulas";
import { at, call, get, numberAt, storedAt, sumAt, textOf } from "../reading/values";
import type { CreatureTable, PenaltyKeys, SystemTable } from "../system-table";
import { feature, formulaOf, hasOnlyFixedAttacks, weapon } from "./dnd5e-attacks";
import { gripsOf } from "./dnd5e-grips";

const AC = "attributes.ac.";
const STRENGTH = "abilities.str.mod";
const STRENGTH_ATTACK = "abilities.str.attack.value";
const SAVE = "abilities.con.save.value";

/** The types of equipment that are worn when equipped. A shield, a rod or a trinket is held instead. */
const WORN = ["light", "medium", "heavy", "natural", "clothing"];

/** Whether the system is version 6 or later, which moved the global bonuses and warns of any use of the old paths. */
const isSix = (actor: unknown) => Boolean(at(actor, "rolls"));

function bonusPath(actor: unknown, roll: "attack" | "damage", action = "mwak"): string {
  return isSix(actor) ? `rolls.${roll}.${action}.bonus` : `bonuses.${action}.${roll}`;
}

/** Whether the actor has the global bonus field. In version 6, a bonus that was never set exists only in the schema. */
function hasBonus(actor: unknown, roll: "attack" | "damage"): boolean {
  const path = bonusPath(actor, roll);
  return (at(actor, path) ?? call(at(actor, "schema"), "getField", path)) !== undefined;
}

function bonusKeys(actor: Actor.Implementation, roll: "attack" | "damage"): PenaltyKeys {
  return Object.fromEntries(
    ["mwak", "rwak", "msak", "rsak"].map((action) => [bonusPath(actor, roll, action), -1]),
  );
}

function fixedAcPath(actor: Actor.Implementation): string | undefined {
  if (numberAt(actor, `${AC}override`) !== null) return `${AC}override`;
  return at(actor, `${AC}calc`) === "flat" ? `${AC}flat` : undefined;
}

/** A fixed AC ignores the bonus field, so the penalty goes on the fixed number, unless that would fall below 0. */
function acKeys(actor: Actor.Implementation, amount: number): PenaltyKeys {
  const fixed = fixedAcPath(actor);
  if (!fixed) return { [`${AC}bonus`]: -1 };
  return Number(storedAt(actor, fixed)) >= amount ? { [fixed]: -1 } : {};
}

/**
 * The AC with Clinch's whole penalty in it. A minimum AC, such as 0 or Barkskin's, may have hidden part of the
 * penalty, and adding the whole penalty back would then give too high an AC.
 */
function armourClass(actor: Actor.Implementation, taken: Penalties): number | null {
  const value = numberAt(actor, `${AC}value`);
  if (value === null || value !== at(actor, `${AC}min`) || fixedAcPath(actor)) return value;
  return Math.max(
    value - taken.ac,
    sumAt(actor, ...["base", "shield", "bonus", "cover"].map((part) => AC + part)),
  );
}

/**
 * The exhaustion penalty that the sheet's totals lack. Version 5 takes it off each roll; version 6 has it in the
 * totals.
 */
function exhaustion(actor: Actor.Implementation): number {
  const roll = { parts: [], data: {} };
  if (!isSix(actor)) call(actor, "addRollExhaustion", roll.parts, roll.data);
  return Number(formulaOf(roll));
}

function attackBonus(actor: Actor.Implementation): string {
  const base = isSix(actor) ? at(actor, STRENGTH_ATTACK) : sumAt(actor, STRENGTH, "attributes.prof");
  return sumOf([base, exhaustion(actor), at(actor, bonusPath(actor, "attack"))], call(actor, "getRollData"));
}

function creatureType(actor: Actor.Implementation): string {
  const type = at(actor, "details.type.value");
  return textOf(type === "custom" ? at(actor, "details.type.custom") : type);
}

const character: CreatureTable = {
  needs: (actor) =>
    [`${AC}value`, STRENGTH, SAVE, isSix(actor) ? STRENGTH_ATTACK : "attributes.prof"].every(
      (path) => at(actor, path) !== undefined,
    ) &&
    hasBonus(actor, "attack") &&
    hasBonus(actor, "damage") &&
    get(actor, "calculateDamage") &&
    get(actor, "applyDamage"),
  kind: "character",
  creatureType,
  ac: armourClass,
  attack: attackBonus,
  strength: STRENGTH,
  save: (actor) => sumAt(actor, SAVE) + exhaustion(actor),
  immune: "traits.ci.value",
  penalties: {
    attack: (actor) => (hasOnlyFixedAttacks(actor) ? {} : bonusKeys(actor, "attack")),
    damage: (actor) => bonusKeys(actor, "damage"),
    ac: acKeys,
  },
};

/** A blow in the form that the system's `applyDamage` takes. A bare number would bypass resistances. */
const damages = ({ amount, type = "bludgeoning", properties }: Blow) => [
  { value: amount, type, properties: new Set(properties) },
];

function afterResistance(actor: Actor.Implementation, blow: Blow): number {
  return blow.resisted
    ? blow.amount
    : Number(get(call(actor, "calculateDamage", damages(blow)), "amount") ?? 0);
}

/** Whether the keys for one of the system's key bindings are down. A user can change the bindings. */
function isHeld({ altKey, ctrlKey, metaKey, shiftKey }: MouseEvent, action: string): boolean {
  const modifiers: Record<string, boolean> = {
    Alt: altKey,
    Control: ctrlKey,
    Os: metaKey,
    Meta: metaKey,
    Shift: shiftKey,
  };
  const isDown = (key: string): boolean =>
    modifiers[key.replace(/Left|Right/, "")] ?? game.keyboard.downKeys.has(key);
  return (
    game.keybindings.actions.has(`dnd5e.${action}`) &&
    game.keybindings
      .get("dnd5e", action)
      .some(({ key, modifiers: more = [] }) => [key, ...more].every(isDown))
  );
}

export const dnd5e: SystemTable = {
  id: "dnd5e",
  // Version 6.0.2 expires effects that have no duration: foundryvtt/dnd5e#7482.
  leastRelease: "6.0.3",
  hp: { value: "attributes.hp.value", max: "attributes.hp.max", temp: "attributes.hp.temp" },
  hpMax: "attributes.hp.effectiveMax",
  addsToText: true,
  saveKind: "bonus",
  creatures: {
    character,
    npc: { ...character, kind: (actor) => (/humanoid/i.test(creatureType(actor)) ? "humanoid" : "monster") },
  },
  weapons: { weapon, feat: feature },
  gear: {
    types: ["weapon", "equipment", "consumable", "tool", "loot", "container"],
    armour: (item) => get(item, "type") === "equipment" && WORN.includes(textOf(at(item, "type.value"))),
    equipped: "equipped",
    quantity: "quantity",
    container: "container",
    loose: { container: null, attuned: false },
  },
  afterResistance,
  loss: (actor, blow) => Math.max(0, afterResistance(actor, blow) - sumAt(actor, "attributes.hp.temp")),
  async damage(actor, blow) {
    await call(actor, "applyDamage", blow.resisted ? blow.amount : damages(blow));
  },
  statuses: {
    grappled: "grappled",
    prone: "prone",
    stunned: "stunned",
    unconscious: "unconscious",
    suffocating: "suffocation",
    dead: "dead",
  },
  restHook: "dnd5e.restCompleted",
  obstacleHooks: ["dnd5e.determineOccupiedGridSpaceBlocking", "dnd5e.determineOccupiedGridSpaceDifficult"],
  // Only version 6 has the setting.
  dealsWithFalls: () =>
    Boolean(call(game.settings.settings, "has", "dnd5e.disableFalling")) &&
    !call(game.settings, "get", "dnd5e", "disableFalling"),
  grips: gripsOf,
  advantageIn: (event) =>
    advantageOf({
      advantage: isHeld(event, "skipDialogAdvantage"),
      disadvantage: isHeld(event, "skipDialogDisadvantage"),
    }),
  casting: {
    hook: "dnd5e.preUseActivity",
    casterIn: (activity) => get(activity, "item.type") === "spell" && get(activity, "actor"),
  },
};
