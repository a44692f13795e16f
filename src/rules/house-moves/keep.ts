/** Keeps a stunt as a house move. */

import type { HouseMove, Terms } from "../api-values";
import type { ActionContext, FightState } from "../fight-state";
import { LIMITS } from "../limits";
import { oneLine } from "../moves/args";
import type { OpenStunt, Pair } from "../records";
import { need, type Verdict } from "../refusal";
import { isNamesake } from "./house-move";

/** A stunt's text as a label, cut short if need be. */
export function labelFor({ text }: OpenStunt): string {
  const line = oneLine(text);
  // The cut may fall inside a character of two code units, whose first half is then dropped.
  return line.length > LIMITS.label
    ? `${line.slice(0, LIMITS.label - 1).replace(/[\ud800-\udbff]$/, "")}…`
    : line;
}

function namesakeOf({ rules }: FightState, { unit }: OpenStunt, label: string): HouseMove | undefined {
  return rules.houseMoves.find((each) => isNamesake(each, { unit, label }));
}

export function canKeep(fight: FightState, stunt: OpenStunt, label = labelFor(stunt)): Verdict {
  const hasRoom = fight.rules.houseMoves.length < LIMITS.houseMoves;
  return need(hasRoom || namesakeOf(fight, stunt, label), "tooManyHouseMoves", { max: LIMITS.houseMoves });
}

/**
 * A house move of the same name takes the new terms, so that no stunt is listed twice. The line names both creatures,
 * and is therefore as private as their fight.
 */
export function keepMove(
  action: ActionContext,
  { creature, target, stunt }: Pair & { stunt: OpenStunt },
  terms: Terms,
  label = labelFor(stunt),
): void {
  const namesake = namesakeOf(action, stunt, label);
  action.storeHouseMove({ id: namesake?.id ?? action.newId(), label, ...terms });
  action.tell(namesake ? "keptAgain" : "kept", { creature, target, move: label });
}
