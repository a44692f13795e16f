/** Every kind of action, played by actors in a world that has no scene, and compared with the same action by tokens. */
import { afterAll, beforeAll, expect, test } from "vitest";
import { call, kinds, KINDS, play, stageTrio, TRIO } from "../../referee/kinds.js";
import { snapshot } from "../../referee/world.js";
import { api, done } from "../../support/fight.js";
import { openTable } from "../../support/table.js";
import { enlist, itemsOf, unplacedRecords } from "../../support/unplaced.js";

let table, gm;

beforeAll(async () => {
  table = await openTable({ system: "ose", screen: false });
  gm = await table.join("gm");
});
afterAll(() => table.close());

/** Each creature's status, HP and items, with names in place of ids. */
async function standing({ fighter, ogre, thief }) {
  const text = await gm.evaluate(
    (ids) => {
      const { status, profile } = game.modules.get("clinch").api;
      const rows = ids.map((id) => {
        const found = fromUuidSync(id);
        const { items, effects } = found.actor ?? found;
        const names = [items, effects].map((list) => list.map(({ name }) => name).sort());
        return { ...status(id), revision: 0, hp: profile(id).hp, names };
      });
      const json = JSON.stringify(rows, (key, value) => (key === "id" ? undefined : value));
      return ids.reduce((text, id, index) => text.replaceAll(id, `creature ${index}`), json);
    },
    [fighter, ogre, thief],
  );
  return JSON.parse(text);
}

/** Dice that a call leaves open would differ between the two plays. */
function withDice([name, ...args]) {
  const count = { exchange: 1, spend: 2, brawl: 2, "gm.restrain": 1 }[name];
  if (!count) return [name, ...args];
  const options = args[count] ?? {};
  return [
    name,
    ...args.slice(0, count),
    { ...options, dice: [...(options.dice ?? []), ...Array(9).fill(2)] },
  ];
}

/** Only an unlinked token has a base actor. */
test.each(KINDS.filter((kind) => kind !== "setBaseProfile"))(
  "%s comes out as it does for tokens, and is undone",
  async (kind) => {
    await table.reset();
    const tokens = await stageTrio(gm);
    await play(gm, kinds(tokens)[kind].map(withDice));
    const expected = await standing(tokens);

    await table.reset();
    const actors = await enlist(gm, TRIO);
    const calls = kinds({ ...actors, ...(await itemsOf(gm, actors)), scene: "" })[kind].map(withDice);
    await play(gm, calls.slice(0, -1));
    const before = [await snapshot(table), unplacedRecords(table)];
    const { actionId } = await done(call(gm, calls.at(-1)));
    expect(await standing(actors)).toEqual(expected);
    await done(api(gm).gm.undo(actionId));
    expect([await snapshot(table), unplacedRecords(table)]).toEqual(before);
    expect(table.errors).toEqual([]);
  },
);
