/** After `calculateDamage`, `applyDamage`, `updateBloodied` and `updateDowned` in module/documents/actor/actor.mjs. */
import { combatantsOf } from "../shared/data.js";
import { clamp, sum } from "../shared/numbers.js";
import { staticId } from "./statuses.js";

const PHYSICAL = ["bludgeoning", "piercing", "slashing"];
const HEALING = ["healing", "temphp"];
const TRAITS = { immunity: "di", resistance: "dr", vulnerability: "dv" };

function hasTrait(actor, category, { type, properties = [] }, { ignore }) {
  const trait = actor.system.traits?.[TRAITS[category]];
  if (!trait || ignore === true || ignore?.[category] === true || ignore?.[category]?.has(type)) return false;
  if (PHYSICAL.includes(type) && [...properties].some((property) => trait.bypasses.has(property)))
    return false;
  return trait.value.has(type) || (trait.value.has("ALL") && !HEALING.includes(type));
}

function damageTaken(actor, damage, options) {
  const has = (category) => hasTrait(actor, category, damage, options);
  if (has("immunity")) return 0;
  let value = damage.value * (options.multiplier ?? 1);
  if (has("resistance")) value = Math.trunc(value / 2);
  if (has("vulnerability")) value *= 2;
  return damage.type === "healing" ? -value : value;
}

export function calculateDamage(actor, damages, options) {
  if (Hooks.call("dnd5e.preCalculateDamage", actor, damages, options) === false) return false;
  const taken = damages.map((damage) => ({ ...damage, value: damageTaken(actor, damage, options) }));
  const total = (wanted) => sum(taken.filter(wanted).map(({ value }) => value));
  taken.temp = total(({ type }) => type === "temphp");
  taken.amount = Math.trunc(total(({ type }) => type !== "temphp"));
  const threshold = options.ignore === true ? 0 : actor.system.attributes.hp?.dt;
  if (taken.amount > 0 && taken.amount < threshold) taken.amount = 0;
  return Hooks.call("dnd5e.calculateDamage", actor, taken, options) !== false && taken;
}

export async function applyDamage(actor, damages, options) {
  const { hp } = actor.system.attributes;
  if (!hp) return;
  const taken = Array.isArray(damages)
    ? actor.calculateDamage(damages, options)
    : actor.calculateDamage([{ value: damages }], { ignore: true, ...options });
  if (!taken) return;
  const fromTemp = clamp(taken.amount, 0, hp.temp ?? 0);
  const updates = {
    "system.attributes.hp.temp": Math.max((hp.temp ?? 0) - fromTemp, taken.temp),
    "system.attributes.hp.value": clamp(hp.value - taken.amount + fromTemp, 0, hp.effectiveMax ?? hp.max),
  };
  if (Hooks.call("dnd5e.preApplyDamage", actor, taken.amount, updates, options) === false) return;
  await actor.update(updates);
  Hooks.callAll("dnd5e.applyDamage", actor, taken.amount, options);
}

export async function updateBloodied(actor) {
  const { value, effectiveMax } = actor.system.attributes.hp;
  if (!effectiveMax || game.settings.get("dnd5e", "bloodied") === "none") return;
  const _id = staticId("bloodied");
  const effect = actor.effects.get(_id);
  if (value > effectiveMax / 2) await effect?.delete();
  else if (!effect) {
    const data = { _id, name: "Bloodied", img: "icons/svg/blood.svg", statuses: ["bloodied"] };
    await actor.createEmbeddedDocuments("ActiveEffect", [data], { keepId: true });
  }
}

function downedStatus({ type, system }, setting) {
  if (type === "npc" && !system.traits.important) return "dead";
  const applies = type === "npc" ? setting !== "deadOnly" : type === "character" && setting === "all";
  if (!applies) return null;
  return system.attributes.death.failure >= 3 ? "dead" : "unconscious";
}

/** Version 6 marks a combatant at 0 HP, and lifts its own marks on healing. */
export async function updateDowned(actor) {
  const setting = game.settings.get("dnd5e", "autoApplyDowned");
  if (setting === "none") return;
  if (actor.system.attributes.hp.value) {
    const ids = actor.effects.filter((effect) => effect.flags.dnd5e?.autoDowned).map((effect) => effect.id);
    if (ids.length > 0) await actor.deleteEmbeddedDocuments("ActiveEffect", ids);
    return;
  }
  const status = combatantsOf(actor).length > 0 && downedStatus(actor, setting);
  if (!status || [status, "dead"].some((id) => actor.effects.has(staticId(id)))) return;
  const effect = await CONFIG.ActiveEffect.documentClass.fromStatusEffect(status);
  const flags = { dnd5e: { autoDowned: true }, ...(status === "dead" && { core: { overlay: true } }) };
  await actor.createEmbeddedDocuments("ActiveEffect", [{ ...effect.toObject(), flags }], { keepId: true });
}
