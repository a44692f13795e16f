import {
  type ConditionId,
  type ConditionValue,
  definitionOf,
  isLasting,
  isSet,
} from "../../rules/conditions/conditions";
import type { Hold, Restraint } from "../../rules/conditions/values";
import { resumedRound } from "../../rules/time/clocks";
import type { StoredActorState } from "../actors/actor-state";
import { actorByKey, type ActorDoc, keyOf, tokenAt } from "../documents";
import { conditionFlagOn, readConditions } from "../effects/flag";
import { conditionWrite } from "../effects/write";
import { readWorld } from "../snapshot";
import { same } from "../storage/compare";
import { type Existence, planEffectDeletion } from "./existence";
import { withoutChange } from "./reverse-value";
import type { StepKind } from "./step";
import { planFlags, type UpdateStep } from "./update";
import { removal } from "./writes";

export interface ConditionStep {
  kind: "condition";
  actorKey: string;
  token: string;
  condition: ConditionId;
  before: ConditionValue;
  after: ConditionValue;
}

/** Deletes an actor's copies of another actor's condition effects. Undo does not bring the copies back. */
export interface SweepStep {
  kind: "sweep";
  actorKey: string;
}

/**
 * The holds as they are now, with a step's change taken out. A hold that began or ended counts as a change from or
 * to 0 CP, so that it too goes back by the difference.
 */
function earlierHolds(before: Hold[], after: Hold[], now: Hold[], clash?: () => void): Hold[] {
  const among = (holds: Hold[], { holder }: Hold): boolean => holds.some((hold) => hold.holder === holder);
  const padded = (holds: Hold[], others: Hold[]): Hold[] => [
    ...holds,
    ...others.filter((hold) => !among(holds, hold)).map((hold) => ({ ...hold, cp: 0 })),
  ];
  const ended = before.filter((hold) => !among(after, hold));
  const earlier = withoutChange([padded(before, after), padded(after, before), padded(now, ended)], clash);
  // A hold keeps the last round that it has counted, so that an undone squeeze is not dealt again. A hold that
  // comes back deals nothing for the rounds that it missed.
  const counted = (hold: Hold): Hold => {
    if (hold.clock === undefined) return hold;
    const clock = now.find(({ holder }) => holder === hold.holder)?.clock;
    return { ...hold, clock: clock === undefined ? resumedRound(readWorld(), hold) : (clock ?? hold.clock) };
  };
  return earlier.filter(({ cp }) => cp > 0).map(counted);
}

function earlierValue(
  { condition, before, after }: ConditionStep,
  now: ConditionValue,
  clash?: () => void,
): ConditionValue {
  // The condition's id decides the type of all three values, which a stored step cannot tell the compiler.
  if (condition === "holds") return earlierHolds(before as Hold[], after as Hold[], now as Hold[], clash);
  if (condition === "restraints")
    return (withoutChange([before, after, now], clash) as Restraint[]).filter(({ cp }) => cp > 0);
  if (isSet(after) && !isSet(now)) return now;
  // A timer is restored with the last round that it had counted, and upkeep then counts the rounds since.
  if (definitionOf(condition).value.kind === "timer" && after) return before;
  return withoutChange([before, after, now], clash);
}

export const conditionStep: StepKind<ConditionStep, ConditionStep> = {
  // `swallowed` shares the key of `holds`, so that the hold is written first. If `swallowed` landed alone, upkeep
  // would find no hold on the creature, and take it to have come out.
  touches: ({ actorKey, condition }) =>
    `${actorKey} effects ${condition === "swallowed" ? "holds" : condition}`,

  async writes({ actorKey, token, condition, after }, snapshot) {
    const named = snapshot.creature(token);
    const creature = named?.actorState.key === actorKey ? named : snapshot.byKey(actorKey);
    const actor = actorByKey(actorKey);
    if (!creature || !actor) return [];
    Object.assign(creature.actorState.conditions, { [condition]: after });
    // A condition that an undo brings back after its token was deleted still names that token, and so ends again.
    const bearer = creature.scene ? creature.id : token;
    const write = await conditionWrite(snapshot, creature, actor, condition, bearer);
    return write ? [write] : [];
  },

  isWritten({ actorKey, condition, after }) {
    const actor = actorByKey(actorKey);
    return Boolean(actor) && same(actor && readConditions(actor).conditions[condition], after);
  },

  reverse(step, leave) {
    const { actorKey, token, condition } = step;
    const actorState = readWorld().byKey(actorKey)?.actorState;
    if (!actorState || actorState.frozen) return [];
    if (isLasting(condition) && step.before && actorState.statuses.includes(condition)) return [];
    const before = actorState.conditions[condition];
    const after = earlierValue(step, before, step.implied ? undefined : () => leave("fight"));
    // A condition that has followed its token to another actor stays there, and is reported as not undone.
    const bearer = tokenAt(token)?.actor;
    if (same(before, after) && isSet(step.after) && (bearer ? keyOf(bearer) !== actorKey : isSet(before)))
      leave("fight");
    return same(before, after) ? [] : [{ kind: "condition", actorKey, token, condition, before, after }];
  },
};

/**
 * Deletes the Grappled effects that were adopted by any `earlier` hold that has now ended. A hold adopts a Grappled
 * effect that the system or another module made, so that the two end together.
 */
export function planEndAdopted(actorState: StoredActorState, earlier: Hold[]): Existence[] {
  const { actor, conditions } = actorState;
  const idsIn = (holds: Hold[]): string[] => holds.flatMap(({ adopted = [] }) => adopted);
  const ended = idsIn(earlier).filter(
    (id) => !idsIn(conditions.holds).includes(id) && actorState.grappledBy.includes(id),
  );
  return actor.effects
    .filter(({ id }) => ended.includes(id ?? ""))
    .map((effect) => planEffectDeletion(actor, effect));
}

/**
 * When the GM clears the fights, some effects stay as ordinary effects, without Clinch's flags: dead, and any prone
 * or unconscious that was copied from another actor.
 */
export function planDisown(actor: ActorDoc): UpdateStep[] {
  const actorKey = keyOf(actor);
  const base = actor.token?.baseActor;
  const effects = actor.effects.filter((effect) => {
    const flag = conditionFlagOn(effect);
    const stays = flag && isLasting(flag.kind) && (flag.kind === "dead" || flag.actorKey !== actorKey);
    return Boolean(stays && !(base?.effects.has(effect.id ?? "") && flag.actorKey !== actorKey));
  });
  return effects.map((effect) => planFlags(effect, null));
}

export const sweepStep: StepKind<SweepStep, never> = {
  touches: ({ actorKey }) => `${actorKey} effects`,
  writes({ actorKey }) {
    const actor = actorByKey(actorKey);
    return actor ? readConditions(actor).strays.map(removal) : [];
  },
  isWritten: () => false,
  reverse: () => [],
};
