import type { LogEntry } from "../../rules/fight-state";
import { appearanceOfDocument, guiseOf } from "../../world/actors/appearance";
import { fightsUnplaced } from "../../world/actors/fighters";
import { actorAt, type ActorDoc, tokenAt, type TokenDoc } from "../../world/documents";
import { numberer } from "../../world/text/names";
import { plainName } from "../../world/text/plain-name";
import type { Participant } from "./record";

export const NOBODY = "icons/svg/mystery-man.svg";
const VIDEO = /\.(webm|mp4|m4v|ogv)(\?|$)/i;

/** A token, or an unplaced creature's actor, as a card shows it. */
export function participantOf(document: TokenDoc | ActorDoc): Participant {
  const { name, img, hidden } = appearanceOfDocument(document);
  const actor = document instanceof Actor ? document : document.actor;
  return {
    id: document.uuid,
    name: plainName(name),
    img: img && !VIDEO.test(img) ? img : NOBODY,
    hidden,
    open: Boolean(actor?.hasPlayerOwner),
  };
}

/** The creature with this id as it is now. */
export function participantAt(id: string): Participant | undefined {
  const document = tokenAt(id) ?? actorAt(id);
  return document && participantOf(document);
}

/** Whether the id names an actor that no tracker shows. Such an actor may have been hidden or disguised earlier. */
function isOffStage(id: string): boolean {
  const actor = tokenAt(id) ? undefined : actorAt(id);
  return Boolean(actor && !guiseOf(actor));
}

/**
 * Whether a card shows the creature as a combatant that is gone, and that hid or disguised its actor. A button for the
 * creature would give that actor away.
 */
export function hasLostGuise({ id, name, img, hidden }: Participant): boolean {
  const actor = isOffStage(id) ? actorAt(id) : undefined;
  if (!actor) return false;
  const now = participantOf(actor);
  return (hidden || name !== now.name || img !== now.img) && !fightsUnplaced(actor);
}

/** Every creature that a card names, as it is now. A creature that has been deleted, or has left the tracker, keeps its entry in `known`. */
export function gatherParticipants(sides: string[][], log: LogEntry[], known: Participant[]): Participant[] {
  const named = log.flatMap(({ who = {}, roll }) => [
    ...Object.values(who),
    roll?.by ?? [],
    roll?.against?.of ?? [],
  ]);
  const ids = new Set([sides, named].flat(2));
  const numberOf = numberer([...ids]);
  return [...ids].flatMap((id) => {
    const before = known.find((member) => member.id === id);
    const now = before && isOffStage(id) ? undefined : participantAt(id);
    const number = numberOf(id) ?? before?.number;
    if (!now) return before ?? [];
    return number ? { ...now, number } : now;
  });
}
