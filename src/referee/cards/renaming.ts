/**
 * When an unplaced creature is given a token, its latest cards are rewritten to name that token, so that their buttons
 * and their undo go on working. An older card's journal is renamed only when its action is undone.
 */

import { renamed } from "../../rules/movement/replacement";
import { actorAt, keyOf } from "../../world/documents";
import { parseSteps } from "../../world/steps/schema";
import { isSceneRecord, type Step } from "../../world/steps/steps";
import { journalText } from "../../world/steps/stored-keys";
import type { Write } from "../../world/steps/writes";
import { cardOf } from "./card-index";
import { replacement } from "./post";
import type { ActionRecord, Card, Placing } from "./record";

/** A table that plays without a map may have thousands of cards about one creature. */
const MAX_CARDS = 20;

/** The key of the token's actor. A linked token's key is still `from`. */
function keyAfter({ to }: Placing): string {
  const actor = actorAt(to);
  return actor ? keyOf(actor) : to;
}

function renamedStep(step: Step, placing: Placing): Step {
  const { from, to } = placing;
  if (isSceneRecord(step)) return renamed(step, from, to);
  if (step.kind !== "condition") return step;
  return { ...renamed(step, from, to), actorKey: step.token === from ? keyAfter(placing) : step.actorKey };
}

export function withRenamedJournal(record: ActionRecord, placing: Placing): ActionRecord {
  const steps = parseSteps(record.journal);
  return {
    ...record,
    // Damage that was dealt to the actor stays with the actor, so the record concerns both.
    actorKeys: [
      ...new Set([...record.actorKeys, ...renamed(record.actorKeys, placing.from, keyAfter(placing))]),
    ],
    journal: steps ? journalText(steps.map((step) => renamedStep(step, placing))) : record.journal,
  };
}

function renamedRecord(record: ActionRecord, placing: Placing): ActionRecord {
  const { from, to } = placing;
  const { actorKeys, journal, placed = [] } = withRenamedJournal(record, placing);
  return {
    ...renamed(record, from, to),
    actors: renamed(record.actors, from, keyAfter(placing)),
    actorKeys,
    journal,
    placed: [...placed.filter((each) => each.to !== to), placing],
  };
}

function renamedCard(card: Card, placing: Placing): Card {
  const subject = card.subject.replace(placing.from, keyAfter(placing));
  return {
    ...renamed(card, placing.from, placing.to),
    subject: card.kind === "control" ? subject.split(" ").sort().join(" ") : subject,
    actions: card.actions.map((record) => renamedRecord(record, placing)),
  };
}

export function renameOnCards(from: string, to: string): Write[] {
  const names = (id: string): boolean => Boolean(cardOf(id)?.participants.some((each) => each.id === from));
  const messages = actorAt(to) ? game.messages.filter(({ id }) => names(id)).slice(-MAX_CARDS) : [];
  return messages.flatMap((message) => {
    const card = cardOf(message.id);
    return card ? replacement(message, renamedCard(card, { from, to })) : [];
  });
}
