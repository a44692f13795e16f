/** What the API reports about a creature. These functions send no request, so any client can call them at once. */

import type { CreatureStatus } from "../public";
import { seatOf } from "../rules/brawl/brawl";
import type { Slack } from "../rules/conditions/values";
import { holdsBy } from "../rules/control/holds";
import { tierOf, tierPenalties, totalControl } from "../rules/control/tiers";
import { conditionsOf } from "../rules/creatures/creature";
import { BLANK_STATS, buildProfile, type Profile } from "../rules/creatures/profile";
import { NO_PENALTIES } from "../rules/creatures/penalties";
import type { FightState } from "../rules/fight-state";
import { maybe } from "../rules/maybe";
import { shankPrice } from "../rules/moves/purchases/shank";
import { openOffer } from "../rules/offers/offers";
import type { Creature } from "../rules/records";
import { readWorld } from "../world/snapshot";
import { fingerprint } from "../world/storage/compare";
import { restraintName } from "../world/text/text";

/**
 * Leaves out the slack of a hold or a brawler: how far out of reach it is allowed to be. Walking closer shrinks the
 * slack, and that must not make a button stale.
 */
function withoutSlack<Entry extends Slack>({ slack, walled, ...rest }: Entry): Omit<Entry, keyof Slack> {
  return rest;
}

/**
 * A fingerprint of the creature's brawl, its restraints, and the holds that it has or is in. A button sends the
 * revision that it was drawn with, and the referee refuses the request as stale if the revision has changed.
 */
export function revisionOf(fight: FightState, creature: Creature): number {
  // Clients list a holder's victims in different orders, and must all get the same fingerprint.
  const holding = holdsBy(fight, creature).sort((a, b) => (a.target < b.target ? -1 : 1));
  const { holds, restraints } = creature.actorState.conditions;
  const brawl = seatOf(fight, creature)?.brawl;
  return fingerprint([
    brawl && { ...brawl, brawlers: brawl.brawlers.map(withoutSlack) },
    holds.map(withoutSlack),
    holding.map(withoutSlack),
    ...restraints,
  ]);
}

export function profileOf(id: string): Profile {
  const actorState = readWorld().creature(id)?.actorState;
  return actorState
    ? { ...actorState.profile, canFight: !actorState.problem }
    : buildProfile(BLANK_STATS, {});
}

function brawlStatus(fight: FightState, creature: Creature): CreatureStatus["brawl"] {
  const brawl = seatOf(fight, creature)?.brawl;
  if (!brawl) return null;
  const side = (number: number): string[] =>
    brawl.brawlers.filter((each) => each.side === number).map(({ id }) => id);
  return {
    sides: [side(0), side(1)],
    spender: brawl.points ? brawl.winner : null,
    points: brawl.points,
    shankCost: shankPrice(fight, brawl),
    locks: brawl.locks.map(({ holder, target, limb }) => ({ holder, target, limb })),
  };
}

export function statusOf(id: string): CreatureStatus {
  const fight = readWorld();
  const creature = fight.creature(id);
  const save = creature?.actorState.conditions.saving;
  const stunt = creature && openOffer(fight, creature, "stunt");
  return {
    control: {
      total: creature ? totalControl(creature) : 0,
      tier: (creature && tierOf(fight, creature)?.id) ?? null,
      penalties: creature ? tierPenalties(fight, creature) : { ...NO_PENALTIES },
      heldBy: creature?.actorState.conditions.holds.map(({ holder, cp }) => ({ token: holder, cp })) ?? [],
      restraints:
        creature?.actorState.conditions.restraints.map(({ id, cp, ac, ...named }) => ({
          id,
          name: restraintName(named),
          cp,
          ac,
        })) ?? [],
      holding: creature ? holdsBy(fight, creature).map(({ target, cp }) => ({ token: target, cp })) : [],
    },
    brawl: creature ? brawlStatus(fight, creature) : null,
    save: save ? { by: save.by } : null,
    ...maybe(
      stunt && { stunt: { target: stunt.target, text: stunt.text, unit: stunt.unit, offer: stunt.points } },
    ),
    nonlethal: creature?.actorState.conditions.nonlethal ?? 0,
    conditions: creature ? conditionsOf(creature) : [],
    revision: creature ? revisionOf(fight, creature) : 0,
  };
}
