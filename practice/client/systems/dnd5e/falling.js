/**
 * Version 6 marks a creature in the air as falling, and leaves it there until a GM drops it. After
 * foundryvtt/dnd5e#7264 and #7399, and Txpple/fvtt-mod-battleflow's NOTES.md. The ground here is at elevation 0.
 */
import { currentPath } from "./version.js";

/** A linked actor falls if any of its tokens is in the air, on any scene. */
function isFalling(actor) {
  const flies = foundry.utils.getProperty(actor.system, currentPath("attributes.movement.fly")) > 0;
  return !flies && actor.getDependentTokens({ linked: true }).some(({ _source }) => _source.elevation > 0);
}

export function watchFalling() {
  Hooks.on("moveToken", ({ actor }, _movement, _operation, user) => {
    if (!user.isSelf || !actor?.system.isCreature || game.settings.get("dnd5e", "disableFalling")) return;
    const active = isFalling(actor);
    if (active !== actor.statuses.has("falling")) actor.toggleStatusEffect("falling", { active });
  });
}
