import { DialogV2 } from "../applications/dialog.js";
import { DomApplication, FRAMELESS } from "../applications/dom-application.js";
import { h } from "../dom.js";
import { parseCommand } from "./commands.js";
import { renderInput } from "./input.js";

const LOG_LIMIT = 100;
const NOTIFICATION_LIMIT = 3;

function cardIn(list, id) {
  return list.querySelector(`:scope > [data-message-id="${id}"]`);
}

function trim(list, limit) {
  while (list.childElementCount > limit) list.firstElementChild.remove();
}

async function flush() {
  const content = "<p>Delete every message in the chat log?</p>";
  if (!(await DialogV2.confirm({ window: { title: "Clear chat log" }, content }))) return;
  await ChatMessage.deleteDocuments(game.messages.map((message) => message.id));
}

function deleteMessage(event, target) {
  game.messages.get(target.closest("[data-message-id]").dataset.messageId)?.delete();
}

export class ChatLog extends DomApplication {
  static DEFAULT_OPTIONS = {
    id: "chat",
    tag: "section",
    classes: ["sidebar-tab", "chat-sidebar"],
    window: FRAMELESS,
    actions: { flush, deleteMessage },
  };

  /** Longer than Foundry's five seconds, so that there is time to try the second copy of a card. */
  static NOTIFY_DURATION = 20_000;

  static parse = parseCommand;

  #log = h("ol", { class: "chat-log plain themed theme-light" });
  #notifications = h("ol", { class: "chat-log plain themed theme-light" });
  #queue = Promise.resolve();

  get collection() {
    return game.messages;
  }

  get isAtBottom() {
    return (this.#log.parentElement?.scrollTop ?? 0) > -1;
  }

  async _renderHTML(context, { isFirstRender }) {
    if (!isFirstRender) return null;
    const scroller = h(
      "div",
      { class: "chat-scroll", tabindex: 0, role: "log", "aria-label": "Messages" },
      this.#log,
    );
    return [h("h2", { class: "visually-hidden" }, "Chat"), scroller, renderInput(this)];
  }

  /** As in Foundry, rendering the log again does not redraw its cards: `updateMessage` does. */
  _replaceHTML(elements, content) {
    if (elements) super._replaceHTML(elements, content);
  }

  async _onFirstRender() {
    const pane = document.getElementById("chat-notifications");
    pane.append(this.#notifications);
    pane.addEventListener("click", (event) => {
      event.target.closest("[data-action=dismissMessage]")?.closest("[data-message-id]").remove();
    });
    Hooks.on("createChatMessage", (message) => this.postOne(message, { notify: true }));
    Hooks.on("updateChatMessage", (message) => this.updateMessage(message));
    Hooks.on("deleteChatMessage", (message) => this.deleteMessage(message.id));
    const visible = game.messages.filter((message) => message.visible);
    visible.sort((a, b) => a.timestamp - b.timestamp);
    await Promise.all(visible.slice(-LOG_LIMIT).map((message) => this.postOne(message)));
  }

  /** Drawing is asynchronous, so changes take turns to keep the log in order. */
  #enqueue(task) {
    this.#queue = this.#queue.then(task).catch(reportError);
    return this.#queue;
  }

  postOne(message, { notify = false } = {}) {
    return this.#enqueue(async () => {
      if (!message.visible || cardIn(this.#log, message.id)) return;
      this.#log.append(await message.renderHTML());
      trim(this.#log, LOG_LIMIT);
      if (notify && this._shouldShowNotifications()) await this.#notify(message);
    });
  }

  /** Foundry shows the second copy only while the log is out of sight. Here it can always be tried. */
  _shouldShowNotifications() {
    return true;
  }

  async #notify(message) {
    const { id } = message;
    this.#notifications.append(await message.renderHTML({ canDelete: false, canClose: true }));
    trim(this.#notifications, NOTIFICATION_LIMIT);
    setTimeout(() => cardIn(this.#notifications, id)?.remove(), ChatLog.NOTIFY_DURATION);
  }

  updateMessage(message) {
    return this.#enqueue(async () => {
      if (!message.visible) return this.#remove(message.id);
      const logged = cardIn(this.#log, message.id);
      if (logged) logged.replaceWith(await message.renderHTML());
      else await this.#insertRevealed(message);
      if (!cardIn(this.#notifications, message.id)) return;
      const copy = await message.renderHTML({ canDelete: false, canClose: true });
      cardIn(this.#notifications, message.id)?.replaceWith(copy);
    });
  }

  async #insertRevealed(message) {
    const cards = [...this.#log.children];
    const next = cards.find(
      (card) => game.messages.get(card.dataset.messageId)?.timestamp > message.timestamp,
    );
    if (cards.length >= LOG_LIMIT && next === cards[0]) return;
    this.#log.insertBefore(await message.renderHTML(), next ?? null);
    trim(this.#log, LOG_LIMIT);
  }

  deleteMessage(id) {
    return this.#enqueue(() => this.#remove(id));
  }

  #remove(id) {
    for (const list of [this.#log, this.#notifications]) cardIn(list, id)?.remove();
  }

  /** The scroller is laid out from its foot, so it follows new cards without being measured. */
  async scrollBottom() {
    this.#log.parentElement.scrollTop = 0;
  }

  async processMessage(message, { speaker = ChatMessage.getSpeaker() } = {}) {
    const text = message.trim();
    if (!text) return undefined;
    const chatData = { user: game.user.id, speaker };
    if (Hooks.call("chatMessage", this, text, chatData) === false) return undefined;
    const [command, match, fn] = ChatLog.parse(text);
    if (command === "invalid") throw new Error(`${match[1]} is not a valid chat message command.`);
    const createOptions = {};
    if (!fn) chatData.content = text.replaceAll("\n", "<br>");
    else if ((await fn.call(this, command, match, chatData, createOptions)) === false) return undefined;
    const { user, ...data } = chatData;
    return ChatMessage.create({ author: user, ...data }, createOptions);
  }
}
