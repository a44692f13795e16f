/** The buttons, menus and keys that lead into Clinch. */

import { registerChatCommand } from "../world/core";
import { keyOf, type ActorDoc, type TokenDoc } from "../world/documents";
import { MODULE } from "../world/module";
import { t } from "../world/text";
import { selectedTokens } from "./selection";
import { commands, engage, openFights, openProfile, openSystemSetup } from "./on-demand";

const ICON = "fa-solid fa-hand-fist";

const MENUS = {
  houseRules: {
    icon: "fa-solid fa-table",
    open: async () => (await import("./windows/house-rules")).showHouseRules(),
  },
  systemSetup: { icon: "fa-solid fa-link", open: openSystemSetup },
  selfCheck: {
    icon: "fa-solid fa-stethoscope",
    open: async () => (await import("./self-check/window")).showSelfCheck(),
  },
};

/** Foundry wants an application for a settings button. This one only opens the real window, whose code loads then. */
function launcher(open: () => Promise<void>): typeof foundry.applications.api.ApplicationV2<object> {
  return class ClinchLauncher extends foundry.applications.api.ApplicationV2 {
    override async render(): Promise<this> {
      await open();
      return this;
    }
  };
}

export function registerEntryPoints(): void {
  for (const [key, { icon, open }] of Object.entries(MENUS)) {
    const [name, hint] = [`CLINCH.Setting.${key}`, `CLINCH.SettingHint.${key}`];
    game.settings.registerMenu(MODULE, key, {
      name,
      label: name,
      hint,
      icon,
      type: launcher(open),
      restricted: true,
    });
  }
  const { SHIFT } = foundry.helpers.interaction.KeyboardManager.MODIFIER_KEYS;
  for (const [action, modifiers, open] of [
    ["engage", [], engage],
    ["fights", [SHIFT], openFights],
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
  registerChatCommand("grapple", () => void commands.grapple());
  registerChatCommand("brawl", () => void commands.brawl());
}

export function onRenderHud(hud: { document: TokenDoc; close(): unknown }, element: HTMLElement): void {
  const button = element.ownerDocument.createElement("button");
  button.type = "button";
  button.className = "control-icon clinch-hud";
  button.ariaLabel = button.dataset.tooltipText = t("Button.engage");
  button.innerHTML = `<i class="clinch-icon" data-icon="clinch"></i>`;
  button.addEventListener("click", () => {
    const selected = selectedTokens();
    void engage(selected.includes(hud.document) ? selected : [hud.document]);
    void hud.close();
  });
  element.querySelector(".clinch-hud")?.remove();
  element.querySelector(".col.left")?.append(button);
}

/** One entry suits both generations of sheet, which spell their handlers differently. */
export function onSheetHeader(sheet: { actor?: ActorDoc }, buttons: object[]): void {
  const { actor } = sheet;
  if (!game.user.isGM || !actor || actor.pack) return;
  const open = (): void => void openProfile(keyOf(actor));
  buttons.unshift({
    label: "CLINCH.Title.news",
    icon: ICON,
    class: "clinch-profile",
    action: "clinchProfile",
    onclick: open,
    onClick: open,
  });
}

export function onSceneControls(
  controls: Record<string, { tools: Record<string, object> } | undefined>,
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
    onChange: () => void openFights(),
  };
}
