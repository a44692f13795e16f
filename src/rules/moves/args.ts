/** The arguments that moves take, and their limits. Each argument carries the refusal for a bad value. */

import * as v from "valibot";
import { LIMBS } from "../api-values";
import { highestTotal, tidyFormula } from "../dice/formula";
import { LIMITS } from "../limits";
import { phrase, type Params, type Phrase, type RefusalKey, type TextKey } from "../phrases";
import type { Creature } from "../records";
import { refuse, Refused, type Refusal } from "../refusal";

/**
 * In an argument's type, stands for a Foundry document. The API takes the document or its id, and a request
 * takes only the id.
 */
export interface Ref<Kind extends "creature" | "actor" | "item" | "scene"> {
  readonly ref: Kind;
}

/**
 * A creature's part in a move. The requester must own every `acting` or `owned` creature. The `acting` and
 * `other` creatures must all differ, while an `extra` or `owned` argument may name one of them again.
 */
export type Role = "acting" | "other" | "extra" | "owned";

/**
 * Looks up what a request names. Throws `Refused` if the thing is missing, or if the requester may not name
 * it.
 */
export interface Authority {
  creature(id: string, role: Role): Creature;
  scene(id: string): string;
  needGm(field: string): void;
}

export interface Arg<Given = unknown, Value = unknown> {
  /** Never set at run time. This field only carries the type of what a caller gives. */
  types?: { given: Given };
  /** @internal */
  schema: v.GenericSchema<unknown, unknown>;
  /** Turns the value that the schema has read into the value that the move receives. */
  resolve(read: unknown, authority: Authority, field: string): Value;
  /** Flags the arguments for which the API does more than turn documents into ids. */
  kind?: "actor" | "side" | "scene" | "groundItem";
}

export type Args = Record<string, Arg>;

type WithOptional<T> = { [Name in keyof T as undefined extends T[Name] ? never : Name]: T[Name] } & {
  [Name in keyof T as undefined extends T[Name] ? Name : never]?: T[Name];
};

export type GivenFor<A extends Arg> = NonNullable<A["types"]>["given"];
export type GivenArgs<A extends Args> = WithOptional<{ [Name in keyof A]: GivenFor<A[Name]> }>;
export type ArgValues<A extends Args> = WithOptional<{ [Name in keyof A]: ReturnType<A[Name]["resolve"]> }>;

/** `T`, with each kind of `Ref` replaced by what may stand for it. */
export type WithRefs<T, Refs> =
  T extends Ref<infer Kind>
    ? Refs[Kind & keyof Refs]
    : T extends number
      ? T | Refs["unread" & keyof Refs]
      : T extends string | boolean
        ? T
        : T extends object
          ? { [Name in keyof T]: WithRefs<T[Name], Refs> }
          : T;

/**
 * The arguments as a button or a request gives them. A creature is sent as its id. A number may also be text
 * that could not be read as a number, so that the refusal can quote the text.
 */
export type SentArgs<A extends Args> = WithRefs<
  GivenArgs<A>,
  { creature: Creature | string; actor: Creature | string; item: string; scene: string; unread: string }
>;

const SHOWN_LENGTH = 40;

type Complaint = Phrase<RefusalKey>;

const complaints = new WeakMap<object, Complaint>();

/**
 * Makes a valibot message callback, which records the refusal for a failed check in `complaints`. `label` is
 * the field's name on screen.
 */
function saying(key: RefusalKey, params: Params = {}, label?: TextKey): (issue: object) => string {
  return (issue) => {
    complaints.set(issue, phrase(key, label ? { ...params, label } : params));
    return key;
  };
}

function spelt(given: unknown): string {
  // Text that looks like a number or a boolean is quoted, so that the refusal shows that it was text.
  if (typeof given === "string" && !/^[\d\s.-]*$|^(true|false)$/.test(given)) return given;
  if (typeof given === "bigint") return `${given}n`;
  if (typeof given === "number") return String(given);
  try {
    return JSON.stringify(given) ?? typeof given;
  } catch {
    // JSON cannot spell an object that holds itself or a BigInt.
    return typeof given;
  }
}

/** Any value at all, as a refusal quotes it. */
export function shown(given: unknown): string {
  return given === undefined ? "" : spelt(given).slice(0, SHOWN_LENGTH);
}

function refusalFor(issue: v.BaseIssue<unknown>): Refusal {
  const last = issue.path?.at(-1);
  const named = issue.path?.map(({ key }) => key).findLast((key) => typeof key === "string");
  const field = (named ?? "args").slice(0, SHOWN_LENGTH);
  if (last?.origin === "key")
    return refuse("invalid", last.value === undefined ? "missing" : "unknownField", { field });
  const value = shown(last ? last.value : issue.input);
  const { key = "badValue", data } = complaints.get(issue) ?? {};
  return { reason: "invalid", ...phrase(key, { ...data, field, value }) };
}

