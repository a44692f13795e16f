/** Status Icon Counters 3, after third parties' copies of its counter.js, with default settings. */

function counterOf(effect, breakable) {
  const { config, visible = false } = effect.flags.statuscounter ?? {};
  const source = config?.dataSource ?? "flags.statuscounter.value";

  function setValue(value) {
    if (value <= 0) return effect.delete();
    return effect.update({ [source]: value, "flags.statuscounter.visible": value > 1 });
  }

  return {
    visible,
    displayValue: foundry.utils.getProperty(effect, source) ?? 1,
    ...breakable({ setValue }),
  };
}

/** Every new effect gets a counter. A value that was given is kept, but whether it shows is decided anew. */
function stamp(effect) {
  const { value } = effect.flags.statuscounter ?? { value: 1 };
  effect.updateSource({ "flags.statuscounter": { value, visible: value > 1, config: { type: "default" } } });
}

export function installStatusCounter(breakable) {
  Hooks.on("preCreateActiveEffect", stamp);
  Hooks.once("init", () => {
    Object.defineProperty(CONFIG.ActiveEffect.documentClass.prototype, "statusCounter", {
      get() {
        return counterOf(this, breakable);
      },
    });
  });
}
