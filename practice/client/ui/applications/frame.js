import { h, icon, iconButton } from "../dom.js";

/** Builds a window's frame inside `element`, and returns its parts. */
export function buildFrame(app, element) {
  const { contentTag, contentClasses, resizable } = app.options.window;
  const control = (action) => ({ class: "header-control icon", "data-action": action });
  const parts = {
    icon: icon("window-icon hidden"),
    title: h("h1", { class: "window-title", id: `${app.id}-window-title` }),
    controls: iconButton("Toggle controls", "fa-solid fa-ellipsis-vertical", control("toggleControls")),
    close: iconButton("Close window", "fa-solid fa-xmark", control("close")),
    controlsDropdown: h("menu", { class: "controls-dropdown" }),
    content: h(contentTag, { class: ["window-content", ...contentClasses].join(" ") }),
    resize: resizable ? h("div", { class: "window-resize-handle" }) : undefined,
  };
  const headerParts = [parts.icon, parts.title, parts.controls, parts.close];
  parts.header = h("header", { class: "window-header", role: "none" }, headerParts);
  element.append(parts.header, parts.controlsDropdown, parts.content, parts.resize ?? "");
  element.setAttribute("aria-labelledby", parts.title.id);
  if (element.localName === "div") element.setAttribute("role", "dialog");

  followDrag(parts.header, element, (box, dx, dy) => app.setPosition({ left: box.x + dx, top: box.y + dy }));
  if (!resizable) return parts;
  followDrag(parts.resize, element, (box, dx, dy) =>
    app.setPosition({ width: box.width + dx, height: box.height + dy }),
  );
  return parts;
}

function followDrag(handle, element, onMove) {
  handle.addEventListener("pointerdown", (start) => {
    if (start.button !== 0 || start.target.closest("button, a")) return;
    const box = element.getBoundingClientRect();
    handle.setPointerCapture(start.pointerId);
    handle.onpointermove = (move) => onMove(box, move.clientX - start.clientX, move.clientY - start.clientY);
    handle.onlostpointercapture = () => (handle.onpointermove = null);
  });
}

export function renderHeaderControl({ action, icon: iconClasses, label, onClick }) {
  const button = h(
    "button",
    { type: "button", class: "control", onclick: onClick },
    icon(`control-icon fa-fw ${iconClasses}`),
    h("span", { class: "control-label" }, game.i18n.localize(label)),
  );
  return h("li", { class: "header-control", "data-action": action }, button);
}

/** Sizes the element, centres it where no offset is given, and keeps it on the screen. */
export function place(element, position) {
  const pixels = (size) => (typeof size === "number" ? `${size}px` : "");
  Object.assign(element.style, { width: pixels(position.width), height: pixels(position.height) });
  const offset = (wanted, room) => Math.max(0, Math.min(wanted ?? room / 2, room));
  const left = offset(position.left, window.innerWidth - element.offsetWidth);
  const top = offset(position.top, window.innerHeight - element.offsetHeight);
  Object.assign(element.style, { left: pixels(left), top: pixels(top) });
  return { ...position, left, top };
}
