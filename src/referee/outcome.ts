import { refuse, type Refusal } from "../rules/refusal";
import type { ActionRecord } from "./cards/record";

interface Receipt {
  actionId: string;
  messageId: string;
  /** What the caller waits to see on the card before it goes on. */
  state: ActionRecord["state"];
}

/** The referee's answer. A refusal that has a receipt is an action that was cut short. */
export interface Outcome {
  refusal?: Refusal;
  receipt?: Receipt;
}

export function outcomeOf(record: ActionRecord, messageId: string, first = true): Outcome {
  const receipt = { actionId: record.id, messageId, state: record.state };
  const whole = record.state === "done" || record.state === "undone" || (record.state === "kept" && !first);
  return whole ? { receipt } : { receipt, refusal: refuse("failed", "interrupted") };
}

/** Thrown when this tab finds that another has taken its place. The requester will ask again. */
export class Superseded extends Error {}

const PATIENCE = 15_000;

/** Other people's code runs inside an action, and the queue must outlive any that never finishes. */
export function patiently<T>(work: Promise<T> | T): Promise<T> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error(`No answer within ${PATIENCE} ms`)), PATIENCE);
    Promise.resolve(work)
      .then(resolve, reject)
      .finally(() => clearTimeout(timer));
  });
}
