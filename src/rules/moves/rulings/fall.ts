import { applyCondition } from "../../conditions/apply";
import { kindOfHold } from "../../control/hold-kinds";
import { endHold, holdOn } from "../../control/holds";
import { hurt } from "../../creatures/harm";
import type { FightState } from "../../fight-state";
import { freeSpotNear, tokensUnder } from "../../geometry/terrain";
import { fallOf } from "../../movement/falls";
import { displace } from "../../movement/followers";
import { say } from "../../phrases";
import type { Creature } from "../../records";
import { need, rule } from "../../refusal";
import * as arg from "../args";
import type { ButtonSpec } from "../buttons";
import { defineMove } from "../define";

const FEET_A_DIE = 10;
const MAX_DICE = 20;

function fallButton(fight: FightState, creature: Creature): ButtonSpec<{ creature: Creature }, "fall">[] {
  const fall = fight.isGm && !fight.systemDealsWithFalls && fallOf(fight, creature);
  if (!fall) return [];
  const { faller, feet } = fall;
  const note = say("Button.fallOf", { creature: faller, feet });
  const primary = faller.actorState.conditions.lifted?.falling;
  return [
    { args: { creature: faller }, key: `fall ${faller.id}`, note, primary, wide: true, timeless: true },
  ];
}

/** Drops a lifted creature. Whoever still holds the creature up lets go. */
export const fall = defineMove({
  id: "fall",
  gm: true,
  args: { creature: arg.acting },
  call: ["creature"],
  card: "plain",
  passive: true,
  lines: ["fall", "hasToFall"],
  position: 82,

  check: (fight, { creature }) =>
    rule(fight, !fight.systemDealsWithFalls, "systemFalls") ??
    need(fallOf(fight, creature), "notLifted", { creature }),

  async play(action, { creature }) {
    const ahead = fallOf(action, creature);
    if (!ahead) return;
    const { faller: target, to, feet } = ahead;
    const { conditions } = target.actorState;
    action.tell("fall", { target, feet });
    for (const hold of conditions.holds)
      if (kindOfHold(action, hold).follower?.is !== "holder") endHold(action, target, hold);
    conditions.lifted = null;

    const terrain = action.terrain(target);
    displace(action, target, tokensUnder(terrain, to).length ? { ...to, ...freeSpotNear(terrain, to) } : to);
    const dice = Math.min(MAX_DICE, Math.floor(feet / FEET_A_DIE));
    const roll = dice ? await action.roll(target, `${dice}d6`) : undefined;
    if (roll) hurt(action, target, roll.total, roll);
    applyCondition(action, target, "prone");
  },

  buttons: {
    gmFall: (fight, { creature }) =>
      Boolean(creature.actorState.conditions.lifted?.falling) && fallButton(fight, creature),
    pair: (fight, { creature, target }) =>
      Boolean(holdOn(fight, creature, target)) &&
      !target.actorState.conditions.lifted?.falling &&
      fallButton(fight, target),
  },
});
