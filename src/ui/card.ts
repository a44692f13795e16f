/** A card in the chat log: its stored content is replaced by this viewer's, with buttons and numbers. */

import { cardOf, ledger, noteMessage } from "../referee/cards/ledger";
import type { Card } from "../referee/cards/record";
import { viewCard } from "../referee/cards/view";
import { rawFlag } from "../world/documents";
import type { Draft } from "../world/draft";
import { fighters } from "../world/fighters";
import { logError } from "../world/module";
import { fill, loadTemplates, templatesLoaded } from "../world/templates";
import { t } from "../world/text";
import { redrawSoon, show } from "./live";
import { Board, stateFor } from "./offers/board";
import type { cardMoves } from "./offers/card-moves";
import type { Panel } from "./offers/offer";
import { deathOffers, recoveryOffers, undoOffer } from "./offers/rulings";

let moves: typeof cardMoves | undefined;
let loading: Promise<void> | undefined;

/** The moves' code is fetched once there is a fight, or a new card, to offer them on. */
export function loadMoves(): void {
  loading ??= import("./offers/card-moves").then((module) => {
    moves = module.cardMoves;
    redrawSoon();
  }, logError);
}

function rulingsPanel(ring: () => Draft, card: Card): Panel {
  const due = card.actions.flatMap(({ facts }) => facts.filter(({ key }) => key === "deathDue"));
  const dying = due.flatMap(({ who }) => ring().creature(who?.target ?? "") ?? []);
  return { key: "rulings", offers: [...card.actions.flatMap(recoveryOffers), ...dying.flatMap(deathOffers)] };
}

/** Only the latest card of its subject has moves. */
function panelsFor(ring: () => Draft, messageId: string, card: Card): Panel[] {
  const isLatest = card.subject && ledger().bySubject.get(card.subject)?.messageId === messageId;
  if (!moves && isLatest && fighters().length) loadMoves();
  const panels = [
    ...(game.user.isGM ? [rulingsPanel(ring, card)] : []),
    ...(moves && isLatest ? moves(ring(), messageId, card) : []),
  ];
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
  const awaitsMoves = !game.ready || (loading !== undefined && !moves);
  return unfinished || awaitsMoves || panels.length > 0 || stateFor(messageId).pending !== undefined;
}

export function onRenderCard(message: ChatMessage.Implementation, element: HTMLElement): void {
  if (rawFlag(message, "card") === undefined) return;
  const messageId = message.id ?? "";
  // Foundry may draw a message before it has called the hook that announces it.
  if (game.messages.get(messageId) === message) noteMessage(message);
  const content = element.querySelector<HTMLElement>(".message-content");
  const card = cardOf(messageId);
  if (!content || !card) return;
  if (!message.isContentVisible) {
    // Foundry says that the author rolled in private, but the author is only the referee.
    element.querySelector(".flavor-text")?.remove();
    element.querySelector(".message-sender")?.replaceChildren(t(`Title.${card.kind}`));
  }

  const board = new Board(content, messageId);
  const surface = { element: content, draw: (ring: () => Draft) => drawCard(board, messageId, ring) };
  if (templatesLoaded()) show(surface);
  else void loadTemplates().then(() => show(surface));
  redrawSoon("live");
}
