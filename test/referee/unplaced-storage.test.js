/** The world setting that stores the brawls and offers of creatures without tokens. */
import { expect, test } from "vitest";
import { api, brawlWith, done, FIGHTER, GOBLIN, OGRE, ORC } from "../support/fight.js";
import { enlist, unplacedRecords } from "../support/unplaced.js";
import { simulatedTable, toldTo } from "./simulated.js";
import { writeOf } from "./world.js";

async function sitDown(options) {
  const at = await simulatedTable(options);
  return { ...at, ...(await enlist(at.gm, { hero: FIGHTER, brute: OGRE, orc: ORC, goblin: GOBLIN })) };
}

function store(tab, value) {
  return tab.evaluate(async (value) => void (await game.settings.set("clinch", "unplaced", value)), value);
}

test.each([13, 14])(
  "a late write is reversed, whether it makes or changes the setting, on v%i",
  async (core) => {
    const { table, gm, hold, status, hero, brute, orc, goblin } = await sitDown({ core });
    const making = hold(writeOf("create", "Setting"));
    const { actionId } = await api(gm).brawl(hero, brute, { surprise: true });
    await done(api(gm).gm.recover(actionId, "restore"));
    await (
      await making
    )();
    expect([unplacedRecords(table), await toldTo(gm)]).toEqual([{}, expect.stringContaining("taken back")]);

    await brawlWith(gm, hero, brute, 9);
    await brawlWith(gm, orc, goblin, 9);
    const changing = hold(writeOf("update", "Setting"));
    await api(gm).gm.setPoints(hero, 1);
    await done(api(gm).gm.setPoints(orc, 5));
    await (
      await changing
    )();
    expect([(await status(hero)).brawl.points, (await status(orc)).brawl.points]).toEqual([9, 5]);
  },
);

test("a player can neither write the setting nor pass one of her own off for it", async () => {
  const { table, gm, alice, status, hero, brute } = await sitDown();
  await alice.evaluate(async () => {
    const own = { _id: "clinchUnplaced00", key: "clinch.unplaced", user: game.user.id, value: "{}" };
    await CONFIG.Setting.documentClass.create(own, { keepId: true });
  });
  await brawlWith(gm, hero, brute, 4);
  await store(alice, {}).catch(() => {});
  await table.reload(alice);
  expect((await status(hero)).brawl.points).toBe(4);
});

test.each([[{ brawls: 7 }], [["junk"]]])(
  "the damaged value %j is kept until the GM resets it",
  async (value) => {
    const { table, gm, scene, fighter, ogre, hero, brute } = await sitDown();
    await store(gm, value);
    expect((await api(gm).brawl(hero, brute)).message).toContain("fights without tokens is damaged");
    await brawlWith(gm, fighter, ogre, 1);
    expect(unplacedRecords(table)).toEqual(value);
    await done(api(gm).gm.resetScene(scene));
    await done(api(gm).gm.undo());
    expect(unplacedRecords(table)).toEqual(value);
    await done(api(gm).gm.resetScene(scene));
    await brawlWith(gm, hero, brute, 1);
  },
);

test("a referee who may not change settings says so, and writes nothing", async () => {
  const { table, gm, hero, brute } = await sitDown();
  await gm.evaluate(() => void (game.user.can = (action) => action !== "SETTINGS_MODIFY"));
  const before = table.dump();
  expect((await api(gm).brawl(hero, brute)).message).toContain("lacks the permission");
  expect(table.dump()).toEqual(before);
});