/** Checks the shape of what was sent, and throws `Refused` for the first fault. No document is looked up. */
export function read({ schema }: Arg, input: unknown): unknown {
  const result = v.safeParse(schema, input, { abortEarly: true });
  if (!result.success) throw new Refused(refusalFor(result.issues[0]));
  return result.output;
}

/** Reads an argument that names no document, and so needs no `Authority`. */
export function readPlain<Value>(spec: Arg<unknown, Value>, input: unknown): Value {
  return read(spec, input) as Value;
}

function plain<Value, Given = Value>(
  schema: v.GenericSchema<never, Value> | v.GenericSchema<unknown, Value>,
): Arg<Given, Value> {
  return { schema, resolve: (value) => value as Value };
}

function isText(value: unknown): boolean {
  return typeof value === "string" && value.length <= LIMITS.text;
}

function textSchema(label?: TextKey): v.GenericSchema<string> {
  return v.custom<string>(isText, saying("badText", { max: LIMITS.text }, label));
}

export const text: Arg<string, string> = plain(textSchema());
export const flag: Arg<boolean, boolean> = plain(v.boolean(saying("badFlag")));
export const id: Arg<string, string> = plain(v.pipe(textSchema(), v.nonEmpty(saying("missing"))));
export const anyObject: Arg<object, Record<string, unknown>> = plain(v.looseObject({}));
/** Unlike `anyObject` and `record`, refuses a list. */
export const noList: Arg<object, object> = plain(
  v.custom<object>(
    (value) => typeof value === "object" && value !== null && !Array.isArray(value),
    saying("notObject"),
  ),
);
export const revision: Arg<number, number | string> = plain(
  v.union([v.number(), textSchema()], saying("badValue")),
);

export function name(label: TextKey): Arg<string, string> {
  return plain(v.pipe(textSchema(label), v.trim()));
}

/** Text with its line breaks, control characters and runs of spaces made single spaces. */
export function oneLine(typed: string): string {
  return typed
    .normalize()
    .replace(/[\s\p{Cc}]+/gu, " ")
    .trim();
}

/** An argument that is a single line of text, and may not be empty. */
export function line(max: number, label: TextKey): Arg<string, string> {
  const tooLong = saying("badText", { max }, label);
  return plain(
    v.pipe(
      v.string(tooLong),
      v.transform(oneLine),
      v.nonEmpty(saying("missing", {}, label)),
      v.maxLength(max, tooLong),
    ),
  );
}

/** Dice for damage or for points. A formula that can never give 1 would do nothing, and is refused. */
export function formula(label: TextKey): Arg<string, string> {
  const tidied = v.transform((typed: string) => tidyFormula(typed) ?? "");
  const givesSome = v.check((dice: string) => highestTotal(dice) >= 1, saying("neverPositive", {}, label));
  return plain(v.pipe(textSchema(label), tidied, v.nonEmpty(saying("badFormula")), givesSome));
}

/** Also accepts false, or the text "0", which both become false. */
export function orOff<Given, Value>(inner: Arg<Given, Value>): Arg<Given | false, Value | false> {
  const off: Arg<false, false> = plain(
    v.pipe(
      v.unknown(),
      v.transform((): false => false),
    ),
  );
  return either((input) => input === false || input === "0", off, inner);
}

export function whole(min: number, max: number, label?: TextKey): Arg<number, number> {
  const fits = (value: unknown): boolean =>
    Number.isInteger(value) && Number(value) >= min && Number(value) <= max;
  return plain(v.custom<number>(fits, saying("badWhole", { min, max }, label)));
}

/**
 * An amount to spend. The argument has no upper limit, because the move's check knows how much is available
 * and quotes that.
 */
export function spendable(min: number, label: TextKey): Arg<number, number> {
  const fits = (value: unknown): boolean => Number.isInteger(value) && Number(value) >= min;
  return plain(v.custom<number>(fits, saying("badCount", { min }, label)));
}

export function atLeast(min: number, label: TextKey): Arg<number, number> {
  const fits = (value: unknown): boolean => Number(value) <= LIMITS.amount;
  return plain(
    v.pipe(
      spendable(min, label).schema,
      v.custom<number>(fits, saying("tooMuch", { max: LIMITS.amount }, label)),
    ),
  );
}

export function between(min: number, max: number, label?: TextKey): Arg<number, number> {
  const fits = (value: unknown): boolean => typeof value === "number" && value >= min && value <= max;
  return plain(v.custom<number>(fits, saying("badNumber", { min, max }, label)));
}

export function oneOf<const Word extends string>(words: readonly Word[]): Arg<Word, Word> {
  return plain(v.picklist(words, saying("badChoice", { choices: words.join(", ") })));
}

