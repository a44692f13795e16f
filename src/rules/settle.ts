/** After every change, `settle` applies its consequences, such as knockouts and lost holds. */

import { creaturesIn, seatOf, withdraw } from "./brawl/brawl";
import { locksOn } from "./brawl/hands";
import { settleBrawl } from "./brawl/settle-brawl";
import { endConditions, endWithLock } from "./conditions/conditions";
import { endHold, holdsBy } from "./control/holds";
import { settleHolds } from "./control/settle-holds";
import { totalControl } from "./control/tiers";
import { disablingStatus, has, isBenched, isImmune } from "./creatures/creature";
import { adoptHp } from "./creatures/unrolled";
import type { ActionContext, FightState } from "./fight-state";
import { settleFalls } from "./movement/falls";
import { lapse, offersConcerning, settleOffers } from "./offers/offers";
import type { ActorState, Brawl, Creature } from "./records";

function isActive(action: ActionContext, creature: Creature): boolean {
  return Boolean(seatOf(action, creature) ?? holdsBy(action, creature)[0]);
}

function settleConditions(action: ActionContext, creature: Creature): void {
  const { conditions, profile, stats } = creature.actorState;
  const { nonlethal } = conditions;
  if (stats.unrolled && (totalControl(creature) || nonlethal || isActive(action, creature)))
    adoptHp(action, creature);
  const dead = has(creature, "dead");
  if (dead) endConditions(conditions, "death");
  if (!creature.scene && creature.actorState.hasLostToken) endConditions(conditions, "noToken");

  const out =
    conditions.nonlethal > 0 &&
    conditions.nonlethal >= profile.hp.value &&
    !isImmune(creature, "unconscious");
  if (out !== conditions.knockedOut && !dead)
    action.tell(out ? "knockedOut" : "comesRound", { target: creature });
  conditions.knockedOut = out;
}

/**
 * Tells the card why a creature is about to drop out of its fights. Clinch's own conditions need no line
 * here, because each had a line when it was applied.
 */
function explainExit(action: ActionContext, target: Creature): void {
  const { conditions, profile } = target.actorState;
  const active = isActive(action, target);
  if (!active && !conditions.holds.length) return;
  const condition = disablingStatus(target);
  if (isBenched(target)) action.tell("benched", { target });
  else if (active && profile.hp.value <= 0 && !conditions.dead)
    action.tell(profile.hp.value < 0 ? "downBelow" : "down", { target });
  else if (active && condition) action.tell("outOfAction", { target, condition });
}

/**
 * Copies the brawl's locks on a creature into its `locks` condition. A choke ends with the neck lock that
 * began it, but a choke that the GM set without a lock continues.
 */
function showLocks(action: ActionContext, creature: Creature): void {
  const { conditions, profile } = creature.actorState;
  const limbs = locksOn(action, creature).map(({ limb }) => limb);
  for (const limb of conditions.locks) if (!limbs.includes(limb)) endWithLock(conditions, limb);
  if (limbs.includes("neck") && !profile.breathes) endWithLock(conditions, "neck");
  conditions.locks = limbs;
}

/**
 * Settles these creatures, their victims and their brawls once. Returns the creatures that this pass has
 * moved, or whose holds or brawl it has changed.
 */
function settleOnce(action: ActionContext, creatures: Creature[], brawls: Brawl[]): Creature[] {
  const actors = new Set<ActorState | undefined>(creatures.map(({ actorState }) => actorState));
  const involved = action.brawls.filter(
    (brawl) =>
      brawls.includes(brawl) || brawl.brawlers.some(({ id }) => actors.has(action.creature(id)?.actorState)),
  );
  const writable = (list: Creature[]): Creature[] =>
    [...new Set(list)].filter(({ actorState }) => !actorState.frozen);
  const everyone = writable([...creatures, ...involved.flatMap((brawl) => creaturesIn(action, brawl))]);
  const victims = everyone.flatMap((each) =>
    holdsBy(action, each).flatMap(({ target }) => action.creature(target) ?? []),
  );
  const before = standings(action);

  for (const creature of everyone) settleConditions(action, creature);
  const byActor = new Map(everyone.map((creature) => [creature.actorState, creature]));
  for (const creature of byActor.values()) explainExit(action, creature);
  for (const victim of writable([...everyone, ...victims])) settleHolds(action, victim);
  for (const brawl of involved) settleBrawl(action, brawl);
  for (const creature of everyone) showLocks(action, creature);

  const after = standings(action);
  return [...before].flatMap(([id, standing]) => (standing !== after.get(id) && action.creature(id)) || []);
}

/**
 * For each token in a hold or a brawl, a string that changes when the token's place, or the number of holds
 * and brawls that it is in, changes.
 */
function standings(fight: FightState): Map<string, string> {
  const holds = fight.affected().flatMap(({ actorState }) => actorState.conditions.holds);
  const ids = [
    ...holds.flatMap(({ holder, target }) => [holder, target]),
    ...fight.brawls.flatMap(({ brawlers }) => brawlers.map(({ id }) => id)),
  ];
  const summaries = new Map<string, string>();
  for (const id of ids)
    summaries.set(id, `${summaries.get(id) ?? JSON.stringify(fight.creature(id)?.place)}+`);
  return summaries;
}

/**
 * Applies everything that follows from the state of these creatures. One consequence can bring another, as
 * when a swallowed creature comes out and is then out of someone's reach, so settling repeats until nothing
 * changes.
 */
export function settle(action: ActionContext, creatures: Creature[], brawls: Brawl[] = []): void {
  let changed = settleOnce(action, creatures, brawls);
  while (changed.length) changed = settleOnce(action, [...creatures, ...changed], brawls);
  settleFalls(action);
  settleOffers(action);
}

/** Takes a creature out of every hold, lock and brawl. */
export function freeFromAll(action: ActionContext, creature: Creature): void {
  for (const hold of creature.actorState.conditions.holds) endHold(action, creature, hold);
  for (const hold of holdsBy(action, creature)) {
    const victim = action.creature(hold.target);
    if (victim) endHold(action, victim, hold);
  }
  withdraw(action, creature);
  lapse(action, offersConcerning(action, [creature]));
}
