/** Turns a snapshot that a move has changed, and the move's consequences, into the steps that make the world match. */

import { CONDITION_IDS, definitionOf, isLasting, isSet } from "../../rules/conditions/conditions";
import type { Consequence } from "../../rules/fight-state";
import type { StoredActorState } from "../actors/actor-state";
import { combatantsOf } from "../combat/combat";
import { type ActorDoc, rawFlag, tokenAt } from "../documents";
import { isOutdated } from "../effects/write";
import { FORMAT } from "../module";
import type { StoredCreature, WorldSnapshot } from "../snapshot";
import { same } from "../storage/compare";
import { storedBrawls, storedOffers } from "../storage/scene-records";
import { adapter } from "../system";
import { planActed } from "./acted";
import { type ConditionStep, planDisown, planEndAdopted } from "./condition";
import { planBlows } from "./damage";
import type { Existence } from "./existence";
import { planEndedGuises } from "./guises";
import { planDrop, planLift, planReturn, planTransfer } from "./items";
import { planMove } from "./move";
import { planHp, planInherit, planProfile, planReset } from "./profile";
import { checkStorable, recordSteps } from "./scene-record";
import { type SideEffectsStep, watchSideEffects } from "./side-effects";
import type { Step } from "./steps";
import { planFlags, planUnflag, planUpdate } from "./update";

type BlowsByActor = Map<string, Extract<Consequence, { kind: "damage" }>[]>;

function blowsIn(snapshot: WorldSnapshot, consequences: Consequence[]): BlowsByActor {
  const blows: BlowsByActor = new Map();
  for (const blow of consequences.filter((each) => each.kind === "damage")) {
    const key = snapshot.creature(blow.creature)?.actorState.key ?? "";
    blows.set(key, [...(blows.get(key) ?? []), blow]);
  }
  return blows;
}

function consequenceSteps(snapshot: WorldSnapshot, consequence: Consequence, blows: BlowsByActor): Step[] {
  const creature = snapshot.creature(consequence.creature);
  if (!creature) return [];
  const { actor, key } = creature.actorState;
  const item = "item" in consequence ? actor.items.get(consequence.item) : undefined;

  switch (consequence.kind) {
    case "damage": {
      // All the blows on one actor are planned together, at the last blow.
      const own = blows.get(key) ?? [];
      return consequence === own.at(-1)
        ? planBlows(
            actor,
            key,
            own.map(({ amount, type, properties }) => ({ amount, type, properties })),
          )
        : [];
    }
    case "hp":
      return [planHp(actor, consequence)];
    case "profile":
      return [planProfile(actor, consequence.fields)];
    case "inherit":
      return planInherit(actor, consequence.hp, consequence.fields);
    case "trustTicks":
      return adapter().presumesWeapons ? [planFlags(actor, { ticked: { v: FORMAT } })] : [];
    case "forgetTicks":
      return rawFlag(actor.token?.baseActor, "ticked") ? [] : [planUnflag(actor, "ticked")];
    case "disown":
      return planDisown(actor);
    case "reset":
      return planReset(actor);
    case "defeat":
      return combatantsOf(actor).map((combatant) => planUpdate(combatant, { defeated: true }));
    case "move": {
      const token = tokenAt(creature.id);
      return token ? [planMove(token, consequence.to, consequence.elevation, consequence.level)] : [];
    }
    case "equip":
    case "forget":
      return item ? [planLift(item, consequence.kind === "equip")] : [];
    case "return":
      return item ? [planReturn(actor, item)] : [];
    case "drop":
      return item ? [planDrop(actor, item, { ...creature.place, scene: creature.scene })] : [];
    case "transfer": {
      const taker = snapshot.creature(consequence.to)?.actorState.actor;
      return item && taker ? [planTransfer(actor, item, taker, consequence.as)] : [];
    }
    case "acted":
      // `planActed` makes one step for all the creatures that have acted.
      return [];
    case "status":
      // The side-effects step switches the status on, and watches what the system does in response.
      return [];
  }
}

