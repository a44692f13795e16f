/** The terms on which a stunt is played: its price, whether it must hit, and its effects. A house move has the same. */

import type { Terms, Unit } from "../api-values";
import { isSpendingAgainst, seatOf, spendPoints } from "../brawl/brawl";
import { addControl, controlOn, tellTier } from "../control/holds";
import { mayAct } from "../creatures/acting";
import { armourClass, rollToHit } from "../dice/attack";
import type { ActionContext, FightState } from "../fight-state";
import type { Point } from "../geometry/shapes";
import type { Pair } from "../records";
import { rule, type Verdict } from "../refusal";
import { applyEffects, checkEffects } from "./effects";

/** The points of one kind that the creature can spend on the target. */
export function pointsFor(fight: FightState, pair: Pair, unit: Unit): number {
  if (unit === "cp") return controlOn(fight, pair.creature, pair.target);
  return isSpendingAgainst(fight, pair) ? (seatOf(fight, pair.creature)?.brawl.points ?? 0) : 0;
}

export function canPay(
  fight: FightState,
  pair: Pair,
  { unit, price }: Pick<Terms, "unit" | "price">,
): Verdict {
  const points = pointsFor(fight, pair, unit);
  return unit === "bp"
    ? rule(fight, price <= points, "needsPoints", { price, points })
    : rule(fight, price <= points, "needsCpOn", { price, points, target: pair.target });
}

export function checkTerms(fight: FightState, pair: Pair, terms: Terms): Verdict {
  return (
    checkEffects(fight, terms.effects) ??
    mayAct(fight, pair.creature, "struggle", pair.target) ??
    canPay(fight, pair, terms)
  );
}

/** Rolls the attack if there is one, and then pays and applies the effects. The caller tells what the creature tries. */
export async function playTerms(
  action: ActionContext,
  pair: Pair,
  { unit, price, attack, effects }: Terms,
  toward?: Point,
): Promise<void> {
  const { creature, target } = pair;
  if (attack && !(await rollToHit(action, creature, { ac: armourClass(action, target), of: target }))) return;
  const paid = Math.min(price, pointsFor(action, pair, unit));
  const cp = unit === "cp" ? paid : 0;
  if (cp) {
    addControl(action, creature, target, -cp);
    action.tell("pays", { creature, cp });
  } else spendPoints(action, creature, paid);
  await applyEffects(action, pair, effects, toward);
  if (cp) tellTier(action, target);
}
