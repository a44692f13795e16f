/** A card in the chat log: its stored content is replaced by this viewer's, with buttons and numbers. */

import { cardOf, ledger, noteMessage } from "../referee/cards/ledger";
import type { Card } from "../referee/cards/record";
import { viewCard } from "../referee/cards/view";
import { seatOf } from "../rules/brawl/brawl";
import { holdOn, partnersOf } from "../rules/control/holds";
import { isIncapacitated, type Creature } from "../rules/creatures/creature";
import type { Ring } from "../rules/ring";
import { rawFlag } from "../world/documents";
import type { Draft } from "../world/draft";
import { fill, loadTemplates, templatesLoaded } from "../world/templates";
import { redrawSoon, show } from "./live";
import { acceptOffers, asidesOffer } from "./offers/asides";
import { Board, stateFor } from "./offers/board";
import { brawlPanel, isMine, isPlayers } from "./offers/brawl";
import { controlPanel } from "./offers/control";
import type { Offer, Panel } from "./offers/offer";
import { deathOffers, recoveryOffers, timerOffers, undoOffer } from "./offers/rulings";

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

/** Only the latest card of its subject has moves, and none once a participant is gone and its fight over. */
function panelsFor(open: () => Draft, messageId: string, card: Card): Panel[] {
  const panels: Panel[] = [];
  if (card.subject && ledger().bySubject.get(card.subject)?.messageId === messageId) {
    const ring = open();
    const ids = card.sides.flat();
    const creatures = ids.flatMap((id) => ring.creature(id) ?? []).filter(({ body }) => !body.problem);
    if (creatures.length === ids.length || ring.brawls.some(({ id }) => id === card.subject)) {
      panels.push(...movePanels(ring, messageId, card, creatures));
      panels.push({ key: "footer", offers: footerOffers(ring, card, creatures, panels.length > 0) });
    }
  }
  if (game.user.isGM) {
    const due = card.actions.flatMap(({ facts }) => facts.filter(({ key }) => key === "deathDue"));
    const dying = due.flatMap(({ who }) => open().creature(who?.target ?? "") ?? []);
    panels.unshift({
      key: "rulings",
      offers: [...card.actions.flatMap(recoveryOffers), ...dying.flatMap(deathOffers)],
    });
  }
  return panels.filter(({ offers, title }) => offers.length || title);
}

function drawCard(board: Board, messageId: string, ring: () => Draft): boolean {
  const card = cardOf(messageId);
  if (!card) return false;
  const view = viewCard(card, game.user);
  const unfinished = view.actions.some(({ state }) => state === "pending");
  // Before `ready` the world cannot be acted on. Every card is drawn again then.
  const panels = game.ready && !unfinished ? panelsFor(ring, messageId, card) : [];
  board.reset();
  const actions = view.actions.map((action, index) => {
    const record = card.actions[index];
    const undo = record && game.user.isGM && undoOffer(record);
    return { ...action, undo: undo && board.viewOffer(undo) };
  });
  board.paint(fill("card", { ...view, actions, panels: panels.map((panel) => board.viewPanel(panel)) }));
  return unfinished || panels.length > 0 || stateFor(messageId).pending !== undefined;
}

export function onRenderCard(message: ChatMessage.Implementation, element: HTMLElement): void {
  if (rawFlag(message, "card") === undefined) return;
  // Foundry may draw a message before it has called the hook that announces it.
  noteMessage(message);
  const messageId = message.id ?? "";
  const content = element.querySelector<HTMLElement>(".message-content");
  if (!content || !cardOf(messageId)) return;

  const board = new Board(content, messageId);
  const surface = { element: content, draw: (ring: () => Draft) => drawCard(board, messageId, ring) };
  if (templatesLoaded()) show(surface);
  else void loadTemplates().then(() => show(surface));
  redrawSoon("live");
}
