/** Finds creatures by a typed name, such as the foe in `/grapple Ogre`. */

import { participantAt } from "../../referee/cards/participants";
import { type Refusal, refuse } from "../../rules/refusal";
import { tokenAt } from "../../world/documents";
import { numberAmong, numbered } from "../../world/text/names";

const MAX_LISTED = 8;
const MAX_QUOTED = 40;

export interface Named {
  id: string;
  name: string;
  /** The name, with a number if a namesake is among the others. */
  label: string;
}

/** Case, accents, brackets and quotes do not count, so `goblin 2` is Goblin (2). */
function plain(name: string): string {
  return name
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\u0300-\u036f]/g, "")
    .replace(/[\s()"“”]+/g, " ")
    .trim();
}

/** `others` are further creatures that count as namesakes. */
export function withNames(ids: string[], others: string[] = []): Named[] {
  const tokens = [...ids, ...others].flatMap((id) => tokenAt(id) ?? []);
  return ids.map((id) => {
    const [token, name = ""] = [tokenAt(id), participantAt(id)?.name];
    return { id, name, label: numbered(name, token && numberAmong(token, tokens)) };
  });
}

export function containing(typed: string, creatures: Named[]): Named[] {
  const wanted = plain(typed);
  return creatures.filter(({ label }) => plain(label).includes(wanted));
}

/**
 * Give only the creatures that the user can see, so that a hidden creature is answered as an absent one is. A whole
 * name beats the start of a name, which beats any other part.
 */
export function creatureNamed(typed: string, creatures: Named[]): Named | { refusal: Refusal } {
  const wanted = plain(typed);
  const tests = [
    (name: string) => name === wanted,
    (name: string) => name.startsWith(wanted),
    (name: string) => name.includes(wanted),
  ];
  const found = tests
    .map((test) => creatures.filter(({ name, label }) => wanted && [name, label].map(plain).some(test)))
    .find((matches) => matches.length);
  const name = typed.slice(0, MAX_QUOTED);
  if (!found?.[0]) return { refusal: refuse("invalid", "nobodyNamed", { name }) };
  if (found.length === 1) return found[0];
  const labels = found.map(({ label }) => label);
  const names = [...labels.slice(0, MAX_LISTED), ...(labels.length > MAX_LISTED ? ["…"] : [])].join(", ");
  return { refusal: refuse("invalid", "severalNamed", { name, names }) };
}
