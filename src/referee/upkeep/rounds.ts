/**
 * Upkeep for a combat's rounds and turns. Each hold, timer and brawl notes the last round that it counted, so no
 * round counts twice. Fights are settled before they are counted, so that a fight that should have ended does no more
 * harm.
 */

import { seatOf } from "../../rules/brawl/brawl";
import { isSaveOverdue, rollOverdueSave } from "../../rules/brawl/save";
import { offerExchange } from "../../rules/brawl/schedule";
import { definitionOf, TIMED_CONDITIONS } from "../../rules/conditions/conditions";
import { partnersOf } from "../../rules/control/holds";
import { owesSqueeze, squeezeInCombat } from "../../rules/control/squeeze";
import { totalControl } from "../../rules/control/tiers";
import { isIncapacitated } from "../../rules/creatures/creature";
import { canMeet } from "../../rules/geometry/placed";
import { maybe } from "../../rules/maybe";
import { suggestedMoves } from "../../rules/moves/rulings/play-for";
import type { Creature } from "../../rules/records";
import { settle } from "../../rules/settle";
import { brawlRound } from "../../rules/time/clocks";
import { changeCombats, countCombat, tellTimers, timersIn } from "../../rules/time/rounds";
import { roundFor } from "../../rules/time/turns";
import { engaged } from "../../world/actors/fighters";
import { fighterOf } from "../../world/actors/identity";
import { type CombatDoc, running, turnIndexOf } from "../../world/combat/combat";
import { storeMisses } from "../../world/combat/turn-order";
import { owns, tokensOf } from "../../world/documents";
import { patiently } from "../../world/failure";
import { creaturesFor, readWorld, type StoredCreature, type WorldSnapshot } from "../../world/snapshot";
import { type LiveAction, openAction } from "../action";
import { cardIndex, entries } from "../cards/card-index";
import { onRoundCard, onTurnCard, type Placement, roundSubject } from "../cards/placement";
import type { IndexedAction } from "../cards/record";
import { commit } from "../commit";
import { tidy, tidyAll } from "./tidy";

/** The `name` of the record that tells of timers that ran out. */
export const TIMERS = "timers";
/** The `name` of the record of a save that was still open when a round began. */
export const OVERDUE_SAVE = "overdueSave";

/** The turns of each combat that have had a card, so that deleting the card does not bring another. */
const opened = new WeakMap<CombatDoc, Set<string>>();

const lastRounds = new WeakMap<CombatDoc, number>();

/** Whether the combat has reached a later round since the last call. */
export function isBeginning(combat: CombatDoc): boolean {
  const last = lastRounds.get(combat) ?? 0;
  lastRounds.set(combat, combat.round);
  return combat.round > last;
}

/**
 * The creature through which an actor's timers count this combat's rounds, if any does. A linked actor can have several
 * tokens, and a token in the combat tracker is preferred.
 */
function timekeeper(action: LiveAction, creature: StoredCreature, combat: CombatDoc): Creature | undefined {
  const { actor, conditions, frozen } = creature.actorState;
  if (frozen || !TIMED_CONDITIONS.some((condition) => conditions[condition]?.rounds)) return undefined;
  const brawl = seatOf(action, creature)?.brawl;
  const isListed = (id: string): number => Number(turnIndexOf(combat, id) >= 0);
  return (creature.scene ? tokensOf(actor).map(({ uuid }) => uuid) : [creature.id])
    .toSorted((a, b) => isListed(b) - isListed(a))
    .flatMap((id) => action.creature(id) ?? [])
    .filter((each) => !brawl || canMeet(each, brawl))
    .find((token) => timersIn(action, token, combat.id ?? "").length);
}

/** The creatures that have a timer in this combat. */
function timedBy(action: LiveAction, combat: CombatDoc): Creature[] {
  return action.affected().flatMap((each) => timekeeper(action, each, combat) ?? []);
}

