import { isV14, notImitated } from "../core/version.js";
import { ApplicationV2, instances } from "./applications/application.js";
import { DialogV2 } from "./applications/dialog.js";
import { HandlebarsApplicationMixin } from "./applications/handlebars-mixin.js";
import { TEMPLATE_HELPERS } from "./applications/template-helpers.js";
import { getTemplate, loadTemplates, renderTemplate } from "./applications/templates.js";
import { Canvas } from "./canvas/canvas.js";
import { TokenHUD } from "./canvas/token-hud.js";
import { Token } from "./canvas/token.js";
import { ChatLog } from "./chat/chat-log.js";
import { CHAT_COMMANDS } from "./chat/commands.js";
import { renderHTML } from "./chat/message-html.js";
import { h } from "./dom.js";
import { ActorSheetV2, keepSheetsCurrent, sheetOf } from "./panels/actor-sheet.js";
import { CombatTracker } from "./panels/combat-tracker.js";
import { renderLayout } from "./panels/layout.js";
import { SceneControls } from "./panels/scene-controls.js";
import { SceneNavigation } from "./panels/scene-navigation.js";
import { SettingsConfig } from "./panels/settings-config.js";
import { Sidebar } from "./panels/sidebar.js";
import { currentTheme, setTheme } from "./panels/theme.js";
import { cleanHTML } from "./ux/clean-html.js";
import { ClipboardHelper } from "./ux/clipboard.js";
import { closeMenusOnOutsidePress, ContextMenu } from "./ux/context-menu.js";
import { registerCoreKeys } from "./ux/core-keys.js";
import { readTextFromFile, saveDataToFile } from "./ux/files.js";
import { FormDataExtended } from "./ux/form-data.js";
import { ClientKeybindings } from "./ux/keybindings.js";
import { KeyboardManager } from "./ux/keyboard.js";
import { Notifications } from "./ux/notifications.js";
import { TextEditor } from "./ux/text-editor.js";
import { TooltipManager } from "./ux/tooltip.js";

function installNamespaces() {
  foundry.applications = {
    instances,
    api: { ApplicationV2, DialogV2, HandlebarsApplicationMixin },
    handlebars: { getTemplate, loadTemplates, renderTemplate },
    hud: { TokenHUD },
    settings: { SettingsConfig },
    sheets: { ActorSheetV2 },
    sidebar: { tabs: { ChatLog, CombatTracker } },
    ui: { Notifications, SceneControls, SceneNavigation },
    ux: { ContextMenu, FormDataExtended, TextEditor },
  };
  foundry.canvas = { ...foundry.canvas, Canvas, placeables: { Token } };
  foundry.helpers.interaction = { KeyboardManager };
  Object.assign(foundry.utils, { cleanHTML, readTextFromFile, saveDataToFile });
  CONFIG.Token.objectClass = Token;
  notImitated(ApplicationV2.prototype, "ApplicationV2#", [
    "changeTab",
    "_prepareTabs",
    "minimize",
    "maximize",
  ]);
  notImitated(foundry.applications, "foundry.applications.", ["apps", "elements", "fields"]);
  notImitated(canvas, "canvas.", ["app", "controls", "walls", "edges", "ping"]);
  if (isV14()) ChatLog.CHAT_COMMANDS = CHAT_COMMANDS;
}

/** Runs before `init`. As in Foundry, `ui.chat` and the other panels do not exist until after `setup`. */
export function installUi() {
  globalThis.canvas = game.canvas = new Canvas();
  installNamespaces();
  Handlebars.registerHelper(TEMPLATE_HELPERS);
  ChatMessage.prototype.renderHTML = renderHTML;
  Object.defineProperty(Actor.prototype, "sheet", {
    get() {
      return sheetOf(this);
    },
  });

  globalThis.ui = { notifications: new Notifications() };
  game.tooltip = new TooltipManager();
  game.clipboard = new ClipboardHelper();
  game.keyboard = new KeyboardManager();
  game.keybindings = new ClientKeybindings();
  registerCoreKeys(game.keybindings);
  game.settings.register("core", "uiConfig", { type: Object, default: { chatNotifications: "cards" } });
  document.body.classList.add("vtt", "game", `system-${game.system.id}`);
  setTheme(currentTheme());
}

export async function renderUi() {
  game.keybindings.initialize();
  game.settings.sheet = new SettingsConfig();
  renderLayout();
  ui.sidebar = new Sidebar(document.getElementById("sidebar"));
  closeMenusOnOutsidePress();
  keepSheetsCurrent();

  const panels = { controls: SceneControls, nav: SceneNavigation, combat: CombatTracker, chat: ChatLog };
  for (const [name, Panel] of Object.entries(panels)) ui[name] = new Panel();
  await Promise.all(Object.keys(panels).map((name) => ui[name].render({ force: true })));

  const board = document.getElementById("board");
  if (game.settings.get("core", "noCanvas"))
    board.append(h("p", {}, "The map is switched off in the settings."));
  else canvas.initialize(board);
  await canvas.draw(game.scenes.active ?? null);
}
