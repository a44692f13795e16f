/** The buttons, menus and keys that lead into Clinch. */

import { registerChatCommand } from "../../core";
import { type ActorDoc, keyOf, type TokenDoc } from "../../world/documents";
import { MODULE } from "../../world/module";
import { readWorld } from "../../world/snapshot";
import { t } from "../../world/text/text";
import { startFromChat } from "../commands";
import { iconHtml } from "../drawing/icons";
import { selfCheckWindow } from "../self-check/window";
import { showFights } from "../windows/fights/window";
import { houseRulesWindow } from "../windows/house-rules";
import { showProfile } from "../windows/profile";
import { startLabel } from "../windows/start/window";
import { systemSetupWindow } from "../windows/system-setup";
import { menuWindow } from "../windows/window";
import { engage, engageAs } from "./engage";
import { selectedIds } from "./selection";

const ICON = "fa-solid fa-hand-fist";

const MENUS = {
  houseRules: { icon: "fa-solid fa-table", spec: houseRulesWindow },
  systemSetup: { icon: "fa-solid fa-link", spec: systemSetupWindow },
  selfCheck: { icon: "fa-solid fa-stethoscope", spec: selfCheckWindow },
};

/**
 * Runs once the language is known. In a translation, the first menu's hint adds that the texts are model-translated.
 */
function registerMenus(): void {
  const translated = game.i18n.lang !== "en" && game.i18n.has("CLINCH.Notice.translated", false);
  for (const [index, key] of (Object.keys(MENUS) as (keyof typeof MENUS)[]).entries()) {
    const name = `CLINCH.Setting.${key}`;
    const hint = t(`SettingHint.${key}`) + (translated && index === 0 ? ` ${t("Notice.translated")}` : "");
    const { icon, spec } = MENUS[key];
    game.settings.registerMenu(MODULE, key, {
      name,
      label: name,
      hint,
      icon,
      type: menuWindow(spec),
      restricted: true,
    });
  }
}

export function registerEntryPoints(): void {
  Hooks.once("i18nInit", registerMenus);
  const { SHIFT } = foundry.helpers.interaction.KeyboardManager.MODIFIER_KEYS;
  for (const [action, modifiers, open] of [
    ["engage", [], engage],
    ["fights", [SHIFT], showFights],
  ] as const) {
    function onDown(): boolean {
      void open();
      return true;
    }
    game.keybindings.register(MODULE, action, {
      name: `CLINCH.Button.${action}`,
      editable: [{ key: "KeyG", modifiers: [...modifiers] }],
      onDown,
    });
  }
  for (const name of ["grapple", "brawl"] as const)
    registerChatCommand(name, (foe) => void startFromChat(name, foe));
}

export function onRenderHud(hud: { document?: TokenDoc; close(): unknown }, element: HTMLElement): void {
  const token = hud.document;
  if (!token) return;
  const button = element.ownerDocument.createElement("button");
  button.type = "button";
  button.className = "control-icon clinch-hud";
  button.ariaLabel = button.dataset.tooltipText = startLabel();
  button.innerHTML = iconHtml("clinch");
  button.addEventListener("click", () => {
    const selected = selectedIds();
    void engage(selected.includes(token.uuid) ? selected : [token.uuid]);
    void hud.close();
  });
  element.querySelector(".clinch-hud")?.remove();
  element.querySelector(".col.left")?.append(button);
}

/** An entry has both `class` and `action`, and both `onclick` and `onClick`, for ApplicationV1 and V2 sheets. */
function headerEntry(name: string, label: string, icon: string, open: () => Promise<void>): object {
  const onClick = (): void => void open();
  return { label, icon, class: `clinch-${name}`, action: `clinch-${name}`, onclick: onClick, onClick };
}

/** Adds a button that starts a fight to the sheet of a creature that the user owns, and for a GM, the profile's. */
export function onSheetHeader({ actor }: { actor?: ActorDoc }, buttons: object[]): void {
  if (!actor?.id || !actor.isOwner || actor.pack) return;
  const key = keyOf(actor);
  if (game.user.isGM)
    buttons.unshift(
      headerEntry("profile", "CLINCH.Title.news", "fa-solid fa-sliders", () => showProfile(key)),
    );
  if (readWorld().creature(key)?.actorState.problem?.key !== "notCreature")
    buttons.unshift(headerEntry("engage", "CLINCH.Button.wrestle", ICON, () => engageAs(actor)));
}

export function onSceneControls(
  controls: Record<string, { tools?: Record<string, object> } | undefined>,
): void {
  const tools = controls.tokens?.tools;
  if (!tools) return;
  const order = Object.keys(tools).length + 1;
  tools.clinch = {
    name: MODULE,
    title: "CLINCH.Button.fights",
    icon: ICON,
    order,
    button: true,
    onChange: () => void showFights(),
  };
}
