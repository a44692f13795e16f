/** The GM's corrections to what Clinch reads or guesses about a creature. */

import { gripItemsOf } from "../../creatures/profile";
import type { ActionContext, FightState } from "../../fight-state";
import { LIMITS } from "../../limits";
import type { TextKey } from "../../phrases";
import type { Creature } from "../../records";
import { need, refuse } from "../../refusal";
import * as arg from "../args";
import type { Arg } from "../args";
import { limbCount } from "../brawl/corrections";
import { defineMove } from "../define";

function bonus(label: TextKey): Arg<number | null | undefined, number | null | undefined> {
  return arg.resettable(arg.whole(-LIMITS.modifier, LIMITS.modifier, label));
}

const tick = arg.resettable(arg.flag);

/**
 * The corrections to a profile. A null field goes back to the sheet's value or to Clinch's guess, and false
 * switches a part of a grip off whatever Clinch has guessed. `hp` is written to the sheet.
 */
const profile = arg.record({
  hp: arg.optional(
    arg.record({
      value: arg.optional(arg.whole(-LIMITS.amount, LIMITS.amount, "Stat.hpValue")),
      max: arg.optional(arg.atLeast(1, "Stat.hpMax")),
    }),
  ),
  ac: bonus("Stat.ac"),
  attack: bonus("Stat.attack"),
  strength: bonus("Stat.strength"),
  limbs: arg.resettable(limbCount),
  controlDice: arg.resettable(arg.formula("Stat.controlDice")),
  reach: arg.resettable(arg.between(0, LIMITS.amount, "Stat.reach")),
  throwRange: arg.resettable(arg.between(0, LIMITS.throwRange, "Stat.throwRange")),
  smallWeapons: arg.resettable(arg.listOf(arg.text, 0, LIMITS.items)),
  canFight: tick,
  naturalWeapon: tick,
  breathes: tick,
  finisherImmune: tick,
  humanoid: tick,
  gripAttack: arg.resettable(arg.orOff(arg.id)),
  squeeze: arg.resettable(arg.orOff(arg.formula("Stat.squeeze"))),
  clings: tick,
  swallow: arg.resettable(arg.orOff(arg.formula("Stat.swallow"))),
});

/**
 * The creature to correct: with `base`, the actor behind an unlinked token, and otherwise the creature
 * itself.
 */
function corrected(fight: FightState, { creature, base }: { creature: Creature; base?: boolean }): Creature {
  return (base && fight.baseOf(creature)) || creature;
}

/** Adds a line for each number, formula and tick that differs from the stored one. Choices of items get no line. */
function tellChanges(
  action: ActionContext,
  { actorState }: Creature,
  { hp, smallWeapons, gripAttack, ...fields }: ReturnType<typeof profile.resolve>,
): void {
  const { value: hpValue, max: hpMax } = actorState.profile.hp;
  const stored = new Map<string, unknown>(Object.entries({ ...actorState.overrides, hpValue, hpMax }));
  for (const [stat, value] of Object.entries({ hpValue: hp?.value, hpMax: hp?.max, ...fields })) {
    if (value === undefined || value === (stored.get(stat) ?? null)) continue;
    if (value === null) action.tell("statReset", { stat });
    else if (typeof value === "boolean") action.tell(value ? "statOn" : "statOff", { stat });
    else action.tell("stat", { stat, value });
  }
}

/** Corrects a creature's profile. Lowering the maximum HP below the current HP also lowers the current HP. */
export const setProfile = defineMove({
  id: "setProfile",
  gm: true,
  args: { creature: arg.actingActor, profile, base: arg.optional(arg.flag) },
  call: ["creature", "profile"],
  card: "private",
  serves: "anyone",

  check(fight, args) {
    const { actorState } = corrected(fight, args);
    if (actorState.frozen) return refuse("invalid", "damaged", { creature: args.creature });
    const { gripAttack } = args.profile;
    if (gripAttack && !gripItemsOf(actorState.stats).some(({ id }) => id === gripAttack))
      return refuse("invalid", "noSuchAttack", { creature: args.creature });
    const { value = 0, max = actorState.profile.hp.max } = args.profile.hp ?? {};
    return max > 0 && value > max ? refuse("invalid", "hpOverMax", { value, max }) : undefined;
  },

  play(action, args) {
    const { hp, ...fields } = args.profile;
    const creature = corrected(action, args);
    const fitted = ({ actorState }: Creature): { value?: number; max?: number } =>
      hp?.max && actorState.profile.hp.value > hp.max ? { value: hp.max, ...hp } : { ...hp };
    if (hp) action.cause({ kind: "hp", creature: creature.id, ...fitted(creature) });
    if (Object.keys(fields).length) action.cause({ kind: "profile", creature: creature.id, fields });
    // The token's own values would hide the values just saved to its base actor, so the token inherits those
    // instead.
    if (creature !== args.creature)
      action.cause({
        kind: "inherit",
        creature: args.creature.id,
        hp: fitted(args.creature),
        fields: Object.keys(fields),
      });
    action.tell("setProfile", { creature });
    tellChanges(action, creature, { ...args.profile, hp: hp && fitted(creature) });
  },
});

/** Removes the parts of Clinch's data on a creature that cannot be read. */
export const resetData = defineMove({
  id: "resetData",
  gm: true,
  args: { creature: arg.actingActor },
  call: ["creature"],
  card: "private",
  serves: "damaged",
  check: (_fight, { creature }) => need(creature.actorState.frozen, "notDamaged", { creature }),

  play(action, { creature }) {
    action.cause({ kind: "reset", creature: creature.id });
    action.tell("resetData", { creature });
  },
});
