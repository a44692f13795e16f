/** The name and picture by which players know a creature, and whether the creature is hidden from them. */

import * as v from "valibot";
import { type ActorDoc, actorAt, rawFlag, tokenAt, type TokenDoc } from "../documents";
import { format } from "../storage/read-stored";
import { bearersOf, fightsUnplaced } from "./fighters";
import { combatantsFor } from "./identity";

export interface Appearance {
  name: string;
  img: string;
  hidden: boolean;
}

const guiseSchema = v.object({ v: format, name: v.string(), img: v.string(), hidden: v.boolean() });

/**
 * A *guise* is how the combat tracker last showed an unplaced creature. The actor keeps a guise in a flag while it
 * fights, so that ending the combat gives away neither a hidden creature nor a disguised one.
 */
export type GuiseFlag = v.InferOutput<typeof guiseSchema>;

export function storedGuise(actor: ActorDoc): Appearance | undefined {
  const flag = rawFlag(actor, "guise");
  return flag && v.is(guiseSchema, flag)
    ? { name: flag.name, img: flag.img, hidden: flag.hidden }
    : undefined;
}

/** How the combat tracker shows an actor, or else last showed it. The actor is hidden only if all its rows are. */
export function guiseOf(actor: ActorDoc): Appearance | undefined {
  const rows = combatantsFor(actor.uuid).map(({ name, img, hidden, token }) => ({
    name: name || actor.name,
    img: img ?? actor.img ?? "",
    hidden: hidden || Boolean(token?.hidden),
  }));
  return rows.find(({ hidden }) => !hidden) ?? rows[0] ?? storedGuise(actor);
}

/**
 * An actor as its own sheet shows it. A GM's actor that has fought only through tokens counts as hidden, since its
 * tokens may have been.
 */
function plainLookOf(actor: ActorDoc): Appearance {
  const hidden = !actor.hasPlayerOwner && bearersOf(actor).length > 0 && !fightsUnplaced(actor);
  return { name: actor.name, img: actor.img ?? "", hidden };
}

/** A token's name and picture are its own, since its actor's would give a disguise away. */
export function appearanceOfDocument(document: TokenDoc | ActorDoc): Appearance {
  if (document instanceof Actor) return guiseOf(document) ?? plainLookOf(document);
  return { name: document.name, img: document.texture.src ?? "", hidden: document.hidden };
}

export function appearanceOf(id: string): Appearance | undefined {
  const document = tokenAt(id) ?? actorAt(id);
  return document && appearanceOfDocument(document);
}
