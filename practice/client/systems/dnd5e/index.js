/**
 * dnd5e 5.3.3, after module/ in foundryvtt/dnd5e. The 6.x differences follow its development branch shortly before
 * 6.0, so the release that brought each is unconfirmed.
 */
import { registerSettings } from "../shared/data.js";
import { flatPart } from "../shared/numbers.js";
import { extendActor } from "./actor.js";
import { extendChat } from "./chat.js";
import { creature } from "./creature.js";
import { rollReduction } from "./derive.js";
import { extendEffect } from "./effect.js";
import { watchFalling } from "./falling.js";
import { extendItem } from "./item.js";
import { model } from "./model.js";
import { statusEffects } from "./statuses.js";
import { extendToken } from "./token.js";
import { actorBonus, isSix } from "./version.js";

function init() {
  registerSettings("dnd5e", { bloodied: "player", rulesVersion: "modern", movementAutomation: "full" });
  if (isSix()) registerSettings("dnd5e", { autoApplyDowned: "none", disableFalling: false });
  for (const [action, keys] of Object.entries({ Advantage: ["Alt"], Disadvantage: ["Control", "Os"] })) {
    const editable = keys.flatMap((key) => [{ key: `${key}Left` }, { key: `${key}Right` }]);
    game.keybindings.register("dnd5e", `skipDialog${action}`, { name: action, editable });
  }
  CONFIG.statusEffects = statusEffects();
  CONFIG.Actor.documentClass = extendActor(CONFIG.Actor.documentClass);
  CONFIG.Item.documentClass = extendItem(CONFIG.Item.documentClass);
  CONFIG.ActiveEffect.documentClass = extendEffect(CONFIG.ActiveEffect.documentClass);
  extendChat();
  if (isSix()) watchFalling();
  CONFIG.Token.objectClass = extendToken(CONFIG.Token.objectClass);
}

function flatOf(roll) {
  return roll ? flatPart(roll.parts.join(" + "), roll.data) : 0;
}

/** With no item, the rolls are those of a proficient Strength attack. */
function ownRolls(actor, item) {
  const { abilities, attributes } = actor.system;
  const ac = attributes.ac.value;
  const [activity] = item?.system.activities?.getByType("attack") ?? [];
  if (activity) {
    return {
      attack: flatOf(activity.getAttackData()),
      damage: flatOf(activity.getDamageConfig().rolls[0]),
      ac,
    };
  }
  const bonus = (roll) => flatPart(actorBonus(actor, roll, "mwak"), actor.getRollData());
  return {
    attack: abilities.str.mod + (attributes.prof ?? 0) + bonus("attack") + rollReduction(actor),
    damage: abilities.str.mod + bonus("damage"),
    ac,
  };
}

export const dnd5e = {
  model,
  init,
  ownRolls,
  creature,
  hp: { value: "system.attributes.hp.value", max: "system.attributes.hp.max" },
  rest: (actor) => actor.longRest({ dialog: false, chat: false }),
};
