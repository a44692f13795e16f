/** The serving tab does one thing at a time. */

import { logError } from "../../world/module";
import { loadTemplates } from "../../world/templates";
import { entries } from "../cards/ledger";
import { saveRecord } from "../cards/post";
import type { ActionRecord } from "../cards/record";
import { Superseded } from "../outcome";
import { anotherAnswers, isServing, standBy, TAB } from "./election";

/** How long, and how many times, to wait for a tab that was replaced in the middle of an action. */
const HANDOVER = { milliseconds: 500, times: 30 };

let tail: Promise<unknown> = Promise.resolve();
let working = false;
let tookOver = false;

export function isWorking(): boolean {
  return working;
}

/** Call when another tab may have served since this one last did. */
export function expectHandover(): void {
  tookOver = false;
}

function leftPending(): ActionRecord[] {
  return entries().flatMap(({ record }) =>
    record.state === "pending" && record.tab !== TAB ? [record] : [],
  );
}

async function takeOver(): Promise<void> {
  await loadTemplates();
  for (let time = 0; time < HANDOVER.times && leftPending().length; time++) {
    if (!(await anotherAnswers(HANDOVER.milliseconds))) break;
  }
  for (const record of leftPending()) await saveRecord({ ...record, state: "interrupted" }).catch(logError);
  tookOver = true;
}

/** Rejects with `Superseded` if this tab no longer serves when the job's turn comes. */
export function enqueue<T>(job: () => Promise<T>): Promise<T> {
  const result = tail.then(async () => {
    if (isServing() && !tookOver) await takeOver();
    if (!isServing()) throw new Superseded();
    working = true;
    return job().finally(() => (working = false));
  });
  tail = result.catch(() => undefined);
  return result;
}

/** Work that follows from a hook. Every client hears the hook, and only the serving tab does the work. */
export async function upkeep(job: () => Promise<unknown>): Promise<void> {
  try {
    if (isServing() || (await standBy())) await enqueue(job);
  } catch (error) {
    if (!(error instanceof Superseded)) logError(error);
  }
}
