/** A card's one Stunt button. The button belongs to no panel, so what is typed in its form outlasts the panels. */

import { creaturesIn, foesOf, isSpendingAgainst } from "../../rules/brawl/brawl";
import { isIncapacitated } from "../../rules/creatures/creature";
import { stunt } from "../../rules/moves/stunts/stunt";
import { areEngaged, openOffer } from "../../rules/offers/offers";
import type { Brawl, Creature, Pair } from "../../rules/records";
import { isMine } from "../../world/documents";
import { t } from "../../world/text/text";
import type { Button } from "../buttons/button";
import { buttonsAt } from "../buttons/from-spec";
import { withHouseMovesFolded } from "../buttons/house-moves";
import { type ButtonState, fieldKey } from "../buttons/state";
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
 * The likeliest of the pairs. An open form keeps its pair, whoever wins an exchange meanwhile, until the user selects,
 * targets or picks someone else. The pair is noted among what is typed, and so goes wherever the form's text goes.
 */
function pairFor(fight: FightView, pairs: Pair[], state: ButtonState, path: string): Pair | undefined {
  const [key, picked] = [fieldKey(path, "pair"), [sidesOf(), state.target]];
  const noteOf = ({ creature, target }: Pair): string => JSON.stringify([creature.id, target.id, picked]);
  const scores = pairs.map(likelihood(fight, state.target));
  const pair =
    pairs.find((each) => noteOf(each) === state.typed.get(key)) ?? pairs[scores.indexOf(Math.max(...scores))];
  if (pair && state.open === path) state.typed.set(key, noteOf(pair));
  return pair;
}

/**
 * The button for one of the pairs, whose form names that pair, after any house moves that the pair needs no hold for.
 * The button says whose stunt it is, unless the card offers only that creature's moves.
 */
export function stuntButton(
  fight: FightView,
  pairs: Pair[],
  bystanders: Pair[],
  state: ButtonState,
  home: string,
): Button[] {
  const able = [...pairs, ...bystanders].filter(({ creature }) => !isIncapacitated(creature));
  const pair = pairFor(fight, able, state, `${home}/${stunt.id}`);
  if (!pair || openOffer(fight, pair.creature, "stunt")) return [];
  const free = withHouseMovesFolded(fight, buttonsAt(fight, "unengaged", pair));
  const isPlain = pairs.length > 0 && pairs.every(({ creature }) => creature === pair.creature);
  const asking = buttonsAt(fight, "improvising", pair).map(({ form, ...button }) => ({
    ...button,
    note: isPlain ? undefined : fight.nameOf(pair.creature),
    form: form && game.user.isGM ? { ...form, submit: t("Stunt.rule") } : form,
  }));
  return [...free, ...asking].filter(({ why }) => !why).map((button) => ({ ...button, home }));
}

/** The button's `home` is the brawl, so that its open form moves from card to card with the brawl's other buttons. */
export function brawlStunt(fight: FightView, brawl: Brawl, state: ButtonState): Button[] {
  const brawlers = creaturesIn(fight, brawl);
  const pairs = brawlers
    .filter(isMine)
    .flatMap((creature) => foesOf(fight, creature).map((target) => ({ creature, target })));
  return stuntButton(fight, pairs, steppingIn(fight, brawlers), state, brawl.id);
}
