/**
 * Undo takes back a finished action. For an action that was cut short, Restore takes back what was written, and Keep
 * leaves it. All three work from the action's record on its card, and never replay or reroll anything.
 */

import { TIMED_CONDITIONS } from "../../rules/conditions/conditions";
import { each, insist, refuse, Refused, type Verdict } from "../../rules/refusal";
import { readWorld, type WorldSnapshot } from "../../world/snapshot";
import { checkStorage, isSceneRecord, type Step } from "../../world/steps/steps";
import { cardIndex, entries } from "../cards/card-index";
import type { ActionRecord, IndexedAction } from "../cards/record";
import { outcomeOf, showUnlessSuperseded, type Outcome } from "../outcome";
import { OVERDUE_SAVE, recountTimers, TIMERS } from "../upkeep/rounds";
import { tidy } from "../upkeep/tidy";
import { readSteps, stepsOf } from "../writing/journal";
import { saveRecords } from "../writing/send";
import { doubledIn, takeBack } from "../writing/take-back";
import { inspected } from "../writing/take-over";
import { latestRequest, newestFirst, sharedSince, undoneWith, upkeepAfter } from "./changes";
import { changesAnything, changeSamePart, isAnyPartMissing, wouldRecur } from "./fight-parts";
import { aimAtTokens, sincePlaced } from "./since-placed";

/** The name of the upkeep that follows an undo or a Keep. */
const AFTER_UNDO = "afterUndo";

const parsed = new WeakMap<ActionRecord, Step[] | undefined>();

/**
 * A stored record's steps, cached because every undo arrow in the chat log needs them at each redraw. Callers share
 * the list, and must not change it.
 */
function stepsToJudge(record: ActionRecord): Step[] | undefined {
  if (!parsed.has(record)) parsed.set(record, readSteps(record));
  return parsed.get(record);
}

/**
 * Why the action cannot be reversed along with the actions in `together`, if it cannot. With `fight.force`, a later
 * action on the same creatures does not block it.
 */
export function canReverse(
  fight: WorldSnapshot,
  record: ActionRecord,
  together: ActionRecord[] = [],
): Verdict {
  const shared = sharedSince(record, together);
  if (shared && !fight.force) return refuse("unavailable", "laterAction", { creature: { id: shared } });
  const frozen = record.actorKeys.find((key) => fight.byKey(key)?.actorState.frozen);
  if (frozen) return refuse("invalid", "damaged", { creature: { id: frozen } });
  const steps = stepsToJudge(record);
  return steps ? checkStorage(steps) : refuse("invalid", "damagedCard");
}

/**
 * Why the action and the rest of its press cannot be undone, if they cannot. The card's undo arrow and the referee
 * both ask this, so they agree.
 */
export function canUndo(fight: WorldSnapshot, record: ActionRecord): Verdict {
  const together = undoneWith(record);
  if (!together.length) return refuse("unavailable", "alreadyUndone");
  if (record.sealed) return refuse("unavailable", "sealed");
  return (
    each(together, (part) => canReverse(fight, part, together)) ??
    (record.auto && record.state === "done" && wouldRecur(stepsToJudge(record) ?? [])
      ? refuse("unavailable", "wouldRecur")
      : undefined)
  );
}

/** False for an action that has been undone, and for upkeep that only told something, such as whose turn it is. */
export function hasUndo(record: ActionRecord): boolean {
  const steps = record.auto && stepsToJudge(record);
  return record.state !== "undone" && (!steps || changesAnything(steps));
}

/**
 * The actions that the Undo button takes back, newest first: the newest request, or the upkeep that came after it. A
 * round's timers, squeezes and exchanges are one change. Upkeep that cannot be undone is skipped, or the button could
 * never reach anything older.
 */
export function newestChange(fight: WorldSnapshot): IndexedAction[] {
  const change: IndexedAction[] = [];
  for (const entry of newestFirst(entries())) {
    const { card, record } = entry;
    if (!hasUndo(record) || record.name === AFTER_UNDO) continue;
    if (record.auto && canUndo(fight, record)) continue;
    const isRound = record.auto && card.kind === "round";
    if (change[0] && !(isRound && card.subject === change[0].card.subject)) break;
    change.push(entry);
    if (!isRound) break;
  }
  return change;
}

/**
 * The record's steps, for reversing. If an action was half written, upkeep may since have brought about what a missed
 * step would have done. Such a step is marked `implied` and is reversed too, unless a later request has concerned the
 * same creatures.
 */
function stepsInWorld(record: ActionRecord): Step[] {
  const isLatest = !record.auto && !sharedSince(record);
  return stepsOf(record).map((step) =>
    isLatest &&
    (step.kind === "condition" || step.kind === "move" || isSceneRecord(step)) &&
    step.fate === "missed"
      ? { ...step, fate: undefined, implied: true }
      : step,
  );
}

function settleAfter({ actorKeys }: ActionRecord): Promise<unknown> {
  return tidy(actorKeys, { name: AFTER_UNDO }).catch(showUnlessSuperseded);
}

/**
 * Reverses one action. If the upkeep that follows ends a hold or anything else that the undo gave back, the action's
 * card says so.
 */
