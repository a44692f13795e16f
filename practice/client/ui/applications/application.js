import { h } from "../dom.js";
import { FormDataExtended } from "../ux/form-data.js";
import { buildFrame, place, renderHeaderControl } from "./frame.js";
import { BASE_OPTIONS, mergeOptions } from "./options.js";

const STATES = Object.freeze({ ERROR: -3, CLOSING: -2, CLOSED: -1, NONE: 0, RENDERING: 1, RENDERED: 2 });

export const instances = new Map();

export class ApplicationV2 extends EventTarget {
  static BASE_APPLICATION = ApplicationV2;
  static DEFAULT_OPTIONS = BASE_OPTIONS;
  static RENDER_STATES = STATES;
  static _appId = 0;
  static _maxZ = 100;

  #element = null;
  #window = {};
  #state = STATES.NONE;
  #queue = Promise.resolve();

  constructor(options = {}) {
    super();
    this.options = Object.freeze(this._initializeApplicationOptions(options));
    this.position = { ...this.options.position };
  }

  static *inheritanceChain() {
    for (let cls = this; cls; cls = Object.getPrototypeOf(cls)) {
      yield cls;
      if (cls === this.BASE_APPLICATION) return;
    }
  }

  get id() {
    return this.options.id.replace("{id}", this.options.uniqueId);
  }
  get title() {
    return game.i18n.localize(this.options.window.title);
  }
  get element() {
    return this.#element;
  }
  get form() {
    return this.options.tag === "form" ? this.#element : (this.#window.content?.closest("form") ?? null);
  }
  get window() {
    return this.#window;
  }
  get state() {
    return this.#state;
  }
  get rendered() {
    return this.#state === STATES.RENDERED;
  }
  get hasFrame() {
    return this.options.window.frame;
  }

  _initializeApplicationOptions(options) {
    const classes = [...this.constructor.inheritanceChain()].reverse();
    const defaults = classes.filter((cls) => Object.hasOwn(cls, "DEFAULT_OPTIONS"));
    const merged = [...defaults.map((cls) => cls.DEFAULT_OPTIONS), options].reduce(mergeOptions, {});
    merged.uniqueId = String(++ApplicationV2._appId);
    merged.classes = [...new Set([...(merged.window.frame ? ["application"] : []), ...merged.classes])];
    return merged;
  }

  async render(options = {}, legacyOptions = {}) {
    const given = typeof options === "boolean" ? { ...legacyOptions, force: options } : { ...options };
    return this.#enqueue(() => this.#render(given));
  }

  async close(options = {}) {
    return this.#enqueue(() => this.#close(options));
  }

