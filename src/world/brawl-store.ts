/** A scene's brawls are one flag: an array of records. */

import * as v from "valibot";
import type { Brawl } from "../rules/brawl/brawl";
import { LIMBS } from "../rules/vocabulary";
import { deletion } from "./core";
import { loosely, rawFlag, storedAt, type SceneDoc } from "./documents";
import { FORMAT, MODULE, ownWrite } from "./module";
import { clock, count, format, readStored } from "./stored";

const brawlSchema = v.object({
  v: format,
  id: v.string(),
  scene: v.string(),
  brawlers: v.array(
    v.object({ id: v.string(), side: v.picklist([0, 1]), hands: v.array(v.string()), banked: count }),
  ),
  locks: v.array(
    v.object({
      holder: v.string(),
      target: v.string(),
      limb: v.picklist(LIMBS),
      item: v.nullable(v.string()),
      forced: v.boolean(),
    }),
  ),
  winner: v.nullable(v.string()),
  points: count,
  shanks: count,
  asked: v.nullable(v.object({ target: v.string(), keep: v.boolean() })),
  exchanges: count,
  clock,
  exchange: v.picklist(["waiting", "offered", "rolled"]),
});

/** Undefined if the flag is not even a list, in which case nothing may be written to it. */
function records(scene: SceneDoc): unknown[] | undefined {
  const raw = rawFlag(scene, "brawls");
  return raw === undefined ? [] : readStored(v.array(v.unknown()), raw, scene);
}

function parse(scene: SceneDoc, record: unknown): Brawl | undefined {
  const parsed = readStored(brawlSchema, record, scene);
  if (!parsed) return undefined;
  const { v: _format, ...brawl } = parsed;
  return brawl;
}

/** Not where the list, or that brawl's own record, cannot be read. */
export function canStoreBrawl(scene: SceneDoc, id: string): boolean {
  const itsOwn = v.object({ id: v.literal(id) });
  return records(scene)?.every((record) => !v.is(itsOwn, record) || parse(scene, record)) ?? false;
}

/** A duplicated scene's records name the original, which is how they are told to be copies. */
export function storedBrawls(scene: SceneDoc): Brawl[] {
  return records(scene)?.flatMap((record) => parse(scene, record) ?? []) ?? [];
}

/** Replaces, adds or (with null) removes one record. Those that cannot be read stay as they are. */
export async function writeBrawl(scene: SceneDoc, id: string, brawl: Brawl | null): Promise<void> {
  const list = [...(records(scene) ?? [])];
  const index = list.findIndex((record) => parse(scene, record)?.id === id);
  list.splice(index < 0 ? list.length : index, 1, ...(brawl ? [{ v: FORMAT, ...brawl }] : []));

  const path = `flags.${MODULE}`;
  const alone = Object.keys(storedAt(scene, path) ?? {}).length <= 1;
  const changes = list.length ? { [`${path}.brawls`]: list } : deletion(alone ? path : `${path}.brawls`);
  await loosely(scene).update(changes, ownWrite());
}
