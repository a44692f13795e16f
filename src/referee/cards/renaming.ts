/**
 * When an unplaced creature is given a token, its latest cards are rewritten to name that token, so that their buttons
 * and their undo go on working.
 */

import { renamed } from "../../rules/movement/replacement";
import { actorAt, keyOf } from "../../world/documents";
import { parseSteps } from "../../world/steps/schema";
import { isSceneRecord, type Step } from "../../world/steps/steps";
import { journalText } from "../../world/steps/stored-keys";
import type { Write } from "../../world/steps/writes";
import { storedBrawls, storedOffers } from "../../world/storage/scene-records";
import { cardOf } from "./card-index";
import { replacement } from "./post";
import type { ActionRecord, Card } from "./record";

/** A table that plays without a map may have thousands of cards about one creature. */
const MAX_CARDS = 20;

/** The creature's old id, its token's id, and the key of the token's actor. A linked token's key is still `from`. */
interface Renaming {
  from: string;
  to: string;
  key: string;
}

function renamedStep(step: Step, { from, to, key }: Renaming): Step {
  if (step.kind === "condition")
    return { ...renamed(step, from, to), actorKey: renamed(step.actorKey, from, key) };
  if (!isSceneRecord(step)) return step;
  // The brawl or the offer is now stored on the token's scene.
  const list = step.kind === "brawl" ? storedBrawls : storedOffers;
  const { scene } = list.all().find(({ id }) => id === step.id) ?? step;
  const moved = renamed(step, from, to);
  for (const part of [moved, moved.before, moved.after]) if (part) part.scene ||= scene;
  return moved;
}

function renamedRecord(record: ActionRecord, renaming: Renaming): ActionRecord {
  const { from, to, key } = renaming;
  const steps = parseSteps(record.journal);
  return {
    ...renamed(record, from, to),
    actors: renamed(record.actors, from, key),
    // Damage that was dealt to the actor stays with the actor, so the record concerns both.
    actorKeys: [...new Set([...record.actorKeys, ...renamed(record.actorKeys, from, key)])],
    journal: steps ? journalText(steps.map((step) => renamedStep(step, renaming))) : record.journal,
  };
}

function renamedCard(card: Card, renaming: Renaming): Card {
  const subject = card.subject.replace(renaming.from, renaming.key);
  return {
    ...renamed(card, renaming.from, renaming.to),
    subject: card.kind === "control" ? subject.split(" ").sort().join(" ") : subject,
    actions: card.actions.map((record) => renamedRecord(record, renaming)),
  };
}

export function renameOnCards(from: string, to: string): Write[] {
  const actor = actorAt(to);
  const names = (id: string): boolean => Boolean(cardOf(id)?.participants.some((each) => each.id === from));
  const messages = game.messages.filter(({ id }) => names(id)).slice(-MAX_CARDS);
  return messages.flatMap((message) => {
    const card = cardOf(message.id);
    return card && actor ? replacement(message, renamedCard(card, { from, to, key: keyOf(actor) })) : [];
  });
}
