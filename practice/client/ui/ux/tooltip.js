import { h } from "../dom.js";
import { cleanHTML } from "./clean-html.js";

const SELECTOR = "[data-tooltip], [data-tooltip-text], [data-tooltip-html]";
const GAP = 6;

export class TooltipManager {
  static TOOLTIP_ACTIVATION_MS = 500;

  tooltip = h("aside", { id: "tooltip", "aria-label": "Tooltip", popover: "manual" });
  element = null;
  #timer;

  constructor() {
    document.body.append(this.tooltip);
    document.addEventListener("pointerover", (event) => this.#onHover(event.target.closest?.(SELECTOR)));
    document.addEventListener("pointerdown", () => this.deactivate());
  }

  #onHover(element) {
    if (element && element === this.element) return;
    this.deactivate();
    if (!element) return;
    this.#timer = setTimeout(() => this.activate(element), TooltipManager.TOOLTIP_ACTIVATION_MS);
  }

  /** `data-tooltip` is a translation key or HTML; only `data-tooltip-text` is safe for a name. */
  activate(element, { text, html } = {}) {
    this.deactivate();
    if (!element.isConnected) return;
    const { tooltip, tooltipText, tooltipHtml } = element.dataset;
    const markup = html ?? tooltipHtml ?? (tooltip && game.i18n.localize(tooltip));
    const plain = text ?? tooltipText ?? (markup ? undefined : element.ariaLabel);
    if (!plain && !markup) return;
    if (plain) this.tooltip.textContent = plain;
    else this.tooltip.innerHTML = cleanHTML(markup);
    this.element = element;
    this.tooltip.classList.add("active");
    this.tooltip.showPopover();
    this.#placeBeside(element.getBoundingClientRect());
  }

  #placeBeside(box) {
    const { offsetWidth: width, offsetHeight: height, style } = this.tooltip;
    const left = Math.min(box.x + (box.width - width) / 2, window.innerWidth - width - GAP);
    style.left = `${Math.max(GAP, left)}px`;
    style.top = `${box.top > height + GAP ? box.top - height - GAP : box.bottom + GAP}px`;
  }

  deactivate() {
    clearTimeout(this.#timer);
    if (!this.element) return;
    this.element = null;
    this.tooltip.classList.remove("active");
    this.tooltip.hidePopover();
  }
}
