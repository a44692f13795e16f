import { hitPoints } from "../actors.js";
import { DomApplication } from "../applications/dom-application.js";
import { h, iconButton, imageSource } from "../dom.js";
import { addToCombat } from "../panels/encounter.js";

function controlIcon(label, iconClasses, action, active = false) {
  const classes = `control-icon${active ? " active" : ""}`;
  return iconButton(label, iconClasses, { class: classes, "data-action": action, "data-focus": action });
}

function statusButton({ id, name, img }, actor) {
  const active = actor.statuses.has(id);
  const attributes = {
    type: "button",
    class: `effect-control${active ? " active" : ""}`,
    "data-action": "effect",
    "data-status-id": id,
    "data-focus": `status-${id}`,
    "data-tooltip": true,
    "aria-label": game.i18n.localize(name),
    "aria-pressed": String(active),
  };
  return h("button", attributes, h("img", { src: imageSource(img, "icons/svg/aura.svg"), alt: "" }));
}

function hitPointField(actor) {
  const hp = actor && hitPoints(actor);
  if (!hp) return null;
  const onchange = (event) => actor.update({ [hp.path]: Number(event.target.value) });
  return h("input", { type: "number", name: "bar1", value: hp.value, "aria-label": "Hit points", onchange });
}

function elevationField(token) {
  const onchange = (event) => token.move({ elevation: Number(event.target.value) }, { method: "hud" });
  const { elevation: value } = token._source;
  return h("input", { type: "number", name: "elevation", value, "aria-label": "Elevation", onchange });
}

export class BasePlaceableHUD extends DomApplication {}

export class TokenHUD extends BasePlaceableHUD {
  static DEFAULT_OPTIONS = {
    id: "token-hud",
    tag: "form",
    classes: ["placeable-hud"],
    window: { frame: false, positioned: true },
    actions: {
      target: TokenHUD.#onTarget,
      combat: TokenHUD.#onCombat,
      visibility: TokenHUD.#onVisibility,
      togglePalette: TokenHUD.#onPalette,
      effect: TokenHUD.#onEffect,
    },
  };

  object = null;
  #paletteOpen = false;

  get document() {
    return this.object?.document;
  }

  get actor() {
    return this.document?.actor;
  }

  async bind(token) {
    await this.close();
    this.object = token;
    await this.render({ force: true });
  }

  _canRender() {
    return Boolean(this.object);
  }

  async _renderHTML() {
    const { actor } = this;
    const statuses = Object.values(CONFIG.statusEffects).filter((status) => status.hud !== false);
    const palette = actor && this.#paletteOpen && statuses.map((status) => statusButton(status, actor));
    const hide = controlIcon(
      "Hide from players",
      "fa-solid fa-eye-slash",
      "visibility",
      this.document.hidden,
    );
    return [
      h(
        "div",
        { class: "col left" },
        controlIcon("Target", "fa-solid fa-bullseye", "target", this.object.isTargeted),
      ),
      h("div", { class: "col middle" }, elevationField(this.document), hitPointField(actor)),
      h(
        "div",
        { class: "col right" },
        game.user.isGM && hide,
        controlIcon("Assign status effects", "fa-solid fa-person-rays", "togglePalette", this.#paletteOpen),
        controlIcon("Toggle combat state", "fa-solid fa-shield-halved", "combat", this.object.inCombat),
        palette && h("div", { class: "palette status-effects" }, palette),
      ),
    ];
  }

  _insertElement(element) {
    document.getElementById("placeable-huds").append(element);
  }

  setPosition() {
    if (!this.element) return;
    const { x, y, w, h: height } = this.object;
    const from = canvas.clientCoordinatesFromCanvas({ x, y });
    const to = canvas.clientCoordinatesFromCanvas({ x: x + w, y: y + height });
    const box = { left: from.x, top: from.y, width: to.x - from.x, height: to.y - from.y };
    for (const [key, value] of Object.entries(box)) this.element.style[key] = `${value}px`;
  }

  _onClose() {
    this.object = null;
    this.#paletteOpen = false;
  }

  static #onTarget() {
    this.object.setTarget(!this.object.isTargeted, { releaseOthers: false });
    this.render();
  }

  static async #onCombat() {
    const combatant = game.combat?.combatants.find(({ tokenId }) => tokenId === this.object.id);
    await (combatant ? combatant.delete() : addToCombat(canvas.tokens.controlled));
    this.render();
  }

  static async #onVisibility() {
    await this.document.update({ hidden: !this.document.hidden });
    this.render();
  }

  static #onPalette() {
    this.#paletteOpen = !this.#paletteOpen;
    this.render();
  }

  static #onEffect(event, target) {
    this.actor.toggleStatusEffect(target.dataset.statusId);
  }
}
