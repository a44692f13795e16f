import { ApplicationV2 } from "./application.js";

/** The table's own windows and panels, whose `_renderHTML` returns a list of elements. */
export class DomApplication extends ApplicationV2 {
  _replaceHTML(elements, content) {
    const focused = content.contains(document.activeElement) && document.activeElement.dataset.focus;
    content.replaceChildren(...elements.filter(Boolean));
    if (focused) content.querySelector(`[data-focus="${CSS.escape(focused)}"]`)?.focus();
  }
}

export const FRAMELESS = { frame: false, positioned: false };
