import { hitPoints, onActorChanges } from "../actors.js";
import { instances } from "../applications/application.js";
import { DomApplication } from "../applications/dom-application.js";
import { h, icon, iconButton, imageSource } from "../dom.js";

function itemRow(item) {
  const { equipped, quantity } = item.system;
  const count = quantity?.value ?? quantity;
  const toggle = h("input", {
    type: "checkbox",
    checked: equipped,
    "aria-label": `${item.name} equipped`,
    "data-focus": item.id,
    onchange: (event) => item.update({ "system.equipped": event.target.checked }),
  });
  const name = h("span", {}, count > 1 ? `${item.name} × ${count}` : item.name);
  return h("li", { "data-item-id": item.id }, name, typeof equipped === "boolean" && toggle);
}

function effectRow(effect) {
  const attributes = { "data-action": "deleteEffect", onclick: () => effect.delete() };
  return h(
    "li",
    { "data-effect-id": effect.id },
    h("img", { class: "token-effect", src: imageSource(effect.img, "icons/svg/aura.svg"), alt: "" }),
    h("span", { "data-tooltip-html": effect.description || null }, effect.name),
    iconButton("Delete effect", "fa-solid fa-trash", attributes),
  );
}

function list(title, rows) {
  const body =
    rows.length > 0 ? h("ul", { class: "entry-list plain" }, rows) : h("p", { class: "hint" }, "None");
  return h("fieldset", {}, h("legend", {}, title), body);
}

function hitPointGroup(actor, id) {
  const hp = hitPoints(actor);
  if (!hp) return null;
  const onchange = (event) => actor.update({ [hp.path]: Number(event.target.value) });
  const field = h("input", {
    id,
    type: "number",
    name: hp.path,
    value: hp.value,
    "data-focus": "hp",
    onchange,
  });
  const fields = h(
    "div",
    { class: "form-fields" },
    field,
    h("span", { class: "units" }, `of ${hp.max ?? "?"}`),
  );
  return h("div", { class: "form-group" }, h("label", { for: id }, "Hit points"), fields);
}

function sheetId(actor) {
  return `actor-sheet-${actor.uuid.replaceAll(".", "-")}`;
}

export class ActorSheetV2 extends DomApplication {
  static DEFAULT_OPTIONS = {
    classes: ["sheet", "actor"],
    window: { resizable: true, contentClasses: ["standard-form", "scrollable"] },
    position: { width: 420 },
  };

  get document() {
    return this.options.document;
  }
  get actor() {
    return this.document;
  }
  get token() {
    return this.actor.token;
  }
  get title() {
    return this.actor.isToken ? `[Token] ${this.token.name}` : this.actor.name;
  }
  get isEditable() {
    return this.actor.isOwner;
  }

  async _renderHTML() {
    return [
      hitPointGroup(this.actor, `${this.id}-hp`),
      list("Items (ticked when equipped)", this.actor.items.map(itemRow)),
      list("Effects", this.actor.effects.map(effectRow)),
    ];
  }
}

/** To other packages this is an ApplicationV1 sheet: it offers header buttons, and none of the V2 hooks. */
class LegacyActorSheet extends ActorSheetV2 {
  get object() {
    return this.actor;
  }

  _callHooks() {}

  async _onFirstRender() {
    const buttons = [];
    for (const name of ["ActorSheet", "DocumentSheet", "FormApplication", "Application"]) {
      Hooks.callAll(`get${name}HeaderButtons`, this, buttons);
    }
    for (const { label, class: classes, icon: iconClasses, onclick } of buttons) {
      const attributes = { type: "button", class: `header-button control ${classes}`, onclick };
      this.window.close.before(h("button", attributes, icon(iconClasses), game.i18n.localize(label)));
    }
  }
}

export function sheetOf(actor) {
  const Sheet = game.system.id === "dnd5e" ? ActorSheetV2 : LegacyActorSheet;
  const id = sheetId(actor);
  return instances.get(id) ?? new Sheet({ id, document: actor });
}

export function keepSheetsCurrent() {
  onActorChanges((actor) => instances.get(sheetId(actor))?.render());
  Hooks.on("deleteActor", (actor) => instances.get(sheetId(actor))?.close());
}
