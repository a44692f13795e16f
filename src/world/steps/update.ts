import { deletion } from "../../core";
import { maybe } from "../../rules/maybe";
import {
  documentAt,
  flagPathToRemove,
  sourceAt,
  type ActorDoc,
  type AnyDoc,
  type SystemPaths,
} from "../documents";
import { Explained } from "../failure";
import { MODULE } from "../module";
import { same } from "../storage/compare";
import { t } from "../text/text";
import { isRecord } from "./reverse-value";
import type { StepKind } from "./step";
import { pathChange } from "./writes";

/** A change to one field of a document. An undefined `before` or `after` means that the key does not exist. */
export interface Change {
  path: string;
  before?: unknown;
  after?: unknown;
  /** The outermost key that the change creates, and that undo therefore removes. */
  creates?: string;
  /** The field is a count, such as HP or a quantity, so undo reverses the difference instead of restoring `before`. */
  counted?: boolean;
}

export interface UpdateStep {
  kind: "update";
  uuid: string;
  changes: Change[];
}

/** `fields` maps dotted paths to values, with undefined for a key to remove. */
function planPaths(document: AnyDoc, fields: object, counted = false): UpdateStep {
  const changes = Object.entries(fields).flatMap(([path, after]: [string, unknown]): Change[] => {
    const before = structuredClone(sourceAt(document, path));
    const outer = path.split(".").map((_, index, keys) => keys.slice(0, index + 1).join("."));
    const creates = outer.find((each) => sourceAt(document, each) === undefined);
    return same(before, after) ? [] : [{ path, before, after, creates, ...maybe(counted && { counted }) }];
  });
  return { kind: "update", uuid: document.uuid, changes };
}

type FlagsOf<Doc extends Flagged> = FlagConfig[Doc["documentName"]]["clinch"];
type Flagged = AnyDoc & { documentName: keyof FlagConfig };

const OUR_FLAGS = `flags.${MODULE}`;

export function planSystemUpdate(document: AnyDoc, fields: SystemPaths, counted = false): UpdateStep {
  return planPaths(document, fields, counted);
}

/** Plans an update of Foundry's own fields, or of some of the fields inside one of Clinch's flags. */
export function planUpdate<
  Doc extends ActorDoc | Combat.Implementation | Combatant.Implementation | Setting.Implementation,
>(
  document: Doc,
  changes: Doc extends ActorDoc
    ? Actor.UpdateData
    : Doc extends Combat.Implementation
      ? Combat.UpdateData
      : Doc extends Setting.Implementation
        ? Setting.UpdateData
        : Combatant.UpdateData,
): UpdateStep {
  return planPaths(document, foundry.utils.flattenObject(changes));
}

/**
 * Plans to set the given flags of Clinch's, or with null to remove them all. The `more` fields go in the same
 * write.
 */
export function planFlags<Doc extends Flagged>(
  document: Doc,
  flags: Partial<FlagsOf<Doc>> | null,
  more: SystemPaths = {},
): UpdateStep {
  const paths = Object.entries(flags ?? {}).map(
    ([name, value]: [string, unknown]) => [`${OUR_FLAGS}.${name}`, value] as const,
  );
  return planPaths(document, {
    ...more,
    ...(flags ? Object.fromEntries(paths) : { [OUR_FLAGS]: undefined }),
  });
}

/** Plans to remove one of Clinch's flags. With the last flag, `flags.clinch` itself is removed. */
export function planUnflag<Doc extends Flagged>(
  document: Doc,
  flag: keyof FlagsOf<Doc> & string,
): UpdateStep {
  return planPaths(document, { [flagPathToRemove(document, flag)]: undefined });
}

