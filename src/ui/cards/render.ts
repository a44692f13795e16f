/**
 * Draws a card in the chat log. The stored, public content is replaced by this user's version, with buttons and
 * numbers.
 */

import { cardIndex, cardOf, noteMessage } from "../../referee/cards/card-index";
import { titleOf } from "../../referee/cards/placement";
import { visibilityIn } from "../../referee/cards/private-fights";
import type { Card, IndexedAction } from "../../referee/cards/record";
import { stateOf } from "../../referee/writing/journal";
import { switchCounter } from "../../rules/moves/control/switch-counter";
import type { Brawl, Creature } from "../../rules/records";
import { rawFlag } from "../../world/documents";
import { fill, templatesLoaded, whenTemplatesLoad } from "../../world/text/templates";
import { t } from "../../world/text/text";
import { bringButtons } from "../buttons/bring";
import type { Panel } from "../buttons/button";
import { cardMoves } from "../buttons/card-moves";
import { attachButtons } from "../buttons/attach";
import type { ButtonPresenter } from "../buttons/presenter";
import { forgetState, hostBrawl } from "../buttons/state";
import { guestBrawlPanels, playForPanel } from "../buttons/crowds";
import { surrenderButtons } from "../buttons/free-actions";
import { buttonsAt } from "../buttons/from-spec";
import { savePanels } from "../buttons/saves";
import { recoveryButtons, undoArrow } from "../buttons/undo";
import { Drawing } from "../drawing/drawing";
import { redrawSoon, show, type Surface } from "../drawing/live";
import type { FightView } from "../fight-view";
import { stuntPanels } from "../stunts/open-stunts";
import { tableOptions } from "../table-options";
import { keepAtBottom } from "./chat-log";
import { foldedAmong } from "./dogpile";
import { viewHints } from "./hints";
import { viewStandings } from "./standing";
import { retitle } from "./system-chat";
import { viewCard } from "./view";

/**
 * The GM's decisions on a card: interrupted actions, captives left behind, and the deaths and falls that this card
 * was the last to announce.
 */
function rulingsPanel(fight: FightView, messageId: string, card: Card): Panel {
  const announced = (due: Map<string, IndexedAction>): Creature[] =>
    [...due].flatMap(([id, entry]) => (entry.messageId === messageId && fight.creature(id)) || []);
  const deaths = announced(cardIndex().deathsDue)
    .filter(({ actorState }) => actorState.conditions.dying?.rounds === 0)
    .flatMap((creature) => buttonsAt(fight, "gmDeath", { creature }));
  return {
    key: "rulings",
    buttons: [
      ...card.actions.flatMap((record) => [
        ...recoveryButtons(fight, record),
        ...bringButtons(fight, record),
      ]),
      ...deaths,
      ...announced(cardIndex().fallsDue).flatMap((creature) => buttonsAt(fight, "gmFall", { creature })),
    ],
  };
}

function isControlRoll({ key, roll, secret }: { key: string; roll?: unknown; secret?: unknown }): boolean {
  return (key === "loosen" || key === "gain") && Boolean(roll || secret);
}

function advantageButtons(): object[] {
  return (["advantage", "disadvantage"] as const).map((name) => ({
    name,
    label: t(`Field.${name}`),
    on: String(tableOptions[name]),
  }));
}

