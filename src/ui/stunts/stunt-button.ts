/** A card's one Stunt button. The button belongs to no panel, so what is typed in its form outlasts the panels. */

import { creaturesIn, foesOf, isSpendingAgainst } from "../../rules/brawl/brawl";
import { isIncapacitated } from "../../rules/creatures/creature";
import { areEngaged, openOffer } from "../../rules/offers/offers";
import type { Brawl, Creature, Pair } from "../../rules/records";
import { isMine } from "../../world/documents";
import { t } from "../../world/text/text";
import type { Button } from "../buttons/button";
import { buttonsAt } from "../buttons/from-spec";
import { withHouseMovesFolded } from "../buttons/house-moves";
import type { FightView } from "../fight-view";
import { isPlayers } from "../starting/groups";
import { sidesOf } from "../starting/selection";

/** The user's selected creature against a targeted one in this fight, so that a bystander can step in. */
export function steppingIn(fight: FightView, fighters: Creature[]): Pair[] {
  const { closers, defenders } = sidesOf();
  const creature = closers.length === 1 ? fight.creature(closers[0] ?? "") : undefined;
  if (!creature || !isMine(creature) || creature.actorState.problem) return [];
  return fighters
    .filter((target) => defenders.includes(target.id) && target.actorState !== creature.actorState)
    .filter((target) => fighters.some((other) => areEngaged(fight, { creature: other, target })))
    .map((target) => ({ creature, target }));
}

/** How likely the user is to mean a pair. Each test outweighs all those after it. */
function likelihood(fight: FightView, chosen: string | undefined): (pair: Pair) => number {
  const { closers, defenders } = sidesOf();
  return (pair) => {
    const { creature, target } = pair;
    const isPlayedHere = !(game.user.isGM && isPlayers(creature));
    return [
      isPlayedHere && isSpendingAgainst(fight, pair),
      closers.includes(creature.id),
      isPlayedHere,
      target.id === chosen,
      defenders.includes(target.id),
    ].reduce((score, holds) => score * 2 + Number(holds), 0);
  };
}

/**
 * The button for the likeliest of the pairs, whose form names that pair, after any house moves that the pair needs no
 * hold for. The button says whose stunt it is, unless the card offers only that creature's moves. `chosen` is the foe
 * picked on the card.
 */
export function stuntButton(fight: FightView, pairs: Pair[], bystanders: Pair[], chosen?: string): Button[] {
  const able = [...pairs, ...bystanders].filter(({ creature }) => !isIncapacitated(creature));
  const scores = able.map(likelihood(fight, chosen));
  const pair = able[scores.indexOf(Math.max(...scores))];
  if (!pair || openOffer(fight, pair.creature, "stunt")) return [];
  const free = withHouseMovesFolded(fight, buttonsAt(fight, "unengaged", pair));
  const isPlain = pairs.length > 0 && pairs.every(({ creature }) => creature === pair.creature);
  const stunt = buttonsAt(fight, "improvising", pair).map(({ form, ...button }) => ({
    ...button,
    note: isPlain ? undefined : fight.nameOf(pair.creature),
    form: form && game.user.isGM ? { ...form, submit: t("Stunt.rule") } : form,
  }));
  return [...free, ...stunt].filter(({ why }) => !why);
}

/** The button's `home` is the brawl, so that its open form moves from card to card with the brawl's other buttons. */
export function brawlStunt(fight: FightView, brawl: Brawl, chosen?: string): Button[] {
  const brawlers = creaturesIn(fight, brawl);
  const pairs = brawlers
    .filter(isMine)
    .flatMap((creature) => foesOf(fight, creature).map((target) => ({ creature, target })));
  const buttons = stuntButton(fight, pairs, steppingIn(fight, brawlers), chosen);
  return buttons.map((button) => ({ ...button, home: brawl.id }));
}
