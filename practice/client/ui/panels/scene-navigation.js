import { DomApplication, FRAMELESS } from "../applications/dom-application.js";
import { coalesce, h, icon, iconButton } from "../dom.js";

function sceneOf(target) {
  return game.scenes.get(target.closest("[data-scene-id]").dataset.sceneId);
}

function renderScene(scene) {
  const viewed = scene === canvas.scene;
  const attributes = { type: "button", "data-action": "viewScene", "aria-pressed": String(viewed) };
  const canActivate = game.user.isGM && viewed && !scene.active;
  return h(
    "li",
    { class: "scene", "data-scene-id": scene.id },
    h("button", attributes, scene.active && icon("fa-solid fa-bullseye"), scene.name),
    canActivate &&
      iconButton("Bring everyone here", "fa-solid fa-bullhorn", { "data-action": "activateScene" }),
  );
}

export class SceneNavigation extends DomApplication {
  static DEFAULT_OPTIONS = {
    id: "scene-navigation",
    window: FRAMELESS,
    actions: {
      viewScene: (event, target) => sceneOf(target).view(),
      activateScene: (event, target) => sceneOf(target).activate(),
    },
  };

  async _renderHTML() {
    const scenes = game.scenes.filter((scene) => game.user.isGM || scene.active || scene === canvas.scene);
    return [h("menu", {}, scenes.map(renderScene))];
  }

  async _onFirstRender() {
    const redraw = coalesce(() => this.render());
    for (const hook of ["createScene", "deleteScene", "canvasReady"]) Hooks.on(hook, redraw);
    Hooks.on("updateScene", (scene, changed) => ("name" in changed || "active" in changed) && redraw());
  }
}
