function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === null || value === undefined) continue;
    if (typeof value === "function") element.addEventListener(name.replace(/^on/, ""), value);
    else element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...children.flat().filter((child) => child || child === 0));
  return element;
}

/** Strings among the children become text, so names need no escaping. */
export function h(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function parseHTML(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

export function icon(classes) {
  return h("i", { class: classes, inert: true });
}

export function iconButton(label, iconClasses, attributes = {}) {
  const defaults = { type: "button", class: "icon", "aria-label": label, "data-tooltip": true };
  return h("button", { ...defaults, ...attributes }, icon(iconClasses));
}

/** The table has no game system's artwork, and asking for it would log a failed request. */
export function imageSource(path, fallback = "icons/svg/mystery-man.svg") {
  return /^\/?(icons\/svg|modules|practice)\/|^data:image\//.test(path ?? "") ? path : fallback;
}

/** Runs `task` once after a burst of calls, such as the hooks of one bulk write. */
export function coalesce(task) {
  let waiting = false;
  return function schedule() {
    if (waiting) return;
    waiting = true;
    queueMicrotask(() => {
      waiting = false;
      task();
    });
  };
}

export function onChanges(documentNames, handler) {
  for (const name of documentNames) {
    for (const action of ["create", "update", "delete"]) Hooks.on(`${action}${name}`, handler);
  }
}
