/** The buttons of cards that are about many creatures: a crowd's card and a combat round's card. */
import { cardIndex } from "../../referee/cards/card-index";
import { roundSubject } from "../../referee/cards/placement";
import type { Card } from "../../referee/cards/record";
import { gmCreaturesIn } from "../../referee/upkeep/rounds";
import { creaturesIn } from "../../rules/brawl/brawl";
import { canMeet, sharedScene } from "../../rules/geometry/placed";
import { LIMITS } from "../../rules/limits";
import { maybe } from "../../rules/maybe";
import { fightOf, suggestedMoves } from "../../rules/moves/rulings/play-for";
import type { Creature } from "../../rules/records";
import { fighterOf } from "../../world/actors/identity";
import { type CombatDoc, combatOn, running } from "../../world/combat/combat";
import { isMine } from "../../world/documents";
import { lookUp, t } from "../../world/text/text";
import { isNewest } from "../cards/newest";
import type { FightView } from "../fight-view";
import { act } from "../requests";
import { isPlayers } from "../starting/groups";
import { brawlStunt } from "../stunts/stunt-button";
import { brawlPanel, brawlTitle } from "./brawl";
import { type Button, faceOf, type Panel } from "./button";
import { controlPanel, pairsOf } from "./control";
import { moreButton } from "./free-actions";
import type { ButtonState } from "./state";

/** A GM with more pairs than this on one card gets no panels there, and uses the Fights window. */
const MAX_GM_PANELS = 3;

/**
 * A panel for each hold between creatures on the card in which this user has a part. A GM gets none for the players'
 * creatures.
 */
export function crowdPanels(fight: FightView, creatures: Creature[]): Panel[] {
  const isHere = ({ actorState }: Creature): boolean =>
    creatures.some((each) => each.actorState === actorState);
  const pairs = creatures
    .filter((creature) => isMine(creature) && !(game.user.isGM && isPlayers(creature)))
    .flatMap((creature) => pairsOf(fight, creature))
    .filter(({ target }) => isHere(target));
  if (game.user.isGM && pairs.length > MAX_GM_PANELS) return [];
  return pairs.map((pair, index) => ({
    ...controlPanel(fight, pair),
    ...maybe(pairs.length > 1 && { folded: game.user.isGM || index > 0 }),
  }));
}

/** The panels of guest brawls: brawls that are not the card's own subject, but whose latest action is on this card. */
export function guestBrawlPanels(
  fight: FightView,
  messageId: string,
  card: Card,
  state: ButtonState,
): Panel[] {
  return fight.brawls
    .filter(({ id }) => card.brawls?.includes(id) && cardIndex().bySubject.get(id)?.messageId === messageId)
    .flatMap((brawl) => {
      const panel = brawlPanel(fight, brawl, state.target);
      const more = [...brawlStunt(fight, brawl, state), ...moreButton(fight, creaturesIn(fight, brawl))];
      const title = panel.title ?? (card.brawls?.length === 1 ? undefined : brawlTitle(fight, brawl));
      return panel.buttons.length || panel.text
        ? [
            {
              ...panel,
              title,
              buttons: [...panel.buttons, ...more.map((button) => ({ ...button, home: brawl.id }))],
            },
          ]
        : [];
    });
}

/** The creatures of `all` that are among the `movers`, or in a brawl with a mover. */
function withAllies(fight: FightView, movers: Creature[], all: Creature[]): Creature[] {
  const fights = new Set(movers.map((creature) => fightOf(fight, creature)));
  return all.filter((each) => fights.has(fightOf(fight, each)));
}

/**
 * The "Play these moves" button, which makes the suggested move for each of the GM's creatures that has yet to act this
 * round.
 */
function playForButton(fight: FightView, combat: CombatDoc, onlyOnTheirTurn = false): Button[] {
  const all = gmCreaturesIn(fight, combat);
  const ready = suggestedMoves(fight, all).map(({ creature }) => creature);
  const creatures = withAllies(fight, ready, all)
    .filter((each) => canMeet(each, { scene: sharedScene(ready) }))
    .slice(0, LIMITS.group);
  const plans = suggestedMoves(fight, creatures);
  const isUp = ({ id }: Creature): boolean => id === (combat.combatant && fighterOf(combat.combatant));
  if (!plans.length || (onlyOnTheirTurn && !creatures.some(isUp))) return [];

  const names = new Map<string, string[]>();
  for (const { creature, face, target } of plans) {
    const label = lookUp(`Move.${face}`);
    const move = target ? t("Start.pairing", { creature: label, target: fight.nameOf(target) }) : label;
    names.set(move, [...(names.get(move) ?? []), fight.nameOf(creature)]);
  }
  const note = [...names].map(([move, who]) => `${who.join(", ")}: ${move}`).join("\n");
  const button = {
    ...faceOf("playFor", "suggest"),
    note,
    wide: true,
    primary: true,
    run: () => act("playFor", { creatures }),
  };
  return [button];
}

function roundCardOf(combat: CombatDoc): string | undefined {
  return cardIndex().bySubject.get(roundSubject(combat))?.messageId;
}

/**
 * "Play these moves" is on the round's card. The newest card also has the button if the round has no card, or when the
 * turn comes to one of the creatures that the button would play for.
 */
export function playForPanel(fight: FightView, messageId: string): Panel[] {
  return (game.user.isGM ? running() : []).flatMap((combat) => {
    const home = roundCardOf(combat);
    if (home !== messageId && !isNewest(fight, messageId)) return [];
    const buttons = playForButton(fight, combat, home !== undefined && home !== messageId);
    return { key: `playFor ${combat.id}`, buttons };
  });
}

/** The Fights window has "Play these moves" when the scene's round has no card, as after the chat log is cleared. */
export function playForInFights(fight: FightView, scene: string): Button[] {
  const combat = combatOn(scene);
  return combat && !roundCardOf(combat) ? playForButton(fight, combat) : [];
}
