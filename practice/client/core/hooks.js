let lastId = 0;

function invoke(entry, args) {
  if (entry.once) Hooks.off(entry.hook, entry.id);
  try {
    return entry.fn(...args);
  } catch (error) {
    const msg = `Error thrown in hooked function '${entry.fn.name}' for hook '${entry.hook}'`;
    if (entry.hook === "error") console.error(error);
    else Hooks.onError("Hooks.#call", error, { msg, log: "error" });
  }
}

export class Hooks {
  static events = {};

  static on(hook, fn, { once = false } = {}) {
    lastId += 1;
    (Hooks.events[hook] ??= []).push({ hook, id: lastId, fn, once });
    return lastId;
  }

  static once(hook, fn) {
    return Hooks.on(hook, fn, { once: true });
  }

  static off(hook, fnOrId) {
    const index = Hooks.events[hook]?.findIndex(({ id, fn }) => id === fnOrId || fn === fnOrId) ?? -1;
    if (index >= 0) Hooks.events[hook].splice(index, 1);
  }

  static callAll(hook, ...args) {
    for (const entry of [...(Hooks.events[hook] ?? [])]) invoke(entry, args);
    return true;
  }

  /** Stops at the first handler that returns false. */
  static call(hook, ...args) {
    return [...(Hooks.events[hook] ?? [])].every((entry) => invoke(entry, args) !== false);
  }

  static onError(location, error, { msg = "", notify = null, log = null, ...data } = {}) {
    const reported = msg ? new Error(`${msg}. ${error?.message ?? error}`, { cause: error }) : error;
    if (log) console[log](msg, error);
    if (notify) ui.notifications[notify](msg || error.message, { console: false });
    Hooks.callAll("error", location, reported, data);
  }
}