/**
 * Whether a card is buried under a later request or another round's card, as when a round is reached again after a
 * rewind.
 */
function isBuried({ record: { seq }, card: { subject } }: IndexedAction): boolean {
  return entries().some(
    ({ record, card }) =>
      record.seq > seq && (!record.auto || (card.kind === "round" && card.subject !== subject)),
  );
}

/** The first action on the present round's card, unless that card is buried. */
function openingOf(combat: CombatDoc): IndexedAction | undefined {
  const opening = cardIndex().bySubject.get(roundSubject(combat));
  return opening && !isBuried(opening) ? opening : undefined;
}

/** The present round's card. Nobody would see a line added to a buried card, so the round then gets a new card. */
function roundCard(combat: CombatDoc): Placement {
  return { ...onRoundCard(combat), ...maybe(!openingOf(combat) && { onto: undefined }) };
}

/**
 * Counts down the timers in this combat. This runs on every turn, since a stun can end in mid-round with its victim's
 * turn. `begins` says that a round is beginning.
 */
function countTimers(combat: CombatDoc, begins = false): Promise<unknown> {
  return tidy([], {
    name: TIMERS,
    card: begins ? roundCard(combat) : undefined,
    play(action) {
      const creatures = timedBy(action, combat);
      settle(action, creatures);
      for (const creature of creatures) countCombat(action, creature, combat.id ?? "");
    },
  });
}

/** Each overdue save has a record of its own, so that undoing one finisher rerolls nobody else's save. */
async function rollOverdueSaves(combat: CombatDoc, begins = false): Promise<void> {
  const fight = readWorld();
  for (const { id } of fight.affected().filter((each) => isSaveOverdue(fight, each, combat.id ?? "", begins)))
    await tidy([], {
      name: OVERDUE_SAVE,
      card: roundCard(combat),
      async play(action) {
        const creature = action.creature(id);
        if (!creature) return;
        settle(action, [creature]);
        await rollOverdueSave(action, creature);
      },
    });
}

/** The round's squeezes have a record of their own, so that they can be undone alone. */
function squeezeAll(combat: CombatDoc): Promise<unknown> {
  const id = combat.id ?? "";
  return tidy([], {
    name: "squeeze",
    card: roundCard(combat),
    async play(action) {
      const victims = action.affected().filter((victim) => owesSqueeze(action, victim, id));
      settle(action, victims);
      await squeezeInCombat(action, victims, id);
    },
  });
}

/** The creatures that no player owns and that are fighting in this combat, in the tracker's order. */
export function gmCreaturesIn(fight: WorldSnapshot, combat: CombatDoc): Creature[] {
  const order = combat.turns.map(fighterOf);
  const rank = ({ id }: Creature): number => order.indexOf(id) + 1 || Infinity;
  const creatures = new Map(
    creaturesFor(fight, engaged()).map((creature) => [creature.actorState, creature]),
  );
  return [...creatures.values()]
    .filter(
      (creature) =>
        !creature.actorState.actor.hasPlayerOwner && roundFor(fight, creature)?.combat === combat.id,
    )
    .sort((a, b) => rank(a) - rank(b) || 0);
}

/**
 * Offers the brawls' exchanges for the present round. If the round has nothing to tell but the GM's creatures have
 * moves to make, a card is posted to the GMs alone, for the button that plays those moves.
 */
