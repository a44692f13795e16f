/** The moves that a card offers to this user. */

import { cardIndex } from "../../referee/cards/card-index";
import { hasLostGuise } from "../../referee/cards/participants";
import type { Card } from "../../referee/cards/record";
import { seatOf } from "../../rules/brawl/brawl";
import { looseStatuses } from "../../rules/control/grips";
import { holdOn } from "../../rules/control/holds";
import { totalControl } from "../../rules/control/tiers";
import { has, isIncapacitated } from "../../rules/creatures/creature";
import { maybe } from "../../rules/maybe";
import type { Creature } from "../../rules/records";
import { isMine } from "../../world/documents";
import { t } from "../../world/text/text";
import type { FightView } from "../fight-view";
import { isPlayers } from "../starting/groups";
import { brawlStunt, steppingIn, stuntButton } from "../stunts/stunt-button";
import { withAnotherTry } from "./again";
import { brawlPanel } from "./brawl";
import type { Button, Panel } from "./button";
import { controlPanel, pairsOf, prisonerPanel, restraintPanel } from "./control";
import { crowdPanels } from "./crowds";
import { moreButton } from "./free-actions";
import { buttonsAt } from "./from-spec";
import type { ButtonState } from "./state";
import { timerButtons } from "./timers";

function pairPanels(fight: FightView, messageId: string, [first, second]: Creature[]): Panel[] {
  if (!first || !second) return [];
  const engaged = holdOn(fight, first, second) ?? holdOn(fight, second, first);
  // If neither holds the other, only the creature that has just rolled on this card is offered another try.
  const last = cardIndex().byActor.get(first.actorState.key);
  const retry =
    last?.messageId === messageId &&
    last.card.actions.some(
      ({ log }) => log.some(({ roll }) => roll) && !log.some(({ key }) => key === "tearsAt"),
    );
  const pairs = [
    { creature: first, target: second },
    ...(engaged ? [{ creature: second, target: first }] : []),
  ];
  const mine = pairs.filter(
    ({ creature }) => (engaged ?? retry) && isMine(creature) && !isIncapacitated(creature),
  );
  if (!engaged && !mine.length)
    return [
      ...prisonerPanel(fight, { creature: first, target: second }),
      ...prisonerPanel(fight, { creature: second, target: first }),
    ];

  // A GM may act for everyone, but panels of the players' creatures start folded.
  return mine.map((pair, index) => ({
    ...controlPanel(fight, pair),
    ...maybe(
      mine.length > 1 && {
        folded: mine.some(({ creature }) => !isPlayers(creature)) ? isPlayers(pair.creature) : index > 0,
      },
    ),
  }));
}

/**
 * After a brawl, buttons to take the unconscious and the surrendered prisoner. Each captive is offered to the first foe
 * that can take it.
 */
function spoilsPanels(fight: FightView, { sides }: Card): Panel[] {
  const [closers = [], defenders = []] = sides.map((ids) => ids.flatMap((id) => fight.creature(id) ?? []));
  return [...closers, ...defenders]
    .filter(
      (target) =>
        target.actorState.profile.hp.value > 0 &&
        (has(target, "unconscious") || has(target, "surrendered")) &&
        !totalControl(target),
    )
    .flatMap((target) =>
      (closers.includes(target) ? defenders : closers)
        .flatMap((creature) => prisonerPanel(fight, { creature, target }))
        .slice(0, 1),
    );
}

/**
 * Offers to turn the game system's own Grappled status into a hold. The last of `creatures` has the status, and any of
 * the others may be the holder.
 */
function adoptionPanel(fight: FightView, creatures: Creature[]): Panel {
  const target = creatures.at(-1);
  const holders = target && looseStatuses(target).length ? creatures.slice(0, -1) : [];
  const buttons = holders.flatMap((creature) =>
    buttonsAt(fight, "gmGrip", { creature, target: target ?? creature }),
  );
  return { key: "adopt", buttons: buttons.map((button) => ({ ...button, label: t("Button.adopt") })) };
}

function movePanels(
  fight: FightView,
  messageId: string,
  card: Card,
  creatures: Creature[],
  target?: string,
): Panel[] {
  const [first] = creatures;
  const brawl = fight.brawls.find(({ id }) => id === card.subject);
  if (brawl) return [brawlPanel(fight, brawl, target)];
  if (card.kind === "brawl") return spoilsPanels(fight, card);

  if (card.kind === "crowd") return crowdPanels(fight, creatures);
  if (card.kind === "ruling") return game.user.isGM ? [adoptionPanel(fight, creatures)] : [];
  const restraints = creatures.flatMap((creature) => restraintPanel(fight, creature));
  if (card.kind === "control") return [...pairPanels(fight, messageId, creatures), ...restraints];
  if (card.kind !== "turn" || !first || !isMine(first)) return restraints;
  return [...pairsOf(fight, first).map((pair) => controlPanel(fight, pair)), ...restraints];
}

function footerButtons(fight: FightView, card: Card, creatures: Creature[], panels: Panel[]): Button[] {
  const seatedIn = (id?: string): Creature[] =>
    creatures.filter((creature) => seatOf(fight, creature)?.brawl.id === id);
  const more =
    card.kind === "brawl"
      ? moreButton(fight, seatedIn(card.subject), seatedIn(undefined))
      : moreButton(fight, panels.length && isStillOn(fight, card, creatures) ? creatures : []);
  return [...more, ...(game.user.isGM ? timerButtons(fight, creatures) : [])];
}

/** On any card but a brawl's, the Stunt button is for the pairs that have a panel, and for a bystander to a hold. */
function stuntOn(
  fight: FightView,
  card: Card,
  creatures: Creature[],
  panels: Panel[],
  state: ButtonState,
): Button[] {
  const brawl = fight.brawls.find(({ id }) => id === card.subject);
  if (brawl) return brawlStunt(fight, brawl, state);
  const pairs = panels.flatMap(({ pair }) => pair ?? []);
  const isHold = card.kind === "control" && isStillOn(fight, card, creatures);
  return stuntButton(fight, pairs, isHold ? steppingIn(fight, creatures) : [], state, "footer");
}

function isStillOn(fight: FightView, { kind }: Card, [first, second]: Creature[]): boolean {
  return (
    kind !== "control" ||
    Boolean(first && second && (holdOn(fight, first, second) ?? holdOn(fight, second, first)))
  );
}

/** A card has no moves once a participant's token or guise is gone, unless it is a crowd's card or its brawl goes on. */
export function cardMoves(fight: FightView, messageId: string, card: Card, state: ButtonState): Panel[] {
  const ids = card.sides.flat();
  const gone = card.participants.filter((each) => !isMine(each) && hasLostGuise(each)).map(({ id }) => id);
  const creatures = ids
    .flatMap((id) => fight.creature(id) ?? [])
    .filter(({ id, actorState }) => !actorState.frozen && !gone.includes(id));
  if (
    creatures.length < ids.length &&
    card.kind !== "crowd" &&
    !fight.brawls.some(({ id }) => id === card.subject)
  )
    return [];
  const panels = withAnotherTry(fight, card, movePanels(fight, messageId, card, creatures, state.target));
  if (["ruling", "round"].includes(card.kind)) return panels;
  const footer = [
    ...stuntOn(fight, card, creatures, panels, state),
    ...(card.kind === "crowd" ? [] : footerButtons(fight, card, creatures, panels)),
  ];
  const [only] = panels;
  return only && panels.length === 1 && !only.folded
    ? [{ ...only, buttons: [...only.buttons, ...footer.map((button) => ({ home: "footer", ...button }))] }]
    : [...panels, { key: "footer", buttons: footer }];
}