/** The fields that differ between two states of a document's data, leaving out Foundry's `_stats`. */
export function changesBetween(before: unknown, after: unknown, path = ""): Change[] {
  if (!isRecord(before) || !isRecord(after)) return same(before, after) ? [] : [{ path, before, after }];
  return Object.keys({ ...before, ...after }).flatMap((key) =>
    key === "_stats" ? [] : changesBetween(before[key], after[key], path ? `${path}.${key}` : key),
  );
}

/**
 * The path that undo removes for a key that a change created. The outer keys that were created with that key go
 * too, unless they now hold something else. In that case a format version, `v`, stays as well.
 */
function pathToRemove(document: AnyDoc, { path, creates }: Change, reversed: Change[]): string | undefined {
  const inside = creates && creates !== path ? sourceAt(document, creates) : undefined;
  if (!isRecord(inside)) return path;
  const isOurs = (leaf: string): boolean =>
    reversed.some((each) => `${creates}.${leaf}.`.startsWith(`${each.path}.`));
  if (Object.keys(foundry.utils.flattenObject(inside)).every(isOurs)) return creates;
  return path.endsWith(".v") ? undefined : path;
}

export const updateStep: StepKind<UpdateStep, UpdateStep> = {
  touches: ({ uuid }) => `${uuid} data`,

  /**
   * If someone has changed a count since the step was planned, the count moves by the planned difference, so that
   * their change is not overwritten. The step is amended to say what was really written.
   */
  writes({ uuid, changes }) {
    const document = documentAt(uuid);
    for (const change of changes) {
      const [now, { before, after, counted }] = [document && sourceAt(document, change.path), change];
      if (counted && typeof now === "number" && typeof before === "number" && typeof after === "number")
        Object.assign(change, { before: now, after: Math.max(Math.min(0, after), now + after - before) });
    }
    const entries = changes
      .filter(({ path, after }) => document && !same(sourceAt(document, path), after))
      .flatMap(({ path, after }) => Object.entries(after === undefined ? deletion(path) : { [path]: after }));
    return document && entries.length ? [pathChange(document, Object.fromEntries(entries))] : [];
  },

  /**
   * Checks that an item's removed flags are gone. Foundry v10 ignored a deleted key on an unlinked token's item,
   * and nobody has measured a later version.
   */
  confirm({ uuid, changes }) {
    const item = documentAt(uuid);
    if (item?.documentName !== "Item") return;
    const removed = changes.filter(({ path, after }) => after === undefined && path.startsWith(OUR_FLAGS));
    if (removed.some(({ path }) => sourceAt(item, path) !== undefined))
      throw new Explained(t("Notice.flagStays", { name: item.name ?? "" }));
  },

  isWritten({ uuid, changes }) {
    const document = documentAt(uuid);
    const shows = (side: "before" | "after"): boolean =>
      changes.every((change) => same(document && sourceAt(document, change.path), change[side]));
    if (!document || shows("before")) return false;
    return shows("after") || (changes.some(({ counted }) => counted) ? undefined : true);
  },

  reverse({ uuid, changes }, leave) {
    const document = documentAt(uuid);
    if (!document) return [];
    const intact = changes.filter(({ path, after }) => same(sourceAt(document, path), after));
    // A count that would fall below 0 is written as exactly 0, and no longer as a difference.
    let isCounted = changes.some(({ counted }) => counted);
    const fields = changes.flatMap((change): [string, unknown][] => {
      const { path, before, after, counted } = change;
      if (intact.includes(change)) {
        const place = before === undefined ? pathToRemove(document, change, intact) : path;
        return place ? [[place, before]] : [];
      }
      const now = sourceAt(document, path);
      const count = Number(now) + Number(before) - Number(after);
      if (counted && Number.isFinite(count)) {
        if (count < 0) {
          leave("sheet");
          isCounted = false;
        }
        return [[path, Math.max(0, count)]];
      }
      if (!same(now, before)) leave("sheet");
      return [];
    });
    const step = planPaths(document, Object.fromEntries(fields), isCounted);
    return step.changes.length ? [step] : [];
  },
};
