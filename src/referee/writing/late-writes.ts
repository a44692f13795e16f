/**
 * Finds and reverses late writes. Each of the referee's writes is stamped with its claim (see referee-state.ts). A
 * write is *late* if the server stores it after a newer claim, and *timely* otherwise. The new referee has already
 * recorded a late write as not made, so it reverses that write before writing anything else.
 */

import { affectedKeys } from "../../world/actors/roster";
import { actorByKey, rawFlag, sourceAt, type AnyDoc } from "../../world/documents";
import { Hung, showError } from "../../world/failure";
import { onMove } from "../../world/map/token-moves";
import { CONDITION_FLAG, MODULE } from "../../world/module";
import { readWorld } from "../../world/snapshot";
import { type Existence } from "../../world/steps/existence";
import { stepsBetween } from "../../world/steps/house-move";
import { isRecord } from "../../world/steps/reverse-value";
import { kindOf, type Part } from "../../world/steps/steps";
import { changesBetween, type Change } from "../../world/steps/update";
import { isCall, writesOf } from "../../world/steps/waves";
import { stampOn, type Write } from "../../world/steps/writes";
import { same } from "../../world/storage/compare";
import { storedHouseMoves } from "../../world/storage/house-moves";
import { isUnplacedSetting, unplacedSetting } from "../../world/storage/unplaced";
import { notify, t } from "../../world/text/text";
import { pause } from "../../world/timers";
import { cardIndex, cardOf, entries } from "../cards/card-index";
import { retraction } from "../cards/post";
import type { ActionRecord, Card } from "../cards/record";
import { Superseded } from "../outcome";
import { announcedTabs } from "../transport/clocks";
import { tabOf } from "../transport/referee-state";
import { thisTab } from "../transport/this-tab";
import {
  contentOf,
  copies,
  copyBefore,
  FLAGS_ONLY,
  keepConditions,
  keepCopy,
  keepGuise,
  watchUnfinished,
} from "./copies";
import { call, saveRecords, sendAll } from "./send";

/**
 * A late write, as a step that describes its change. A late write to a card is instead described by the `record` as the
 * write left it, and as it `was` before.
 */
type Late = { part: Part } | { record: ActionRecord; was?: ActionRecord };

/** The late writes that have not been reversed yet, oldest first. */
const late: Late[] = [];
const cards = new Map<string, Card>();
let reversing = false;

/** Returns false if some of the late write could not be taken back. */
async function reverse(entry: Late): Promise<boolean> {
  if ("record" in entry) {
    const stored = cardIndex().byId.get(entry.record.id);
    if (!stored || !same(stored.record, entry.record)) return true;
    if (entry.was) await saveRecords([entry.was]);
    else await sendAll(retraction(stored));
    return true;
  }
  let whole = true;
  for (const part of kindOf(entry.part).reverse(entry.part, () => (whole = false))) {
    if (isCall(part)) await call([part], () => undefined);
    else await sendAll([...(await writesOf([part], readWorld())).keys()]);
  }
  return whole;
}

export async function reverseLateWrites(): Promise<void> {
  if (!late.length) return;
  // Foundry may resolve this tab's last write before calling its hooks. The pause lets the hooks run, or a late write
  // that the last write has already overwritten would still be reversed.
  await pause(0);
  let whole = true;
  reversing = true;
  try {
    for (let entry = late.at(-1); entry; entry = late.at(-1)) {
      const reversed = await reverse(entry).catch((error: unknown) => {
        // A reversal that hung is late itself if it ever lands, so the entry stays, to be reversed under the new
        // claim.
        if (error instanceof Superseded || error instanceof Hung) throw error;
        showError(error);
        return false;
      });
      whole &&= reversed;
      // The reversal has overwritten any late write to the same place that landed while it was on its way, such as
      // another tab's reversal. Reversing that write too would bring the first one back.
      const paths = "part" in entry && entry.part.kind === "update" ? entry.part.changes : [];
      overwrite(
        late.slice(late.indexOf(entry) + 1),
        subjectOf(entry),
        paths.map(({ path }) => path),
      );
      forget(entry);
    }
  } finally {
    reversing = false;
  }
  notify(whole ? "info" : "warn", t(whole ? "Notice.late" : "Notice.lateLeft"));
}

