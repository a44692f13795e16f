/** Finds creatures by a typed name, such as the foe in `/grapple Ogre`. */

import { type Refusal, refuse } from "../../rules/refusal";
import { appearanceOf } from "../../world/actors/appearance";
import { numbered, numberer } from "../../world/text/names";

const MAX_LISTED = 8;
const MAX_QUOTED = 40;

interface Named {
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

function nameOf(id: string): string {
  return appearanceOf(id)?.name ?? "";
}

/** `others` are further creatures that count as namesakes. */
export function withNames(ids: string[], others: string[] = []): Named[] {
  const all = [...ids, ...others];
  const names = all.map(nameOf);
  // Working out a number is slow among hundreds of actors, so only a name that occurs twice gets one.
  const isShared = (name = ""): boolean => names.indexOf(name) !== names.lastIndexOf(name);
  const numberOf = numberer(all.filter((_id, index) => isShared(names[index])));
  return ids.map((id, index) => {
    const name = names[index] ?? "";
    return { id, name, label: numbered(name, isShared(name) ? numberOf(id) : undefined) };
  });
}

/** The creatures whose names contain the typed text. */
export function containing(typed: string, ids: string[]): string[] {
  const wanted = plain(typed);
  return wanted ? ids.filter((id) => plain(nameOf(id)).includes(wanted)) : ids;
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
