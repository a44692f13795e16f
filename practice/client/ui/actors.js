import { isV14 } from "../core/version.js";
import { onChanges } from "./dom.js";

const HP_PATHS = ["system.attributes.hp", "system.hp", "system.hitPoints", "system.health"];
const SHOW_ICON = { CONDITIONAL: 1, ALWAYS: 2 };

export function hitPoints(actor) {
  for (const path of HP_PATHS) {
    const hp = foundry.utils.getProperty(actor, path);
    if (hp?.value !== undefined) return { path: `${path}.value`, value: hp.value, max: hp.max };
  }
  return null;
}

/** v13 shows an effect that has a duration or a status; v14 goes by `showIcon` alone. */
export function iconEffects(actor) {
  return (actor?.appliedEffects ?? []).filter((effect) => {
    if (!effect.img) return false;
    if (!isV14()) return effect.isTemporary;
    if (effect.showIcon === SHOW_ICON.ALWAYS) return true;
    return effect.showIcon === SHOW_ICON.CONDITIONAL && effect.isTemporary;
  });
}

/** Calls `handler` with the actor whenever it, or an item or effect within it, is written. */
export function onActorChanges(handler) {
  onChanges(["Actor", "Item", "ActiveEffect"], (changed) => {
    let owner = changed;
    while (owner && owner.documentName !== "Actor") owner = owner.parent;
    if (owner) handler(owner);
  });
}
