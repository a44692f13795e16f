import { logError } from "../world/module";
import { loadTemplates } from "../world/templates";
import { pendingRecords } from "./cards/ledger";
import { saveRecord } from "./cards/post";
import { anotherAnswers } from "./transport/election";

/** How long, and how many times, to wait for a tab that was replaced in the middle of an action. */
const HANDOVER = { milliseconds: 500, times: 30 };

/** Before a tab's first job: what the last one left pending finishes, or is marked as interrupted. */
export async function takeOver(): Promise<void> {
  await loadTemplates();
  for (let time = 0; time < HANDOVER.times && pendingRecords().length; time++) {
    if (!(await anotherAnswers(HANDOVER.milliseconds))) break;
  }
  for (const record of pendingRecords())
    await saveRecord({ ...record, state: "interrupted" }).catch(logError);
}
