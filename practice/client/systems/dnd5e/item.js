/** After module/documents/item.mjs and module/data/item/. */
import { changesOf } from "../shared/changes.js";
import { defineGetters } from "../shared/data.js";
import { prepareActivities } from "./activity.js";
import { addToField } from "./effect.js";
import { DamagePart } from "./formulas.js";

const ATTACK_TYPES = {
  simpleM: "melee",
  martialM: "melee",
  simpleR: "ranged",
  martialR: "ranged",
  siege: "ranged",
};
const PROFICIENCIES = { simpleM: "sim", simpleR: "sim", martialM: "mar", martialR: "mar" };

function availableAbilities({ properties, type, attackType }) {
  if (properties.has("fin") || type.value === "natural") return new Set(["str", "dex"]);
  return attackType ? new Set([attackType === "melee" ? "str" : "dex"]) : null;
}

function proficiencyMultiplier({ actor, type, system }) {
  if (Number.isFinite(system.proficient)) return system.proficient;
  if (type !== "weapon" || actor?.type === "npc" || system.type.value === "natural") return 1;
  const known = new Set(actor?.system.traits?.weaponProf.value);
  return Number(known.has(PROFICIENCIES[system.type.value]) || known.has(system.type.baseItem));
}

function proficiency(item) {
  const multiplier = proficiencyMultiplier(item);
  const flat = Math.floor((item.actor?.system.attributes.prof ?? 0) * multiplier);
  return { multiplier, flat, term: String(flat), hasProficiency: flat > 0 };
}

function contentsOf(container) {
  const siblings = container.actor?.items ?? game.items;
  const inside = siblings.filter((item) => item.system.container === container.id);
  return new foundry.utils.Collection(inside.map((item) => [item.id, item]));
}

function everythingIn(container) {
  const all = contentsOf(container).contents.flatMap((item) => [item, ...everythingIn(item)]);
  return new foundry.utils.Collection(all.map((item) => [item.id, item]));
}

/** An enchantment that came from elsewhere rewrites the item that bears it, never the actor. */
function applyEnchantments(item) {
  const applied = item.effects.filter(
    (e) => e.type === "enchantment" && !e.disabled && e.origin && e.origin !== item.uuid,
  );
  for (const { key, type, value } of applied.flatMap(changesOf)) {
    if (type === "add") addToField(item, { key, value });
    if (type !== "override") continue;
    const stored = foundry.utils.getProperty(item._source, key);
    const isSwitch = typeof foundry.utils.getProperty(item, key) === "boolean";
    foundry.utils.setProperty(
      item,
      key,
      isSwitch ? String(value) === "true" : String(value).replace("{}", stored),
    );
  }
}

export function extendItem(Base) {
  return class Item5e extends Base {
    get container() {
      return (this.actor?.items ?? game.items).get(this.system.container);
    }

    get identifier() {
      return this.system.identifier || this.name.toLowerCase().replace(/\W+/g, "-");
    }

    prepareBaseData() {
      super.prepareBaseData();
      const { system } = this;
      if (system.properties) system.properties = new Set(system.properties);
      defineGetters(system, {
        prof: () => proficiency(this),
        magicAvailable: () =>
          system.properties?.has("mgc") && (system.attuned || system.attunement !== "required"),
      });
      if (this.type === "container") {
        defineGetters(system, {
          contents: () => contentsOf(this),
          allContainedItems: () => everythingIn(this),
        });
      }
      if (this.type !== "weapon") return;
      system.damage.base = new DamagePart(system.damage.base);
      defineGetters(system, {
        attackType: () => ATTACK_TYPES[system.type.value] ?? null,
        availableAbilities: () => availableAbilities(system),
      });
    }

    prepareDerivedData() {
      super.prepareDerivedData();
      applyEnchantments(this);
      if (this._source.system.activities) this.system.activities = prepareActivities(this);
    }

    getRollData(options) {
      return { ...this.actor?.getRollData(options), item: { ...this.system, name: this.name } };
    }

    /** A container's contents stay with the actor, pointing at nothing, unless the caller asks. */
    _onDelete(options, userId) {
      super._onDelete(options, userId);
      if (userId !== game.user.id || !options.deleteContents) return;
      const ids = everythingIn(this).map((item) => item.id);
      if (ids.length > 0) this.constructor.deleteDocuments(ids, { parent: this.parent });
    }
  };
}
