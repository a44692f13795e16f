/** Reads an action's journal, the steps that its card stores, and tells whether the action is still being written. */

import { refuse, Refused } from "../../rules/refusal";
import { parseSteps } from "../../world/steps/schema";
import type { Step } from "../../world/steps/steps";
import { unfinishedHandovers } from "../../world/storage/handovers";
import type { ActionRecord } from "../cards/record";
import { isLive } from "../transport/this-tab";

/** Records that were cut short, but are still stored as pending because their cards could not be updated. */
export const unsaved = new Map<string, ActionRecord>();

/**
 * Whether a record shares an actor with an `unsaved` record, and so must not be written. A tab that takes over looks
 * in the world for the unsaved record's steps, and could mistake this record's writes for them.
 */
export function wouldObscure({ id, actorKeys }: ActionRecord): boolean {
  return [...unsaved.values()].some(
    (other) => other.id !== id && other.actorKeys.some((key) => actorKeys.includes(key)),
  );
}

/** The token whose handover this tab is writing. */
let finishing: string | undefined;

export async function whileFinishing(token: string, work: () => Promise<void>): Promise<void> {
  finishing = token;
  try {
    await work();
  } finally {
    finishing = undefined;
  }
}

/** The UUID of a token that is halfway through taking over one of the record's creatures, if any. */
export function halfPlaced({ actorKeys }: ActionRecord): string | undefined {
  return unfinishedHandovers().find(
    ({ from, to }) => to !== finishing && (actorKeys.includes(from) || actorKeys.includes(to)),
  )?.to;
}

export function readSteps({ journal }: ActionRecord): Step[] | undefined {
  return parseSteps(journal);
}

export function stepsOf(record: ActionRecord): Step[] {
  const steps = readSteps(record);
  if (!steps) throw new Refused(refuse("invalid", "damagedCard"));
  return steps;
}

/** The state to show for a record. A pending action whose referee has gone or been replaced will never finish. */
export function stateOf({ state, tab }: ActionRecord): ActionRecord["state"] {
  return state === "pending" && !isLive(tab) ? "interrupted" : state;
}
