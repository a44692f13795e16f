/** The moves that a card offers to this user. */

import { ledger } from "../../referee/cards/ledger";
import type { Card } from "../../referee/cards/record";
import { seatOf } from "../../rules/brawl/brawl";
import { holdOn, partnersOf } from "../../rules/control/holds";
import { isIncapacitated, type Creature } from "../../rules/creatures/creature";
import type { Ring } from "../../rules/ring";
import { acceptOffers, asidesOffer } from "./asides";
import { stateFor } from "./board";
import { brawlPanel, isMine, isPlayers } from "./brawl";
import { controlPanel } from "./control";
import type { Offer, Panel } from "./offer";
import { timerOffers } from "./rulings";

function pairPanels(ring: Ring, messageId: string, [first, second]: Creature[]): Panel[] {
  if (!first || !second) return [];
  const engaged = holdOn(ring, first, second) ?? holdOn(ring, second, first);
  // With no hold between them, only whoever has just tried is offered another go.
  const last = ledger().byActor.get(first.body.key);
  const retry = last?.messageId === messageId && last.record.name !== "letGo";
  const pairs = [
    { creature: first, target: second },
    ...(engaged ? [{ creature: second, target: first }] : []),
  ];
  const mine = pairs.filter(
    ({ creature }) => (engaged ?? retry) && isMine(creature) && !isIncapacitated(creature),
  );
  // A GM may act for everyone, but has the players' own buttons folded away.
  return mine.map((pair, index) => ({
    ...controlPanel(ring, pair),
    ...(mine.length > 1 && {
      folded: mine.some(({ creature }) => !isPlayers(creature)) ? isPlayers(pair.creature) : index > 0,
    }),
  }));
}

function movePanels(ring: Ring, messageId: string, card: Card, creatures: Creature[]): Panel[] {
  const [first] = creatures;
  const brawl = ring.brawls.find(({ id }) => id === card.subject);
  if (brawl) return [brawlPanel(ring, brawl, stateFor(messageId).target)];
  if (card.kind === "control") return pairPanels(ring, messageId, creatures);
  if (card.kind !== "turn" || !first || !isMine(first) || isIncapacitated(first)) return [];
  return partnersOf(ring, first).map((target) => controlPanel(ring, { creature: first, target }));
}

function footerOffers(ring: Ring, card: Card, creatures: Creature[], hasMoves: boolean): Offer[] {
  const tapping = card.actions.some(({ name }) => name === "tapOut");
  const stillThere = creatures.filter((creature) =>
    [undefined, card.subject].includes(seatOf(ring, creature)?.brawl.id),
  );
  return [
    ...(tapping ? creatures.flatMap((creature) => acceptOffers(ring, creature)) : []),
    ...asidesOffer(ring, card.kind === "brawl" ? stillThere : hasMoves ? creatures : []),
    ...(game.user.isGM ? timerOffers(creatures) : []),
  ];
}

/** There are none once a participant is gone and its fight over. */
export function cardMoves(ring: Ring, messageId: string, card: Card): Panel[] {
  const ids = card.sides.flat();
  const creatures = ids.flatMap((id) => ring.creature(id) ?? []).filter(({ body }) => !body.problem);
  if (creatures.length < ids.length && !ring.brawls.some(({ id }) => id === card.subject)) return [];
  const panels = movePanels(ring, messageId, card, creatures);
  const footer = footerOffers(ring, card, creatures, panels.length > 0);
  const [only] = panels;
  return only && panels.length === 1
    ? [{ ...only, offers: [...only.offers, ...footer] }]
    : [...panels, { key: "footer", offers: footer }];
}
