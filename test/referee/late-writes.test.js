import { describe, expect, test } from "vitest";
import { api, brawlWith, done, FIGHTER, look, OGRE } from "../support/fight.js";
import { call, kinds, play } from "./kinds.js";
import { simulatedTable, toldTo, walk } from "./simulated.js";
import { snapshot, startCombat, updateActor, writeOf } from "./world.js";

const HP = "system.hp.value";

describe.each([13, 14])("a write that lands after it was given up, on v%i", (core) => {
  test("a card comes to nothing, as its caller was told", async () => {
    const { table, gm, hold, states, fighter, ogre } = await simulatedTable({ core });
    await done(api(gm).gm.setControl(fighter, ogre, 10));
    const before = await snapshot(table);
    const held = hold(writeOf("create", "ChatMessage"));
    const result = await api(gm).injure(fighter, ogre, { dice: [19] });
    expect(result).toEqual({
      ok: false,
      reason: "failed",
      message: expect.stringContaining("nothing happened"),
    });
    await (
      await held
    )();
    expect(states("injure")).toEqual([]);
    expect(await snapshot(table)).toEqual(before);
  });

  test("an item stays with its owner, and the points with theirs", async () => {
    const { table, gm, hold, trio } = await simulatedTable({ core });
    const calls = kinds(trio).keep;
    await play(gm, calls.slice(0, -1));
    const before = await snapshot(table);
    const held = hold(writeOf("create", "Item"));
    const { ok, actionId } = await call(gm, calls.at(-1));
    if (actionId) await done(api(gm).gm.recover(actionId, "restore"));
    await (
      await held
    )();
    expect([ok, await snapshot(table)]).toEqual([false, before]);
  });

  test("damage is taken back though the system keeps data that structuredClone refuses", async () => {
    const { gm, hold, fighter, ogre } = await simulatedTable({ core });
    await done(api(gm).gm.setControl(fighter, ogre, 10));
    const { hp } = await look(gm, ogre);
    await gm.evaluate((id) => {
      const { actor, baseActor } = fromUuidSync(id);
      for (const { _source } of [actor, baseActor]) _source.system.hidden = () => {};
    }, ogre);
    const held = hold(writeOf("update", "Actor"));
    const { actionId } = await api(gm).injure(fighter, ogre, { dice: [19] });
    await done(api(gm).gm.recover(actionId, "restore"));
    await (
      await held
    )();
    expect((await look(gm, ogre)).hp).toBe(hp);
  });

  test("damage is taken back, and a sword hit meanwhile stays", async () => {
    const { gm, hold, status, fighter, ogre } = await simulatedTable({ core });
    await done(api(gm).gm.setControl(fighter, ogre, 10));
    const held = hold(writeOf("update", "Actor"));
    const { actionId } = await api(gm).injure(fighter, ogre, { dice: [19] });
    await updateActor(gm, ogre, { [HP]: 7 });
    await done(api(gm).gm.recover(actionId, "restore"));
    expect((await look(gm, ogre)).hp).toBe(7);
    await (
      await held
    )();
    expect([(await look(gm, ogre)).hp, (await status(ogre)).control.total]).toEqual([7, 10]);
    expect(await toldTo(gm)).toContain("arrived too late, and has been taken back");
  });

  test("one brawl's record does not wipe out what has happened in another", async () => {
    const { gm, hold, status, scene, fighter, ogre } = await simulatedTable({ core });
    const [third, fourth] = await gm.evaluate(
      async ([scene, specs]) => {
        const actors = await Actor.createDocuments(specs.map((spec) => practice.system.creature(spec)));
        const data = await Promise.all(
          actors.map((actor, index) => actor.getTokenDocument({ x: 100 * index, y: 0 })),
        );
        const tokens = await game.scenes.get(scene).createEmbeddedDocuments("Token", data);
        return tokens.map(({ uuid }) => uuid);
      },
      [scene, [FIGHTER, OGRE]],
    );
    await brawlWith(gm, fighter, ogre, 9);
    await brawlWith(gm, third, fourth, 9);
    const held = hold(writeOf("update", "Scene"));
    await api(gm).gm.setPoints(fighter, 1);
    await done(api(gm).gm.setPoints(third, 5));
    await (
      await held
    )();
    expect([(await status(fighter)).brawl.points, (await status(third)).brawl.points]).toEqual([9, 5]);
  });

  test("a monster whose action was restored has not acted", async () => {
    const { table, gm, hold, fighter, ogre } = await simulatedTable({ core });
    await startCombat(gm, [ogre, fighter]);
    const before = await snapshot(table);
    const held = hold(writeOf("update", "Combat"));
    const { actionId } = await api(gm).grapple(ogre, fighter, { dice: [19, 3] });
    await done(api(gm).gm.recover(actionId, "restore"));
    await (
      await held
    )();
    expect(await snapshot(table)).toEqual(before);
  });

  test("a tow that lands as it is about to be tried again is made once", async () => {
    const { gm, alice, hold, clock, trio, fighter, ogre } = await simulatedTable({ core });
    await play(gm, kinds(trio).drag);
    const tow = hold((write) => writeOf("update", "Token")(write) && write.user === "gm");
    await walk(alice, fighter, { y: 400 });
    const land = await tow;
    const renewal = await hold(writeOf("update", "User"));
    void renewal();
    await clock.sleep(20);
    await land();
    expect((await look(alice, ogre)).y).toBe(400);
  });

  test("of two captives, the one whose tow hangs still follows", async () => {
    const { gm, alice, hold, clock, trio, fighter, ogre, thief } = await simulatedTable({ core });
    await walk(gm, thief, { x: 400, y: 500 });
    await play(gm, [...kinds(trio).drag, ["carry", fighter, thief]]);
    void hold((write) => writeOf("update", "Token")(write) && write.user === "gm");
    await walk(alice, fighter, { y: 400 });
    await clock.sleep(30_000);
    expect([(await look(alice, ogre)).y, (await look(alice, thief)).y]).toEqual([400, 400]);
  });

  test("a tow that hung is made by the next tab, if the first freezes before it tries again", async () => {
    const { gm, alice, join, hold, clock, trio, fighter, ogre, thief } = await simulatedTable({ core });
    await play(gm, kinds(trio).drag);
    await join("gm2");
    const tow = hold((write) => writeOf("update", "Token")(write) && write.user === "gm");
    await walk(alice, fighter, { y: 400 });
    await tow;
    await clock.sleep(1000);
    void api(alice)
      .grapple(fighter, thief)
      .catch(() => {});
    await hold(writeOf("create", "ChatMessage"));
    gm.freeze();
    await clock.sleep(30_000);
    expect((await look(alice, ogre)).y).toBe(400);
  });

  test("a failed fetch of a template is told, and tried again", async () => {
    const { table, gm, alice, clock, fighter, ogre } = await simulatedTable({ core });
    gm.failsToFetch = (url) => url.endsWith("card.hbs");
    await table.reload(gm);
    await clock.sleep(1000);
    expect(await api(alice).grapple(fighter, ogre)).toMatchObject({ reason: "failed" });
    expect(await toldTo(gm)).toContain("Failed to fetch");
    gm.failsToFetch = undefined;
    expect(await api(alice).grapple(fighter, ogre)).toMatchObject({ ok: true });
  });
});

