/**
 * Which recorded actions one undo takes back together, and which later action blocks an undo. A *press* is one click
 * or macro call, which sends a request for each of several tokens and is undone as a whole.
 */

import { actionsOfPress, cardIndex, entries } from "../cards/card-index";
import type { ActionRecord, IndexedAction } from "../cards/record";
import { sincePlaced } from "./since-placed";

export function newestFirst(list: IndexedAction[]): IndexedAction[] {
  return list.toSorted((a, b) => b.record.seq - a.record.seq);
}

/** Whether someone asked for the action, and it has not been undone. */
function isStandingRequest({ auto, state }: ActionRecord): boolean {
  return !auto && state !== "undone";
}

/** The action that `api.gm.undo()` takes back by default: the newest that someone requested, skipping any upkeep. */
export function latestRequest(): IndexedAction | undefined {
  return newestFirst(entries().filter(({ record }) => isStandingRequest(record)))[0];
}

/**
 * The `seq` of each action that divides a press into parts that are undone separately. A press sends its requests one
 * by one, so another user's action can land between two of them. That action divides the press if it shares a
 * creature with the earlier requests. Otherwise the press and that action could each block the other's undo.
 */
function divisionsOf(press: ActionRecord[]): number[] {
  const [first, last] = [press[0]?.seq ?? 0, press.at(-1)?.seq ?? 0];
  if (last - first < press.length) return [];
  return entries()
    .map(({ record }) => record)
    .filter((other) => other.seq > first && other.seq < last && !press.includes(other))
    .filter(isStandingRequest)
    .filter((other) =>
      press.some(
        ({ seq, actorKeys }) => seq < other.seq && actorKeys.some((key) => other.actorKeys.includes(key)),
      ),
    )
    .map(({ seq }) => seq);
}

/**
 * The actions that one undo takes back with this one, newest first: the same part of its press, less those already
 * undone.
 */
export function undoneWith(record: ActionRecord): ActionRecord[] {
  const press = record.press ? actionsOfPress(record.press).map((entry) => entry.record) : [record];
  const divisions = divisionsOf(press);
  return press
    .filter(({ seq, state }) => state !== "undone" && divisions.every((at) => at < seq === at < record.seq))
    .reverse();
}

/** The key of an actor that this action shares with a later request, if any. The requests in `except` do not count. */
export function sharedSince(
  { actorKeys, seq }: ActionRecord,
  except: ActionRecord[] = [],
): string | undefined {
  return actorKeys.find((key) => {
    const latest = cardIndex().requestedByActor.get(key)?.record;
    return latest && latest.seq > seq && !except.some(({ id }) => id === latest.id);
  });
}

/** The upkeep that has changed any of the action's creatures since, newest first. */
export function upkeepAfter({ seq, actorKeys }: ActionRecord): ActionRecord[] {
  return newestFirst(entries())
    .map(({ record }) => ({ ...record }))
    .filter((later) => later.auto && later.state === "done" && later.seq > seq)
    .filter((later) => later.actorKeys.some((key) => actorKeys.includes(key)))
    .map(sincePlaced);
}
