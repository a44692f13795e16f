import { withdraw } from "../../brawl/brawl";
import { grappleBonus } from "../../control/control-dice";
import { setKind } from "../../control/dragging";
import { canUseHold, endHold, holdOn, holdsBy } from "../../control/holds";
import { grappleChance, oddsFor } from "../../control/odds";
import { isAtLeast } from "../../control/tiers";
import { mayAct, swallowingHold } from "../../creatures/acting";
import { attack } from "../../dice/attack";
import { closeUp } from "../../movement/followers";
import { need, rule, unforced } from "../../refusal";
import * as arg from "../args";
import { defineMove } from "../define";

export const swallow = defineMove({
  id: "swallow",
  args: arg.pair,
  call: ["creature", "target"],
  card: "pair",
  extra: "grips",
  position: 34,
  rolls: true,

  check: (fight, { creature, target }) =>
    canUseHold(fight, { creature, target }) ??
    need(holdOn(fight, creature, target), "notHolding", { creature, target }) ??
    mayAct(unforced(fight), creature, "handle", target) ??
    rule(fight, creature.actorState.profile.swallow, "cannotSwallow", { creature }) ??
    rule(fight, target.squares <= creature.squares, "swallowBig", { target }) ??
    rule(fight, isAtLeast(fight, target, "restrained"), "dragLoose", { target }),

  async play(action, { creature, target }) {
    const hold = holdOn(action, creature, target);
    if (!hold || !(await attack(action, "swallow", creature, target, { base: grappleBonus(creature) })))
      return;
    action.tell("swallowed", { creature, target });
    setKind(hold, "swallowed");

    for (const other of target.actorState.conditions.holds)
      if (other !== hold) endHold(action, target, other);
    for (const own of holdsBy(action, target)) {
      const victim = action.creature(own.target);
      if (victim && own.kind !== "swallowed" && victim.actorState !== creature.actorState)
        endHold(action, victim, own);
    }
    withdraw(action, target);
    closeUp(action, hold);
  },

  buttons: {
    pair: (fight, pair) =>
      Boolean(pair.creature.actorState.profile.swallow) &&
      holdOn(fight, pair.creature, pair.target) &&
      !swallowingHold(pair.target) && { args: pair, odds: oddsFor(fight, pair, grappleChance) },
  },
});
