/** Gives a GM's page the global `arena`, for setting up two creatures in any game system. */
export function installArena(page) {
  return page.evaluate(() => {
    /** Puts a token of each actor on a new scene, side by side. */
    async function place(...sources) {
      const scene = await Scene.create({ name: "Arena", width: 3000, height: 1000, grid: { size: 100 } });
      await scene.activate();
      const tokens = [];
      for (const source of sources) {
        const actor = await Actor.create(source);
        const token = await actor.getTokenDocument({ x: 900 + 100 * tokens.length, y: 500 });
        tokens.push(...(await scene.createEmbeddedDocuments("Token", [token.toObject()])));
      }
      return tokens;
    }

    /** Awaits an action, and throws its message if it was refused. */
    async function done(action) {
      const result = await action;
      if (!result.ok) throw new Error(`${result.reason}: ${result.message}`);
    }

    globalThis.arena = {
      api: game.modules.get("clinch").api,
      place,
      done,
      fighters: (...specs) => place(...specs.map((spec) => practice.system.creature(spec))),
    };
  });
}
