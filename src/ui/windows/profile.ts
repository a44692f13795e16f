/**
 * The editor for a creature's profile: the numbers that Clinch uses for it. An empty field means the sheet's own value,
 * or Clinch's guess.
 */

import { decline, explain, requestAction } from "../../referee/transport/client";
import { hasGrip } from "../../rules/control/grips";
import { isSmall } from "../../rules/creatures/gear";
import { buildProfile, gripItemsOf } from "../../rules/creatures/profile";
import { maybe } from "../../rules/maybe";
import type { FieldsOf } from "../../rules/moves/registry";
import { inheritedOverrides } from "../../world/actors/actor-state";
import { readWorld, type StoredCreature } from "../../world/snapshot";
import { same } from "../../world/storage/compare";
import { setting } from "../../world/storage/settings";
import { currentAdapter } from "../../world/system";
import { nameFor } from "../../world/text/secrecy";
import { t } from "../../world/text/text";
import type { Typed, Values } from "../drawing/drawing";
import { ticked } from "./start/form";
import { typedNumber } from "../table-options";
import { confirm } from "./prompts";
import { showWindow } from "./window";

const TYPED = ["ac", "attack", "strength", "limbs", "reach", "controlDice", "throwRange"] as const;
const TICKED = ["humanoid", "naturalWeapon", "breathes", "finisherImmune", "canFight"] as const;
const GRIP_TYPED = ["squeeze", "swallow"] as const;
const FORMULAS: string[] = ["controlDice", ...GRIP_TYPED];
const NO_GRIP = "none";

type TypedField = (typeof TYPED | typeof GRIP_TYPED)[number];

function contextFor(creature: StoredCreature): object {
  const { stats, overrides, profile, actor, problem } = creature.actorState;
  const inherited = inheritedOverrides(actor);
  const guess = {
    ...buildProfile(stats, { ...inherited, gripAttack: overrides.gripAttack }),
    ac: inherited.ac ?? stats.ac,
    attack: inherited.attack ?? stats.attack,
  };
  const viewTyped = (name: TypedField): object => ({
    name,
    label: t(`Stat.${name}`),
    value: overrides[name] === false ? 0 : overrides[name],
    guess: guess[name],
  });
  return {
    problem: problem && explain(problem),
    // If a monster's HP were never rolled, the form offers a guess, so that saving the form is enough.
    hp: stats.hpGuess ? { value: stats.hpGuess, max: stats.hpGuess } : stats.hp,
    typed: TYPED.filter((name) => name !== "throwRange" || setting("brawlPoints")).map(viewTyped),
    ticked: TICKED.map((name) => ({
      name,
      label: t(`Stat.${name}`),
      checked: name === "canFight" ? overrides.canFight !== false : profile[name],
    })),
    small: stats.attacks.map((attack) => ({ ...attack, checked: isSmall(creature, attack) })),
    grip: setting("grips") && {
      open: stats.kind === "monster" || hasGrip(creature),
      items: [{ id: NO_GRIP, name: t("Setup.none") }, ...gripItemsOf(stats)].map(({ id, name }) => ({
        id,
        name,
        selected: id === (profile.gripAttack ?? NO_GRIP),
      })),
      typed: GRIP_TYPED.map(viewTyped),
      clings: profile.clings,
    },
    unlinked: actor.isToken,
  };
}

/** Typing 0 or a dash as the damage of a squeeze or a swallow switches that ability off. */
function typedValue(name: TypedField, value: Values[string] | undefined): unknown {
  if (!FORMULAS.includes(name)) return typedNumber(value);
  const text = String(value).trim();
  return name !== "controlDice" && /^[0\-–—−]$/.test(text) ? false : text || undefined;
}

/**
 * The changes to send, which are only those of the `edited` fields: the others may be out of date by now. A value that
 * matches the guess, or an unlinked token's base actor, clears the correction.
 */
function changesIn(
  values: Values,
  edited: Typed,
  { actorState: { stats, overrides, actor } }: StoredCreature,
): FieldsOf<"setProfile">["profile"] {
  const inherited = values.base ? {} : inheritedOverrides(actor);
  const guess = { ...buildProfile(stats, inherited), canFight: inherited.canFight ?? true };
  const small = ticked(values, "small-");
  const guessedSmall =
    inherited.smallWeapons ?? stats.attacks.filter((attack) => attack.small).map(({ id }) => id);
  const wanted: [keyof typeof overrides, unknown][] = [
    ...[...TYPED, ...GRIP_TYPED].map((name): [typeof name, unknown] => [
      name,
      typedValue(name, values[name]),
    ]),
    ...[...TICKED, "clings" as const].map((name): [typeof name, unknown] => [
      name,
      values[name] === Boolean(guess[name]) ? undefined : values[name],
    ]),
    [
      "gripAttack",
      values.gripAttack === (guess.gripAttack ?? NO_GRIP)
        ? undefined
        : values.gripAttack !== NO_GRIP && values.gripAttack,
    ],
    ["smallWeapons", same(small, guessedSmall) ? undefined : small],
  ];
  const isEdited = (name: string): boolean =>
    name === "smallWeapons" ? [...edited.keys()].some((key) => key.startsWith("small-")) : edited.has(name);
  const changed = wanted.filter(
    ([name, value]) => isEdited(name) && (values.base || !same(value ?? inherited[name], overrides[name])),
  );
  // A sheet with no HP needs both of the offered numbers, unless its creature fights with the guess anyway.
  const takesGuess =
    Boolean(stats.hpGuess) && (!stats.unrolled || edited.has("hp-value") || edited.has("hp-max"));
  const hp = (["value", "max"] as const).flatMap((part) => {
    const typed = typedNumber(values[`hp-${part}`]);
    const isMeant = edited.has(`hp-${part}`) || takesGuess;
    return typed !== undefined && isMeant && (values.base || typed !== stats.hp[part])
      ? [[part, typed] as const]
      : [];
  });
  return {
    ...Object.fromEntries(changed.map(([name, value]) => [name, value ?? null])),
    ...maybe(hp.length > 0 && { hp: Object.fromEntries(hp) }),
  };
}

export async function showProfile(id: string): Promise<void> {
  const creature = readWorld().creature(id);
  if (!creature) return;
  const { problem, frozen } = creature.actorState;
  if (problem && (frozen || !currentAdapter() || ["notCreature", "unreadable"].includes(problem.key)))
    return void decline(problem);

  const context = contextFor(creature);
  await showWindow({
    name: "profile",
    title: t("Profile.title", { name: nameFor(game.user, id) }),
    width: 420,
    context: () => context,
    async onSubmit(values, _button, { typed }) {
      const profile = changesIn(values, typed, readWorld().creature(id) ?? creature);
      if (!Object.keys(profile).length) return values.base ? t("Profile.unedited") : true;
      const result = await requestAction("setProfile", { creature: id, profile, base: values.base === true });
      return result.ok || result.message;
    },
  });
}

/** The creatures whose reset prompt is open, so that repeated refusals do not open more prompts. */
const resetting = new Set<string>();

export async function offerReset(id: string): Promise<void> {
  if (resetting.has(id)) return;
  resetting.add(id);
  try {
    if (await confirm(t("Prompt.resetData", { creature: nameFor(game.user, id) })))
      await requestAction("resetData", { creature: id });
  } finally {
    resetting.delete(id);
  }
}
