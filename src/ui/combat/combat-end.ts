/** The GM who ends a combat is asked whether to clear its fights. */

import { requestAction } from "../../referee/transport/client";
import { isFighting } from "../../rules/moves/rulings/scenes";
import { tokensCounting } from "../../rules/time/rounds";
import { roundFor } from "../../rules/time/turns";
import { engaged } from "../../world/actors/fighters";
import { fighterOf } from "../../world/actors/identity";
import type { CombatDoc } from "../../world/combat/combat";
import { creaturesFor, readWorld } from "../../world/snapshot";
import { t } from "../../world/text/text";
import { confirm } from "../windows/prompts";

const ending = new WeakMap<CombatDoc, string[]>();

/**
 * Notes the combat's fighters while they can still be found. Foundry calls this hook only in the tab that ends the
 * combat.
 */
export function onEndingCombat(combat: CombatDoc): void {
  const fight = readWorld();
  const inTracker = combat.combatants.map(fighterOf);
  const creatures = creaturesFor(fight, engaged()).filter((creature) => isFighting(fight, creature));
  const own = creatures.flatMap((creature) => [
    ...tokensCounting(fight, creature, combat.id ?? ""),
    // A combat that was never begun counts no rounds, so its fighters are those in its tracker.
    ...(!roundFor(fight, creature) && inTracker.includes(creature.id) ? [creature.id] : []),
  ]);
  ending.set(combat, [...new Set(own)]);
}

export async function onCombatEnded(combat: CombatDoc): Promise<void> {
  const creatures = ending.get(combat);
  if (!creatures?.length || !game.user.isGM) return;
  if (await confirm(t("Prompt.combatOver"))) await requestAction("clearFights", { creatures });
}
