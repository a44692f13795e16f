import * as v from "valibot";
import { definitionOf, OTHER_DISABLING, type Status } from "../../rules/conditions/conditions";
import { countSchema } from "../../rules/conditions/values";
import {
  BLANK_STATS,
  buildProfile,
  findGap,
  type Overrides,
  type Profile,
} from "../../rules/creatures/profile";
import type { StatBlock } from "../../rules/creatures/stat-block";
import { tidyFormula } from "../../rules/dice/formula";
import { LIMITS, MAX_LIMBS } from "../../rules/limits";
import type { ActorState, DroppedItem } from "../../rules/records";
import { type Refusal, refuse } from "../../rules/refusal";
import type { SystemAdapter } from "../../systems/adapter";
import { type ActorDoc, type ItemDoc, keyOf, rawFlag, tokensOf } from "../documents";
import { readConditions, type StoredConditions } from "../effects/flag";
import { FORMAT } from "../module";
import { format, readStored } from "../storage/read-stored";
import { givesGrappled } from "../system";

/**
 * A schema that reads a value as null unless it `fits`. A player can write her own actor's profile flag, so a value
 * that the GM's form would refuse must not count.
 */
function bounded<Value>(schema: v.GenericSchema<unknown, Value>, fits: (value: Value) => unknown) {
  return v.nullish(
    v.pipe(
      schema,
      v.transform((value) => (fits(value) ? value : null)),
    ),
  );
}

const formulaSchema = v.pipe(v.string(), v.transform(tidyFormula));

/** The GM's corrections to a creature's numbers. A null field is a correction that has been taken back. */
const overridesSchema = v.object({
  v: format,
  ...v.entriesFromList(
    ["ac", "attack", "strength"],
    bounded(v.number(), (bonus) => Math.abs(bonus) <= LIMITS.modifier),
  ),
  reach: bounded(v.number(), (feet) => feet >= 0 && feet <= LIMITS.amount),
  throwRange: bounded(v.number(), (feet) => feet >= 0 && feet <= LIMITS.throwRange),
  ...v.entriesFromList(
    ["canFight", "naturalWeapon", "breathes", "finisherImmune", "humanoid", "clings"],
    v.nullish(v.boolean()),
  ),
  limbs: bounded(countSchema, (limbs) => limbs <= MAX_LIMBS),
  controlDice: v.nullish(formulaSchema),
  gripAttack: v.nullish(v.union([v.literal(false), v.string()])),
  ...v.entriesFromList(["squeeze", "swallow"], v.nullish(v.union([v.literal(false), formulaSchema]))),
  smallWeapons: bounded(v.array(v.string()), ({ length }) => length <= LIMITS.items),
});

/** The flag on a dropped item, which stays in its owner's inventory and says where on the map the item lies. */
const groundSchema = v.object({
  v: format,
  /** The owner's actor key, under its stored name. In any other actor's inventory, the flag is only a copy. */
  body: v.string(),
  scene: v.string(),
  x: v.optional(v.number()),
  y: v.optional(v.number()),
  stack: v.optional(v.string()),
  /** The item was not equipped when it fell. */
  packed: v.optional(v.boolean()),
});

export type ProfileFlag = v.InferOutput<typeof overridesSchema>;
export type GroundFlag = v.InferOutput<typeof groundSchema>;

export interface StoredActorState extends ActorState {
  actor: ActorDoc;
  stored: StoredConditions;
  /** Items whose `ground` flag no longer applies: the flag was copied from another actor, or its scene is gone. */
  strayItems: ItemDoc[];
}

/**
 * The GM's corrections to an actor, or undefined if they cannot be read. Where an unlinked token's correction has
 * been taken back, the base actor's applies.
 */
export function readOverrides(actor: ActorDoc): Overrides | undefined {
  const raw = rawFlag(actor, "profile");
  // An unlinked token stores only what differs from its base actor's profile. If that profile has since been
  // undone, the token's part lacks its format version.
  const whole = actor.token && v.is(v.looseObject({}), raw) ? { v: FORMAT, ...raw } : raw;
  const parsed = raw === undefined ? {} : readStored(overridesSchema, whole, actor);
  const own = Object.entries(parsed ?? {}).filter(([key, value]) => key !== "v" && value !== null);
  return parsed && { ...inheritedOverrides(actor), ...Object.fromEntries(own) };
}

