import { PENALTY_KINDS, type Penalties, type PenaltyKind } from "../../rules/creatures/penalties";
import type { ParamsFor, Phrase, TextKey } from "../../rules/phrases";
import { plainName, withoutDirectionControls } from "./plain-name";
import { statusName } from "./statuses";

type TextValues = Record<string, string | number>;

/** Translates a key that is put together at run time. For a fixed key use `t`, which the compiler checks. */
export function lookUp(key: string, values: TextValues = {}): string {
  const strings = Object.entries(values).map(([name, value]) => [name, String(value)] as const);
  return game.i18n.format(`CLINCH.${key}`, Object.fromEntries(strings));
}

/** The placeholders that take the name of one thing, as its user wrote it. */
const NAMES = ["name", "item", "user", "effect", "move"];

function tidied(placeholder: string, value: string | number): string {
  const text = String(value);
  if (placeholder === "items") return text.split(", ").map(plainName).join(", ");
  return NAMES.includes(placeholder) ? plainName(text) : withoutDirectionControls(text);
}

export function t<Key extends TextKey>(key: Key, ...[values]: ParamsFor<Key, TextValues>): string {
  const entries = Object.entries(values ?? {}).map(([name, value]) => [name, tidied(name, value)] as const);
  return lookUp(key, Object.fromEntries(entries));
}

/**
 * Turns a user's text into HTML that stays text. Escaping is not enough, since Foundry then looks through text
 * nodes for `[[rolls]]`, `@Links[]` and web addresses. A span around one character breaks each of those patterns.
 */
export function inert(text: string): string {
  return foundry.utils.escapeHTML(text).replace(/[[@]|:(?=\/\/)|(?<=www)\./gi, "<span>$&</span>");
}

export function tierName(tier: { id: string; name: string }): string {
  return plainName(tier.name) || lookUp(`Tier.${tier.id}`);
}

export function restraintName({ kind, name }: { kind?: string; name: string }): string {
  return plainName(name) || lookUp(`Restraint.${kind ?? "rope"}`);
}

export function listPenalties(penalties: Penalties, kinds: readonly PenaltyKind[] = PENALTY_KINDS): string {
  return kinds
    .flatMap((kind) => (penalties[kind] ? t(`Penalty.${kind}`, { amount: penalties[kind] }) : []))
    .join(", ");
}

/** The placeholders whose values are game terms, each with the group of language keys that translates the term. */
const TRANSLATED: Record<string, string> = {
  limb: "Limb",
  condition: "Condition",
  stat: "Stat",
  mute: "NoSpells",
  barrier: "Barrier",
  unit: "Unit",
};

/**
 * Translates a phrase and fills in its placeholders. `name` turns a creature's id into the name to show, and
 * `plain` makes any other text safe for where it is going, such as a card's HTML.
 */
export function render(
  key: string,
  { who = {}, data = {} }: Phrase,
  name: (id: string) => string,
  plain: (text: string) => string = String,
): string {
  const values: TextValues = {};
  for (const [placeholder, value] of Object.entries(data)) {
    const group = TRANSLATED[placeholder];
    values[placeholder] = plain(group ? lookUp(`${group}.${value}`) : tidied(placeholder, value));
  }
  if (data.restraint)
    values.restraint = plain(
      restraintName({ kind: String(data.restraint), name: String(data.restraintName ?? "") }),
    );
  if (data.statusId) values.statusId = plain(statusName(String(data.statusId)));
  if (data.label) values.field = plain(lookUp(String(data.label)));
  if (data.tier) values.tier = plain(tierName({ id: String(data.tier), name: String(data.tierName ?? "") }));
  for (const [placeholder, id] of Object.entries(who)) values[placeholder] = name(id);
  return lookUp(key, values);
}

/** Shows a notification. The text is escaped, because Foundry shows a notification as HTML. */
export function notify(kind: "info" | "warn", text: string, options: { permanent?: boolean } = {}): void {
  ui.notifications?.[kind](foundry.utils.escapeHTML(text), options);
}
