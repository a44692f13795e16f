/** Every card in the chat log, indexed so that no action has to search the log. */

import { rawFlag } from "../../world/documents";
import { readStored } from "../../world/storage/read-stored";
import { CARD_FORMAT, cardSchema, type ActionRecord, type Card, type IndexedAction } from "./record";

type Message = ChatMessage.Implementation;

interface CardIndex {
  byId: Map<string, IndexedAction>;
  byRequest: Map<string, IndexedAction>;
  /** By the id of a press (one click or macro call), the ids of the actions that it asked for. */
  byPress: Map<string, Set<string>>;
  /** By a card's `subject`, the first action of the latest card about that subject. */
  bySubject: Map<string, IndexedAction>;
  /** By actor key, the last action that concerned the actor and has not been undone. */
  byActor: Map<string, IndexedAction>;
  /** As `byActor`, but leaving out upkeep. */
  requestedByActor: Map<string, IndexedAction>;
  /** By token, the last action that left it to the GM to confirm the creature's death. */
  deathsDue: Map<string, IndexedAction>;
  /** By token, the last action that left the creature's save open. */
  savesOpened: Map<string, IndexedAction>;
  /** By token, the last action that told of the fall ahead of the creature. */
  fallsDue: Map<string, IndexedAction>;
  pending: Map<string, ActionRecord>;
  /** The highest `seq` of any action. */
  seq: number;
}

let cards: Map<string, Card> | undefined;
let index: CardIndex | undefined;
const waiting = new Set<() => void>();

/** A player can write any flag on her own messages, so only a GM's message counts as a card. */
function readCard(message: Message): Card | undefined {
  const raw = rawFlag(message, "card");
  return raw !== undefined && message.author?.isGM
    ? readStored(cardSchema, raw, { uuid: message.uuid }, CARD_FORMAT)
    : undefined;
}

function allCards(): Map<string, Card> {
  return (cards ??= new Map(
    game.messages.contents.flatMap((message) => {
      const card = readCard(message);
      return card ? [[message.id, card] as const] : [];
    }),
  ));
}

function keepLatest(map: Map<string, IndexedAction>, key: string, entry: IndexedAction): void {
  if ((map.get(key)?.record.seq ?? 0) <= entry.record.seq) map.set(key, entry);
}

function addTo(into: CardIndex, messageId: string, card: Card): void {
  for (const record of card.actions) {
    const entry = { messageId, card, record };
    into.byId.set(record.id, entry);
    if (record.state === "pending") into.pending.set(record.id, record);
    else into.pending.delete(record.id);
    into.seq = Math.max(into.seq, record.seq);
    for (const request of record.requests) into.byRequest.set(request, entry);
    if (record.press)
      into.byPress.set(record.press, (into.byPress.get(record.press) ?? new Set<string>()).add(record.id));
    if (record === card.actions[0])
      for (const subject of [card.subject, ...(card.brawls ?? [])])
        keepLatest(into.bySubject, subject, entry);
    if (record.state === "undone") continue;
    for (const key of record.actorKeys) {
      keepLatest(into.byActor, key, entry);
      if (!record.auto) keepLatest(into.requestedByActor, key, entry);
    }
    for (const { key, who } of record.log) {
      if (key === "deathDue" && who?.target) keepLatest(into.deathsDue, who.target, entry);
      if (key === "hasToFall" && who?.target) keepLatest(into.fallsDue, who.target, entry);
      if (key === "saveOpen" && who?.target) keepLatest(into.savesOpened, who.target, entry);
    }
  }
}

export function cardIndex(): CardIndex {
  if (index) return index;
  index = {
    byId: new Map(),
    byRequest: new Map(),
    byPress: new Map(),
    bySubject: new Map(),
    byActor: new Map(),
    requestedByActor: new Map(),
    deathsDue: new Map(),
    savesOpened: new Map(),
    fallsDue: new Map(),
    pending: new Map(),
    seq: 0,
  };
  for (const [messageId, card] of allCards()) addTo(index, messageId, card);
  return index;
}

export function cardOf(messageId: string): Card | undefined {
  return allCards().get(messageId);
}

export function forgetMessage(messageId: string): void {
  if (allCards().delete(messageId)) index = undefined;
}

/**
 * Whether the action has since been undone or taken off its card, or has lost an entry of `requests` because a late
 * write was reversed.
 */
function hasLostSomething(before: ActionRecord, card: Card): boolean {
  const now = card.actions.find(({ id }) => id === before.id);
  return (
    !now ||
    (now.state === "undone" && before.state !== "undone") ||
    before.requests.some((request) => !now.requests.includes(request))
  );
}

/** Brings the index up to date with a message that is new or has changed. */
export function noteMessage(message: Message): void {
  const messageId = message.id ?? "";
  const card = readCard(message);
  if (!card) return forgetMessage(messageId);
  const old = cardOf(messageId);
  // Nothing can be removed from the index, so the index is rebuilt when a card loses something.
  if (old?.actions.some((record) => hasLostSomething(record, card))) index = undefined;
  allCards().set(messageId, card);
  if (index) addTo(index, messageId, card);
  for (const look of waiting) look();
}

/** Resolves as soon as `test` passes, trying it whenever a card arrives or changes, or else after `milliseconds`. */
export function untilCards(test: () => boolean, milliseconds: number): Promise<void> {
  if (test()) return Promise.resolve();
  return new Promise((resolve) => {
    const timer = setTimeout(stop, milliseconds);
    function stop(): void {
      clearTimeout(timer);
      waiting.delete(look);
      resolve();
    }
    function look(): void {
      if (test()) stop();
    }
    waiting.add(look);
  });
}

export function entries(): IndexedAction[] {
  return [...cardIndex().byId.values()];
}

/** The actions that one press asked for, oldest first, including any that have been undone. */
export function actionsOfPress(press = ""): IndexedAction[] {
  const { byPress, byId } = cardIndex();
  return [...(byPress.get(press) ?? [])]
    .flatMap((id) => byId.get(id) ?? [])
    .sort((a, b) => a.record.seq - b.record.seq);
}

export function pendingRecords(): ActionRecord[] {
  return [...cardIndex().pending.values()];
}