export function optional<Given, Value>(inner: Arg<Given, Value>): Arg<Given | undefined, Value | undefined> {
  return {
    kind: inner.kind,
    schema: v.optional(inner.schema),
    resolve: (value, authority, field) =>
      value === undefined ? undefined : inner.resolve(value, authority, field),
  };
}

/** An argument that may be left out, or be null to remove a correction. */
export function resettable<Given, Value>(
  inner: Arg<Given, Value>,
): Arg<Given | null | undefined, Value | null | undefined> {
  return plain(v.nullish(inner.schema as v.GenericSchema<unknown, Value>));
}

export function listOf<Given, Value>(
  inner: Arg<Given, Value>,
  min: number,
  max: number,
): Arg<Given[], Value[]> {
  const fits = (value: unknown): boolean =>
    Array.isArray(value) && value.length >= min && value.length <= max;
  return {
    schema: v.pipe(v.custom<unknown[]>(fits, saying("badList", { min, max })), v.array(inner.schema)),
    resolve: (values, authority, field) =>
      (values as unknown[]).map((value) => inner.resolve(value, authority, field)),
  };
}

/** An object with these fields. `others` says whether unknown fields are refused or pass the check. */
export function record<A extends Args>(
  fields: A,
  others: "refused" | "kept" = "refused",
): Arg<GivenArgs<A>, ArgValues<A>> {
  const entries = Object.fromEntries(Object.entries(fields).map(([field, { schema }]) => [field, schema]));
  return {
    schema: others === "kept" ? v.looseObject(entries) : v.strictObject(entries),
    resolve: (values, authority) =>
      Object.fromEntries(
        Object.entries(values as object).map(([field, value]) => [
          field,
          fields[field]?.resolve(value, authority, field),
        ]),
      ) as ArgValues<A>,
  };
}

/** An argument that is read as `first` if the input passes the test, and otherwise as `second`. */
export function either<G1, V1, G2, V2>(
  test: (input: unknown) => boolean,
  first: Arg<G1, V1>,
  second: Arg<G2, V2>,
): Arg<G1 | G2, V1 | V2> {
  return {
    schema: v.lazy((input) => (test(input) ? first : second).schema),
    resolve: (value, authority, field) => (test(value) ? first : second).resolve(value, authority, field),
  };
}

export function onlyFromGm<Given, Value>(inner: Arg<Given, Value>): Arg<Given, Value> {
  return {
    ...inner,
    resolve(value, authority, field) {
      authority.needGm(field);
      return inner.resolve(value, authority, field);
    },
  };
}

function creature<Kind extends "creature" | "actor" = "creature">(role: Role): Arg<Ref<Kind>, Creature> {
  return {
    schema: v.custom<string>(isText, saying("badCreature")),
    resolve: (uuid, authority) => authority.creature(uuid as string, role),
  };
}

export const acting = creature("acting");
export const other = creature("other");
export const extra = creature("extra");
export const owned = creature("owned");

/** Like `acting`, but an actor that is given means that very actor, even if it has tokens. */
export const actingActor: Arg<Ref<"actor">, Creature> = { ...creature<"actor">("acting"), kind: "actor" };

/** The key of an actor, which need not be the caller's. */
export const actorKey: Arg<string, string> = { ...text, kind: "actor" };

/** An argument for one creature or several, which the move always receives as a list. */
export function side(role: Role, max: number): Arg<Ref<"creature"> | Ref<"creature">[], Creature[]> {
  return { ...listOf(creature(role), 1, max), kind: "side" };
}

/**
 * An argument for one creature or a list of creatures, which the move receives in the form that was given.
 */
export function oneOrMore(role: Role): Arg<Ref<"creature"> | Ref<"creature">[], Creature | Creature[]> {
  return either(Array.isArray, listOf(creature(role), 1, LIMITS.group), creature(role));
}

export const scene: Arg<Ref<"scene">, string> = {
  kind: "scene",
  schema: text.schema,
  resolve: (value, authority) => authority.scene(value as string),
};

/** A scene. If a macro leaves the scene out, the API uses the scene that the macro's user is viewing. */
export const sceneOrViewed: Arg<Ref<"scene"> | undefined, string> = scene;

export const item: Arg<Ref<"item">, string> = plain(textSchema());
export const groundItem: Arg<Ref<"item">, string> = { ...item, kind: "groundItem" };
export const items = listOf(item, 0, LIMITS.items);
export const limb = oneOf(LIMBS);

const FAR = 1e6;

/** A point on the map, in pixels. */
export const point = record({ x: between(-FAR, FAR), y: between(-FAR, FAR) }, "kept");

/** The arguments of a move that one creature makes on another. */
export const pair = { creature: acting, target: other };
