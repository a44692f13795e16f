import { readFileSync } from "node:fs";
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { textOf } from "../../practice/node/text.js";
import { takeNotifications } from "../support-ui/gestures.js";
import { api, done, look } from "../support/fight.js";
import { openTable } from "../support/table.js";
import { play } from "./kinds.js";
import { walk } from "./simulated.js";
import { drain, recordsOf, updateActor } from "./world.js";

const SAVED = [
  ["2c0fc55", 13],
  ["2c0fc55", 14],
  ["ac79db4", 14],
];

describe.each(SAVED)("a world saved mid-fight by %s on v%i", (release, core) => {
  const file = new URL(`../fixtures/${release}/v${core}.json`, import.meta.url);
  const { tokens, statuses, world } = JSON.parse(readFileSync(file, "utf8"));
  const interrupted = recordsOf(world).find(({ state }) => state === "interrupted");
  /** From ac79db4 on, shutting the door had ended the hold through it before the world was saved. */
  const isParted = release !== "2c0fc55";
  let table, gm;

  const status = (token) => api(gm).status(token);
  const hp = async (token) => (await look(gm, token)).hp;
  const holdersIn = ({ control }) => control.heldBy.map(({ token }) => token);

  async function settled() {
    await table.idle();
    await drain(gm);
    await table.idle();
  }

  async function expectOldHolds() {
    for (const [name, token] of Object.entries(tokens))
      expect(holdersIn(await status(token)), name).toEqual(holdersIn(statuses[token]));
  }

  beforeAll(async () => {
    table = await openTable({ core, system: "ose", screen: false });
    gm = await table.join("gm");
  });
  beforeEach(async () => {
    await table.restart({ world: structuredClone(world) });
    await settled();
  });
  afterEach(() => expect(table.errors.splice(0)).toEqual([]));
  afterAll(() => table.close());

  test("opens as it was saved, but for the fence Setting", async () => {
    expect((await takeNotifications(gm)).filter(({ text }) => /cannot read/.test(text))).toEqual([]);
    for (const [name, token] of Object.entries(tokens))
      expect(await status(token), name).toMatchObject({ ...statuses[token], revision: expect.any(Number) });
    const { messages, settings, scenes } = table.dump();
    expect(recordsOf({ messages }, true)).toEqual(recordsOf(world, true));
    for (const { content } of messages) expect(textOf(content)).not.toMatch(/CLINCH|undefined|[{}]/);
    expect(scenes[0].flags.clinch.offers).toHaveLength(2);
    const hasFence = (list) => list.some(({ key }) => key === "clinch.fence");
    expect([hasFence(world.settings), hasFence(settings)]).toEqual([
      release === "2c0fc55" && core === 14,
      false,
    ]);
  });

  test("keeps every hold through changes and a new round, in which each does what its kind does", async () => {
    const { dragger, dragged, carrier, carried, toad, swallowed, stirge, host, distant, behindDoor } = tokens;
    const squeezed = isParted ? [swallowed, host] : [swallowed, host, behindDoor];
    for (const token of [...squeezed, distant]) await updateActor(gm, token, { "system.hp.value": 39 });
    const followers = [
      [dragger, dragged],
      [carrier, carried],
      [toad, swallowed],
      [host, stirge],
    ];
    for (const [leader, follower] of followers) {
      const { y } = await look(gm, follower);
      await walk(gm, leader, { y: 0 });
      await settled();
      expect((await look(gm, follower)).y).toBe(y - 100);
    }
    await gm.evaluate(() => game.combat.nextRound().then(() => {}));
    await settled();
    await table.reload(gm);
    await settled();
    await expectOldHolds();
    for (const token of squeezed) expect(await hp(token)).toBeLessThan(39);
  });

  test("plays on from its offers, its points, its ground item and its interrupted card", async () => {
    const { thief, orc, pest, ogre, scout, wrestler, tapper, injured, tied, thrower } = tokens;
    await play(gm, [
      ["gm.recover", interrupted.id, "restore"],
      ["acceptTapOut", wrestler, tapper],
      ["switchCounter", scout],
      ["spend", thief, { move: "pummel", target: pest, points: 6 }],
      ["pickUp", orc, (await look(gm, orc)).items.Axe],
      ["untie", thrower, tied],
    ]);
    const cp = async (token) => (await status(token)).control.total;
    expect(await Promise.all([injured, tapper, ogre, tied].map(cp))).toEqual([10, 0, 5, 0]);
    expect(await status(pest)).toMatchObject({ nonlethal: 6, conditions: ["suffocating"] });
  });

  test("has every old action undone without trace", async () => {
    if (isParted)
      await gm.evaluate(async () => void (await game.scenes.active.walls.contents[0].update({ ds: 1 })));
    for (const { id, name } of recordsOf(world, true).reverse())
      if (name !== "turn") await done(api(gm).gm.undo(id));
    for (const [name, token] of Object.entries(tokens))
      expect((await look(gm, token)).effects, name).toEqual([]);
    for (const name of ["swallowed", "host", "behindDoor"]) expect(await hp(tokens[name])).toBe(40);
    const { actors, scenes } = table.dump();
    expect(JSON.stringify([actors, scenes])).not.toContain('"clinch"');
  });
});
