/** The GM who ends a combat is asked whether to clear its fights. */

import { openRing } from "../referee/reads";
import { send } from "../referee/transport/client";
import { creaturesFor } from "../world/draft";
import { fighters } from "../world/fighters";
import type { CombatDoc } from "../world/combat";
import { t } from "../world/text";

const ending = new WeakMap<CombatDoc, string[]>();

/** This hook runs only in the tab that ends the combat, and while its fighters can still be found. */
export function onEndingCombat(combat: CombatDoc): void {
  const ring = openRing();
  const inTracker = combat.combatants.map(({ token }) => token?.uuid);
  const creatures = creaturesFor(ring, fighters());
  const own = creatures.filter(
    (creature) => inTracker.includes(creature.id) || ring.now(creature)?.combat === combat.id,
  );
  ending.set(combat, [...new Set(own.map(({ id }) => id))]);
}

export async function onCombatEnded(combat: CombatDoc): Promise<void> {
  const creatures = ending.get(combat);
  if (!creatures?.length || !game.user.isGM) return;
  if (await (await import("./windows/prompts")).confirm(t("Prompt.combatOver")))
    await send("clearFights", { creatures });
}