/** A card's buttons. Only the latest card of a subject (the fight or round that a card is about) offers moves. */
function viewControls(
  fight: FightView,
  presenter: ButtonPresenter,
  messageId: string,
  card: Card,
): {
  undos: unknown[];
  panels: object[];
  advantage?: object[];
  standings: object[];
  hints: string[];
  switches: object[];
} {
  const { isGM } = game.user;
  const isOnCard = ({ id }: Brawl): boolean => id === card.subject || card.brawls?.includes(id) === true;
  const secret = fight.brawls
    .filter((brawl) => isOnCard(brawl) && !visibilityIn(fight).brawl(brawl))
    .map(({ id }) => id);
  const brawls = card.brawls?.filter((id) => !secret.includes(id));
  const isHere = (subject: string): boolean =>
    cardIndex().bySubject.get(subject)?.messageId === messageId && !secret.includes(subject);
  const isLatest = card.subject !== "" && isHere(card.subject);
  for (const { id } of fight.brawls) if (isHere(id)) hostBrawl(presenter.state, id);
  const stunts = stuntPanels(fight, presenter.state, card);
  const moves = isLatest ? cardMoves(fight, messageId, card, presenter.state) : [];
  // The other moves fold away while the GM rules on a stunt, so that the form fits in the chat log.
  const isRuling = stunts.some(({ ruling }) => ruling);
  const panels = [
    ...(isGM ? [rulingsPanel(fight, messageId, card)] : []),
    ...savePanels(fight, messageId),
    ...stunts,
    { key: "surrender", buttons: surrenderButtons(fight, card) },
    ...moves.map((panel) => (isRuling && panel.title ? { ...panel, folded: true } : panel)),
    ...playForPanel(fight, messageId),
    ...guestBrawlPanels(fight, messageId, { ...card, brawls }, presenter.state),
  ];
  presenter.reset();
  const undos = card.actions.map((record) => isGM && undoArrow(fight, card, record));
  // The Switch button puts a roll to its other use, so the button goes beside that roll if the roll is on this card.
  const hasRoll =
    card.kind === "control" &&
    card.actions.some(({ log }) => log.some(isControlRoll) && !foldedAmong(log).length);
  const switches = panels.flatMap((panel) => {
    const index = hasRoll ? panel.buttons.findIndex(({ key }) => key === switchCounter.id) : -1;
    return index < 0
      ? []
      : panel.buttons.splice(index, 1).map((button) => presenter.viewButton(button, panel.key));
  });
  const controls = {
    switches,
    standings: viewStandings(fight, messageId),
    hints: viewHints(fight, card, isHere),
    undos: undos.map((undo) => undo && presenter.viewButton(undo)),
    panels: panels
      .filter(({ buttons, title }) => buttons.length || title)
      .map((panel) => presenter.viewPanel(panel)),
    advantage: fight.rules.advantage && presenter.rolls ? advantageButtons() : undefined,
  };
  const isLeaving = fight.brawls.some(({ id }) => !isHere(id) && presenter.state.open?.startsWith(id));
  // A half-written action may remove a button for only a moment, so drawers stay open while any action is pending.
  if (isLatest && !isLeaving && !cardIndex().pending.size) presenter.closeIfGone();
  return controls;
}

/**
 * The scope is the key under which open drawers and typing are kept. Cards of one fight share it, so that drawers and
 * typing carry over to the next card.
 */
function scopeOf(messageId: string, card: Card): string {
  return card.subject || messageId;
}

function cardSurface(element: HTMLElement, messageId: string, first: Card): Surface {
  const drawing = new Drawing(element, redrawSoon);
  const presenter = attachButtons(drawing, scopeOf(messageId, first));
  let drawn: { card: Card; controls: string } | undefined;
  return {
    element,
    draw(fight, afresh) {
      const card = cardOf(messageId);
      if (!card) return;
      // No move can be made before `ready`, when every card is drawn again.
      const {
        undos = [],
        switches,
        ...rest
      } = game.ready ? viewControls(fight(), presenter, messageId, card) : {};
      const controls = JSON.stringify([undos, switches, rest, card.actions.map(stateOf)]);
      if (!afresh && drawn?.card === card && drawn.controls === controls && !presenter.state.typed.size)
        return;
      drawn = { card, controls };
      const view = viewCard(card, game.user);
      const actions = view.actions.map((action, index) => ({ ...action, undo: undos[index] }));
      Object.assign(actions.flatMap(({ lines }) => lines).findLast(isControlRoll) ?? {}, { switches });
      drawing.paint(fill("card", { ...view, actions, ...rest }));
    },
  };
}

export function onRenderCard(message: ChatMessage.Implementation, element: HTMLElement): void {
  if (rawFlag(message, "card") === undefined) return;
  const messageId = message.id ?? "";
  // Foundry may draw a message before it calls `createChatMessage`, so the card index may not have the message yet.
  if (game.messages.get(messageId) === message) noteMessage(message);
  const content = element.querySelector<HTMLElement>(".message-content");
  const card = cardOf(messageId);
  if (!content || !card) return;
  element.classList.add("clinch-message");
  if (!message.isContentVisible) {
    // Foundry says that the author rolled in private, but the author is just the GM who stored the card.
    element.querySelector(".flavor-text")?.remove();
    const sender = element.querySelector(".message-sender");
    if (sender) retitle(sender, titleOf(card));
  }

  const surface = cardSurface(content, messageId, card);
  if (templatesLoaded()) show(surface);
  else whenTemplatesLoad(() => keepAtBottom(() => show(surface)));
  redrawSoon();
}

export function onCardDeleted(message: ChatMessage.Implementation): void {
  const card = rawFlag(message, "card") as Partial<Card> | undefined;
  if (!card) return;
  // The card index has already dropped this card. Clearing the chat deletes many cards at once, so the check for
  // another card of the same subject waits until all are gone.
  setTimeout(
    () => cardIndex().bySubject.has(card.subject ?? "") || forgetState(card.subject || (message.id ?? "")),
  );
  redrawSoon();
}
