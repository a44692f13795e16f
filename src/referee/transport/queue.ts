/** The referee runs one job at a time, so that no job reads a world that another has half written. */

import { Hung, showError } from "../../world/failure";
import { loadTemplates } from "../../world/text/templates";
import { Superseded } from "../outcome";
import { finishHandovers } from "../upkeep/handover";
import { reverseLateWrites } from "../writing/late-writes";
import { takeOver } from "../writing/take-over";
import { thisTab } from "./this-tab";

const MAX_TRIES = 5;

/**
 * Whether a job that failed can safely run again. After these errors the claim has changed, so each write of the
 * failed job either shows in the world already, or will be reversed when it lands.
 */
export function isWorthRetrying(error: unknown): boolean {
  return error instanceof Superseded || error instanceof Hung;
}

let tail: Promise<unknown> = Promise.resolve();

/**
 * Runs a job after all those before it. Rejects with `Superseded` if this tab is no longer the referee when the job's
 * turn comes, or stops being the referee during the job.
 */
export function enqueue<T>(job: () => Promise<T>): Promise<T> {
  const result = tail.then(async () => {
    await loadTemplates();
    return thisTab.underClaim(async () => {
      // Late writes, those that land after their sender was replaced as referee, are reversed twice. The first time
      // is for `takeOver`, which notes the steps of a pending card that the world shows. If it counted a late write
      // as written, Restore would take that write back a second time.
      await reverseLateWrites();
      await takeOver();
      // The second time is for the job. Another late write can land while `takeOver` waits for the server, and the
      // job would build on a change that is about to be reversed.
      await reverseLateWrites();
      // A handover that is still refused holds up only the actions on its own creature.
      await finishHandovers().catch((error: unknown) => {
        if (isWorthRetrying(error)) throw error;
        showError(error);
      });
      return job();
    });
  });
  tail = result.catch(() => undefined);
  return result;
}

/**
 * Runs a job that a hook has set off. Every GM's tab hears the hook, so a standby tab keeps the job until the referee
 * has caught up, in case the referee closes first. The job may therefore run twice, and must change nothing the
 * second time.
 */
export async function upkeep(job: () => Promise<unknown>): Promise<void> {
  for (let tries = 0; tries < MAX_TRIES && (thisTab.isServing() || (await thisTab.standBy())); tries++) {
    try {
      await enqueue(job);
      return;
    } catch (error) {
      if (!(error instanceof Superseded)) showError(error);
      if (!isWorthRetrying(error)) return;
    }
  }
}
