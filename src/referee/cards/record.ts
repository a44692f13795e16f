/**
 * What a chat card stores. Each action on a card has a *record*, with the lines that the card shows and a *journal*:
 * the list of the action's writes, called steps, from which it can be undone or restored.
 */

import * as v from "valibot";

/**
 * In format 1 a card has a list of `actions`. Format 2 adds `records`, by id, so that one record can be written
 * alone.
 */
export const CARD_FORMAT = 2;

const strings = v.array(v.string());

const logEntry = v.object({
  key: v.string(),
  who: v.optional(v.record(v.string(), v.string())),
  data: v.optional(v.record(v.string(), v.union([v.string(), v.number()]))),
  /** The line tells of a private fight, so only GMs are shown it. */
  gmOnly: v.optional(v.boolean()),
  roll: v.optional(
    v.object({
      by: v.string(),
      formula: v.string(),
      total: v.number(),
      amount: v.optional(v.number()),
      dice: v.array(v.object({ faces: v.number(), result: v.number(), kept: v.boolean() })),
      against: v.optional(v.object({ kind: v.picklist(["ac", "save"]), value: v.number(), of: v.string() })),
    }),
  ),
});

/** An unplaced creature's id, and the UUID of the token that took its place. */
const placing = v.object({ from: v.string(), to: v.string() });

const action = v.object({
  id: v.string(),
  /** The action's place in the order of all actions, on whichever card. */
  seq: v.number(),
  name: v.string(),
  /**
   * A pending action is being written, and an interrupted one was cut short, so either may be only partly in the
   * world. A kept action is an interrupted one that a GM chose to leave as it was.
   */
  state: v.picklist(["pending", "done", "interrupted", "kept", "undone"]),
  /** The id of the referee's claim (see referee-state.ts) under which the record was last written. */
  tab: v.string(),
  /** The keys of the requests that the record answers: the request that made it, then any undo, Restore or Keep. */
  requests: strings,
  /** The action is upkeep, which nobody asked for, such as a round passing. Upkeep never blocks an undo. */
  auto: v.boolean(),
  /** An id shared by the actions that one click or macro call asked for, which are undone together. */
  press: v.optional(v.string()),
  /**
   * This upkeep cannot be undone, because that would bring back the changes of an earlier action that has been
   * undone.
   */
  sealed: v.optional(v.boolean()),
  /** The tokens that have taken an unplaced creature's place since, and that the record now names instead. */
  placed: v.optional(v.array(placing)),
  /** The keys of the actors that acted. */
  actors: strings,
  /** Read as `actorKeys`: the keys of all the actors that the action concerned. */
  bodies: strings,
  /** Read as `log`: the lines that the card shows for the action. */
  facts: v.array(logEntry),
  /** The users who may see the action's dice, or null for everyone. */
  viewers: v.nullable(strings),
  /** The request's arguments, if the card is to offer the same try again. */
  tried: v.optional(v.record(v.string(), v.unknown())),
  /** The names of the items that an undo could not give back. */
  unreturned: v.optional(strings),
  /** The other kinds of change that an undo could not take back, such as `hp` or `place`. */
  unreversed: v.optional(strings),
  /** An offer of a switch, on a card from the first release. Offers are now stored on the scene. */
  counter: v.optional(
    v.object({
      roller: v.string(),
      holder: v.string(),
      captive: v.string(),
      cp: v.number(),
      removed: v.number(),
    }),
  ),
  /**
   * The action's steps, stored as JSON text because Foundry would otherwise expand any dotted key in an item's data.
   */
  journal: v.string(),
  /** How many of the steps, from the first, have been written or carry a `fate` that says otherwise. */
  applied: v.number(),
});

/** A creature as it was, so that the card reads the same once its token is gone. */
const participant = v.object({
  id: v.string(),
  name: v.string(),
  /** The number that tells this creature from others of the same name. */
  number: v.optional(v.number()),
  img: v.string(),
  hidden: v.boolean(),
  /** A player owns the creature, so its numbers are no secret. */
  open: v.boolean(),
});

const storedCard = v.object({
  v: v.picklist([1, CARD_FORMAT]),
  kind: v.picklist(["control", "brawl", "turn", "news", "ruling", "round", "crowd"]),
  /**
   * A key for what the card is about, such as a pair, a brawl or a creature. Only a subject's latest card has buttons
   * for moves.
   */
  subject: v.string(),
  sides: v.array(strings),
  /** The ids of other brawls whose buttons the card shows, until those brawls get a later card. */
  brawls: v.optional(strings),
  /** The card is whispered to the GMs and carries no rolls, because nothing on it is for players. */
  gmOnly: v.optional(v.boolean()),
  /** Read as `participants`. */
  cast: v.array(participant),
  actions: v.optional(v.array(action)),
  records: v.optional(v.record(v.string(), action)),
});

/** Reads a stored card, and renames the stored keys `cast`, `facts` and `bodies`. `toStored` renames them back. */
export const cardSchema = v.pipe(
  storedCard,
  v.transform(({ actions = [], records = {}, cast, ...card }) => ({
    ...card,
    participants: cast,
    actions: [...actions.filter(({ id }) => !records[id]), ...Object.values(records)]
      .map(({ facts, bodies, ...record }) => ({ ...record, log: facts, actorKeys: bodies }))
      .sort((a, b) => a.seq - b.seq),
  })),
);

/** The flag that stores a card with these records. Foundry merges the records with those that the card has already. */
export function toStored({ participants, actions, ...card }: Card, changed: ActionRecord[]): StoredCard {
  const records = changed.map(
    ({ log, actorKeys, ...record }) => [record.id, { ...record, facts: log, bodies: actorKeys }] as const,
  );
  return { ...card, v: CARD_FORMAT, cast: participants, records: Object.fromEntries(records) };
}

export type StoredCard = v.InferOutput<typeof storedCard>;
export type Card = v.InferOutput<typeof cardSchema>;
export type ActionRecord = Card["actions"][number];
export type Placing = v.InferOutput<typeof placing>;
export type Participant = v.InferOutput<typeof participant>;

/** An action, and where it is stored. */
export interface IndexedAction {
  messageId: string;
  card: Card;
  record: ActionRecord;
}
