/** What a stunt, a house move or another module's move does to its target. */

import * as v from "valibot";
import type { Effects } from "../api-values";
import { knownSeat, withdraw } from "../brawl/brawl";
import { locksBy } from "../brawl/hands";
import { removeLock } from "../brawl/locks";
import { applyCondition } from "../conditions/apply";
import { endHold, holdsBy } from "../control/holds";
import { hurt, rollAmount } from "../creatures/harm";
import { parseNumber } from "../dice/formula";
import type { ActionContext, FightState, Rolled } from "../fight-state";
import type { Point } from "../geometry/shapes";
import { LIMITS } from "../limits";
import { push } from "../movement/push";
import * as arg from "../moves/args";
import { say, type Phrase, type TextKey } from "../phrases";
import type { Creature, Pair } from "../records";
import { refuse, type Verdict } from "../refusal";

function numberOrDice(label: TextKey): arg.Arg<number | string, number | string> {
  return arg.either(
    (given) => typeof given === "string" && (parseNumber(given) ?? 0) <= LIMITS.amount,
    arg.formula(label),
    arg.whole(1, LIMITS.amount, label),
  );
}

const fields = arg.record({
  damage: arg.optional(numberOrDice("Stunt.damage")),
  nonlethal: arg.optional(numberOrDice("Stunt.nonlethal")),
  prone: arg.optional(arg.flag),
  stun: arg.optional(arg.whole(1, LIMITS.amount, "Stunt.stun")),
  status: arg.optional(arg.id),
  push: arg.optional(arg.whole(1, LIMITS.push, "Stunt.push")),
  frees: arg.optional(arg.flag),
  ejects: arg.optional(arg.flag),
});

/**
 * Reads effects from a request, a form or a file. Dice are tidied, and effects that are switched off are left out.
 * Whether the game system has the status is a matter for `checkEffects`.
 */
export const effectsArg: arg.Arg<Effects, Effects> = {
  ...fields,
  schema: v.pipe(
    arg.noList.schema,
    fields.schema,
    v.transform((read) => Object.fromEntries(Object.entries(read ?? {}).filter(([, value]) => value))),
  ),
};

export function checkEffects(fight: Pick<FightState, "hasStatus">, { status }: Effects): Verdict {
  return status === undefined || fight.hasStatus(status)
    ? undefined
    : refuse("invalid", "unknownStatus", { value: arg.shown(status) });
}

/** Dice take the creature's damage penalty, as any damage roll does. A plain number is dealt as it is. */
async function amountOf(
  action: ActionContext,
  creature: Creature,
  given: number | string,
): Promise<{ amount: number; roll?: Rolled }> {
  const fixed = parseNumber(given);
  if (fixed === null) return rollAmount(action, creature, String(given));
  return { amount: Math.min(LIMITS.amount, Math.floor(fixed)) };
}

function endGripsOf(action: ActionContext, holder: Creature): void {
  for (const lock of locksBy(action, holder)) removeLock(action, knownSeat(action, holder).brawl, lock);
  for (const hold of holdsBy(action, holder)) {
    const victim = action.creature(hold.target);
    if (victim) endHold(action, victim, hold);
  }
}

/** Applies effects that `checkEffects` has passed. The target lets go before it is pushed, so it takes nobody along. */
export async function applyEffects(
  action: ActionContext,
  pair: Pair,
  effects: Effects,
  toward?: Point,
): Promise<void> {
  const { creature, target } = pair;
  if (effects.damage) {
    const { amount, roll } = await amountOf(action, creature, effects.damage);
    hurt(action, target, amount, roll);
  }
  if (effects.nonlethal)
    applyCondition(action, target, "nonlethal", await amountOf(action, creature, effects.nonlethal));
  if (effects.prone) applyCondition(action, target, "prone");
  if (effects.stun) applyCondition(action, target, "stunned", { amount: effects.stun });
  if (effects.status) {
    action.cause({ kind: "status", creature: target.id, status: effects.status });
    action.tell("status", { target, statusId: effects.status });
  }
  if (effects.frees) endGripsOf(action, target);
  if (effects.push) push(action, pair, effects.push, toward);
  if (effects.ejects) withdraw(action, target);
}

/** The effects in words, such as "1d6 damage" and "prone". */
export function describeEffects(effects: Effects): Phrase<TextKey>[] {
  const { damage, nonlethal, prone, stun, status, push: feet, frees, ejects } = effects;
  return [
    damage && say("Button.damage", { amount: damage }),
    nonlethal && say("Button.nonlethal", { amount: nonlethal }),
    prone && say("Condition.prone"),
    stun && say("Stunt.stuns", { turns: stun }),
    status && say("Stunt.gives", { statusId: status }),
    feet && say("Stunt.pushes", { feet }),
    frees && say("Stunt.loosens"),
    ejects && say("Stunt.removes"),
  ].filter((each) => typeof each === "object");
}