  /** Renders and closes take turns, so awaiting one from inside another never resolves. */
  #enqueue(task) {
    const result = this.#queue.then(task).then(() => this);
    this.#queue = result.catch(() => {});
    return result;
  }

  async #render(options) {
    options.isFirstRender = !this.#element;
    if (this._canRender(options) === false || (options.isFirstRender && !options.force)) return;
    this._configureRenderOptions(options);
    const context = await this._prepareContext(options);
    if (options.isFirstRender) await this._preFirstRender(context, options);
    await this._preRender(context, options);
    await this.#draw(context, options);
    if (options.position) this.setPosition(options.position);
    if (options.force && this.hasFrame) this.bringToFront();
    if (options.isFirstRender) await this._onFirstRender(context, options);
    await this._onRender(context, options);
    this.dispatchEvent(new Event("render"));
    this._callHooks("render", this.#element, context, options);
    await this._postRender(context, options);
    if (options.isFirstRender) this.#element.querySelector("[autofocus]")?.focus();
  }

  async #draw(context, options) {
    this.#state = STATES.RENDERING;
    try {
      const result = await this._renderHTML(context, options);
      this.#element ??= await this._renderFrame(options);
      this._replaceHTML(result, this.#window.content ?? this.#element, options);
    } catch (cause) {
      this.#state = STATES.ERROR;
      throw new Error(`Failed to render Application "${this.id}": ${cause.message}`, { cause });
    }
    if (options.isFirstRender) {
      instances.set(this.id, this);
      this._attachFrameListeners();
      this._insertElement(this.#element);
    }
    if (this.hasFrame) this._updateFrame(options);
    this.#state = STATES.RENDERED;
  }

  async #close(options) {
    if (!this.#element) return;
    await this._preClose(options);
    this.#element.remove();
    this.#element = null;
    this.#window = {};
    this.#state = STATES.CLOSED;
    instances.delete(this.id);
    this._onClose(options);
    this.dispatchEvent(new Event("close"));
    this._callHooks("close");
  }

  _callHooks(prefix, ...args) {
    for (const cls of this.constructor.inheritanceChain()) {
      if (cls.name) Hooks.callAll(`${prefix}${cls.name}`, this, ...args);
    }
  }

  /** The title is read on the first render only; later ones change it through `options.window`. */
  _configureRenderOptions(options) {
    if (!options.isFirstRender) return;
    options.window = { title: this.title, icon: this.options.window.icon, controls: true, ...options.window };
    options.position = { ...this.position, ...options.position };
  }

  async _renderFrame() {
    const element = h(this.options.tag, { id: this.id, class: this.options.classes.join(" ") });
    if (this.hasFrame) this.#window = buildFrame(this, element);
    return element;
  }

  _updateFrame({ window: { title, icon, controls } = {} }) {
    if (title !== undefined) this.#window.title.textContent = title;
    if (icon !== undefined) this.#window.icon.className = `window-icon fa-fw ${icon || "hidden"}`;
    if (!controls) return;
    const entries = this._getHeaderControls();
    this._callHooks("getHeaderControls", entries);
    const shown = entries.filter(({ visible = true }) => (visible.call ? visible.call(this) : visible));
    this.#window.controlsDropdown.replaceChildren(...shown.map(renderHeaderControl));
    this.#window.controls.classList.toggle("hidden", shown.length === 0);
  }

  _getHeaderControls() {
    return [...this.options.window.controls];
  }

  _insertElement(element) {
    const existing = document.getElementById(element.id);
    if (existing) existing.replaceWith(element);
    else document.body.append(element);
  }

  setPosition(position = {}) {
    if (!this.options.window.positioned) return undefined;
    return Object.assign(this.position, place(this.#element, { ...this.position, ...position }));
  }

  bringToFront() {
    this.#element.style.zIndex = this.position.zIndex = ++ApplicationV2._maxZ;
  }

  _attachFrameListeners() {
    const element = this.#element;
    for (const type of ["click", "auxclick"]) element.addEventListener(type, (event) => this.#onClick(event));
    if (this.hasFrame) element.addEventListener("pointerdown", () => this.bringToFront());
    this.form?.addEventListener("submit", (event) => this._onSubmitForm(this.options.form, event));
    this.form?.addEventListener("change", (event) => this._onChangeForm(this.options.form, event));
  }

  #onClick(event) {
    const target = event.target.closest("[data-action]");
    const action = target?.dataset.action;
    const dropdown = this.#window.controlsDropdown?.classList;
    if (action === "toggleControls") return void dropdown.toggle("expanded");
    dropdown?.remove("expanded");
    if (!target) return;
    if (action === "close") return void this.close();
    const entry = this.options.actions[action];
    if (!entry) return void this._onClickAction(event, target);
    const { handler, buttons = [0] } = typeof entry === "function" ? { handler: entry } : entry;
    if (buttons.includes(event.button)) handler.call(this, event, target);
  }

  async _onSubmitForm({ handler, closeOnSubmit }, event) {
    event.preventDefault();
    const form = event.currentTarget;
    try {
      await handler?.call(this, event, form, new FormDataExtended(form));
    } catch (error) {
      // A handler refuses a submission by throwing: the message is shown and the window stays open.
      return void ui.notifications.error(error);
    }
    if (closeOnSubmit) await this.close({ submitted: true });
  }

  _onChangeForm(formConfig, event) {
    if (formConfig.submitOnChange) this._onSubmitForm(formConfig, event);
  }

  async submit(submitOptions) {
    const { handler } = this.options.form;
    return handler.call(
      this,
      new SubmitEvent("submit"),
      this.form,
      new FormDataExtended(this.form),
      submitOptions,
    );
  }

  async _prepareContext() {
    return {};
  }
  async _renderHTML() {
    throw new Error(`${this.constructor.name} must implement _renderHTML and _replaceHTML.`);
  }
  _canRender() {}
  async _preFirstRender() {}
  async _preRender() {}
  async _onFirstRender() {}
  async _onRender() {}
  async _postRender() {}
  async _preClose() {}
  _onClose() {}
  _onClickAction() {}
}
