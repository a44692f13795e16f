/** Which card an action belongs on. */

import { areFoes, knownSeat, seatOf } from "../../rules/brawl/brawl";
import type { FightState } from "../../rules/fight-state";
import type { CardChoice } from "../../rules/moves/define";
import { openOffer } from "../../rules/offers/offers";
import { opponentsOf } from "../../rules/offers/surrender";
import type { Brawl, Creature } from "../../rules/records";
import type { CombatDoc } from "../../world/combat/combat";
import { gmIds } from "../../world/documents";
import { t } from "../../world/text/text";
import type { Named } from "../requests/prepare";
import { actionsOfPress, cardIndex, cardOf } from "./card-index";
import type { Card, IndexedAction, Participant } from "./record";

/** Where an action's record goes. */
export interface Placement extends Pick<Card, "kind" | "subject" | "sides" | "brawls" | "gmOnly"> {
  /** The id of a message whose card the record joins, instead of getting a new card. */
  onto?: string;
  /** The users to whisper the card to, if it has no dice. */
  whisper?: string[];
  /** Tokens that have just been deleted. */
  departed?: Participant[];
  /** For each departed token that has been replaced, the new token's id by the old one's. */
  replaced?: Map<string, string>;
}

/** The most actions on one card. A card's HTML is sent whole each time it grows, so it must not grow for ever. */
const MAX_ACTIONS = 30;

function growable(entry: IndexedAction | undefined): string | undefined {
  return entry && entry.card.actions.length < MAX_ACTIONS ? entry.messageId : undefined;
}

function onPairCard([creature, other]: Creature[], grow = false): Placement {
  const subject = [creature?.actorState.key, other?.actorState.key].sort().join(" ");
  const onto = grow ? growable(cardIndex().bySubject.get(subject)) : undefined;
  return { kind: "control", subject, sides: [[creature?.id ?? ""], [other?.id ?? ""]], onto };
}

/** An exchange and the purchases that its winner makes share one card. */
function onBrawlCard(brawl: Brawl, grow: boolean): Placement {
  const sides = [0, 1].map((side) => brawl.brawlers.filter((each) => each.side === side).map(({ id }) => id));
  return {
    kind: "brawl",
    subject: brawl.id,
    sides,
    onto: grow ? growable(cardIndex().bySubject.get(brawl.id)) : undefined,
  };
}

export function roundSubject({ id, round }: CombatDoc): string {
  return `${id} ${round}`;
}

const STUNT_ACTIONS = ["stunt", "ruleStunt", "withdrawStunt"];

/**
 * A card's heading. A round's card is headed by the round's number, since a rewind posts a card for an old round. A stunt
 * outside a brawl goes on its pair's card, but need be no grapple.
 */
export function titleOf({ kind, subject, actions: [first] }: Card): string {
  if (kind === "control" && first && STUNT_ACTIONS.includes(first.name)) return t("Title.news");
  return kind === "round" ? t("Title.round", { round: subject.split(" ").at(-1) ?? "" }) : t(`Title.${kind}`);
}

/** Whatever happens as a round begins, such as timers and squeezes, shares one card. */
export function onRoundCard(combat: CombatDoc): Placement {
  const subject = roundSubject(combat);
  return { kind: "round", subject, sides: [], onto: growable(cardIndex().bySubject.get(subject)) };
}

/** A card with buttons for every move that one creature can make. */
export function onTurnCard(creature: Creature, kind: "turn" | "news", whisper?: string[]): Placement {
  return { kind, subject: creature.actorState.key, sides: [[creature.id]], whisper };
}

/** Whether later cards have buried a card, so that nobody would see an action that joined it. */
function isBuried(messageId: string | undefined): boolean {
  return game.messages.contents.findLast(({ id }) => cardOf(id))?.id !== messageId;
}

