import { controlOn, holdOn, holdsBy } from "../../rules/control/holds";
import { isAtLeast } from "../../rules/control/tiers";
import { swallowingHold } from "../../rules/creatures/acting";
import { isIncapacitated } from "../../rules/creatures/creature";
import { inReach } from "../../rules/geometry/reach";
import type { Creature, Pair } from "../../rules/records";
import { isMine } from "../../world/documents";
import { t } from "../../world/text/text";
import type { FightView } from "../fight-view";
import type { Button, Panel } from "./button";
import { buttonsAt } from "./from-spec";
import { withHouseMovesFolded } from "./house-moves";
import { withLikely } from "./layout";

/** Unavailable buttons are left out, since most fights take no prisoner. */
function prisonerButtons(fight: FightView, pair: Pair): Button[] {
  return buttonsAt(fight, "prisoner", pair).filter(({ why }) => !why);
}

/** What a creature can do to a helpless or bound target that is within reach, but that it does not hold. */
export function prisonerPanel(fight: FightView, pair: Pair): Panel[] {
  const { creature, target } = pair;
  const buttons = isMine(creature) && inReach(fight, creature, target) ? prisonerButtons(fight, pair) : [];
  const title = t("Start.pairing", { creature: fight.nameOf(creature), target: fight.nameOf(target) });
  return buttons.length ? [{ key: `${creature.id} ${target.id}`, title, token: target.id, buttons }] : [];
}

/** What a creature can do about its own restraints, such as a net or a rope. */
export function restraintPanel(fight: FightView, creature: Creature): Panel[] {
  const buttons =
    isMine(creature) && !isIncapacitated(creature) ? buttonsAt(fight, "restrained", { creature }) : [];
  const panel = { key: `${creature.id} restrained`, title: fight.nameOf(creature), token: creature.id };
  return buttons.length
    ? [
        {
          ...panel,
          buttons: withLikely(
            buttons,
            buttons.map(({ key }) => key),
          ),
        },
      ]
    : [];
}

/** The keys of the moves that a creature most likely wants, best first. Whoever is losing the hold wants out of it. */
function likelyMoves(fight: FightView, { creature, target }: Pair): string[] {
  if (controlOn(fight, target, creature) > controlOn(fight, creature, target)) return ["breakFree"];
  const hurts = isAtLeast(fight, target, "pinned") && !swallowingHold(target);
  return ["swallow", ...(hurts ? ["injure"] : []), "grapple", "grabBack"];
}

/** Carry does all that Drag does, so Carry takes its place. A victim that is being dragged keeps Stop dragging. */
function withOneWayToTow(fight: FightView, { creature, target }: Pair, buttons: Button[]): Button[] {
  if (!["carry", "drag"].every((key) => buttons.some((button) => button.key === key))) return buttons;
  const spare = holdOn(fight, creature, target)?.kind === "held" ? "drag" : "carry";
  return buttons.filter(({ key }) => key !== spare);
}

/** What one creature can do about another with Control Points. */
export function controlPanel(fight: FightView, pair: Pair): Panel {
  const { creature, target } = pair;
  const cp = controlOn(fight, creature, target);
  const buttons = [
    ...withHouseMovesFolded(fight, buttonsAt(fight, "pair", pair)),
    ...prisonerButtons(fight, pair),
  ];
  return {
    key: `${creature.id} ${target.id}`,
    pair,
    title: t("Card.versus", { creature: fight.nameOf(creature), target: fight.nameOf(target) }),
    token: target.id,
    badge: cp ? t("Card.cp", { cp }) : undefined,
    buttons: withLikely(withOneWayToTow(fight, pair, buttons), likelyMoves(fight, pair)),
  };
}

/**
 * Pairs the creature with everyone that it holds or is held by. Each pair has the very tokens that the hold names,
 * since another token of the same linked actor may be on another scene.
 */
export function pairsOf(fight: FightView, creature: Creature): Pair[] {
  const ends = [
    ...holdsBy(fight, creature).map(({ holder, target }) => [holder, target] as const),
    ...creature.actorState.conditions.holds.map(({ holder, target }) => [target, holder] as const),
  ];
  if (!ends.length || isIncapacitated(creature)) return [];
  return [...new Map(ends.map(([own, other]) => [other, own]))].flatMap(([other, own]) => {
    const pair = { creature: fight.creature(own), target: fight.creature(other) };
    return pair.creature && pair.target ? [{ creature: pair.creature, target: pair.target }] : [];
  });
}
