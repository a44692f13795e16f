/** Lets an action be undone after one of its unplaced creatures has been given a token. */

import { actorAt, documentAt, rawFlag, sourceAt, type ActorDoc } from "../../world/documents";
import { MODULE } from "../../world/module";
import { uuidOf } from "../../world/steps/existence";
import { partsOf, type Part, type Step } from "../../world/steps/steps";
import { journalText } from "../../world/steps/stored-keys";
import { same } from "../../world/storage/compare";
import { adapter } from "../../world/system";
import { entries } from "../cards/card-index";
import type { ActionRecord, Placing } from "../cards/record";
import { withRenamedJournal } from "../cards/renaming";
import { readSteps } from "../writing/journal";

const GROUND = `flags.${MODULE}.ground`;

/** The first token that each of the record's actors has been given since. Only the latest cards say so themselves. */
function placingsSince({ seq, actorKeys }: ActionRecord): Placing[] {
  const all = entries()
    .filter(({ record }) => record.placed && record.seq >= seq)
    .sort((a, b) => a.record.seq - b.record.seq)
    .flatMap(({ record }) => record.placed ?? []);
  return actorKeys.flatMap((key) => all.find(({ from }) => from === key) ?? []);
}

/** The record with its journal brought up to date, as the latest cards' were when the token came. */
export function sincePlaced(record: ActionRecord): ActionRecord {
  return placingsSince(record).reduce(withRenamedJournal, record);
}

/** The UUID of the document that a part changes, if that is the actor or one of its items. */
function changedOn(actor: string, part: Part): string | undefined {
  const uuid = part.kind === "update" ? part.uuid : part.kind === "create" && uuidOf(part);
  return uuid && (uuid === actor || uuid.startsWith(`${actor}.Item.`)) ? uuid : undefined;
}

function isDrop(part: Part): boolean {
  if (part.kind === "create") return rawFlag(part.data, "ground") !== undefined;
  return part.kind === "update" && part.changes.some(({ path, after }) => path === GROUND && after);
}

/** An item that lay on the ground has passed to the unlinked token, so its drop is undone on the token. */
function moveDrop(step: Step, from: string, heir: ActorDoc): void {
  const parts = partsOf(step);
  const drop = parts.find(isDrop);
  const uuid = drop && changedOn(from, drop)?.replace(from, heir.uuid);
  const ground = uuid && rawFlag(documentAt(uuid), "ground");
  if (!ground || same(ground, rawFlag(documentAt(uuid.replace(heir.uuid, from)), "ground"))) return;
  for (const part of parts) {
    if (part.kind === "create") part.parent = heir.uuid;
    if (part.kind !== "update") continue;
    part.uuid = part.uuid.replace(from, heir.uuid);
    for (const change of part.changes) if (change.path === GROUND) change.after = ground;
  }
}

/** An undo on the actor reaches its unlinked token only where the token has no value of its own. */
function leftOnToken(part: Part, from: string, heir: ActorDoc): "hp" | "sheet" | undefined {
  function differs(uuid: string, path: string): boolean {
    const [own, base] = [uuid.replace(from, heir.uuid), uuid].map(documentAt);
    return !same(own && sourceAt(own, path), base && sourceAt(base, path));
  }
  if (part.fate) return undefined;
  if (part.kind === "damage")
    return part.actorKey === from && differs(from, adapter().hp(heir).value) ? "hp" : undefined;
  const uuid = changedOn(from, part);
  const paths = part.kind === "update" ? part.changes.map(({ path }) => path) : ["system"];
  return uuid && paths.some((path) => differs(uuid, path)) ? "sheet" : undefined;
}

/** Readies a record that is about to be reversed, and notes on it what will be left on an unlinked token. */
export function aimAtTokens(record: ActionRecord): void {
  for (const { from, to } of placingsSince(record)) {
    const [heir, steps] = [actorAt(to), readSteps(record)];
    if (!heir?.token || !steps) continue;
    for (const step of steps) moveDrop(step, from, heir);
    const left = steps.flatMap(partsOf).flatMap((part) => leftOnToken(part, from, heir) ?? []);
    record.journal = journalText(steps);
    if (left.length) record.unreversed = [...new Set([...(record.unreversed ?? []), ...left])];
  }
}
