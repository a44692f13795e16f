/** Undo, Restore and Keep, all from the record on the card. Nothing is ever replayed or rerolled. */

import * as v from "valibot";
import { refuse, Refused, type Verdict } from "../rules/refusal";
import { logError } from "../world/module";
import { kindOf, STEP_KINDS, type Step } from "../world/steps/steps";
import { undouble } from "../world/steps/transfer";
import { entries, ledger } from "./cards/ledger";
import { saveRecord } from "./cards/post";
import type { ActionRecord, Entry } from "./cards/record";
import { outcomeOf, patiently, type Outcome } from "./outcome";
import { TAB } from "./transport/election";
import { tidy } from "./upkeep/tidy";

const journalSchema = v.pipe(
  v.string(),
  v.parseJson(),
  v.array(v.looseObject({ kind: v.picklist(STEP_KINDS) })),
);

function stepsOf({ journal }: ActionRecord): Step[] {
  const parsed = v.safeParse(journalSchema, journal);
  if (!parsed.success) throw new Refused(refuse("invalid", "damagedCard"));
  // Only a GM's client writes a journal, and the card's format version covers its shape.
  return parsed.output as object[] as Step[];
}

function stands({ auto, state }: ActionRecord): boolean {
  return !auto && state !== "undone";
}

function findEntry(actionId: string | undefined): Entry {
  const latest = (): Entry | undefined =>
    entries()
      .filter(({ record }) => stands(record))
      .sort((a, b) => b.record.seq - a.record.seq)[0];
  const entry = actionId ? ledger().byId.get(actionId) : latest();
  if (!entry) throw new Refused(refuse("unavailable", actionId ? "noSuchAction" : "nothingToUndo"));
  return entry;
}

function canTakeBack(record: ActionRecord): Verdict {
  if (record.state === "undone") return refuse("unavailable", "alreadyUndone");
  for (const { record: later } of entries()) {
    const shared =
      stands(later) && later.seq > record.seq && later.bodies.find((key) => record.bodies.includes(key));
    if (shared) return refuse("unavailable", "laterAction", { creature: { id: shared } });
  }
  return undefined;
}

/** While it works the record is pending again, so an undo that is cut short can itself be restored. */
async function takeBack(record: ActionRecord): Promise<void> {
  const steps = stepsOf(record);
  const { applied } = record;
  function save(state: ActionRecord["state"]): Promise<void> {
    return saveRecord(Object.assign(record, { state, tab: TAB, applied: 0, journal: JSON.stringify(steps) }));
  }

  if (steps.length) await save("pending");
  try {
    for (const [index, step] of [...steps.entries()].reverse()) {
      const unaimed = JSON.stringify(step);
      if (index < applied) kindOf(step).aim?.(step);
      // A difference must be given back once only, so the value that it leads to is stored first.
      if (JSON.stringify(step) !== unaimed) await save("pending");
      await patiently(kindOf(step).revert(step));
    }
    await save("undone");
  } catch (error) {
    logError(error);
    await save("interrupted").catch(logError);
  }
}

async function keep(record: ActionRecord): Promise<void> {
  for (const step of stepsOf(record)) if (step.kind === "transfer") await undouble(step);
  await saveRecord(Object.assign(record, { state: "kept" } satisfies Partial<ActionRecord>));
}

/** `choice` is absent for a plain undo. */
export async function recover(
  request: string,
  { actionId, choice, force }: { actionId?: string; choice?: "restore" | "keep"; force?: boolean },
): Promise<Outcome> {
  const { messageId, record: found } = findEntry(actionId);
  const record = { ...found, requests: [...found.requests, request] };
  // Nothing else is running, so a record that is still pending has been cut short.
  const cutShort = record.state === "pending" || record.state === "interrupted";
  if (choice && !cutShort) return { refusal: refuse("unavailable", "notInterrupted") };

  const refusal = choice === "keep" ? undefined : canTakeBack(record);
  if (refusal && !(force && refusal.key === "laterAction")) return { refusal };
  await (choice === "keep" ? keep(record) : takeBack(record));
  if (record.state !== "interrupted") await tidy(record.bodies).catch(logError);
  return outcomeOf(record, messageId, false);
}
