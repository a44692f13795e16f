/** Each mark is one active effect, whose flag holds the mark's value. */

import * as v from "valibot";
import { noMarks, type Marks } from "../../rules/creatures/creature";
import { NO_PENALTIES, type Penalties } from "../../rules/creatures/sheet";
import { LASTING_CONDITIONS, LIMBS, TIMED_CONDITIONS, type LastingCondition } from "../../rules/vocabulary";
import { keyOf, rawFlag, type ActorDoc, type EffectDoc } from "../documents";
import { clock, count, format, readStored } from "../stored";

export type MarkKind = keyof Marks;
export type MarkValue = Marks[MarkKind];

export const MARK_KINDS = Object.keys(noMarks()) as MarkKind[];

const hold = v.object({
  holder: v.string(),
  target: v.string(),
  cp: v.pipe(count, v.minValue(1)),
  dragging: v.union([v.boolean(), v.literal("forced")]),
});

const common = {
  v: format,
  /** The body and the token that it was put on. On any other body it is a copy. */
  body: v.string(),
  token: v.string(),
  /** A fingerprint of the effect's name, text and changes, which tells when they need rewriting. */
  look: v.number(),
};

const markSchema = v.variant("kind", [
  v.object({
    ...common,
    kind: v.literal("holds"),
    value: v.array(hold),
    penalties: v.object({ attack: count, damage: count, ac: count }),
  }),
  v.object({ ...common, kind: v.literal("locks"), value: v.array(v.picklist(LIMBS)) }),
  v.object({ ...common, kind: v.literal("nonlethal"), value: count }),
  v.object({ ...common, kind: v.picklist(TIMED_CONDITIONS), value: v.object({ rounds: count, clock }) }),
  v.object({ ...common, kind: v.picklist(["knockedOut", ...LASTING_CONDITIONS]), value: v.literal(true) }),
]);

export type MarkFlag = v.InferOutput<typeof markSchema>;

export function isLasting(kind: unknown): kind is LastingCondition {
  return LASTING_CONDITIONS.some((lasting) => lasting === kind);
}

export function isSet(value: MarkValue): boolean {
  return Array.isArray(value) ? value.length > 0 : Boolean(value);
}

/** Null for an effect that is not ours, and undefined for one that cannot be read. */
export function markOn(effect: EffectDoc): MarkFlag | null | undefined {
  const raw = rawFlag(effect, "mark");
  return raw === undefined
    ? null
    : readStored(markSchema, raw, { uuid: effect.uuid, name: effect.parent?.name });
}

export interface StoredMarks {
  marks: Marks;
  effects: Map<MarkKind, { effect: EffectDoc; flag: MarkFlag }>;
  /** Copies of another body's effects, to be deleted. */
  strays: EffectDoc[];
  /** The penalties that are in the actor's data now, whoever they were meant for. */
  applied: Penalties;
  damaged: boolean;
}

export function readMarks(actor: ActorDoc): StoredMarks {
  const key = keyOf(actor);
  const inheritedFrom = actor.token?.baseActor;
  const stored: StoredMarks = {
    marks: noMarks(),
    effects: new Map(),
    strays: [],
    applied: NO_PENALTIES,
    damaged: false,
  };
  for (const effect of actor.effects) {
    const flag = markOn(effect);
    stored.damaged ||= flag === undefined;
    if (!flag) continue;
    if (flag.kind === "holds" && effect.active) stored.applied = flag.penalties;
    if (flag.body === key && !stored.effects.has(flag.kind)) {
      stored.effects.set(flag.kind, { effect, flag });
      Object.assign(stored.marks, { [flag.kind]: structuredClone(flag.value) });
    } else if (!isLasting(flag.kind) && flag.body !== inheritedFrom?.uuid) {
      // A copy of a corpse stays dead, and what an unlinked token inherits goes when its source does.
      stored.strays.push(effect);
    }
  }
  return stored;
}
