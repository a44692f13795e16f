import type { Hold } from "../conditions/values";
import { mayAct } from "../creatures/acting";
import { isSameActor } from "../creatures/creature";
import type { ActionContext, FightState, Rolled } from "../fight-state";
import type { Creature, Pair } from "../records";
import { rule, type Verdict } from "../refusal";
import { tierOf, totalControl } from "./tiers";

export function holdOn(fight: FightState, holder: Creature, target: Creature): Hold | undefined {
  return target.actorState.conditions.holds.find((hold) => isSameActor(fight, hold.holder, holder));
}

export function controlOn(fight: FightState, holder: Creature, target: Creature): number {
  return holdOn(fight, holder, target)?.cp ?? 0;
}

/**
 * The holds that a creature has on others. A player can write a hold on their own actor that names anyone as
 * its target, so a hold counts only if it is stored on that target.
 */
export function holdsBy(fight: FightState, holder: Creature): Hold[] {
  return fight.affected().flatMap((bearer) => {
    const hold = holdOn(fight, holder, bearer);
    return hold && isSameActor(fight, hold.target, bearer) ? hold : [];
  });
}

/** The holds on a creature, followed by the creature's holds on others. */
export function holdsOf(fight: FightState, creature: Creature): Hold[] {
  return [...creature.actorState.conditions.holds, ...holdsBy(fight, creature)];
}

/** The holder and the victim of a hold, unless either is gone. */
export function pairOf(fight: FightState, hold: Hold): Pair | undefined {
  const [creature, target] = [fight.creature(hold.holder), fight.creature(hold.target)];
  return creature && target && { creature, target };
}

/** A creature's partners: everyone that the creature holds or is held by. */
export function partnersOf(fight: FightState, creature: Creature): Creature[] {
  const holders = creature.actorState.conditions.holds.map(({ holder }) => holder);
  const victims = holdsBy(fight, creature).map(({ target }) => target);
  return [...new Set([...victims, ...holders])].flatMap((id) => fight.creature(id) ?? []);
}

export function setHold(fight: FightState, holder: Creature, target: Creature, cp: number): void {
  const { conditions } = target.actorState;
  const hold = holdOn(fight, holder, target);
  if (cp <= 0) conditions.holds = conditions.holds.filter((other) => other !== hold);
  else if (hold) hold.cp = cp;
  else conditions.holds.push({ holder: holder.id, target: target.id, cp, kind: "held" });
}

export function addControl(fight: FightState, holder: Creature, target: Creature, cp: number): void {
  setHold(fight, holder, target, controlOn(fight, holder, target) + cp);
}

/** Adds a log line with the creature's total CP and its tier in the effect table. */
export function tellTier(action: ActionContext, target: Creature): void {
  const total = totalControl(target);
  const tier = tierOf(action, target);
  if (!tier) return action.tell(total ? "control" : "free", { target, total });
  const { tiers } = action.rules;
  const track = { rank: tiers.indexOf(tier) + 1, ranks: tiers.length };
  action.tell("tier", { target, total, tier: tier.id, tierName: tier.name, ...track });
}

/**
 * A holder clings (rides along instead of stopping its victim) if its profile says so, or if the victim is
 * more than twice as wide as the holder.
 */
export function wouldCling({ rules }: FightState, { creature, target }: Pair): boolean {
  if (!rules.grips) return false;
  return target.squares > creature.squares * 2 || Boolean(creature.actorState.profile.clings);
}

export function gainControl(
  action: ActionContext,
  { creature, target }: Pair,
  cp: number,
  roll?: Rolled,
): void {
  const isNew = !holdOn(action, creature, target);
  addControl(action, creature, target, cp);
  action.tell("gain", { creature, target, cp }, roll);
  tellTier(action, target);
  if (isNew && wouldCling(action, { creature, target })) action.tell("clings", { creature, target });
}

export function controlIsOn(fight: FightState): Verdict {
  return rule(fight, fight.rules.controlPoints, "controlOff");
}

export function isHolding(fight: FightState, { creature, target }: Pair): Verdict {
  return rule(fight, holdOn(fight, creature, target), "notHolding", { creature, target });
}

/** The checks shared by the moves that use an existing hold. */
export function canUseHold(fight: FightState, pair: Pair): Verdict {
  return (
    controlIsOn(fight) ?? mayAct(fight, pair.creature, "struggle", pair.target) ?? isHolding(fight, pair)
  );
}

export function endHold(action: ActionContext, victim: Creature, hold: Hold): void {
  victim.actorState.conditions.holds = victim.actorState.conditions.holds.filter((other) => other !== hold);
  action.tell("holdEnds", { creature: { id: hold.holder }, target: victim });
  if (totalControl(victim)) tellTier(action, victim);
}
