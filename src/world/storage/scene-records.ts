/**
 * Reads a scene's brawls and open offers. Each of the two lists is one flag of the scene, an array of records. A scene
 * is given by its id, and the lists of "", which is no scene, are in the setting `unplaced`.
 */

import * as v from "valibot";
import { LIMBS, UNITS } from "../../rules/api-values";
import { clockSchema, countSchema, slackEntries } from "../../rules/conditions/values";
import type { Brawl, OpenOffer } from "../../rules/records";
import { rawFlag } from "../documents";
import { FORMAT } from "../module";
import { t } from "../text/text";
import { format, readStored } from "./read-stored";
import { unplacedLists, unplacedUuid } from "./unplaced";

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

/** The id of every scene, and "" for no scene. */
export function sceneIds(): string[] {
  return [...game.scenes.map(({ id }) => id), ""];
}

/** The unchecked value of one of a scene's lists. Undefined if nothing is stored. */
export function rawList(scene: string, flag: string): unknown {
  if (scene) return rawFlag(game.scenes.get(scene), flag);
  const lists = unplacedLists();
  return lists ? lists[flag] : null;
}

function read<T>(schema: v.GenericSchema<unknown, T>, raw: unknown, scene: string): T | undefined {
  const setting = (): { uuid: string; name: string } => ({
    uuid: unplacedUuid(),
    name: t("Setting.unplaced"),
  });
  return readStored(schema, raw, game.scenes.get(scene) ?? setting());
}

export interface SceneList<Entry> {
  flag: "brawls" | "offers";
  /** The schema of one record, without the format version that is stored with the record. */
  entry: v.GenericSchema<unknown, Entry>;
  /** Whether the flag, or any record in the flag, cannot be read. */
  isDamaged(scene: string): boolean;
  /** The flag's value with only the records that can be read. */
  readable(scene: string): unknown[];
  /** A scene's readable records. These include copies: a duplicated scene's records still name the original scene. */
  on(scene: string): Entry[];
  /** The records of every scene, without the copies. A record that is halfway to another scene is listed once. */
  all(): Entry[];
  /** Whether the record `id` may be written. False if the flag, or that record, cannot be read. */
  canStore(scene: string, id: string): boolean;
  /**
   * The flag's value with `entries` replaced, added or (where `after` is null) removed. Unreadable records are
   * kept.
   */
  changed(scene: string, entries: { id: string; after: Entry | null }[]): unknown[];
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
  function records(scene: string): unknown[] | undefined {
    const raw = rawList(scene, flag);
    return raw === undefined ? [] : read(v.array(v.unknown()), raw, scene);
  }

  function parse(scene: string, record: unknown): Entry | undefined {
    return read(schema, record, scene);
  }

  function on(scene: string): Entry[] {
    return records(scene)?.flatMap((record) => parse(scene, record) ?? []) ?? [];
  }

  return {
    flag,
    entry,
    isDamaged: (scene) => !records(scene)?.every((record) => parse(scene, record)),
    readable: (scene) => records(scene)?.filter((record) => parse(scene, record)) ?? [],
    on,
    all() {
      const stored = sceneIds().flatMap((scene) => on(scene).filter((each) => each.scene === scene));
      return stored.filter((each) => stored.find(({ id }) => id === each.id) === each);
    },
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

export function damagedLists(scene: string): SceneList<Brawl | OpenOffer>[] {
  return [storedBrawls, storedOffers].filter((list) => list.isDamaged(scene));
}
