/**
 * Turns the chosen creatures into requests. A lineup is those creatures by side: the closers, who start the
 * fight, and the defenders. A creature that cannot take part is left out, and the reason goes in `skipped`.
 */

import { judge } from "../../referee/requests/prepare";
import { creaturesIn, seatOf } from "../../rules/brawl/brawl";
import { canEnter } from "../../rules/brawl/lineup";
import { controlIsOn } from "../../rules/control/holds";
import { mayAct } from "../../rules/creatures/acting";
import { canBeSeized } from "../../rules/creatures/creature";
import type { FightState } from "../../rules/fight-state";
import { LIMITS } from "../../rules/limits";
import { attacksIn } from "../../rules/moves/control/grapple";
import { MOVES } from "../../rules/moves/registry";
import type { ActorState, Creature, Pair } from "../../rules/records";
import { type Refusal, refuse, type Verdict } from "../../rules/refusal";
import { actorAt, tokenAt } from "../../world/documents";
import type { MoveRequest, Plan } from "../requests";
import type { Sides } from "./selection";

export interface Lineup {
  closers: Creature[];
  defenders: Creature[];
  skipped: Refusal[];
}

/** A side of a brawl that the selected creatures could join. */
export interface BrawlSide {
  members: Creature[];
  /** Whether this is the targeted creature's own side. */
  beside: boolean;
}

/** Keeps the things that pass `check`, and adds the refusals of the others to `skipped`. */
function sift<T>(things: T[], check: (thing: T) => Verdict, skipped: Refusal[]): T[] {
  return things.filter((thing) => {
    const refusal = check(thing);
    if (refusal) skipped.push(refusal);
    return !refusal;
  });
}

/**
 * A plan of the requests that the referee would accept. A bad value in a field may be half typed, so it is refused only
 * on a press.
 */
function planOf(fight: FightState, requests: MoveRequest[], skipped: Refusal[]): Plan {
  function verdictOn({ action, fields }: MoveRequest): Verdict {
    const move = MOVES.find(({ id }) => id === action);
    const verdict = move && judge(fight, move, fields);
    return verdict?.data?.label ? undefined : verdict;
  }
  return { requests: sift(requests, verdictOn, skipped), skipped };
}

export function isPlayers({ id }: Creature): boolean {
  return Boolean(actorAt(id)?.hasPlayerOwner);
}

export function lineupOf(fight: FightState, sides: Sides): Lineup {
  const skipped: Refusal[] = [];
  const seen = new Set<ActorState>();
  function problemOf(id: string): Verdict {
    const creature = fight.creature(id);
    const twin = creature && seen.has(creature.actorState);
    if (creature) seen.add(creature.actorState);
    if (creature)
      return creature.actorState.problem ?? (twin ? refuse("invalid", "sameBody", { creature }) : undefined);
    return refuse("invalid", tokenAt(id) ? "noActor" : "noToken", { creature: { id } });
  }
  const [closers = [], defenders = []] = [sides.closers, sides.defenders].map((ids) =>
    sift(ids, problemOf, skipped).flatMap((id) => fight.creature(id) ?? []),
  );
  return { closers, defenders, skipped };
}

/** Gives each closer one target, in order. The targets are reused if there are more closers than targets. */
export function pairUp(closers: Creature[], targets: Creature[], skipped: Refusal[]): Pair[] {
  for (const target of closers.length ? targets.slice(closers.length) : [])
    skipped.push(refuse("invalid", "spareTarget", { target }));
  return closers.flatMap((creature, index) => {
    const target = targets[index % targets.length];
    return target ? [{ creature, target }] : [];
  });
}