describe("a late write that meets other writes", () => {
  test("one that two tabs reverse at once stays reversed", async () => {
    const { table, gm, join, hold, clock, status, fighter, ogre } = await simulatedTable({ core: 13 });
    await join("gm2");
    await done(api(gm).gm.setControl(fighter, ogre, 10));
    const holdEffect = () => hold(writeOf("update", "ActiveEffect"));
    const late = holdEffect();
    await api(gm).gm.setControl(fighter, ogre, 3);
    const first = holdEffect();
    void (await late)();
    const landFirst = await first;
    const second = holdEffect();
    await table.leave(gm);
    const landSecond = await second;
    void landFirst();
    await clock.sleep(100);
    await landSecond();
    expect((await status(ogre)).control.total).toBe(10);
  });

  test("a deletion that was reversed and then made in time is not reversed by the next referee", async () => {
    const { clock, gm, hold, join, status, fighter, ogre } = await simulatedTable();
    const standby = await join("gm2");
    await done(api(gm).gm.setControl(ogre, fighter, 5));
    const held = hold(writeOf("delete", "ActiveEffect"));
    const { actionId } = await api(gm).letGo(ogre, fighter);
    await done(api(gm).gm.recover(actionId, "restore"));
    standby.freeze();
    await (
      await held
    )();
    await done(api(gm).letGo(ogre, fighter));
    gm.kill();
    standby.thaw();
    await clock.sleep(30_000);
    expect((await status(fighter)).control.total).toBe(0);
  });

  test("one that crosses with the same change does not take that back", async () => {
    const quirks = { hooksAfterResolve: true };
    const { gm, hold, clock, status, fighter, ogre } = await simulatedTable({ core: 13, quirks });
    await done(api(gm).gm.setControl(fighter, ogre, 10));
    const holdEffect = () => hold(writeOf("update", "ActiveEffect"));
    const late = holdEffect();
    await api(gm).gm.setControl(fighter, ogre, 3);
    const timely = holdEffect();
    const again = api(gm).gm.setControl(fighter, ogre, 3);
    const land = await timely;
    void (await late)();
    await clock.sleep(100);
    await Promise.all([land(), done(again)]);
    expect((await status(ogre)).control.total).toBe(3);
  });

  test.each([13, 14])("a tow that crosses with the same tow stays made, on v%i", async (core) => {
    const { gm, alice, hold, status, trio, fighter, ogre } = await simulatedTable({ core });
    await play(gm, kinds(trio).drag);
    const holdTow = () => hold(({ documentName, options }) => documentName === "Token" && options.clinch);
    const late = holdTow();
    await walk(alice, fighter, { x: 200 });
    const landLate = await late;
    const landTimely = await holdTow();
    await Promise.all([landLate(), landTimely()]);
    expect([(await look(gm, ogre)).x, (await status(ogre)).control.total]).toEqual([300, 12]);
  });

  test("the GM is told if a tab that never saw it takes over before it is reversed", async () => {
    const { gm, join, hold, fighter, ogre } = await simulatedTable({ core: 13 });
    await done(api(gm).gm.setControl(fighter, ogre, 10));
    const late = hold(writeOf("update", "ActiveEffect"));
    await api(gm).gm.setControl(fighter, ogre, 3);
    const reversal = hold(writeOf("update", "ActiveEffect"));
    void (await late)();
    await reversal;
    await join("gm");
    expect(await toldTo(gm)).toContain("could not be taken back");
  });

  test("a Restore that hangs does not take a late card for its own work", async () => {
    const { gm, hold, states, fighter, ogre } = await simulatedTable({ core: 13 });
    const holdCard = () => hold(writeOf("update", "ChatMessage"));
    const late = holdCard();
    const { actionId } = await api(gm).grapple(fighter, ogre, { dice: [19, 4] });
    const hung = holdCard();
    const restored = api(gm).gm.recover(actionId, "restore");
    await hung;
    void (await late)();
    expect([(await restored).ok, states("grapple")]).toEqual([false, ["interrupted"]]);
  });

  test("a Restore whose late card was reversed is carried out again, not answered from that card", async () => {
    const { gm, join, hold, clock, states, fighter, ogre, thief } = await simulatedTable({ core: 13 });
    const gm2 = await join("gm2");
    void hold(writeOf("create", "ActiveEffect"));
    const { actionId } = await api(gm).grapple(fighter, ogre, { dice: [19, 4] });
    const late = hold(writeOf("update", "ChatMessage"));
    const restored = api(gm).gm.recover(actionId, "restore");
    const landLate = await late;
    gm.freeze();
    await done(api(gm2).gm.setNonlethal(thief, 1));
    void landLate();
    await clock.sleep(1000);
    gm.thaw();
    expect([(await restored).ok, states("grapple")]).toEqual([true, ["undone"]]);
  });
});

