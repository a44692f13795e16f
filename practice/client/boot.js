import { connect, listen, send } from "./core/connection.js";
import { installCore } from "./core/globals.js";
import { loadModule } from "./core/packages.js";
import { loadWorld } from "./core/world.js";
import { installSystem } from "./systems/index.js";
import { installUi, renderUi } from "./ui/index.js";

async function boot() {
  const welcome = await connect();
  installCore(welcome);
  await installUi();
  await installSystem(game.system.id);
  if (welcome.companions.length > 0)
    await (await import("./companions/index.js")).installCompanions(welcome.companions);
  await loadModule(welcome.module);

  Hooks.callAll("init");
  await game.i18n.initialize();
  Hooks.callAll("i18nInit");
  loadWorld(welcome);
  listen();
  Hooks.callAll("setup");
  await renderUi();

  if (welcome.seed) {
    const { seedTavern } = await import("./sample/tavern.js");
    await seedTavern().finally(() => send({ type: "seeded" }));
  }
  game.ready = true;
  Hooks.callAll("ready");
}

globalThis.practice = {};
globalThis.practice.booted = boot();
