import { afterAll, afterEach, beforeAll, beforeEach, expect, test } from "vitest";
import { api, brawlWith, done, FIGHTER, OGRE, setSetting, stage } from "../support/fight.js";
import { openTable } from "../support/table.js";
import { enlist, unplacedRecords } from "../support/unplaced.js";
import { lift, veto } from "./simulated.js";
import { drain } from "./world.js";

let table, gm, gm2, alice, before;

async function contents() {
  await table.idle();
  const { actors, scenes, combats, messages } = table.dump();
  return { actors, scenes, combats, messages, unplaced: unplacedRecords(table) };
}

/** A report's count of passes, and its failures. A tab in Node has no page, so the two probes of one are left out. */
function verdicts(report) {
  const lines = report.split("\n").filter((line) => !/lines up with the map|Clinch's styles/.test(line));
  const starting = (word) => lines.filter((line) => line.startsWith(word));
  return { passed: starting("PASS").length, failed: starting("FAIL") };
}

const ALL_WELL = { passed: 22, failed: [] };

/** Holds back the check's throw, and resolves to the way to let it go. */
function pauseAtThrow() {
  return new Promise((paused) => {
    table.onWrite = ({ documentName, updates, options }) => {
      if (documentName !== "Token" || updates?.[0].x === undefined || !options.clinch) return undefined;
      table.onWrite = undefined;
      return new Promise((resume) => paused(resume));
    };
  });
}

beforeAll(async () => {
  table = await openTable({ system: "ose", screen: false });
  gm = await table.join("gm");
  gm2 = await table.join("gm2");
  alice = await table.join("alice");
  await stage(gm, { fighter: FIGHTER, ogre: OGRE });
});
beforeEach(async () => void (before = await contents()));
afterEach(() => expect(table.errors.splice(0)).toEqual([]));
afterAll(() => table.close());

test("a player is shown none of the Self-check's cards, even for a moment", async () => {
  await alice.evaluate(() => {
    globalThis.shown = [];
    for (const hook of ["createChatMessage", "updateChatMessage"])
      Hooks.on(hook, (message) => void (message.visible && globalThis.shown.push(message.content)));
  });
  const report = await api(gm).selfCheck();
  expect(verdicts(report)).toEqual(ALL_WELL);
  expect(report).toMatch(/options reach.*: yes$/m);
  expect(await contents()).toEqual(before);
  expect(await alice.evaluate(() => globalThis.shown)).toEqual([]);
});

test("the Self-check reports a write that does not happen, and still cleans up", async () => {
  await veto(gm, "preMoveToken");
  const report = await api(gm).selfCheck();
  await lift(gm, "preMoveToken");
  expect(report).toMatch(/^FAIL {2}A wall stops the throw/m);
  expect(table.errors.splice(0).join()).toContain("did not move");
  expect(await contents()).toEqual(before);
});

test("Self-checks that overlap, from one tab and from a second GM, all pass and leave nothing", async () => {
  const reports = await Promise.all([gm, gm, gm2].map((page) => api(page).selfCheck()));
  expect(reports.map(verdicts)).toEqual([ALL_WELL, ALL_WELL, ALL_WELL]);
  expect(await contents()).toEqual(before);
});

test("a Self-check that a reload cuts short is cleared away as the GM returns", async () => {
  const paused = pauseAtThrow();
  api(gm)
    .selfCheck()
    .catch(() => {});
  const resume = await paused;
  await table.reload(gm);
  resume();
  await expect.poll(contents, { timeout: 8000 }).toEqual(before);
  await drain(gm);
  expect(await contents()).toEqual(before);
});

test("a GM who arrives during another's Self-check leaves it alone", async () => {
  const paused = pauseAtThrow();
  const report = api(gm).selfCheck();
  const resume = await paused;
  const arrival = await table.join("gm2");
  const second = api(arrival).selfCheck();
  resume();
  expect((await Promise.all([report, second])).map(verdicts)).toEqual([ALL_WELL, ALL_WELL]);
  expect(await contents()).toEqual(before);
});

test("the Self-check leaves the fights of creatures without tokens alone", async () => {
  const { fighter, ogre } = await enlist(gm, { fighter: FIGHTER, ogre: OGRE });
  await done(api(gm).gm.setControl(ogre, fighter, 3));
  await brawlWith(gm, fighter, ogre, 5, { force: true });
  const fighting = await contents();
  await api(gm).selfCheck();
  expect(await contents()).toEqual(fighting);
});

test("the Self-check passes with every one of the world's switches the other way", async () => {
  const switches = await gm.evaluate(() =>
    [...game.settings.settings.values()]
      .filter(({ namespace, type, config }) => namespace === "clinch" && type === Boolean && config)
      .map((setting) => [setting.key, setting.default]),
  );
  expect(switches).toContainEqual(["collisions", false]);
  for (const [key, usual] of switches) await setSetting(gm, key, !usual);
  await setSetting(gm, "hpBasis", "current");
  expect(verdicts(await api(gm).selfCheck())).toEqual(ALL_WELL);
});
