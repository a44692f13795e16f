import { attack, noteReach } from "../attack";
import { canAct, canBeSeized, type Creature } from "../creatures/creature";
import { rollAmount } from "../creatures/harm";
import type { Attack } from "../creatures/sheet";
import { refuse } from "../refusal";
import type { Move } from "../ring";
import { applyCounter } from "./counter";
import { controlIsOn, gainControl, holdOn, type Pair } from "./holds";

/** The attacks whose damage a creature may roll as CP. Only monsters have any. */
export function grapplingAttacks({ body }: Creature): Attack[] {
  return body.sheet.kind === "monster" ? body.sheet.attacks.filter(({ damage }) => damage) : [];
}

export function controlDice(creature: Creature, attackId?: string): string {
  const chosen = grapplingAttacks(creature).find(({ id }) => id === attackId);
  return chosen?.damage ?? creature.body.profile.controlDice;
}

/** Aimed at a holder, it is Grab back. */
export const grapple: Move<Pair & { attack?: string }> = {
  check(ring, { creature, target, attack: chosen }) {
    if (chosen && !grapplingAttacks(creature).some(({ id }) => id === chosen)) {
      return refuse("invalid", "noSuchAttack", { creature });
    }
    return controlIsOn(ring) ?? canAct(ring, creature) ?? canBeSeized(ring, target);
  },

  async play(bout, { creature, target, attack: chosen }) {
    const countering = holdOn(bout, target, creature);
    noteReach(bout, creature, target);
    if (!(await attack(bout, countering ? "grabBack" : "grapple", creature, target))) return;
    const { amount, roll } = await rollAmount(bout, creature, controlDice(creature, chosen));
    if (countering) applyCounter(bout, { creature, holder: target, captive: creature }, "grab", amount, roll);
    else gainControl(bout, { creature, target }, amount, roll);
  },
};
