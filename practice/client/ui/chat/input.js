import { isV14 } from "../../core/version.js";
import { h, iconButton } from "../dom.js";
import { currentMode, modes, modeSetting } from "./modes.js";

async function onKeyDown(log, event) {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  const field = event.currentTarget;
  const text = field.value;
  if (!text.trim()) return;
  field.value = "";
  try {
    await log.processMessage(isV14() ? h("p", {}, text).outerHTML : text);
  } catch (error) {
    field.value = text;
    ui.notifications.error(error);
  }
}

function renderModes() {
  const buttons = modes().map(({ id, label, icon }) => {
    const onclick = () => game.settings.set("core", modeSetting(), id);
    return iconButton(label, icon, { "data-mode": id, onclick });
  });
  function showCurrent() {
    for (const button of buttons) button.ariaPressed = String(button.dataset.mode === currentMode());
  }
  showCurrent();
  Hooks.on("clientSettingChanged", showCurrent);
  return h("div", { class: "split-button", role: "group", "aria-label": "Who sees your rolls" }, buttons);
}

export function renderInput(log) {
  const clear =
    game.user.isGM && iconButton("Clear chat log", "fa-solid fa-trash", { "data-action": "flush" });
  const field = h("textarea", {
    id: "chat-message",
    class: "chat-input",
    "aria-label": "Chat message",
    placeholder: "Enter message",
    onkeydown: (event) => onKeyDown(log, event),
  });
  return h("div", { class: "chat-form" }, h("div", { id: "chat-controls" }, renderModes(), clear), field);
}
