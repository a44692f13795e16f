/** The writes that put actions' records on chat cards. A write sends only the records that have changed. */

import { deletion, publicMode } from "../../core";
import { maybe } from "../../rules/maybe";
import { animateApart } from "../../world/dice-so-nice";
import { gmIds } from "../../world/documents";
import { MODULE } from "../../world/module";
import { change, creation, pathChange, removal, type Write } from "../../world/steps/writes";
import { same } from "../../world/storage/compare";
import { cardIndex, cardOf } from "./card-index";
import { gatherParticipants } from "./participants";
import { type Placement, titleOf } from "./placement";
import {
  CARD_FORMAT,
  toStored,
  type ActionRecord,
  type Card,
  type IndexedAction,
  type Participant,
} from "./record";

/** Where a new record goes, with its rolls. */
export interface Posting {
  placement: Placement;
  rolls: Roll[];
}

interface Entry {
  record: ActionRecord;
  posting?: Posting;
}

let contentOf: (card: Card) => string = () => "";

/**
 * Sets the function that draws a card's public version, which is stored as the message's content. `ui` supplies the
 * function, because `referee` may not import from `ui`.
 */
export function drawContentWith(draw: typeof contentOf): void {
  contentOf = draw;
}

function stored(
  card: Card,
  changed: ActionRecord[],
  departed: Participant[] = [],
): Pick<ChatMessage.CreateData, "content" | "flags"> {
  const log = card.actions.flatMap((record) => record.log);
  const whole = {
    ...card,
    participants: gatherParticipants(card.sides, log, [...card.participants, ...departed]),
  };
  return { content: contentOf(whole), flags: { [MODULE]: { card: toStored(whole, changed) } } };
}

/**
 * Foundry shows everyone that a message with rolls exists, even a whispered one, so a card for GMs alone carries no
 * rolls.
 */
function rollsIn({ placement, rolls }: Posting): string[] {
  return placement.gmOnly ? [] : rolls.map((roll) => JSON.stringify(roll));
}

/** Whether the record's rolls may join the message: the same users must be allowed to see the dice of both. */
function fits({ whisper }: ChatMessage.Implementation, { viewers }: ActionRecord): boolean {
  return same(whisper.toSorted(), viewers?.toSorted() ?? []);
}

function create(record: ActionRecord, posting: Posting): Write {
  const { kind, subject, sides, brawls, departed, gmOnly, whisper: whisperedTo } = posting.placement;
  const rolls = rollsIn(posting);
  // A message with rolls is drawn for every user even when whispered. So whispering it to the viewers hides only its
  // dice, and the other players in the fight still get the card.
  const whisper = (rolls.length ? record.viewers : gmOnly ? gmIds() : whisperedTo) ?? [];
  const card: Card = {
    v: CARD_FORMAT,
    kind,
    subject,
    sides,
    ...maybe(gmOnly && { gmOnly }),
    ...maybe(brawls?.length && { brawls }),
    participants: [],
    actions: [record],
  };
  return creation(
    "ChatMessage",
    null,
    {
      _id: foundry.utils.randomID(),
      ...stored(card, [record], departed),
      speaker: { alias: titleOf(card) },
      rolls,
      whisper,
      // A message's author sees its dice unless it is blind, and the author is always the referee's GM.
      blind:
        rolls.length > 0 && whisper.length > 0 && !(whisper.includes(game.user.id) && whisper.length === 1),
    },
    whisper.length ? {} : publicMode(),
  );
}

function rewrite(message: ChatMessage.Implementation, card: Card, entries: Entry[]): Write {
  const changed = entries.map(({ record }) => record);
  const actions = new Map([...card.actions, ...changed].map((record) => [record.id, record]));
  const joining = entries.map(({ posting }) => (card.kind === "brawl" && posting?.placement.sides) || []);
  const sides = card.sides.map((ids, side) => [
    ...new Set([...ids, ...joining.flatMap((each) => each[side] ?? [])]),
  ]);
  const rolls = entries.flatMap(({ record, posting }) =>
    posting && fits(message, record) ? rollsIn(posting) : [],
  );
  const brawls = entries.findLast(({ posting }) => posting?.placement.brawls)?.posting?.placement.brawls;
  return change(message, {
    ...stored(
      {
        ...card,
        ...maybe(brawls?.length && { brawls: [...new Set([...(card.brawls ?? []), ...brawls])] }),
        sides,
        actions: [...actions.values()],
      },
      changed,
    ),
    ...maybe(rolls.length > 0 && { rolls: [...message._source.rolls, ...rolls] }),
  });
}

/** The write that makes a message's card this card, with all its records. */
export function replacement(message: ChatMessage.Implementation, card: Card): Write {
  return change(message, stored(card, card.actions));
}

/**
 * Whether the record is stored exactly as given. A record whose card has been deleted counts as saved, so that its
 * action goes on without a card.
 */
export function isSaved(record: ActionRecord): boolean {
  return same(cardIndex().byId.get(record.id)?.record ?? record, record);
}

/** The writes that store these records, on new cards or on the cards that they belong to. */
export function cardWrites(entries: Entry[]): Write[] {
  const created: Write[] = [];
  const byMessage = new Map<string, Entry[]>();
  for (const entry of entries) {
    const { record, posting } = entry;
    const id = (posting ? posting.placement.onto : cardIndex().byId.get(record.id)?.messageId) ?? "";
    const card = cardOf(id);
    if (posting && (!card || Boolean(card.gmOnly) !== Boolean(posting.placement.gmOnly)))
      created.push(create(record, posting));
    else if (posting || !isSaved(record)) byMessage.set(id, [...(byMessage.get(id) ?? []), entry]);
  }
  const changed = [...byMessage].flatMap(([id, each]) => {
    const [message, card] = [game.messages.get(id), cardOf(id)];
    return message && card ? rewrite(message, card, each) : [];
  });
  return [...changed, ...created];
}

/**
 * Has Dice So Nice animate the rolls that were kept off a record's message. That module finds a message's own rolls
 * by itself.
 */
export function showDice(record: ActionRecord, { placement, rolls }: Posting): void {
  const message = game.messages.get(cardIndex().byId.get(record.id)?.messageId ?? "");
  if (placement.gmOnly) animateApart(rolls, record.viewers ?? gmIds());
  else if (message && !fits(message, record)) animateApart(rolls, record.viewers);
}

/** The write that takes a record off its card, or deletes the card if it has no other record. */
export function retraction({ messageId, card, record }: IndexedAction): Write[] {
  const message = game.messages.get(messageId);
  const actions = card.actions.filter(({ id }) => id !== record.id);
  if (!message || !actions.length) return message ? [removal(message)] : [];
  const content = contentOf({ ...card, actions });
  return [pathChange(message, { content, ...deletion(`flags.${MODULE}.card.records.${record.id}`) })];
}
