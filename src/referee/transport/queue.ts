/** The serving tab does one thing at a time. */

import { logError } from "../../world/module";
import { loadTemplates } from "../../world/templates";
import { pendingRecords } from "../cards/ledger";
import { Superseded } from "../outcome";
import type * as work from "../work";
import { isServing, standBy } from "./election";

export type Work = typeof work;

let tail: Promise<unknown> = Promise.resolve();
let loaded: Work | undefined;
let working = false;

export function isWorking(): boolean {
  return working;
}

/** Rejects with `Superseded` if this tab no longer serves when the job's turn comes. */
export function enqueue<T>(job: (work: Work) => Promise<T>): Promise<T> {
  const result = tail.then(async () => {
    loaded ??= await import("../work");
    await loadTemplates();
    if (isServing() && pendingRecords().length) await loaded.takeOver();
    if (!isServing()) throw new Superseded();
    working = true;
    return job(loaded).finally(() => (working = false));
  });
  tail = result.catch(() => undefined);
  return result;
}

/** Work that follows from a hook. Every client hears the hook, and only the serving tab does the work. */
export async function upkeep(job: (work: Work) => Promise<unknown>): Promise<void> {
  try {
    if (isServing() || (await standBy())) await enqueue(job);
  } catch (error) {
    if (!(error instanceof Superseded)) logError(error);
  }
}