export function inheritedOverrides({ token }: ActorDoc): Overrides {
  return (token?.baseActor && readOverrides(token.baseActor)) ?? {};
}

export function isReadableGround(item: ItemDoc): boolean {
  return v.is(groundSchema, rawFlag(item, "ground"));
}

function readGround(actor: ActorDoc): { fallen: DroppedItem[]; strayItems: ItemDoc[]; damaged: boolean } {
  const ground = { fallen: [] as DroppedItem[], strayItems: [] as ItemDoc[], damaged: false };
  for (const item of actor.items) {
    const raw = rawFlag(item, "ground");
    if (raw === undefined) continue;
    const flag = readStored(groundSchema, raw, item);
    if (!flag) ground.damaged = true;
    else if (flag.body !== keyOf(actor) || (flag.scene && !game.scenes.has(flag.scene)))
      ground.strayItems.push(item);
    else ground.fallen.push({ ...flag, id: item.id ?? "", name: item.name });
  }
  return ground;
}

function outsideStatuses(
  actor: ActorDoc,
  stored: StoredConditions,
  adapter: SystemAdapter | undefined,
): Status[] {
  const ours = new Set([...[...stored.effects.values()].map(({ effect }) => effect), ...stored.strays]);
  const ids = actor.appliedEffects.flatMap((effect) =>
    ours.has(effect) ? [] : [...effect.statuses, adapter?.statusOf?.(effect) ?? []].flat(),
  );
  return Object.entries({ ...adapter?.statuses, ...OTHER_DISABLING }).flatMap(([status, names]) =>
    [names].flat().some((id) => ids.includes(id)) ? [status as Status] : [],
  );
}

function once<T>(make: () => T): () => T {
  let made: { value: T } | undefined;
  return () => (made ??= { value: make() }).value;
}

/** Reads an actor for the rules. `id` is the creature that refusals name. The sheet is read only if the rules ask. */
export function readActorState(
  actor: ActorDoc,
  id: string,
  adapter: SystemAdapter | undefined,
): StoredActorState {
  const stored = readConditions(actor);
  const overrides = readOverrides(actor);
  const { fallen, strayItems, damaged } = readGround(actor);
  const lying = fallen.map((item) => item.id);
  const frozen = stored.damaged || damaged || !overrides;

  const found = once(() => adapter?.read(actor, stored.applied));
  const stats = once((): StatBlock => {
    const all = found() ?? BLANK_STATS;
    const carried = (thing: { id: string }): boolean => !lying.includes(thing.id);
    const trustsTicks = rawFlag(actor, "ticked") !== undefined;
    const gear = all.gear.map((item) => (item.presumed && trustsTicks ? { ...item, equipped: false } : item));
    return { ...all, gear: gear.filter(carried), attacks: all.attacks.filter(carried) };
  });
  const profile = once((): Profile => buildProfile(stats(), overrides ?? {}));

  function problem(): Refusal | undefined {
    const creature = { id };
    if (!adapter) return refuse("invalid", "noSystem", { system: game.system.title });
    if (frozen) return refuse("invalid", "damaged", { creature });
    if (adapter.isUnreadable?.(actor))
      return refuse("invalid", "unreadable", {
        creature,
        system: game.system.title,
        version: game.system.version,
      });
    if (!found()) return refuse("invalid", "notCreature", { creature, type: actor.type });
    if (overrides.canFight === false) return refuse("invalid", "benched", { creature });
    const stat = findGap(stats(), overrides);
    return stat && refuse("invalid", "gap", { creature, stat });
  }

  return {
    key: keyOf(actor),
    actor,
    stored,
    strayItems,
    fallen,
    frozen,
    overrides: overrides ?? {},
    conditions: structuredClone(stored.conditions),
    get stats() {
      return stats();
    },
    get profile() {
      return profile();
    },
    get statuses() {
      return outsideStatuses(actor, stored, adapter);
    },
    get grappledBy() {
      return actor.effects.filter(givesGrappled).map((effect) => effect.id ?? "");
    },
    get hasLostToken() {
      const passing = [...stored.effects].filter(([kind]) => definitionOf(kind).endsOn?.includes("noToken"));
      return passing.some(([, { flag }]) => flag.token !== keyOf(actor)) && !tokensOf(actor).length;
    },
    get problem() {
      return problem();
    },
  };
}
