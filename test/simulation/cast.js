/** What every set of fights begins with. */
import { openTable } from "../support/table.js";

export const START = { points: 5000, cp: 9000, hp: 5099, knives: 5099 };

export const HERO = { kind: "character", owner: "alice", hp: 9000, attack: 30 };
export const BRUTE = { hp: 9000, ac: 10 };

/** Resolves to the combat's UUID. */
export function beginCombat(gm, scene, token) {
  return gm.evaluate(
    async ([scene, token]) => {
      const combat = await Combat.create({ scene, active: true });
      await combat.createEmbeddedDocuments("Combatant", [
        { tokenId: fromUuidSync(token).id, sceneId: scene },
      ]);
      await combat.startCombat();
      return combat.uuid;
    },
    [scene, token],
  );
}

async function stageFights(fights, core) {
  const table = await openTable({ core, system: "ose", screen: false });
  const cast = await fights.stage(await table.join("gm"));
  await table.idle();
  const world = { ...table.dump(), messages: [] };
  await table.close();
  return { cast, world };
}

const worlds = new Map();

/** Gives `{ cast, world }`. Each world is staged once for each core version. */
export function staged(fights, core) {
  const key = `${fights.name} ${core}`;
  if (!worlds.has(key)) worlds.set(key, stageFights(fights, core));
  return worlds.get(key);
}
