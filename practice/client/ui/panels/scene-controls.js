import { DomApplication, FRAMELESS } from "../applications/dom-application.js";
import { h, iconButton } from "../dom.js";

function coreControls() {
  const tools = {
    select: { name: "select", order: 1, title: "Select tokens", icon: "fa-solid fa-expand" },
    target: { name: "target", order: 2, title: "Select targets", icon: "fa-solid fa-bullseye" },
  };
  const icon = "fa-solid fa-user-large";
  return { tokens: { name: "tokens", order: 1, title: "Token controls", icon, activeTool: "select", tools } };
}

function shown(record) {
  return Object.values(record)
    .filter((entry) => entry.visible !== false)
    .sort((a, b) => a.order - b.order);
}

function renderButton(kind, entry, pressed) {
  const attributes = {
    class: `control ui-control icon ${kind}`,
    "data-action": kind,
    [`data-${kind}`]: entry.name,
    "data-focus": `${kind}-${entry.name}`,
    "aria-pressed": !entry.button && String(pressed),
  };
  return h("li", {}, iconButton(game.i18n.localize(entry.title), entry.icon, attributes));
}

export class SceneControls extends DomApplication {
  static DEFAULT_OPTIONS = {
    id: "scene-controls",
    window: FRAMELESS,
    actions: { control: SceneControls.#onControl, tool: SceneControls.#onTool },
  };

  controls = null;
  #control = "tokens";

  get control() {
    return this.controls?.[this.#control] ?? null;
  }

  get tool() {
    return this.control?.tools[this.control.activeTool] ?? null;
  }

  async _renderHTML(context, { reset }) {
    if (reset || !this.controls) {
      this.controls = coreControls();
      this.#control = "tokens";
      Hooks.callAll("getSceneControlButtons", this.controls);
    }
    const layers = shown(this.controls).map((entry) =>
      renderButton("control", entry, entry === this.control),
    );
    const tools = shown(this.control.tools).map((tool) =>
      renderButton("tool", tool, tool.toggle ? Boolean(tool.active) : tool === this.tool),
    );
    return [
      h("menu", { id: "scene-controls-layers" }, layers),
      h("menu", { id: "scene-controls-tools" }, tools),
    ];
  }

  static #onControl(event, button) {
    this.control.onChange?.(event, false);
    this.#control = button.dataset.control;
    this.control.onChange?.(event, true);
    this.render();
  }

  static #onTool(event, button) {
    if (!canvas.ready) return;
    const tool = this.control.tools[button.dataset.tool];
    if (tool.toggle) tool.active = !tool.active;
    else if (!tool.button) {
      this.tool?.onChange?.(event, false);
      this.control.activeTool = tool.name;
    }
    tool.onChange?.(event, tool.toggle ? tool.active : true);
    this.render();
  }
}
