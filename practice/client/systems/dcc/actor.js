/** After module/actor.js, its mixins in module/actor/, and module/item.js. */
import { changesOf } from "../shared/changes.js";
import { castNumbers, equippedOfType } from "../shared/data.js";
import { clamp, flatPart, modifierFor, signed, sum } from "../shared/numbers.js";

export const MODIFIERS = [0, 2, 4, 6, 9, 13, 16, 18, 20, 22, 24].map((score, index) => [score, index - 4]);
const DICE_CHAIN = [3, 4, 5, 6, 7, 8, 10, 12, 14, 16, 20, 24, 30];
const SAVE_ABILITIES = { frt: "sta", ref: "agl", wil: "per" };

const OPERATIONS = {
  add: (current, value) => current + value,
  subtract: (current, value) => current - value,
  multiply: (current, value) => current * value,
  upgrade: Math.max,
  downgrade: Math.min,
};

function whole(text) {
  return parseInt(text) || 0;
}

function stepDie(formula, steps) {
  return formula.replace(/d(\d+)/, (die, faces) => {
    const index = DICE_CHAIN.indexOf(Number(faces));
    return index < 0 ? die : `d${DICE_CHAIN[clamp(index + steps, 0, DICE_CHAIN.length - 1)]}`;
  });
}

/** Adding to dice steps the die, "+0" becomes a number, and text such as "30'" is left alone. */
function changed(current, { type, value }) {
  if (type === "override") return Number.isNaN(Number(value)) ? value : Number(value);
  if (type === "add" && String(current).includes("d")) return stepDie(current, whole(value));
  const result = OPERATIONS[type]?.(Number(current ?? 0), Number(value));
  return Number.isFinite(result) ? result : current;
}

/** The totals are text, and a deed die in the attack bonus goes into both. */
function prepareMelee({ details, abilities }) {
  const deed = /\d*d\d+/.exec(details.attackBonus)?.[0];
  const base = flatPart(details.attackBonus);
  const total = (bonus, extra) => {
    const flat = abilities.str.mod + whole(bonus.melee.adjustment) + extra;
    bonus.melee.value = deed ? `+${deed}${flat ? signed(flat) : ""}` : signed(flat);
  };
  total(details.attackHitBonus, base);
  total(details.attackDamageBonus, deed ? base : 0);
}

function plus(formula, bonus) {
  const joined = `${formula}${bonus}`;
  return joined.includes("d") ? joined : signed(flatPart(joined));
}

function prepareWeapon({ system }, { details }) {
  const range = system.melee ? "melee" : "missile";
  system.toHit = plus(details.attackHitBonus[range].value, system.attackBonusWeapon);
  if (!system.damageWeapon) return;
  system.damage =
    system.damageWeapon + plus(details.attackDamageBonus[range].value, system.damageWeaponBonus);
}

function preparePlayer(actor) {
  const { abilities, attributes, config, saves } = actor.system;
  if (config.computeMeleeAndMissileAttackAndDamage) prepareMelee(actor.system);
  if (config.computeAC) {
    const armour = sum(equippedOfType(actor, "armor").map((item) => whole(item.system.acBonus)));
    attributes.ac.value = 10 + abilities.agl.mod + armour + whole(attributes.ac.otherMod);
  }
  for (const [id, save] of config.computeSavingThrows ? Object.entries(saves) : []) {
    const total = abilities[SAVE_ABILITIES[id]].mod + whole(save.classBonus) + whole(save.otherBonus);
    save.value = signed(save.override ? whole(save.override) : total);
  }
  for (const item of actor.items) if (item.type === "weapon") prepareWeapon(item, actor.system);
}

function prepareNpc({ system, items }) {
  Object.assign(system.config, { computeAC: false, computeMeleeAndMissileAttackAndDamage: false });
  system.attributes.ac.value += whole(system.attributes.ac.otherMod);
  for (const save of Object.values(system.saves)) save.value += whole(save.otherBonus);
  for (const item of items) if (item.type === "weapon") item.system.damage ||= item.system.damageWeapon;
}

export function extendActor(Base) {
  return class DccActor extends Base {
    prepareBaseData() {
      super.prepareBaseData();
      const saves = Object.keys(SAVE_ABILITIES).map((id) => `saves.${id}.value`);
      castNumbers(this.system, ["attributes.hp.value", "attributes.hp.max", "attributes.ac.value", ...saves]);
    }

    /**
     * Replaces core's method, and never fills `statuses`. Whether core does so elsewhere is unconfirmed;
     * the `dccFillsStatuses` quirk takes the other reading.
     */
    applyActiveEffects(phase = "initial") {
      if (phase !== "initial") return;
      const { getProperty, setProperty } = foundry.utils;
      const effects = this.appliedEffects.filter((effect) => effect.parent.system.equipped ?? true);
      for (const change of effects.flatMap(changesOf)) {
        setProperty(this, change.key, changed(getProperty(this, change.key), change));
      }
      this.statuses.clear();
      if (!globalThis.practice.quirks.dccFillsStatuses) return;
      for (const status of effects.flatMap((effect) => [...effect.statuses])) this.statuses.add(status);
    }

    prepareDerivedData() {
      super.prepareDerivedData();
      for (const ability of Object.values(this.system.abilities))
        ability.mod = modifierFor(MODIFIERS, ability.value);
      if (this.type === "Player") preparePlayer(this);
      if (this.type === "NPC") prepareNpc(this);
    }

    /** The multiplier has no default. HP go below 0, temporary HP are ignored, and chat is told. */
    async applyDamage(amount, multiplier) {
      const { value, max } = this.system.attributes.hp;
      const damage = amount * multiplier;
      const left = damage > 0 || value < max ? Math.min(value - damage, Math.max(value, max)) : value;
      if (Math.abs(left - value) > 0) {
        await ChatMessage.create({
          speaker: ChatMessage.getSpeaker({ actor: this }),
          content: `${left < value ? "takes" : "heals"} ${Math.abs(left - value)} damage.`,
          flags: { dcc: { isApplyDamage: true } },
        });
      }
      return this.update({ "system.attributes.hp.value": left });
    }
  };
}
