/** Suggests and plays the turns of several of the GM's creatures with one press. */
import { namingSides, seatOf } from "../../brawl/brawl";
import { kindOfHold } from "../../control/hold-kinds";
import { holdsBy } from "../../control/holds";
import { RESTRAINTS } from "../../control/restraints";
import { isAtLeast } from "../../control/tiers";
import { swallowingHold } from "../../creatures/acting";
import { has, isIncapacitated } from "../../creatures/creature";
import type { ActionContext, FightState } from "../../fight-state";
import { LIMITS } from "../../limits";
import { lapse, offersConcerning, openOffer } from "../../offers/offers";
import { opponentsOf, surrendersTo } from "../../offers/surrender";
import type { Creature } from "../../records";
import { need, rule, type Verdict } from "../../refusal";
import type { Extra } from "../../settings";
import { settle } from "../../settle";
import { hasActed, noteActed } from "../../time/turns";
import * as arg from "../args";
import type { Args, ArgValues } from "../args";
import { exchange } from "../brawl/exchange";
import { spend } from "../brawl/spend";
import { breakFree } from "../control/break-free";
import { grapple } from "../control/grapple";
import { injure } from "../control/injure";
import { type Behaviour, defineMove, isOffered, type MoveFace } from "../define";
import { swallow } from "../grips/swallow";
import { suggest } from "../purchases/suggest";
import { acceptTapOut } from "../tap-out";

export interface Suggested {
  creature: Creature;
  /** The key of the move's name and rule in the texts. */
  face: MoveFace;
  extra?: Extra;
  target?: Creature;
  check(fight: FightState): Verdict;
  play(action: ActionContext): Promise<void> | void;
}

function offer<A extends Args>(
  move: Pick<Behaviour<string, A>, "play" | "extra"> & {
    id: MoveFace;
    check(fight: FightState, args: ArgValues<A>): Verdict;
  },
  args: ArgValues<A> & { creature: Creature },
  target?: Creature,
): Suggested {
  return {
    creature: args.creature,
    face: move.id,
    extra: move.extra,
    target,
    check: (fight) => move.check(fight, args),
    play: (action) => move.play(action, args),
  };
}

function isStanding(creature: Creature): boolean {
  return !creature.actorState.problem && !isIncapacitated(creature);
}

/** The moves that accept the surrender of each opponent that has tapped out. */
function surrenders(fight: FightState, creature: Creature): Suggested[] {
  if (!fight.offers.length) return [];
  return opponentsOf(fight, creature).map((target) => offer(acceptTapOut, { creature, target }, target));
}

/**
 * The creature's possible moves, best first. No move targets a creature that is down or is being carried, and
 * a prisoner does not strain at a rope or manacles.
 */
function candidates(fight: FightState, creature: Creature): Suggested[] {
  if (seatOf(fight, creature)) {
    const spends: Suggested = {
      creature,
      face: "suggest",
      check: (now) => need(suggest(now, creature).length, "notNow"),
      play() {},
    };
    return [spends, offer(exchange, { creature })];
  }
  const victims = holdsBy(fight, creature)
    .filter((hold) => !kindOfHold(fight, hold).peaceful)
    .flatMap(({ target }) => fight.creature(target) ?? [])
    .filter(isStanding);
  const { holds, restraints } = creature.actorState.conditions;
  const bonds = [
    ...holds.filter((hold) => !kindOfHold(fight, hold).peaceful),
    ...restraints.filter(({ kind }) => !kind || RESTRAINTS[kind].dice),
  ];
  return [
    ...victims.map((target) => offer(swallow, { creature, target }, target)),
    ...victims
      // A swallowed victim is not injured, because Injure spends the CP that keep the victim inside.
      .filter((target) => isAtLeast(fight, target, "pinned") && !swallowingHold(target))
      .map((target) => offer(injure, { creature, target }, target)),
    ...victims.map((target) => offer(grapple, { creature, target }, target)),
    ...bonds
      .sort((a, b) => b.cp - a.cp)
      .flatMap((bond) => {
        const holder = "id" in bond ? bond.id : fight.creature(bond.holder);
        if (typeof holder === "string") return offer(breakFree, { creature, holder });
        return holder && !holder.actorState.problem ? offer(breakFree, { creature, holder }, holder) : [];
      }),
  ];
}

/** A key for grouping creatures that share one move. All the creatures in one brawl get the same key. */
export function fightOf(fight: FightState, creature: Creature): unknown {
  return seatOf(fight, creature)?.brawl ?? creature;
}

/**
 * Whether the creature may still move this round. A brawler always may, because the brawl itself allows only
 * one exchange a round.
 */
function hasTurnLeft(fight: FightState, creature: Creature): boolean {
  return fight.force || seatOf(fight, creature) !== undefined || !hasActed(fight, creature);
}

/**
 * Whether the creature would make a move at all. A creature that has tapped out or tried a stunt waits for the
 * answer, because any move would take the offer back.
 */
function isWilling(fight: FightState, creature: Creature): boolean {
  const isWaiting =
    surrendersTo(fight, creature).length > 0 || openOffer(fight, creature, "stunt") !== undefined;
  return isStanding(creature) && !has(creature, "surrendered") && !isWaiting;
}

/**
 * The move that each creature would make now. In a brawl, the first creature that can move rolls the exchange
 * for everyone.
 */
export function suggestedMoves(fight: FightState, creatures: Creature[]): Suggested[] {
  const byTheRules = { ...fight, force: false };
  const plans = creatures
    .filter((creature) => isWilling(fight, creature) && hasTurnLeft(fight, creature))
    .flatMap(
      (creature) =>
        [...surrenders(byTheRules, creature), ...candidates(byTheRules, creature)].find(
          (each) => isOffered(fight, each) && !each.check(byTheRules),
        ) ?? [],
    );
  const fights = plans.map(({ creature }) => fightOf(fight, creature));
  return plans.filter((_, index) => fights.indexOf(fights[index]) === index);
}

/** Spends the points of the brawl's winner as suggested, if the winner is among the `own` creatures. */
async function spendWinnings(action: ActionContext, brawler: Creature, own: Creature[]): Promise<void> {
  const winner = action.creature(seatOf(action, brawler)?.brawl.winner ?? "");
  if (!winner || !own.some(({ actorState }) => actorState === winner.actorState)) return;
  for (const spending of suggest(action, winner)) {
    if (spend.check(action, spending)) return;
    await spend.play(action, spending);
    settle(action, [winner]);
  }
}

/**
 * Each creature makes the move that was shown for it, or its next best move if another creature's move has
 * made the first impossible.
 */
export const playFor = defineMove({
  id: "playFor",
  gm: true,
  args: { creatures: arg.side("acting", LIMITS.group) },
  call: ["creatures"],
  card: "crowd",
  serves: "anyone",
  icon: "suggest",
  check: (fight, { creatures }) =>
    rule(
      fight,
      creatures.some((each) => hasTurnLeft(fight, each)),
      "alreadyActed",
    ) ?? need(suggestedMoves(fight, creatures).length, "nothingToPlay"),

  async play(action, { creatures }) {
    for (const shown of suggestedMoves(action, creatures)) {
      const { creature } = shown;
      const plan = shown.check(action) ? suggestedMoves(action, [creature])[0] : shown;
      if (!plan) continue;
      lapse(action, offersConcerning(action, [creature]));
      noteActed(action, creature);
      const brawl = seatOf(action, creature)?.brawl;
      if (brawl) action.tell("versus", namingSides(action, brawl));
      await plan.play(action);
      await spendWinnings(action, creature, creatures);
      settle(action, [creature, plan.target ?? creature]);
    }
  },
});
