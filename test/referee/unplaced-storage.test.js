/** The world setting that stores the brawls and offers of creatures without tokens. */
import { describe, expect, test } from "vitest";
import { api, brawlWith, done, FIGHTER, GOBLIN, OGRE, ORC, setSetting } from "../support/fight.js";
import { enlist, giveToken, send, settingValue, track, unplacedRecords } from "../support/unplaced.js";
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

test.each([false, true])(
  "a late creation of a setting leaves the one that was created meanwhile (keepIdOverwrites: %s)",
  async (keepIdOverwrites) => {
    const { table, gm, hold, status, hero, brute, orc, goblin } = await sitDown({
      quirks: { keepIdOverwrites },
    });
    const brawling = hold(writeOf("create", "Setting"));
    await api(gm).brawl(hero, brute, { surprise: true });
    await brawlWith(gm, orc, goblin, 9);
    await (
      await brawling
    )();
    expect([(await status(hero)).brawl, (await status(orc)).brawl?.points]).toEqual([null, 9]);

    await setSetting(gm, "stunts", true);
    async function keep(text) {
      await done(api(gm).stunt(hero, brute, { text }));
      return api(gm).gm.ruleStunt(hero, { attack: false, keep: true });
    }
    const keeping = hold(writeOf("create", "Setting"));
    await keep("Lost");
    await done(keep("Kept"));
    await (
      await keeping
    )();
    expect(table.stored.settings.filter(({ key }) => key === "clinch.houseMoves")).toHaveLength(1);
    expect(settingValue(table.stored, "houseMoves").moves).toMatchObject([{ label: "Kept" }]);
  },
);

test("a late write of a guise is reversed, and so reveals nobody", async () => {
  const { table, clock, gm, hold, hero, brute } = await sitDown();
  const { combat, rows } = await track(gm, [[brute, { hidden: true, name: "Stranger" }], hero]);
  await done(api(gm).gm.setControl(brute, hero, 3));
  const revealing = hold(writeOf("update", "Actor"));
  await send(gm, rows[0], "update", { hidden: false });
  const release = await revealing;
  await send(gm, rows[0], "update", { hidden: true });
  await send(gm, combat, "delete");
  await clock.sleep(20_000);
  await release();
  expect(table.stored.actors.find(({ _id }) => brute.endsWith(_id)).flags.clinch.guise.hidden).toBe(true);
});

test("undoing a ruling does not bring its stunt back beside a newer one", async () => {
  const { table, gm, hero, brute } = await sitDown();
  await setSetting(gm, "stunts", true);
  await done(api(gm).stunt(hero, brute, { text: "Old" }));
  const { actionId } = await done(api(gm).gm.ruleStunt(hero, { allow: false }));
  await done(api(gm).stunt(hero, brute, { text: "New" }));
  await done(api(gm).gm.undo(actionId, { force: true }));
  expect(unplacedRecords(table).offers).toMatchObject([{ text: "New" }]);
});

describe("deleting leaves nothing stale", () => {
  function traces({ stored }) {
    const ours = stored.actors.flatMap((actor) => [actor, ...actor.effects, ...actor.items]);
    return [
      ...ours.flatMap(({ flags }) => flags.clinch ?? []),
      ...Object.values(unplacedRecords({ stored })),
    ];
  }

  test("a scene, with a brawl that has unplaced brawlers on both sides", async () => {
    const { table, clock, gm, scene, hero, brute, orc, goblin } = await sitDown();
    await track(gm, [[brute, { hidden: true }], hero]);
    for (const isLocked of [false, true]) {
      const ring = await gm.evaluate(
        async (id) => (await game.scenes.get(id).clone({}, { save: true })).id,
        scene,
      );
      await brawlWith(gm, [await giveToken(gm, isLocked ? orc : goblin, ring, 12), hero], brute, 9);
      if (isLocked) await done(api(gm).gm.lock(brute, hero, "neck"));
      if (isLocked) await done(api(gm).tapOut(hero));
      await send(gm, `Scene.${ring}`, "delete");
      await clock.sleep(5000);
      expect(traces(table)).toEqual([]);
    }
  });

  /** A hidden brute holds a hero in a combat. The deletions are made while no GM is connected. */
  async function whileAway(deletions, prepare) {
    const at = await sitDown();
    const { table, gm, join, hero, brute } = at;
    const { combat, rows } = await track(gm, [[brute, { hidden: true }], hero]);
    await done(api(gm).gm.setControl(brute, hero, 3));
    await prepare?.(at, combat);
    await table.leave(gm);
    for (const uuid of deletions({ ...at, combat, rows })) {
      const [documentName, id] = uuid.split(".").slice(-2);
      const parentUuid = documentName === "Combatant" ? combat : undefined;
      table.writeAsGm({ action: "delete", documentName, parentUuid, ids: [id] });
    }
    return { ...at, gm: await join("gm") };
  }

  async function brawlAndTapOut({ gm, hero, brute }) {
    await done(api(gm).gm.lock(brute, hero, "neck"));
    await done(api(gm).tapOut(hero));
  }

  test.each([
    ["hero", undefined],
    ["brute", brawlAndTapOut],
  ])("the actor of the %s, while no GM is connected", async (name, prepare) => {
    expect(traces((await whileAway((at) => [at[name]], prepare)).table)).toEqual([]);
  });

  test("a combatant and the combat, while no GM is connected: the fight goes on by hand, and stays secret", async () => {
    const { table, gm, brute } = await whileAway(({ rows, combat }) => [rows[0], combat], brawlAndTapOut);
    expect(unplacedRecords(table).offers).toBeUndefined();
    await done(api(gm).gm.nextRound());
    await done(api(gm).exchange(brute));
    await done(api(gm).gm.endFights());
    expect([traces(table), table.stored.messages.at(-1).content]).toEqual([
      [],
      expect.not.stringContaining("Ogre"),
    ]);
  });
});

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
