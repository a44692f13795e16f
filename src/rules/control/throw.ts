import { attack } from "../attack";
import { isImmune, type Creature } from "../creatures/creature";
import { inflict, rollDamage, stun } from "../creatures/harm";
import { withBonus } from "../dice/formula";
import { rule } from "../refusal";
import type { Move, Ring } from "../ring";
import { addControl, canUseHold, controlOn, tellTier, type Pair } from "./holds";
import { measuredHp } from "./tiers";

export function throwPrice(ring: Ring, target: Creature): number {
  return Math.ceil(measuredHp(ring, target) / 2);
}

/** It is paid first, so the attack meets the AC that the remaining CP give, and a miss forfeits it. */
export const throwHeld: Move<Pair> = {
  check(ring, pair) {
    const affordable = controlOn(ring, pair.creature, pair.target) >= throwPrice(ring, pair.target);
    return canUseHold(ring, pair) ?? rule(ring, affordable, "needsHalfHp", { target: pair.target });
  },

  async play(bout, { creature, target }) {
    const cp = Math.min(throwPrice(bout, target), controlOn(bout, creature, target));
    addControl(bout, creature, target, -cp);
    const hit = await attack(bout, "throw", creature, target);
    bout.tell("pays", { creature, cp });
    if (hit) {
      await rollDamage(bout, creature, target, withBonus("1d4", creature.body.profile.strength));
      inflict(bout, target, "prone");
      const turns = isImmune(target, "stunned") ? undefined : await bout.roll(creature, "1d4");
      stun(bout, target, turns?.total ?? 0, turns);
    }
    tellTier(bout, target);
  },
};