/** A step for each changed condition. `refresh` also rewrites an effect whose tier or text alone has changed. */
function conditionSteps(
  snapshot: WorldSnapshot,
  creature: StoredCreature,
  refresh: boolean,
): ConditionStep[] {
  const { key, conditions, stored } = creature.actorState;
  return CONDITION_IDS.flatMap((condition): ConditionStep[] => {
    const [before, after] = [stored.conditions[condition], conditions[condition]];
    const flag = stored.effects.get(condition)?.flag;
    const needed = !same(before, after) || (refresh && flag && isOutdated(snapshot, creature, flag));
    return needed ? [{ kind: "condition", actorKey: key, token: creature.id, condition, before, after }] : [];
  });
}

function sideEffectsSteps(
  snapshot: WorldSnapshot,
  consequences: Consequence[],
  conditions: ConditionStep[],
  deletions: Existence[],
): SideEffectsStep[] {
  const steps = new Map<ActorDoc, SideEffectsStep>();
  function watch(id: string): SideEffectsStep | undefined {
    const actor = snapshot.creature(id)?.actorState.actor;
    if (actor && !steps.has(actor)) steps.set(actor, watchSideEffects(actor, deletions));
    return actor && steps.get(actor);
  }
  for (const each of consequences) {
    if (each.kind === "status") watch(each.creature)?.statuses.push(each.status);
    else if (each.kind === "damage" || each.kind === "hp") watch(each.creature);
  }
  for (const { token, condition, before, after } of conditions)
    if (definitionOf(condition).status && !isSet(before) && isSet(after)) watch(token);
  return [...steps.values()];
}

function sweepSteps({ key, stored, strayItems }: StoredActorState): Step[] {
  const items = strayItems.map((item) => planLift(item, false));
  return stored.strays.length ? [{ kind: "sweep", actorKey: key }, ...items] : items;
}

/**
 * All the steps of an action, in order. `concerned` are the creatures that the action is about, whose effects are
 * also refreshed and swept of copies. Any other creature is written only if the rules changed it.
 */
export function plan(
  snapshot: WorldSnapshot,
  consequences: Consequence[],
  concerned: StoredCreature[],
): Step[] {
  const actors = new Set(concerned.map(({ actorState }) => actorState));
  const writable = snapshot.opened().filter(({ actorState }) => !actorState.frozen);
  const conditions = writable.flatMap((creature) =>
    conditionSteps(snapshot, creature, actors.has(creature.actorState)),
  );
  const lasting = conditions.filter(({ condition }) => isLasting(condition));
  const adopted = writable.flatMap(({ actorState }) =>
    planEndAdopted(actorState, actorState.stored.conditions.holds),
  );
  const blows = blowsIn(snapshot, consequences);
  const isConcerned = (id: string): boolean => concerned.some((creature) => creature.id === id);
  const steps = [
    ...writable.flatMap(({ actorState }) => (actors.has(actorState) ? sweepSteps(actorState) : [])),
    // Prone is written before a knockout, since a system may answer the knockout by adding prone under the same id.
    ...lasting.filter(({ after }) => after),
    ...consequences.flatMap((consequence) => consequenceSteps(snapshot, consequence, blows)),
    ...recordSteps("brawl", storedBrawls, snapshot.brawls, ({ brawlers }) =>
      brawlers.some(({ id }) => isConcerned(id)),
    ),
    ...conditions.filter(({ condition }) => !isLasting(condition)),
    ...adopted,
    ...planActed(snapshot, consequences),
    ...planEndedGuises(snapshot),
    // If the scene's offers cannot be stored, a counter-grapple goes ahead without the offer to switch its CP's
    // use.
    ...recordSteps("offer", storedOffers, snapshot.offers, ({ creature }) => isConcerned(creature)).filter(
      (step) => step.after?.kind !== "counter" || !checkStorable(step),
    ),
    // The order is reversed so that undo restores prone first: a system may add its own prone to a creature that falls
    // unconscious.
    ...lasting.filter(({ after }) => !after).reverse(),
    // Side effects come last so that undo reverses them first. Otherwise restoring the HP would set the system
    // removing the same effects at the same time.
    ...sideEffectsSteps(snapshot, consequences, conditions, adopted),
  ];
  return steps.filter((step) => step.kind !== "update" || step.changes.length > 0);
}
