import { applyCondition } from "../../conditions/apply";
import { addControl, canUseHold, controlOn, holdOn, tellTier } from "../../control/holds";
import { oddsFor, throwOdds } from "../../control/odds";
import { throwPrice } from "../../control/tiers";
import { isImmune } from "../../creatures/creature";
import { rollDamage } from "../../creatures/harm";
import { attack } from "../../dice/attack";
import { withBonus } from "../../dice/formula";
import { noteThrow } from "../../movement/falls";
import { rule } from "../../refusal";
import * as arg from "../args";
import { defineMove } from "../define";

/**
 * The throw is paid for first, so the attack is rolled against the AC that the remaining CP give, and a miss
 * still costs the price.
 */
export const controlThrow = defineMove({
  id: "throw",
  args: arg.pair,
  call: ["creature", "target"],
  card: "pair",
  position: 50,
  rolls: true,

  check(fight, pair) {
    const affordable = controlOn(fight, pair.creature, pair.target) >= throwPrice(fight, pair.target);
    return canUseHold(fight, pair) ?? rule(fight, affordable, "needsHalfHp", { target: pair.target });
  },

  async play(action, { creature, target }) {
    const cp = Math.min(throwPrice(action, target), controlOn(action, creature, target));
    addControl(action, creature, target, -cp);
    const hit = await attack(action, "throw", creature, target);
    action.tell("pays", { creature, cp });
    if (hit) {
      await rollDamage(action, creature, target, withBonus("1d4", creature.actorState.profile.strength));
      applyCondition(action, target, "prone");
      noteThrow(target);
      const turns = isImmune(target, "stunned") ? undefined : await action.roll(creature, "1d4");
      applyCondition(action, target, "stunned", { amount: turns?.total, roll: turns });
    }
    tellTier(action, target);
  },

  buttons: {
    pair(fight, pair) {
      const hold = holdOn(fight, pair.creature, pair.target);
      if (!hold) return undefined;
      // The price is half of the target's HP, so the price stays secret until the holder can pay it.
      const price = throwPrice(fight, pair.target);
      const payable = hold.cp >= price;
      return {
        args: pair,
        price: payable || fight.knows(pair.target) ? price : undefined,
        unit: "cp",
        odds: payable ? oddsFor(fight, pair, throwOdds) : undefined,
      };
    },
  },
});
