/** Reads a scene's brawls and open offers. Each of the two lists is one flag of the scene, an array of records. */

import * as v from "valibot";
import { LIMBS, UNITS } from "../../rules/api-values";
import { clockSchema, countSchema, slackEntries } from "../../rules/conditions/values";
import type { Brawl, OpenOffer } from "../../rules/records";
import { rawFlag, type SceneDoc } from "../documents";
import { FORMAT } from "../module";
import { format, readStored } from "./read-stored";

const common = { id: v.string(), scene: v.string() };

const exchangeSchema = v.picklist(["waiting", "offered", "rolled"]);

const brawlSchema = v.object({
  ...common,
  brawlers: v.array(
    v.object({
      id: v.string(),
      side: v.picklist([0, 1]),
      hands: v.array(v.string()),
      banked: countSchema,
      tackle: v.optional(countSchema),
      ...slackEntries,
    }),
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
  points: countSchema,
  shanks: countSchema,
  asked: v.nullable(v.object({ target: v.string(), keep: v.boolean() })),
  exchanges: countSchema,
  clock: clockSchema,
  exchange: exchangeSchema,
  earlier: v.optional(
    v.object({
      round: countSchema,
      exchange: exchangeSchema,
      winner: v.nullable(v.string()),
      points: countSchema,
    }),
  ),
  private: v.optional(v.boolean()),
});

const made = { ...common, creature: v.string(), clock: clockSchema };

const offerSchema = v.variant("kind", [
  v.object({
    kind: v.literal("tapOut"),
    ...made,
    brawl: v.nullable(v.string()),
    partners: v.array(v.string()),
  }),
  v.object({
    kind: v.literal("counter"),
    ...made,
    holder: v.string(),
    captive: v.string(),
    cp: countSchema,
    removed: countSchema,
    gained: countSchema,
    left: v.tuple([countSchema, countSchema]),
    ...slackEntries,
  }),
  v.object({
    kind: v.literal("stunt"),
    ...made,
    target: v.string(),
    text: v.string(),
    unit: v.picklist(UNITS),
    points: countSchema,
    engaged: v.boolean(),
    aim: v.optional(v.object({ toward: v.object({ x: v.number(), y: v.number() }), feet: countSchema })),
  }),
]);

export interface SceneList<Entry> {
  flag: "brawls" | "offers";
  /** The schema of one record, without the format version that is stored with the record. */
  entry: v.GenericSchema<unknown, Entry>;
  /** Whether the flag, or any record in the flag, cannot be read. */
  isDamaged(scene: SceneDoc): boolean;
  /** The flag's value with only the records that can be read. */
  readable(scene: SceneDoc): unknown[];
  /** A scene's readable records. These include copies: a duplicated scene's records still name the original scene. */
  on(scene: SceneDoc): Entry[];
  /** The records of every scene, without the copies. */
  all(): Entry[];
  /** Whether the record `id` may be written. False if the flag, or that record, cannot be read. */
  canStore(scene: SceneDoc, id: string): boolean;
  /**
   * The flag's value with `entries` replaced, added or (where `after` is null) removed. Unreadable records are
   * kept.
   */
  changed(scene: SceneDoc, entries: { id: string; after: Entry | null }[]): unknown[];
}

function sceneList<Entry extends { id: string; scene: string }>(
  flag: "brawls" | "offers",
  entry: v.GenericSchema<unknown, Entry>,
): SceneList<Entry> {
  const inFormat = v.object({ v: format });
  const schema = v.pipe(
    v.custom((record) => v.is(inFormat, record)),
    entry,
  );

  /** The flag's records, unchecked. Undefined if the flag is not even a list, and so must not be written to. */
  function records(scene: SceneDoc): unknown[] | undefined {
    const raw = rawFlag(scene, flag);
    return raw === undefined ? [] : readStored(v.array(v.unknown()), raw, scene);
  }

  function parse(scene: SceneDoc, record: unknown): Entry | undefined {
    return readStored(schema, record, scene);
  }

  function on(scene: SceneDoc): Entry[] {
    return records(scene)?.flatMap((record) => parse(scene, record) ?? []) ?? [];
  }

  return {
    flag,
    entry,
    isDamaged: (scene) => !records(scene)?.every((record) => parse(scene, record)),
    readable: (scene) => records(scene)?.filter((record) => parse(scene, record)) ?? [],
    on,
    all: () => game.scenes.contents.flatMap((scene) => on(scene).filter((each) => each.scene === scene.id)),
    canStore(scene, id) {
      const itsOwn = v.object({ id: v.literal(id) });
      return records(scene)?.every((record) => !v.is(itsOwn, record) || parse(scene, record)) ?? false;
    },
    changed(scene, entries) {
      const stored = records(scene) ?? [];
      const list = new Map(stored.map((record, index) => [parse(scene, record)?.id ?? index, record]));
      for (const { id, after } of entries) {
        if (after) list.set(id, { v: FORMAT, ...after });
        else list.delete(id);
      }
      return [...list.values()];
    },
  };
}

export const storedBrawls = sceneList<Brawl>("brawls", brawlSchema);
export const storedOffers = sceneList<OpenOffer>("offers", offerSchema);

export function damagedLists(sceneId: string): SceneList<Brawl | OpenOffer>[] {
  const scene = game.scenes.get(sceneId);
  return [storedBrawls, storedOffers].filter((list) => scene && list.isDamaged(scene));
}
