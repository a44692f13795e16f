// The Self-check's report must say which reading of each open question a server has.
import { expect, onTestFinished, test } from "vitest";
import { SimulatedClock } from "../../practice/node/clock.js";
import { api, FIGHTER, OGRE, stage } from "../support/fight.js";
import { openTable } from "../support/table.js";

/** By quirk: words of its probe's label, its other reading, and the verdicts under the default and the other. */
const PROBES = {
  hooksAfterResolve: ["hooks run before it resolves", true, "NOTE yes", "NOTE no"],
  ownUserLags: ["user's own change", true, "NOTE yes", "NOTE no"],
  operatorsUnevaluated: ["evaluates its operators", true, "NOTE yes", "NOTE no"],
  plainRollUnknown: ["A plain roll loads", true, "NOTE yes", "NOTE no"],
  dccFillsStatuses: ["statuses of its effects", true, "NOTE no", "NOTE yes"],
  turnChangeOnRewind: ["Rewinding a combat", false, "NOTE yes", "NOTE no"],
  turnChangeOnResort: ["new initiative order", true, "NOTE no", "NOTE yes"],
  undoAction: ["Ctrl+Z displaces", "walk", "NOTE yes", "NOTE no"],
  regionsCatchArrivals: ["region can pause", true, "NOTE no", "NOTE yes"],
  playersLackScenes: ["cannot observe", true, "NOTE yes", "NOTE no"],
  wallSidesSwapped: ["one-way wall", true, "PASS yes", "FAIL no"],
  tombstoneKeepsId: ["under its old id", true, "PASS yes", "FAIL error"],
  deltaItemsKeepKeys: ["flag can be removed", true, "PASS yes", "FAIL no"],
  noReplacements: ["names its replacement", true, "PASS yes", "FAIL no"],
  authorIsFixed: ["former GM's message", true, "PASS yes", "FAIL error"],
  blindRollsHidden: ["blind roll", true, "PASS yes", "FAIL no"],
};

async function sitDown(options) {
  const table = await openTable({ system: "dcc", screen: false, ...options });
  onTestFinished(() => table.close());
  const [gm] = [await table.join("gm"), await table.join("alice")];
  await stage(gm, { fighter: FIGHTER, ogre: OGRE });
  return { table, gm };
}

function verdictOn(report, words) {
  const line = report.split("\n").find((each) => each.includes(words));
  return `${line.slice(0, 4)} ${/: (yes|no)$/.exec(line)?.[1] ?? "error"}`;
}

// Each probe meets both readings on both versions, and beside both readings of its neighbours.
test.each([
  { core: 13, flipped: (index) => index % 2 === 0, which: "even" },
  { core: 13, flipped: (index) => index % 2 === 1, which: "odd" },
  { core: 14, flipped: (index) => index < 8, which: "first" },
  { core: 14, flipped: (index) => index >= 8, which: "last" },
])(
  "on v$core, the report tells that the $which quirks have their other reading",
  async ({ core, flipped }) => {
    const rows = Object.entries(PROBES);
    const quirks = Object.fromEntries(
      rows.filter((_, index) => flipped(index)).map(([name, row]) => [name, row[1]]),
    );
    const { table, gm } = await sitDown({ core, quirks });
    const report = await api(gm).selfCheck();
    expect(
      rows.map(([name, [words]]) => `${name} ${verdictOn(report, words)}`),
      report,
    ).toEqual(rows.map(([name, [, , usual, other]]) => `${name} ${name in quirks ? other : usual}`));
    expect(report).toMatch(/^PASS {2}Clean-up/m);
    expect(table.errors).toEqual([]);
  },
);

test.each([
  ["nothing", false, ["PASS yes", "PASS yes", "SKIP error"]],
  ["nothing", true, ["PASS yes", "PASS yes", "PASS yes"]],
  ["viewedScene", false, ["FAIL no", "PASS yes", "SKIP error"]],
  ["unpausedGame", false, ["PASS yes", "FAIL no", "SKIP error"]],
  ["canvas", true, ["FAIL error", "FAIL error", "FAIL error"]],
])(
  "the report tells that a move needs %s, with the canvas disabled: %s",
  async (moveNeeds, noCanvas, wanted) => {
    const { table, gm } = await sitDown({ quirks: { moveNeeds } });
    if (noCanvas) {
      await gm.evaluate(async () => void (await game.settings.set("core", "noCanvas", true)));
      await table.reload(gm);
    }
    const pageState = () => gm.evaluate(() => [game.paused, canvas.scene?.id]);
    const before = await pageState();
    const report = await api(gm).selfCheck();
    const labels = ["not being viewed", "game is paused", "canvas is disabled"];
    expect(labels.map((words) => verdictOn(report, words))).toEqual(wanted);
    expect(await pageState()).toEqual(before);
  },
);

test("the report tells that no player's answer arrives", async () => {
  const { table, gm } = await sitDown({ clock: new SimulatedClock() });
  table.onSocket = ({ type }) => (type === "here" ? "drop" : undefined);
  expect(verdictOn(await api(gm).selfCheck(), "client answers")).toBe("FAIL no");
});

test("the report tells that a stopped step cannot be taken again, and that a Setting cannot be written", async () => {
  const { table, gm } = await sitDown();
  await gm.evaluate(() => {
    Hooks.on(
      "preUpdateToken",
      (_token, _changed, { movement }) => !JSON.stringify(movement ?? "").includes("keyboard"),
    );
    Hooks.on("preCreateSetting", ({ key }) => !key.startsWith("clinch.probe"));
  });
  const report = await api(gm).selfCheck();
  expect(
    ["step that was stopped", "as a document", "options reach"].map((words) => verdictOn(report, words)),
  ).toEqual(["FAIL no", "FAIL no", "NOTE no"]);
  expect(table.errors).toEqual([]);
});

test("the report tells that an unlinked token has lost a change", async () => {
  const { gm } = await sitDown();
  await gm.evaluate(
    () => void Hooks.on("preUpdateActor", (_actor, { flags }) => !flags?.world?.clinchProbe?.first),
  );
  expect(verdictOn(await api(gm).selfCheck(), "keeps one change")).toBe("FAIL no");
});
