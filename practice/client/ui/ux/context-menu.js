import { isV14 } from "../../core/version.js";
import { h, icon, parseHTML } from "../dom.js";

const RENAMED_IN_V14 = { name: "label", condition: "visible", callback: "onClick" };

function readEntry(entry) {
  if (!isV14()) {
    if (!entry.name) throw new Error("A v13 context menu entry needs `name` and `callback`.");
    const run = (event, target) => entry.callback(target);
    return { label: entry.name, icon: parseHTML(entry.icon ?? ""), visible: entry.condition, run };
  }
  for (const [old, current] of Object.entries(RENAMED_IN_V14)) {
    if (old in entry && !(current in entry)) {
      throw new Error(`ContextMenuEntry#${old} is deprecated in v14. Use ContextMenuEntry#${current}.`);
    }
  }
  const picture = entry.icon?.startsWith("<") ? parseHTML(entry.icon) : entry.icon && icon(entry.icon);
  return { label: entry.label, icon: picture, visible: entry.visible, run: entry.onClick };
}

/** One of the table's own entries, in the shape that other modules expect to find on this version. */
export function menuEntry(label, iconClasses, visible, run) {
  if (isV14()) return { label, icon: iconClasses, visible, onClick: (event, target) => run(target) };
  return { name: label, icon: icon(iconClasses).outerHTML, condition: visible, callback: run };
}

export function closeContextMenu() {
  const menu = document.getElementById("context-menu");
  menu?.remove();
  return Boolean(menu);
}

function renderItem(entry, target) {
  function onclick(event) {
    closeContextMenu();
    entry.run(event, target);
  }
  const label = h("span", {}, game.i18n.localize(entry.label));
  return h("li", { class: "context-item", onclick }, h("button", { type: "button" }, entry.icon, label));
}

export class ContextMenu {
  constructor(container, selector, menuItems, { eventName = "contextmenu" } = {}) {
    this.menuItems = menuItems;
    container.addEventListener(eventName, (event) => {
      const target = event.target.closest(selector);
      if (!target) return;
      event.preventDefault();
      this.#open(target, event);
    });
  }

  #open(target, { clientX, clientY }) {
    closeContextMenu();
    const items = this.menuItems
      .map(readEntry)
      .filter(({ visible = true }) => (typeof visible === "function" ? visible(target) : visible))
      .map((entry) => renderItem(entry, target));
    if (items.length === 0) return;
    const list = h("menu", { class: "context-items" }, items);
    const menu = h("nav", { id: "context-menu", "aria-label": "Context menu" }, list);
    document.body.append(menu);
    menu.style.left = `${Math.min(clientX, window.innerWidth - menu.offsetWidth)}px`;
    menu.style.top = `${Math.min(clientY, window.innerHeight - menu.offsetHeight)}px`;
    menu.querySelector("button").focus();
  }
}

export function closeMenusOnOutsidePress() {
  document.addEventListener("pointerdown", (event) => {
    if (!event.target.closest("#context-menu")) closeContextMenu();
  });
}
