const { ApplicationV2, HandlebarsApplicationMixin } = foundry.applications.api;

/** What has happened, in order, for the tests to read. */
const events = [];

class ProbeForm extends HandlebarsApplicationMixin(ApplicationV2) {
  static DEFAULT_OPTIONS = {
    id: "probe-form",
    tag: "form",
    classes: ["probe"],
    window: { title: "PROBE.Title", icon: "fa-solid fa-flask" },
    position: { width: 400 },
    form: { handler: ProbeForm.#onSubmit, closeOnSubmit: true },
    actions: { ping: ProbeForm.#onPing },
  };

  static PARTS = { form: { template: "modules/probe/form.hbs", scrollable: [".list"] } };

  async _prepareContext() {
    return { name: "<Ann>" };
  }

  static #onPing(event, target) {
    events.push(`ping ${this.id} ${target.textContent}`);
  }

  static #onSubmit(event, form, formData) {
    if (formData.object["stats.count"] < 0) throw new Error("Too few");
    events.push(formData.object);
  }
}

function trackerEntry(hook) {
  const run = (row) => events.push(`${hook} ${game.combat.combatants.get(row.dataset.combatantId).name}`);
  if (game.release.generation >= 14)
    return { label: "Probe", icon: "fa-solid fa-flask", onClick: (_, row) => run(row) };
  return { name: "Probe", icon: '<i class="fa-solid fa-flask"></i>', callback: run };
}

Hooks.once("init", () => {
  const onDown = () => events.push("key");
  game.keybindings.register("probe", "key", {
    name: "Key",
    editable: [{ key: "KeyG", modifiers: ["Shift"] }],
    onDown,
  });
  game.settings.register("probe", "size", {
    name: "Size",
    scope: "world",
    config: true,
    type: Number,
    default: 1,
  });
  game.settings.registerMenu("probe", "menu", {
    name: "Menu",
    label: "Open",
    type: ProbeForm,
    restricted: true,
  });
});

for (const hook of ["getCombatTrackerContextOptions", "getCombatantContextOptions"]) {
  Hooks.on(hook, (app, entries) => entries.push(trackerEntry(hook)));
}

Hooks.on("getSceneControlButtons", (controls) => {
  const onChange = () => events.push("tool");
  const tool = {
    name: "probe",
    order: 9,
    title: "PROBE.Title",
    icon: "fa-solid fa-flask",
    button: true,
    onChange,
  };
  controls.tokens.tools.probe = tool;
});

Hooks.on("getActorSheetHeaderButtons", (sheet, buttons) => {
  const onclick = () => events.push(`V1 ${sheet.actor.name}`);
  buttons.unshift({ label: "Probe", class: "probe", icon: "fa-solid fa-flask", onclick });
});

Hooks.on("getHeaderControlsActorSheetV2", (sheet, controls) => {
  sheet.options.actions.probe = () => events.push(`V2 ${sheet.document.name}`);
  controls.push({ label: "Probe", action: "probe", icon: "fa-solid fa-flask" });
  const onClick = () => events.push(`onClick ${sheet.actor.name}`);
  controls.push({ label: "Poke", action: "undefinedAction", icon: "fa-solid fa-flask", onClick });
});

Hooks.on("renderTokenHUD", (hud, element) => {
  element.querySelector(".col.left").append(`HUD of ${hud.document.name}`);
});

globalThis.probe = { events, ProbeForm };
