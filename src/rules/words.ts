import type english from "../../lang/en.json";

type Words = (typeof english)["CLINCH"];

/** Something to tell people, which each client puts into its own language. */
export interface Phrase<Key extends string = string> {
  key: Key;
  /** Placeholders that stand for creatures. They stay ids, because who may know a name depends on the reader. */
  who?: Record<string, string>;
  data?: Record<string, string | number>;
}

export type FactKey = keyof Words["Fact"];
export type RefusalKey = keyof Words["Refusal"];

/** What a phrase is filled in with: creatures, and plain values. */
export type Blanks = Record<string, { id: string } | string | number>;

export function phrase<Key extends string>(key: Key, blanks: Blanks = {}): Phrase<Key> {
  const who: Record<string, string> = {};
  const data: Record<string, string | number> = {};
  for (const [name, value] of Object.entries(blanks)) {
    if (typeof value === "object") who[name] = value.id;
    else data[name] = value;
  }
  return { key, who, data };
}
