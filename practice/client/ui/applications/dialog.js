import { h, icon, parseHTML } from "../dom.js";
import { cleanHTML } from "../ux/clean-html.js";
import { FormDataExtended } from "../ux/form-data.js";
import { ApplicationV2 } from "./application.js";

export class DialogV2 extends ApplicationV2 {
  static DEFAULT_OPTIONS = {
    id: "dialog-{id}",
    classes: ["dialog"],
    tag: "dialog",
    form: { closeOnSubmit: true },
    window: { minimizable: false },
  };

  _initializeApplicationOptions(given) {
    const options = super._initializeApplicationOptions(given);
    if (!options.buttons?.length) throw new Error("You must define at least one entry in options.buttons");
    options.buttons = Object.fromEntries(options.buttons.map((button) => [button.action, button]));
    const { content = "" } = options;
    options.content = typeof content === "string" ? cleanHTML(content) : content.innerHTML;
    return options;
  }

  async _renderHTML() {
    const buttons = Object.values(this.options.buttons);
    const preferred = buttons.find((button) => button.default) ?? buttons[0];
    const onsubmit = (event) => this._onSubmit(event.submitter, event);
    return h(
      "form",
      { class: "dialog-form standard-form", autocomplete: "off", onsubmit },
      h("div", { class: "dialog-content standard-form" }, parseHTML(this.options.content)),
      h(
        "footer",
        { class: "form-footer" },
        buttons.map((button) => this.#renderButton(button, preferred)),
      ),
    );
  }

  #renderButton(button, preferred) {
    const attributes = {
      type: button.type ?? "submit",
      class: button.class,
      "data-action": button.action,
      disabled: button.disabled,
      autofocus: button === preferred,
      onclick: (event) => this._onSubmit(event.currentTarget, event),
    };
    const label = h("span", {}, game.i18n.localize(button.label));
    return h("button", attributes, button.icon && icon(button.icon), label);
  }

  _replaceHTML(form, content) {
    content.replaceChildren(form);
  }

  _insertElement(element) {
    super._insertElement(element);
    if (this.options.modal) element.showModal();
    else element.show();
    element.addEventListener("keydown", (event) => this._onKeyDown(event));
  }

  _onKeyDown(event) {
    if (event.key === "Enter" && event.target.matches("input")) {
      event.preventDefault();
      this.element.querySelector(".form-footer [autofocus]").click();
    }
    if (event.key !== "Escape") return;
    event.preventDefault();
    event.stopPropagation();
    this.close();
  }

  async _onSubmit(target, event) {
    event.preventDefault();
    const button = this.options.buttons[target?.dataset.action];
    const result = (await button?.callback?.(event, target, this)) ?? button?.action;
    await this.options.submit?.(result, this);
    return this.options.form.closeOnSubmit ? this.close({ submitted: true }) : this;
  }

  static async wait({ rejectClose = false, close, render, submit, ...config } = {}) {
    return new Promise((resolve, reject) => {
      async function settle(result, dialog) {
        await submit?.(result, dialog);
        resolve(result);
      }
      const dialog = new this({ ...config, submit: settle });
      dialog.addEventListener("close", (event) => {
        const result = close?.(event, dialog);
        if (rejectClose) reject(new Error("Dialog was dismissed without pressing a button."));
        else resolve(result ?? null);
      });
      if (render) dialog.addEventListener("render", (event) => render(event, dialog));
      dialog.render({ force: true }).catch(reject);
    });
  }

  static async confirm({ yes, no, buttons = [], ...config } = {}) {
    const pair = [
      { action: "yes", label: "Yes", icon: "fa-solid fa-check", callback: () => true, ...yes },
      { action: "no", label: "No", icon: "fa-solid fa-xmark", default: true, callback: () => false, ...no },
    ];
    return this.wait({ position: { width: 400 }, ...config, buttons: [...pair, ...buttons] });
  }

  static async prompt({ ok, buttons = [], ...config } = {}) {
    const confirm = { action: "ok", label: "Confirm", icon: "fa-solid fa-check", default: true, ...ok };
    return this.wait({ position: { width: 400 }, ...config, buttons: [confirm, ...buttons] });
  }

  static async input({ ok, ...config } = {}) {
    const callback = (event, button) => new FormDataExtended(button.form).object;
    return this.prompt({ ...config, ok: { callback, ...ok } });
  }
}