/** All the grapples go in one request, so they share one card and one undo. */
export function planGrapple(
  fight: FightState,
  lineup: Lineup,
  more: { attack?: string; times?: number | string } = {},
): Plan & { pairs: Pair[] } {
  const skipped = [...lineup.skipped];
  const closers = sift(
    lineup.closers,
    (each) => controlIsOn(fight) ?? mayAct(fight, each, "struggle"),
    skipped,
  );
  const able = sift(lineup.defenders, (each) => canBeSeized(fight, each), skipped);
  const times = Math.min(LIMITS.times, Math.max(1, Math.floor(Number(more.times)) || 1));
  const pairs = attacksIn({ creature: closers, target: able, times });
  const targets = closers.length
    ? sift(
        able,
        (target) =>
          pairs.some((pair) => pair.target === target)
            ? undefined
            : refuse("invalid", "spareTarget", { target }),
        skipped,
      )
    : [];
  const asGiven = (side: Creature[]): Creature | Creature[] => (side.length > 1 ? side : (side[0] ?? side));
  const request: MoveRequest = {
    action: "grapple",
    fields: { creature: asGiven(closers), target: asGiven(targets), ...more },
  };
  return { ...planOf(fight, pairs.length ? [request] : [], skipped), pairs };
}

export function planBreakFree(fight: FightState, lineup: Lineup, holder: Creature, friend: Creature): Plan {
  const others = lineup.defenders.filter((each) => each !== holder);
  const skipped = [
    ...lineup.skipped,
    ...others.map((target) => refuse("invalid", "spareTarget", { target })),
  ];
  const requests = lineup.closers.map((creature): MoveRequest => ({
    action: "breakFree",
    fields: { creature, holder, friend },
  }));
  return planOf(fight, requests, skipped);
}

export function planBrawl(
  fight: FightState,
  lineup: Lineup,
  more: (able: Lineup) => object = () => ({}),
): Plan & { able: Lineup } {
  const skipped = [...lineup.skipped];
  const closers = sift(lineup.closers, (each) => canEnter(fight, each), skipped);
  const defenders = sift(
    lineup.defenders,
    (each) => canEnter(fight, each) ?? canBeSeized(fight, each),
    skipped,
  );
  const able = { closers, defenders, skipped };
  const request: MoveRequest = { action: "brawl", fields: { closers, defenders, ...more(able) } };
  return { ...planOf(fight, closers.length && defenders.length ? [request] : [], skipped), able };
}

/**
 * The two sides of a target's brawl, if any selected creature could join. The side that the user most likely means
 * comes first.
 */
export function sidesToJoin(fight: FightState, { closers, defenders }: Lineup): BrawlSide[] {
  const [seat] = defenders.flatMap((each) => seatOf(fight, each) ?? []);
  if (!seat || closers.every((each) => seatOf(fight, each))) return [];
  const { brawl, brawler } = seat;
  const own = { members: creaturesIn(fight, brawl, brawler.side), beside: true };
  const foes = { members: creaturesIn(fight, brawl, 1 - brawler.side), beside: false };
  const friends = closers.every(isPlayers) && own.members.some(isPlayers) && !foes.members.some(isPlayers);
  return friends ? [own, foes] : [foes, own];
}

export function planJoin(
  fight: FightState,
  lineup: Lineup,
  { members: [ally] }: BrawlSide,
  more: (creature: Creature, first: boolean) => object = () => ({}),
): Plan {
  const skipped = [...lineup.skipped];
  if (!ally) return { requests: [], skipped };
  const closers = sift(lineup.closers, (creature) => canEnter(fight, creature), skipped);
  for (const target of lineup.defenders)
    if (seatOf(fight, target)?.brawl !== seatOf(fight, ally)?.brawl)
      skipped.push(refuse("invalid", "otherBrawl", { target }));
  const requests = closers.map((creature, index): MoveRequest => ({
    action: "join",
    fields: { creature, ally, ...more(creature, index === 0) },
  }));
  return planOf(fight, requests, skipped);
}

/** The two ways to start a fight, played with none of the start dialog's options. */
export type Opening = "grapple" | "brawl";

export function planOpening(fight: FightState, opening: Opening, sides: Sides): Plan {
  const lineup = lineupOf(fight, sides);
  if (opening === "grapple") return planGrapple(fight, lineup);
  const [side] = sidesToJoin(fight, lineup);
  return side ? planJoin(fight, lineup, side) : planBrawl(fight, lineup);
}
