/** A practice table that many sequences are played at, since opening a tab costs more than most sequences. */
import { SimulatedClock } from "../../practice/node/clock.js";
import { generator } from "../evenings/chance.js";
import { openTable } from "../support/table.js";
import { SQUARE, stagedWorld, startingPlace, WORLDS } from "./cast.js";
import { registerMoves, REGISTERED } from "./registered.js";
import { CHECKS_SCRIPT, EXTRAS } from "./source.js";

/** Longer than the module waits for tokens that move together, or for another GM's tab to speak up. */
const QUIET = 12_000;
const CHANGED_SETTINGS = ["unplaced", "houseMoves", "dragTier", "shovePushes"];
const DOCUMENTS = { Combat: "combats", Scene: "scenes", Actor: "actors", ChatMessage: "messages" };

class Sitting {
  clock = new SimulatedClock();
  /** By user's name. */
  tabs = {};
  #users;
  #world;
  #resume;

  async open(worldName, users) {
    this.#users = users;
    this.system = WORLDS[worldName].system;
    this.#world = await stagedWorld(worldName);
    const { clock } = this;
    this.table = await openTable({ ...WORLDS[worldName], screen: false, world: this.#world, clock });
    await this.join();
    return this;
  }

  async join() {
    for (const user of this.#users) {
      this.tabs[user] = await this.table.join(user);
      await this.tabs[user].evaluate(
        `void (globalThis.seedDice = (seed) => (CONFIG.Dice.randomUniform = (${generator})(seed)))`,
      );
      await this.tabs[user].evaluate("void seedDice(1)");
      await this.tabs[user].evaluate(
        `(${registerMoves})(game.modules.get("clinch").api, ${JSON.stringify(REGISTERED)})`,
      );
      await this.settle();
    }
    await this.tabs.gm.evaluate(CHECKS_SCRIPT);
  }

  async leave() {
    for (const user of this.#users.toReversed()) await this.table.leave(this.tabs[user]);
  }

  settle() {
    return this.clock.sleep(QUIET);
  }

  /** Puts the world as the set-up has it. Documents that are so already are left alone. */
  async reset(setup) {
    this.#resume?.();
    const { table } = this;
    const scenes = this.#world.scenes.map((scene) => ({
      ...scene,
      tokens: scene.tokens
        .filter(({ name }) => !setup.tokenless?.includes(name))
        .map((token) => {
          const { x, y } = startingPlace(token.name, setup);
          return { ...token, x: x * SQUARE, y: y * SQUARE, actorLink: setup.linked.includes(token.name) };
        }),
    }));
    const wanted = { ...this.#world, scenes };
    const isAmong = (list) => (document) =>
      list.some((other) => other._id === document._id && JSON.stringify(other) === JSON.stringify(document));

    for (const [documentName, key] of Object.entries(DOCUMENTS)) {
      const isWanted = isAmong(wanted[key]);
      const ids = table.stored[key].filter((document) => !isWanted(document)).map(({ _id }) => _id);
      if (!ids.length) continue;
      table.writeAsGm({ action: "delete", documentName, ids });
      if (documentName !== "Combat") await this.settle();
    }
    const switches = table.stored.settings.filter(({ key }) =>
      [...EXTRAS, ...CHANGED_SETTINGS].includes(key.replace("clinch.", "")),
    );
    if (switches.length)
      table.writeAsGm({ action: "delete", documentName: "Setting", ids: switches.map(({ _id }) => _id) });
    for (const documentName of ["Actor", "Scene"]) {
      const key = DOCUMENTS[documentName];
      const data = wanted[key].filter(({ _id }) => !table.stored[key].some((other) => other._id === _id));
      if (data.length) table.writeAsGm({ action: "create", documentName, data, options: { keepId: true } });
    }
    await this.settle();
    // The server stamps what it stores, so the next comparison is with what it made of these.
    this.#world = { ...this.#world, actors: structuredClone(table.stored.actors) };
    for (const tab of Object.values(this.tabs))
      await tab.evaluate(() => void (practice.notifications.length = 0));
    table.errors.length = 0;
  }

  /** Stops the clock, so that a table that nobody plays at costs nothing. */
  pause() {
    this.clock.stopFor(new Promise((resume) => (this.#resume = resume)));
  }
}

const sittings = new Map();

/** Runs `play` at a table with these users. Tabs that `restart` are slow for a while, so they have tables apart. */
export async function sit({ world, users, restart }, play) {
  const key = [world, users, restart].join();
  const sitting = sittings.get(key) ?? (await new Sitting().open(world, users));
  sittings.delete(key);
  let isSound = false;
  try {
    const result = await play(sitting);
    isSound = !result.crashed;
    return result;
  } finally {
    if (isSound) sittings.set(key, sitting).get(key).pause();
    else await sitting.table.close();
  }
}

export async function leaveTables() {
  for (const { table } of sittings.values()) await table.close();
  sittings.clear();
}