test("a card that lands after its caller timed out, with no other tab to stop it, is shown to her", async () => {
  const { gm, alice, hold, states, fighter, ogre } = await simulatedTable({ core: 14 });
  // A miss has no steps, so its card is all that there is to write.
  await gm.evaluate(() => void (CONFIG.Dice.randomUniform = () => 0.99));
  const held = hold(writeOf("create", "ChatMessage"));
  const result = api(alice).grapple(fighter, ogre);
  const release = await held;
  gm.freeze();
  expect(await result).toMatchObject({ reason: "timeout" });
  await release();
  expect(states("grapple")).toEqual(["done"]);
  expect(await toldTo(alice)).toContain("has gone through after all");
});

test("a replaced referee that alone sees its late write takes it back, though hooks run after the write resolves", async () => {
  const { table, gm, hold, clock, trio } = await simulatedTable({ quirks: { hooksAfterResolve: true } });
  const calls = kinds(trio).keepStack;
  await play(gm, calls.slice(0, -1));
  const before = await snapshot(table);
  const held = hold(writeOf("update", "Item"));
  const asked = call(gm, calls.at(-1));
  const release = await held;
  const other = await table.join("gm");
  await clock.sleep(3000);
  await table.leave(other);
  await release();
  await done(api(gm).gm.recover((await asked).actionId, "restore"));
  expect(await snapshot(table)).toEqual(before);
});

test("an undo keeps a sword hit that lands between two of its writes to an unlinked token", async () => {
  const { gm, hold, clock, fighter, ogre } = await simulatedTable();
  await done(api(gm).gm.setControl(fighter, ogre, 10));
  await done(api(gm).injure(fighter, ogre, { cp: 4, dice: [19] }));
  const held = hold(writeOf("update", "ActiveEffect"));
  const undoing = api(gm).gm.undo();
  const release = await held;
  await updateActor(gm, ogre, { [HP]: 7 });
  await clock.sleep(100);
  await release();
  await done(undoing);
  expect((await look(gm, ogre)).hp).toBe(9);
});