async function reverse(record: ActionRecord): Promise<void> {
  aimAtTokens(record);
  const steps = stepsOf(record);
  await takeBack(record, stepsInWorld(record), "undone");
  if (record.state !== "undone") return;
  await settleAfter(record);
  if (!isAnyPartMissing(steps)) return;
  const unreversed = [...(record.unreversed ?? []), "ended"];
  await saveRecords([{ ...record, unreversed }]).catch(showUnlessSuperseded);
}

function timersIn(record: ActionRecord): string[] {
  return (readSteps(record) ?? []).flatMap((step) =>
    step.kind === "condition" && TIMED_CONDITIONS.some((timed) => timed === step.condition)
      ? [`${step.actorKey} ${step.condition}`]
      : [],
  );
}

/**
 * Seals the later upkeep that changed what the undone action had made. Sealed upkeep cannot be undone, because
 * undoing it would bring the action's changes back.
 */
async function sealUpkeepAfter(record: ActionRecord, lastBeforeUndo: number): Promise<void> {
  const steps = stepsOf(record);
  const reviving = upkeepAfter(record).filter(
    (later) => !later.sealed && later.seq <= lastBeforeUndo && changeSamePart(steps, readSteps(later) ?? []),
  );
  await saveRecords(reviving.map((later) => ({ ...later, sealed: true }))).catch(showUnlessSuperseded);
}

/**
 * Reverses an action, along with what its timers led to, such as a choke's knockout, and the roll of a save that the
 * action left open. Other later upkeep stays.
 */
async function reverseWithTimers(record: ActionRecord): Promise<void> {
  const { seq } = cardIndex();
  const saves = upkeepAfter(record).filter(
    (later) =>
      later.name === OVERDUE_SAVE &&
      changeSamePart(stepsOf(record), readSteps(later) ?? []) &&
      !canReverse(readWorld(), later),
  );
  for (const later of saves) await reverseWithTimers(later);
  const started = timersIn(record);
  const ranOut = upkeepAfter(record).filter(
    (later) =>
      later.name === TIMERS &&
      timersIn(later).some((timer) => started.includes(timer)) &&
      !canReverse(readWorld(), later),
  );
  for (const later of ranOut) await reverse(later);
  await reverse(record);
  await sealUpkeepAfter(record, seq);
  // The reversed upkeep may also have ended other creatures' timers, which must run out again.
  if (ranOut.length) await recountTimers().catch(showUnlessSuperseded);
}

/** The queue runs one job at a time, so a record that a job finds pending has been cut short. */
function isCutShort({ state }: ActionRecord): boolean {
  return state === "pending" || state === "interrupted";
}

/**
 * A copy of the record that also answers `requests`. If the action was cut short, the copy notes which of its steps
 * the world shows.
 */
function workingCopy(record: ActionRecord, ...requests: string[]): ActionRecord {
  const renamed = sincePlaced(record);
  const known = isCutShort(record) || record.state === "kept" ? inspected(renamed) : renamed;
  return { ...known, requests: [...record.requests, ...requests] };
}

function answerFor(record: ActionRecord): Outcome {
  return outcomeOf(record, cardIndex().byId.get(record.id)?.messageId ?? "", false);
}

/**
 * Undoes an action and the rest of its press. The request's key is stored only on the last action to be reversed.
 * Otherwise a referee that took over halfway would take the request for answered, and leave the rest.
 */
async function undo(request: string, fight: WorldSnapshot, named: ActionRecord): Promise<Outcome> {
  insist(canUndo(fight, named));
  const together = undoneWith(named);
  let record = named;
  for (const part of together) {
    record = part === together.at(-1) ? workingCopy(part, request) : workingCopy(part);
    await reverseWithTimers(record);
    if (record.state !== "undone") break;
  }
  return answerFor(record);
}

/** Leaves an interrupted action as it is, except that an item that both creatures now have goes back to one owner. */
async function keep(record: ActionRecord): Promise<void> {
  const steps = readSteps(record);
  if (steps) await takeBack(record, steps, "kept", doubledIn(steps));
  else await saveRecords([Object.assign(record, { state: "kept" })]);
  await settleAfter(record);
}

export interface Recovery {
  actionId?: string;
  /** What to do with an interrupted action. A plain undo leaves this out. */
  choice?: "restore" | "keep";
  force?: boolean;
}

export async function takeBackOrKeep(
  request: string,
  { actionId, choice, force = false }: Recovery,
): Promise<Outcome> {
  const found = (actionId === undefined ? latestRequest() : cardIndex().byId.get(actionId))?.record;
  if (!found)
    throw new Refused(refuse("unavailable", actionId === undefined ? "nothingToUndo" : "noSuchAction"));
  const fight = { ...readWorld(), force };
  if (!choice) return undo(request, fight, found);

  if (!isCutShort(found)) throw new Refused(refuse("unavailable", "notInterrupted"));
  if (choice === "restore") insist(canReverse(fight, found, undoneWith(found)));
  const record = workingCopy(found, request);
  await (choice === "keep" ? keep(record) : reverseWithTimers(record));
  return answerFor(record);
}