function forget(entry: Late): void {
  if (late.includes(entry)) late.splice(late.indexOf(entry), 1);
}

function subjectOf(entry: Late): string {
  return "part" in entry ? kindOf(entry.part).touches(entry.part) : entry.record.id;
}

/** The paths whose values an update has replaced or deleted. An object is only merged, and so replaces nothing. */
function pathsIn(document: AnyDoc, changed: object): string[] {
  return Object.keys(foundry.utils.flattenObject(changed))
    .map((path) => path.replace("-=", ""))
    .filter((path) => !isRecord(sourceAt(document, path)));
}

/** Whether a write to these paths leaves nothing of the change. A change that made a whole object has many fields. */
function isReplaced({ path, after }: Change, paths: string[]): boolean {
  const isCovered = (field: string): boolean => paths.some((each) => `${field}.`.startsWith(`${each}.`));
  const fields = isRecord(after) ? Object.keys(foundry.utils.flattenObject(after)) : [];
  return isCovered(path) || (fields.length > 0 && fields.every((field) => isCovered(`${path}.${field}`)));
}

/** Forgets the parts of late writes that a timely write has since replaced with its own values. */
function overwrite(crossed: Late[], subject: string, paths: string[] = []): void {
  for (const entry of crossed.filter((each) => subjectOf(each) === subject)) {
    if ("part" in entry && entry.part.kind === "update")
      entry.part.changes = entry.part.changes.filter((change) => !isReplaced(change, paths));
    else forget(entry);
  }
}

/**
 * Keeps a token where this tab has just moved it. If a late move took the token to the same place first, Foundry drops
 * this tab's move and calls no hook, so the late move would still be reversed.
 */
export function keepOwnMove(part: Part): void {
  if (part.kind === "move" && kindOf(part).isWritten(part)) overwrite(late, subjectOf({ part }));
}

/** Keeps the values that this tab has just written. If a late write stored the same values first, no hook lists them. */
export function keepOwnWrite({ document, data = {} }: Write): void {
  if (!document || !late.length) return;
  const sent: object = foundry.utils.expandObject(data);
  const paths = pathsIn(document, sent).filter((path) => {
    const now = sourceAt(document, path);
    return now === undefined || same(now, foundry.utils.getProperty(sent, path));
  });
  overwrite(late, subjectOf({ part: { kind: "update", uuid: document.uuid, changes: [] } }), paths);
}

/**
 * `serve` queues a job, which reverses late writes as every job does. The promise from `serve` resolves once the
 * referee, whether this tab or another, has run that job.
 */
