import { iconEffects, onActorChanges } from "../actors.js";
import { DomApplication, FRAMELESS } from "../applications/dom-application.js";
import { effectIcon } from "../canvas/token.js";
import { coalesce, h, iconButton, imageSource, onChanges } from "../dom.js";
import { ContextMenu, menuEntry } from "../ux/context-menu.js";
import { addToCombat } from "./encounter.js";

const CONTEXT_HOOKS = {
  tracker: ["getCombatTrackerContextOptions"],
  combatant: ["getCombatantContextOptions"],
  both: ["getCombatTrackerContextOptions", "getCombatantContextOptions"],
};

function renderRow(combatant, combat) {
  const states = {
    active: combat.started && combat.combatant === combatant,
    hide: combatant.hidden,
    defeated: combatant.isDefeated,
  };
  const classes = ["combatant", ...Object.keys(states).filter((state) => states[state])];
  const effects = h("div", { class: "token-effects" }, iconEffects(combatant.actor).map(effectIcon));
  return h(
    "li",
    {
      class: classes.join(" "),
      tabindex: 0,
      "aria-current": states.active && "true",
      "data-combatant-id": combatant.id,
      "data-focus": combatant.id,
      "data-action": "activateCombatant",
    },
    h("img", { class: "token-image", src: imageSource(combatant.img), alt: "" }),
    h(
      "div",
      { class: "token-name" },
      h("strong", { class: "name" }, combatant.name),
      h("div", { class: "combatant-controls" }, effects),
    ),
    h("div", { class: "token-initiative" }, combatant.initiative),
  );
}

function renderControls(combat) {
  const act = (action) => ({ "data-action": action, "data-focus": action });
  const text = (label, action) => h("button", { type: "button", ...act(action) }, label);
  if (!game.user.isGM)
    return combat.started && combat.combatant?.isOwner ? [text("End turn", "nextTurn")] : [];
  if (!combat.started) return [text("Begin combat", "startCombat"), text("End combat", "endCombat")];
  return [
    iconButton("Previous round", "fa-solid fa-backward-step", act("previousRound")),
    iconButton("Previous turn", "fa-solid fa-arrow-left", act("previousTurn")),
    text("End combat", "endCombat"),
    iconButton("Next turn", "fa-solid fa-arrow-right", act("nextTurn")),
    iconButton("Next round", "fa-solid fa-forward-step", act("nextRound")),
  ];
}

export class CombatTracker extends DomApplication {
  static DEFAULT_OPTIONS = {
    id: "combat",
    tag: "section",
    classes: ["sidebar-tab", "combat-sidebar"],
    window: FRAMELESS,
    actions: {
      addSelected: () => addToCombat(canvas.tokens?.controlled ?? []),
      activateCombatant: CombatTracker.#onActivateCombatant,
    },
  };

  #shownActors = new Set();

  get viewed() {
    return game.combat;
  }

  async _renderHTML() {
    const combat = this.viewed;
    const turns = combat?.turns.filter((combatant) => !combatant.hidden || combatant.isOwner) ?? [];
    this.#shownActors = new Set(turns.map((combatant) => combatant.actorId));
    const title = combat ? (combat.started ? `Round ${combat.round}` : "Not started") : "No encounter";
    const add = iconButton("Add selected tokens", "fa-solid fa-plus", { "data-action": "addSelected" });
    const rollAll = iconButton("Roll all", "fa-solid fa-dice", {
      class: "icon combat-control",
      "data-action": "rollAll",
    });
    return [
      h(
        "header",
        { class: "combat-tracker-header" },
        h("h2", { class: "encounter-title" }, title),
        game.user.isGM && combat && h("div", { class: "control-buttons" }, rollAll),
        game.user.isGM && add,
      ),
      h(
        "ol",
        { class: "combat-tracker plain" },
        turns.map((combatant) => renderRow(combatant, combat)),
      ),
      combat && h("div", { class: "combat-controls" }, renderControls(combat)),
    ];
  }

  async _onFirstRender() {
    const redraw = coalesce(() => this.render());
    onChanges(["Combat", "Combatant", "CombatantGroup"], redraw);
    Hooks.on("canvasReady", redraw);
    onActorChanges((actor) => this.#shownActors.has(actor.id) && redraw());

    // The entries are collected once, before `ready`. The hook that modules use and the one
    // in the v14 types have different names, so a quirk chooses.
    const entries = this._getEntryContextOptions();
    for (const hook of CONTEXT_HOOKS[practice.quirks.trackerHook]) Hooks.callAll(hook, this, entries);
    new ContextMenu(this.element, ".combatant", entries);

    this.element.addEventListener("dblclick", ({ target }) => {
      const row = target.closest(".combatant");
      const actor = row && this.#combatantOf(row).actor;
      if (actor?.testUserPermission(game.user, "OBSERVER")) actor.sheet.render(true);
    });
  }

  #combatantOf(row) {
    return this.viewed.combatants.get(row.dataset.combatantId);
  }

  _getEntryContextOptions() {
    const entry = (label, icon, run) =>
      menuEntry(
        label,
        `fa-solid ${icon}`,
        () => game.user.isGM,
        (row) => run(this.#combatantOf(row)),
      );
    return [
      entry("Toggle defeated", "fa-skull", async (combatant) => {
        const defeated = !combatant.isDefeated;
        await combatant.update({ defeated });
        const status = CONFIG.specialStatusEffects.DEFEATED;
        await combatant.actor?.toggleStatusEffect(status, { overlay: true, active: defeated });
      }),
      entry("Remove participant", "fa-trash", (combatant) => combatant.delete()),
    ];
  }

  /** The remaining buttons are named after the methods of Combat that they call. */
  _onClickAction(event, target) {
    if (event.button === 0 && target.closest(".combat-controls, .combat-control"))
      this.viewed[target.dataset.action]?.();
  }

  static #onActivateCombatant(event, row) {
    const token = this.#combatantOf(row).token?.object;
    if (token?.isOwner) token.control();
  }
}
