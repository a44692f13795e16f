import { deletion } from "../core";
import { documentAt, storedAt, type AnyDoc } from "../documents";
import { ownWrite, same } from "../module";
import { confirmWrite, type StepKind } from "./step";

/** A missing value is a key that does not exist. */
export interface Change {
  path: string;
  before?: unknown;
  after?: unknown;
  /** The outermost key that this change brings into being, which undoing it removes. */
  creates?: string;
  /** It is a count, and is undone by its difference. */
  counted?: boolean;
}

export interface UpdateStep {
  kind: "update";
  uuid: string;
  changes: Change[];
}

/** `fields` maps dotted paths to values, with undefined for a key to remove. */
export function updateOf(document: AnyDoc, fields: Record<string, unknown>, counted = false): UpdateStep {
  const changes = Object.entries(fields).flatMap(([path, after]): Change[] => {
    const before = structuredClone(storedAt(document, path));
    const outer = path.split(".").map((_, index, keys) => keys.slice(0, index + 1).join("."));
    const creates = outer.find((each) => storedAt(document, each) === undefined);
    return same(before, after) ? [] : [{ path, before, after, creates, ...(counted && { counted }) }];
  });
  return { kind: "update", uuid: document.uuid, changes };
}

async function store({ uuid }: UpdateStep, values: [string, unknown][]): Promise<void> {
  const document = documentAt(uuid);
  const differs = ([path, value]: [string, unknown]): boolean =>
    !same(document && storedAt(document, path), value);
  const needed = values.filter(differs);
  if (!needed.length) return;
  confirmWrite(document, uuid);
  const entries = needed.flatMap(([path, value]) =>
    Object.entries(value === undefined ? deletion(path) : { [path]: value }),
  );
  await document.update(Object.fromEntries(entries), ownWrite());
  // A system may clean a value up, so any change at all counts as the write having happened.
  confirmWrite(!needed.every(differs), uuid);
}

export function isUpdated({ uuid, changes }: UpdateStep): boolean {
  const document = documentAt(uuid);
  return (
    Boolean(document) &&
    changes.some(({ path, before }) => !same(document && storedAt(document, path), before))
  );
}

export const updateStep: StepKind<UpdateStep> = {
  apply: (step) =>
    store(
      step,
      step.changes.map(({ path, after }) => [path, after]),
    ),

  aim(step) {
    const document = documentAt(step.uuid);
    step.changes = step.changes.filter((change) => {
      const now = document && storedAt(document, change.path);
      const { counted } = change;
      delete change.counted;
      if (same(now, change.after)) return true;
      const moved = Number(now) - Number(change.after);
      if (!counted || !Number.isFinite(moved)) return false;
      change.before = Math.max(0, Number(change.before) + moved);
      return true;
    });
  },

  async revert(step) {
    if (!documentAt(step.uuid)) return;
    await store(
      step,
      step.changes.map(({ path, before, creates }) => [creates ?? path, before]),
    );
  },
};