export function watchLateWrites(serve: () => Promise<void>): void {
  /** The tabs that were already listening when the oldest late write that is still to be reversed landed. */
  let witnesses = new Set<string>();

  function note(entry: Late): void {
    if (!late.length) witnesses = announcedTabs();
    late.push(entry);
    void serve().then(() => forget(entry));
  }

  function isLate(options: object, userId: string): boolean {
    const stamp = stampOn(options, userId);
    return stamp !== undefined && thisTab.isSuperseded(stamp[MODULE]);
  }

  function onTimely(part: Part, options: object, userId: string, paths?: string[]): void {
    if (!reversing && stampOn(options, userId)) overwrite(late, subjectOf({ part }), paths);
  }

  function onUpdate(document: AnyDoc, changed: object, options: object, userId: string): void {
    const { uuid, documentName } = document;
    const isFlagsOnly = FLAGS_ONLY.includes(documentName);
    const isOurs = isFlagsOnly ? "flags" in changed : rawFlag(document, CONDITION_FLAG) !== undefined;
    const before = copyBefore(document, changed);
    keepGuise(document);
    if (isOurs || copies.has(uuid)) keepCopy(document);
    if (!isLate(options, userId)) {
      if (late.length)
        onTimely({ kind: "update", uuid, changes: [] }, options, userId, pathsIn(document, changed));
    } else if (!before) notify("warn", t("Notice.lateLeft"));
    else {
      const counted = ["Actor", "Item"].includes(documentName);
      const ours = `flags.${MODULE}`;
      // `creates` makes the reversal remove `flags.clinch` too, if that would be left empty.
      const changes = changesBetween(before, contentOf(document)).map((change) => ({
        ...change,
        counted,
        creates: change.path.startsWith(`${ours}.`) ? ours : undefined,
      }));
      note({ part: { kind: "update", uuid, changes } });
    }
  }

  /**
   * The first write to the setting of unplaced fights creates it, and counts as a change from an empty setting. Some
   * builds of Foundry let a late creation overwrite the setting, which then counts as a change from what it held.
   */
  function onSettingCreated(setting: Setting.Implementation, options: object, userId: string): void {
    if (!isUnplacedSetting(setting)) return;
    if (!copies.has(setting.uuid)) copies.set(setting.uuid, { value: "{}" });
    onUpdate(setting, { value: setting._source.value }, options, userId);
  }

  function onExistence(kind: Existence["kind"]) {
    return (document: AnyDoc & { toObject(): object }, options: object, userId: string): void => {
      if (kind === "delete") copies.delete(document.uuid);
      else if (rawFlag(document, CONDITION_FLAG) !== undefined) keepCopy(document);
      if (!document.parent || (!late.length && !isLate(options, userId))) return;
      const part = {
        kind,
        parent: document.parent.uuid,
        type: document.documentName,
        data: document.toObject(),
      } as Existence;
      if (isLate(options, userId)) note({ part });
      else onTimely(part, options, userId);
    };
  }

  function onCard({ id }: ChatMessage.Implementation, options: object, userId: string): void {
    const [before, card] = [cards.get(id ?? ""), cardOf(id ?? "")];
    if (!id || !card) return;
    cards.set(id, card);
    for (const record of isLate(options, userId) ? card.actions : []) {
      const was = before?.actions.find((each) => each.id === record.id);
      if (!same(was, record)) note({ record, was });
    }
  }

  /** The house moves are one stored list, so a late write may also have overwritten other moves than its own. */
  let houseMoves = storedHouseMoves().moves;
  function onHouseMoves({ key }: Setting.Implementation, options: object, userId: string): void {
    if (key !== `${MODULE}.houseMoves`) return;
    const before = houseMoves;
    houseMoves = storedHouseMoves().moves;
    for (const part of stepsBetween(before, houseMoves)) {
      if (isLate(options, userId)) note({ part });
      else onTimely(part, options, userId);
    }
  }

  for (const { messageId, card } of entries()) cards.set(messageId, card);
  for (const each of [...game.scenes, ...game.combats]) if (each.flags[MODULE]) keepCopy(each);
  keepCopy(unplacedSetting());
  game.actors.forEach(keepGuise);
  for (const key of affectedKeys()) keepConditions(actorByKey(key));
  watchUnfinished();
  thisTab.onClaim(() => {
    watchUnfinished();
    // A tab that loaded after the late writes landed does not know of them, and will not reverse them.
    const claim = thisTab.latestClaim;
    if (late.length && claim && !witnesses.has(tabOf(claim))) notify("warn", t("Notice.lateLeft"));
  });

  Hooks.on("createSetting", onHouseMoves);
  Hooks.on("updateSetting", (setting, _changed, options, userId) => onHouseMoves(setting, options, userId));
  Hooks.on("createChatMessage", onCard);
  Hooks.on("updateChatMessage", (message, _changed, options, userId) => onCard(message, options, userId));
  Hooks.on("deleteChatMessage", ({ id }) => void cards.delete(id ?? ""));
  for (const name of ["ActiveEffect", "Actor", "Combat", "Combatant", "Item", "Scene"] as const)
    Hooks.on(`update${name}`, onUpdate);
  Hooks.on("createSetting", onSettingCreated);
  Hooks.on("deleteSetting", ({ uuid }) => void copies.delete(uuid));
  Hooks.on("updateSetting", (setting, changed, options, userId) => {
    if (isUnplacedSetting(setting)) onUpdate(setting, changed, options, userId);
  });
  for (const name of ["ActiveEffect", "Item", "Token"] as const) {
    Hooks.on(`create${name}`, onExistence("create"));
    Hooks.on(`delete${name}`, onExistence("delete"));
  }
  onMove(({ token, before, after, options, mover }) => {
    const part = { kind: "move", token: token.uuid, before, after } as const;
    if (isLate(options, mover.id ?? "")) note({ part });
    else onTimely(part, options, mover.id ?? "");
  });
}
