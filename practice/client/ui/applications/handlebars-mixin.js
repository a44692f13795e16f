import { parseHTML } from "../dom.js";
import { loadTemplates, renderTemplate } from "./templates.js";

function focusSelector(part) {
  const focused = part.querySelector(":focus");
  if (focused?.id) return `#${CSS.escape(focused.id)}`;
  return focused?.name ? `${focused.localName}[name="${CSS.escape(focused.name)}"]` : undefined;
}

function within(element, selector) {
  return selector === "" ? element : element.querySelector(selector);
}

export function HandlebarsApplicationMixin(BaseApplication) {
  return class HandlebarsApplication extends BaseApplication {
    static PARTS = {};

    #descriptors = {};

    get parts() {
      const elements = this.element?.querySelectorAll("[data-application-part]") ?? [];
      return Object.fromEntries([...elements].map((part) => [part.dataset.applicationPart, part]));
    }

    _configureRenderOptions(options) {
      super._configureRenderOptions(options);
      this.#descriptors = this._configureRenderParts(options);
      options.parts ??= Object.keys(this.#descriptors);
    }

    _configureRenderParts() {
      return foundry.utils.deepClone(this.constructor.PARTS);
    }

    async _preRender(context, options) {
      await super._preRender(context, options);
      const parts = options.parts.map((id) => this.#descriptors[id]);
      await loadTemplates(parts.flatMap((part) => [part.template, ...(part.templates ?? [])]));
    }

    async _preparePartContext(partId, context) {
      context.partId = `${this.id}-${partId}`;
      return context;
    }

    async _renderHTML(context, options) {
      const rendered = {};
      for (const id of options.parts) {
        const partContext = await this._preparePartContext(id, context, options);
        rendered[id] = this.#parsePart(id, await renderTemplate(this.#descriptors[id].template, partContext));
      }
      return rendered;
    }

    #parsePart(partId, html) {
      const { id, classes, root } = this.#descriptors[partId];
      const fragment = parseHTML(html);
      if (root) return fragment;
      if (fragment.children.length !== 1) {
        throw new Error(`Template part "${partId}" must render a single HTML element.`);
      }
      const element = fragment.firstElementChild;
      element.dataset.applicationPart = partId;
      if (id) element.id = `${this.id}-${id}`;
      element.classList.add(...(classes ?? []));
      return element;
    }

    _replaceHTML(result, content, options) {
      for (const [id, rendered] of Object.entries(result)) {
        const { root } = this.#descriptors[id];
        const prior = root ? content : this.parts[id];
        const element = root ? content : rendered;
        const state = {};
        if (prior) this._preSyncPartState(id, element, prior, state);
        if (root) content.replaceChildren(rendered);
        else if (prior) prior.replaceWith(rendered);
        else content.append(rendered);
        if (prior) this._syncPartState(id, element, prior, state);
        this._attachPartListeners(id, element, options);
      }
    }

    _preSyncPartState(partId, newElement, priorElement, state) {
      state.focus = focusSelector(priorElement);
      state.scrollPositions = (this.#descriptors[partId].scrollable ?? []).flatMap((selector) => {
        const scrolled = within(priorElement, selector);
        return scrolled ? [[selector, scrolled.scrollTop, scrolled.scrollLeft]] : [];
      });
    }

    _syncPartState(partId, newElement, priorElement, state) {
      if (state.focus) newElement.querySelector(state.focus)?.focus();
      for (const [selector, top, left] of state.scrollPositions)
        within(newElement, selector)?.scrollTo(left, top);
    }

    _attachPartListeners(partId, element) {
      for (const [selector, config] of Object.entries(this.#descriptors[partId].forms ?? {})) {
        const form = element.matches(selector) ? element : element.querySelector(selector);
        form.addEventListener("submit", (event) => this._onSubmitForm(config, event));
        form.addEventListener("change", (event) => this._onChangeForm(config, event));
      }
    }
  };
}
