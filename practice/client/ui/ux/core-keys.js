import { instances } from "../applications/application.js";
import { stepControlled } from "../canvas/token-input.js";
import { closeContextMenu } from "./context-menu.js";

const STEPS = {
  panUp: { keys: ["ArrowUp", "KeyW"], dx: 0, dy: -1 },
  panLeft: { keys: ["ArrowLeft", "KeyA"], dx: -1, dy: 0 },
  panDown: { keys: ["ArrowDown", "KeyS"], dx: 0, dy: 1 },
  panRight: { keys: ["ArrowRight", "KeyD"], dx: 1, dy: 0 },
};

function dismiss() {
  if (closeContextMenu()) return true;
  const windows = [...instances.values()].filter((app) => app.hasFrame);
  for (const app of windows) app.close({ closeKey: true });
  if (windows.length > 0) return true;
  if (canvas.tokens?.hud.rendered) canvas.tokens.hud.close();
  else if (game.user.isGM) canvas.tokens?.releaseAll();
  return true;
}

function targetHovered({ isShift }) {
  if (!canvas.ready) return false;
  const token = canvas.tokens.hover;
  if (token) token.setTarget(!token.isTargeted, { releaseOthers: !isShift });
  else if (!isShift) canvas.tokens.setTargets([]);
  return true;
}

/** Foundry's own default keys are taken, so a module that picks one of them meets the clash here too. */
export function registerCoreKeys(keybindings) {
  keybindings.register("core", "dismiss", {
    name: "Dismiss",
    uneditable: [{ key: "Escape" }],
    onDown: dismiss,
  });
  keybindings.register("core", "target", {
    name: "Target",
    editable: [{ key: "KeyT" }],
    reservedModifiers: ["Shift"],
    onDown: targetHovered,
  });
  for (const [name, { keys, dx, dy }] of Object.entries(STEPS)) {
    const editable = keys.map((key) => ({ key }));
    keybindings.register("core", name, {
      name,
      editable,
      repeat: true,
      onDown: () => stepControlled(dx, dy),
    });
  }
}
