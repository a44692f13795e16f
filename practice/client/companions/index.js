import { installDiceSoNice } from "./dice-so-nice.js";
import { installItemPiles } from "./item-piles.js";
import { installStatusCounter } from "./status-counter.js";

const INSTALLERS = {
  "dice-so-nice": installDiceSoNice,
  "item-piles": installItemPiles,
  statuscounter: installStatusCounter,
};

/** `practice.breakCompanion(id)` makes that module's calls throw on this client, until the page is reloaded. */
export function installCompanions(ids = []) {
  const broken = new Set();
  globalThis.practice.breakCompanion = (id) => void broken.add(id);

  for (const id of ids) {
    if (!INSTALLERS[id]) throw new Error(`The practice table has no imitation of the module "${id}".`);
    INSTALLERS[id](function breakable(calls) {
      const guarded = Object.entries(calls).map(([name, call]) => [
        name,
        (...args) => {
          if (broken.has(id)) throw new Error(`${id} is broken, so ${name} failed.`);
          return call(...args);
        },
      ]);
      return Object.fromEntries(guarded);
    });
  }
}