async function openRound(combat: CombatDoc, begins = false): Promise<void> {
  const action = openAction();
  const id = combat.id ?? "";
  const posted = openingOf(combat)?.card;
  const isOpen = posted?.actions.some(({ name, state }) => name === "round" && state !== "undone");
  const isFirst = begins && !isOpen;
  if (isFirst) for (const creature of timedBy(action, combat)) tellTimers(action, creature, id);

  const brawls = action.brawls.filter((brawl) => brawlRound(action, brawl)?.combat === id);
  const unwon = brawls.filter(({ winner }) => !winner);
  for (const brawl of brawls) offerExchange(action, brawl, isOpen && posted?.brawls?.includes(brawl.id));
  // The card has buttons for the brawls whose exchange is due, and for brawls whose winner a rewind has brought back.
  const hosted = brawls.filter(
    (brawl) => brawl.exchange === "offered" || (brawl.points && unwon.includes(brawl)),
  );

  const card = { ...roundCard(combat), brawls: hosted.map((brawl) => brawl.id) };
  if (
    isFirst &&
    !action.log.length &&
    !card.onto &&
    suggestedMoves(action, gmCreaturesIn(action, combat)).length
  ) {
    action.tell("round", { round: combat.round });
    card.gmOnly = true;
  }
  await commit(action, { name: "round", named: [], place: () => card });
}

/**
 * Posts the card of the creature whose turn it is, once a round. If the round begins again after a rewind and that
 * card is buried, the card is posted again.
 */
async function openTurn(combat: CombatDoc, begins = false): Promise<void> {
  const { combatant, round } = combat;
  const action = openAction();
  const creature = action.creature((combatant && fighterOf(combatant)) ?? "");
  if (
    !creature ||
    creature.actorState.problem ||
    isIncapacitated(creature) ||
    !(partnersOf(action, creature).length || totalControl(creature))
  )
    return;
  if (!creature.actorState.actor.hasPlayerOwner && !action.rules.npcTurnCards) return;
  // Rows that share an actor and have no token are one creature, which gets one card.
  const row = combatant?.token ? combatant : combat.turns[turnIndexOf(combat, creature.id)];
  const once = `turn ${row?.uuid} ${round}`;
  const seen = opened.get(combat) ?? new Set();
  const posted = cardIndex().byRequest.get(once);
  if (posted ? !(begins && isBuried(posted)) : seen.has(once)) return;

  action.tell("turn", { creature });
  const whisper = game.users.filter((user) => owns(user, creature.id)).map(({ id }) => id);
  await commit(action, { name: "turn", once, named: [], place: () => onTurnCard(creature, "turn", whisper) });
  opened.set(combat, seen.add(once));
}

/**
 * Stores which combatants have missed a turn, as when the tracker is re-sorted. Only a timer that counts turns needs
 * to know, so nothing is stored unless such a timer is running.
 */
export async function noteMisses(combat: CombatDoc): Promise<void> {
  const counts = ({ actorState }: Creature): boolean =>
    TIMED_CONDITIONS.some(
      (id) => definitionOf(id).countsTurns && actorState.conditions[id]?.clock?.combat === combat.id,
    );
  if (readWorld().affected().some(counts)) await patiently(storeMisses(combat));
}

export async function recountTimers(): Promise<void> {
  for (const combat of running()) await countTimers(combat);
}

/** All the upkeep for a new turn. `begins` says that the turn is the first of a new round. */
export async function passTime(combat: CombatDoc, begins: boolean): Promise<void> {
  await countTimers(combat, begins);
  // A save whose roll the GM has undone stays open through the turns of this round, for its owner to roll.
  if (begins) await rollOverdueSaves(combat, begins);
  await squeezeAll(combat);
  await noteMisses(combat);
  await openRound(combat, begins);
  await openTurn(combat, begins);
}

/**
 * After a combat has stopped, its offers lapse, and its fights count the rounds of another running combat, if there
 * is one.
 */
export function leaveStoppedCombats(): Promise<unknown> {
  return tidy([], { play: changeCombats });
}

/** Counts whatever the running combats' rounds still owe: timers, squeezes and exchanges. */
export async function countOwedRounds(): Promise<void> {
  await recountTimers();
  for (const combat of running()) {
    await rollOverdueSaves(combat);
    await squeezeAll(combat);
    await openRound(combat);
  }
}

/** Brings every fight up to date, including the rounds that passed while there was no referee. */
export async function catchUp(): Promise<void> {
  await tidyAll();
  await leaveStoppedCombats();
  await countOwedRounds();
}