/** A save joins its finisher's card, unless that card is buried. */
function onSaveCard(creature: Creature): Placement {
  const entry = cardIndex().savesOpened.get(creature.id);
  const onto = growable(entry);
  if (!entry || !onto || isBuried(onto)) return onTurnCard(creature, "news");
  const { kind, subject, sides } = entry.card;
  return { kind, subject, sides, onto };
}

/** A stunt in a brawl joins the brawl's card, as a purchase does. The answer to a stunt joins that stunt's card. */
function onStuntCard(fight: FightState, creature: Creature, named?: Creature): Placement {
  const target = named ?? fight.creature(openOffer(fight, creature, "stunt")?.target ?? "");
  if (!target) return onTurnCard(creature, "news");
  const placement = areFoes(fight, creature, target)
    ? onBrawlCard(knownSeat(fight, creature).brawl, true)
    : onPairCard([creature, target], !named);
  return isBuried(placement.onto) ? { ...placement, onto: undefined } : placement;
}

/** A card about several creatures. A group of one has the same subject as that creature's own card. */
function onGroupCard(creatures: Creature[]): Placement {
  const subject = creatures
    .map(({ actorState }) => actorState.key)
    .sort()
    .join("+");
  return { kind: "news", subject, sides: [creatures.map(({ id }) => id)] };
}

function onCrowdCard(fight: FightState, acting: Creature[], other: Creature[]): Placement {
  const { subject, sides } = onGroupCard(acting);
  const foes = other.length
    ? other
    : acting.flatMap((each) => opponentsOf(fight, each)).filter((foe) => !acting.includes(foe));
  const brawls = other.length ? [] : acting.flatMap((each) => seatOf(fight, each)?.brawl.id ?? []);
  return {
    kind: "crowd",
    subject: `${subject} vs`,
    sides: [...sides, [...new Set(foes.map(({ id }) => id))]],
    brawls: [...new Set(brawls)],
  };
}

export function onPlainCard(kind: "news" | "ruling", whisper?: string[]): Placement {
  return { kind, subject: "", sides: [], whisper };
}

function cardFor(fight: FightState, card: CardChoice, { acting, other, extra }: Named): () => Placement {
  const [creature] = acting;
  if (card === "private") return () => onPlainCard("ruling", gmIds());
  if (!creature || card === "plain") return () => onPlainCard("news");
  if (card === "group") return () => onGroupCard(acting);
  if (card === "crowd" || (card === "pair" && acting.length + other.length > 2)) {
    const placement = onCrowdCard(fight, acting, other);
    return () => placement;
  }
  if (card === "creature") return () => onTurnCard(creature, "news");
  if (card === "save") return () => onSaveCard(creature);
  if (card === "stunt") {
    const placement = onStuntCard(fight, creature, other[0]);
    return () => placement;
  }
  if (card === "pair" || card === "samePair") {
    const countered = card === "samePair" ? openOffer(fight, creature, "counter")?.holder : undefined;
    const partner = other[0] ?? extra[0] ?? fight.creature(countered ?? "");
    if (!partner || partner.actorState === creature.actorState) return () => onTurnCard(creature, "news");
    return () => onPairCard([creature, partner], card === "samePair");
  }
  const before = structuredClone(seatOf(fight, creature)?.brawl);
  return () => {
    const brawl = acting.flatMap((each) => seatOf(fight, each)?.brawl ?? [])[0] ?? before;
    return brawl ? onBrawlCard(brawl, card === "brawl") : onPlainCard("news");
  };
}

/**
 * Chooses an action's card in two stages. Call this before the move is played, since the move may end the brawl or
 * the offer that decides the card. Call the returned function afterwards. The actions of one press share a card,
 * unless each has a fight's buttons to show.
 */
export function chooseCard(
  fight: FightState,
  choice: CardChoice,
  named: Named,
  press?: string,
): () => Placement {
  const place = cardFor(fight, choice, named);
  return () => {
    const placement = place();
    if (placement.subject) return placement;
    const earlier = actionsOfPress(press).findLast(
      ({ card }) => !card.subject && card.kind === placement.kind,
    );
    return { ...placement, onto: growable(earlier) };
  };
}
