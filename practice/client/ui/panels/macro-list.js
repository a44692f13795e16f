import { DomApplication } from "../applications/dom-application.js";
import { h, imageSource } from "../dom.js";

function macroRow(macro) {
  const image = h("img", {
    class: "token-effect",
    src: imageSource(macro.img, "icons/svg/d20.svg"),
    alt: "",
  });
  const attributes = { type: "button", "data-macro-id": macro.id, onclick: () => macro.execute() };
  return h("li", {}, h("button", attributes, image, macro.name));
}

async function packSection(pack) {
  const macros = (await pack.getDocuments()).toSorted((a, b) => a.name.localeCompare(b.name));
  const rows = h("ul", { class: "entry-list plain" }, macros.map(macroRow));
  return h("fieldset", {}, h("legend", {}, game.i18n.localize(pack.metadata.label)), rows);
}

export class MacroList extends DomApplication {
  static DEFAULT_OPTIONS = {
    id: "macro-list",
    window: { title: "Macros", icon: "fa-solid fa-code", contentClasses: ["standard-form", "scrollable"] },
    position: { width: 280, left: 10, top: 110 },
  };

  async _renderHTML() {
    const packs = game.packs.filter((pack) => pack.documentName === "Macro" && pack.visible !== false);
    if (packs.length === 0) return [h("p", { class: "hint" }, "No macro compendium is installed.")];
    return Promise.all(packs.map(packSection));
  }
}
