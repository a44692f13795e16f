import { expect, test } from "vitest";
import { api, done, FIGHTER, OGRE, setSetting, THIEF } from "../support/fight.js";
import { applyGrappled, PYTHON, STIRGE, TOAD } from "../support/grabbers.js";
import { ringside } from "./ringside.js";

const ring = ringside({ core: 14, system: "dnd5e" });
const gm = () => api(ring.gm);
const KEYS = [
  "prisoners",
  "dragging",
  "grips",
  "advantage",
  "collisions",
  "carryOver",
  "shovePushes",
  "controlPoints",
];

async function switchedOn() {
  await ring.table.idle();
  return ring.alice.evaluate((keys) => keys.filter((key) => game.settings.get("clinch", key)), KEYS);
}

async function usePreset(name) {
  await done(gm().gm.usePreset(name));
  await ring.settled();
}

test("a preset sets its own settings and no others", async () => {
  const usual = ["prisoners", "dragging", "grips", "advantage", "controlPoints"];
  expect(await switchedOn()).toEqual(usual);
  for (const key of ["collisions", "carryOver", "shovePushes"]) await setSetting(ring.gm, key, true);
  await usePreset("extras");
  expect(await switchedOn()).toEqual(KEYS);
  await usePreset("published");
  expect(await switchedOn()).toEqual(["controlPoints"]);
  await usePreset("extras");
  expect(await switchedOn()).toEqual(usual);
});

test("a player, an unknown preset and a setting that cannot be saved are each told so", async () => {
  const before = await switchedOn();
  expect(await api(ring.alice).gm.usePreset("published")).toMatchObject({ ok: false, reason: "not-allowed" });
  expect((await gm().gm.usePreset("toString")).message).toContain("one of published, extras");
  expect(await gm().gm.usePreset()).toMatchObject({ ok: false, reason: "invalid" });
  expect(await switchedOn()).toEqual(before);

  await ring.gm.evaluate(() => void Hooks.once("preCreateSetting", () => false));
  expect(await gm().gm.usePreset("published")).toMatchObject({ ok: false, reason: "failed" });
  expect(ring.table.errors.splice(0).join()).toContain("Extra: prisoners");
});

test("as published, a squeezer rolls its attack's damage and never squeezes, and owes nothing afterwards", async () => {
  const { scene, python, fighter } = await ring.stage({ python: PYTHON, fighter: FIGHTER });
  const combat = await ring.startCombat(scene, [python, fighter]);
  await done(gm().grapple(python, fighter, { dice: [19, 4] }));
  await usePreset("published");
  await done(gm().grapple(python, fighter, { dice: [19, 3] }));
  await ring.advance(combat, "nextRound", "nextRound");
  expect([await ring.cp(fighter), (await ring.look(fighter)).hp]).toEqual([7, 20]);

  await usePreset("extras");
  expect((await ring.look(fighter)).hp).toBe(20);
  await ring.rig("1/4", "2/4");
  await ring.advance(combat, "nextRound");
  expect((await ring.look(fighter)).hp).toBe(17);
});

test.each([
  ["by its nature", STIRGE, FIGHTER],
  ["by its size", THIEF, { ...FIGHTER, size: 3 }],
])("with grips off, a holder that would cling %s holds its victim fast", async (_how, small, large) => {
  const { holder, victim } = await ring.stage({ holder: small, victim: large });
  await setSetting(ring.gm, "grips", false);
  await done(gm().grapple(holder, victim, { dice: [19, 2] }));
  await ring.walk(victim, [[7, 5]], ring.alice);
  expect(await ring.square(victim)).toEqual([6, 5]);
  expect((await ring.look(victim)).statuses).toContain("grappled");

  await usePreset("extras");
  expect((await ring.look(victim)).statuses).not.toContain("grappled");
  await ring.walk(victim, [[7, 5]], ring.alice);
  expect(await ring.square(victim)).toEqual([7, 5]);
});

test("as published, Grappled brings no offer, and Play these moves swallows nobody", async () => {
  const { fighter, toad } = await ring.stage({ fighter: FIGHTER, toad: TOAD });
  await usePreset("published");
  await applyGrappled(ring.gm, toad, fighter);
  await ring.settled();
  expect(await ring.cards()).toEqual([]);

  await done(gm().gm.setControl(toad, fighter, 11));
  await done(gm().gm.playFor(toad, { dice: [19, 1, 1] }));
  expect([await ring.cp(fighter), await ring.conditions(fighter)]).toEqual([13, []]);
});

test("as published, every call of the extras still works", async () => {
  const { scene, fighter, toad, thief, ogre } = await ring.stage({
    fighter: FIGHTER,
    toad: TOAD,
    thief: { ...THIEF, at: [2, 2] },
    ogre: { ...OGRE, at: [3, 2] },
  });
  await usePreset("published");
  await done(gm().gm.seize(toad, fighter, { dice: [6, 6] }));
  await done(gm().swallow(toad, fighter, { advantage: true, dice: [1, 19] }));
  await done(gm().gm.nextRound(scene));
  expect([await ring.conditions(fighter), (await ring.look(fighter)).hp]).toEqual([["swallowed"], 20]);

  await done(gm().gm.setControl(ogre, thief, 7));
  await done(gm().drag(ogre, thief, true));
  await ring.walk(ogre, [[4, 2]]);
  expect(await ring.square(thief)).toEqual([3, 2]);
  await done(api(ring.bob).tapOut(thief));
  for (const call of ["acceptTapOut", "tieUp", "untie", "carry"]) await done(gm()[call](ogre, thief));
  await done(gm().gm.restrain(thief, { kind: "net" }));
});
