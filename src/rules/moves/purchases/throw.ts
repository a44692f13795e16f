import { applyCondition } from "../../conditions/apply";
import { hurt, rollDamage } from "../../creatures/harm";
import { withBonus } from "../../dice/formula";
import type { ActionContext } from "../../fight-state";
import { noteThrow } from "../../movement/falls";
import { placedPair } from "../../geometry/placed";
import { flightOf, land, tellHit } from "../../movement/flight";
import { say } from "../../phrases";
import type { Creature } from "../../records";
import * as arg from "../args";
import { definePurchase } from "./define";

/**
 * Deals collision damage to the thrown creature and to any creature that it hits. The thrower's damage
 * penalty is not applied again, because the throw's own damage already took it.
 */
async function collide(
  action: ActionContext,
  thrower: Creature,
  thrown: Creature,
  other?: Creature,
): Promise<void> {
  const struck = other && !other.actorState.problem ? [other] : [];
  for (const creature of [thrown, ...struck]) {
    const roll = await action.roll(thrower, "1d6");
    hurt(action, creature, roll.total, roll);
  }
  for (const creature of struck)
    if (creature.squares <= thrown.squares) applyCondition(action, creature, "prone");
}

export const brawlThrow = definePurchase({
  id: "throw",
  args: { toward: arg.optional(arg.point) },
  prices: { throw: 12 },
  lines: ["hurls", "slams"],
  position: 60,

  removes: "target",

  async play(action, { creature, target, toward }) {
    const flight = flightOf(action, { creature, target }, toward, creature.actorState.profile.throwRange);
    const { feet, hit } = flight;
    const other = typeof hit === "object" ? action.creature(hit.id) : undefined;
    action.tell(feet ? "hurls" : "slams", { creature, target, feet });
    tellHit(action, target, flight);

    await rollDamage(action, creature, target, withBonus("1d12", creature.actorState.profile.strength));
    if (hit && action.rules.collisions) await collide(action, creature, target, other);
    applyCondition(action, target, "prone");
    land(action, target, flight);
    noteThrow(target);
  },

  // The aiming overlay stays on the map only while the throw can be made, so the request is never stale.
  buttons(_fight, order) {
    if (!placedPair(order)) return { args: {}, rule: say("Button.throwInPlace") };
    const feet = order.creature.actorState.profile.throwRange;
    return { args: {}, aims: { feet }, timeless: true, rule: say("PurchaseRule.throw", { feet }) };
  },
});
