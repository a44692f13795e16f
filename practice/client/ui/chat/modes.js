import { isV14 } from "../../core/version.js";

const MODES = {
  public: { v13: "publicroll", label: "Public", icon: "fa-solid fa-globe" },
  gm: { v13: "gmroll", label: "Private to GMs", icon: "fa-solid fa-user-secret" },
  blind: { v13: "blindroll", label: "Blind to GMs", icon: "fa-solid fa-eye-slash" },
  self: { v13: "selfroll", label: "Only to self", icon: "fa-solid fa-user" },
};

export function modeSetting() {
  return isV14() ? "messageMode" : "rollMode";
}

export function modeId(name) {
  return isV14() ? name : MODES[name].v13;
}

export function modes() {
  return Object.entries(MODES).map(([name, { label, icon }]) => ({ id: modeId(name), label, icon }));
}

export function currentMode() {
  return game.settings.get("core", modeSetting());
}
