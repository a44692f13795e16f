/** Dragging at any tier, shoves that push, long throws and falls. */
import { describe, expect, test } from "vitest";
import { actionsOn } from "../referee/world.js";
import { api, brawlWith, done, FIGHTER, GOBLIN, OGRE, setSetting, THIEF } from "../support/fight.js";
import { ringside, wall } from "./ringside.js";

const ring = ringside({ core: 14, system: "ose" });
const gm = () => api(ring.gm);
const HARPY = { ...OGRE, name: "Harpy" };
const HERO = { ...FIGHTER, hp: 200 };
const METRES = { grid: { distance: 1.5, units: "m" } };

const rise = (token, elevation) => ring.edit(token, (it, elevation) => it.move({ elevation }), elevation);
const height = (token) => ring.edit(token, ({ _source }) => _source.elevation);
const lastCard = async (page) => (await ring.settled(), (await ring.cards(page)).at(-1));
const refusal = async (call) => (await call).message;

/** A harpy drags a victim from one elevation to another. */
async function lift({ from = 0, to = 40, victim = HERO, more, sceneData, hidden = false } = {}) {
  const token = { elevation: from, hidden };
  const cast = await ring.stage(
    { harpy: { ...HARPY, token }, hero: { ...victim, token }, ...more },
    sceneData,
  );
  await done(gm().gm.setControl(cast.harpy, cast.hero, 150));
  await done(gm().drag(cast.harpy, cast.hero, true));
  await rise(cast.harpy, to);
  return cast;
}

describe("falls", () => {
  test("a creature that is let go falls at the GM's word, and undo puts it back step by step", async () => {
    const { harpy, hero } = await lift({ from: 10, to: 55 });
    expect(await ring.told("to fall")).toBe(0);
    await done(gm().letGo(harpy, hero));
    expect(await lastCard(ring.bob)).toContain("Fighter has 45 ft to fall.");
    expect(await api(ring.alice).gm.fall(hero)).toMatchObject({ reason: "not-allowed" });

    await done(gm().gm.fall(hero, { dice: [1, 2, 3, 4, 5] }));
    expect(await height(hero)).toBe(10);
    expect(await ring.look(hero)).toMatchObject({ hp: 190, statuses: ["prone"], x: 600 });
    expect(await refusal(gm().gm.fall(hero))).toContain("has not been lifted");

    await done(gm().gm.undo());
    expect(await height(hero)).toBe(55);
    expect(await ring.look(hero)).toMatchObject({ hp: 200, effects: ["Lifted"] });
    await done(gm().gm.undo());
    await rise(harpy, 30);
    await done(gm().letGo(harpy, hero));
    expect(await lastCard()).toContain("Fighter has 20 ft to fall.");
  });

  test.each([
    ["5 feet", { to: 5 }, 0],
    ["300 feet", { to: 300 }, 20],
    ["9 metres", { from: 1.2, to: 10.2, sceneData: METRES }, 3],
  ])("a fall of %s deals a die for each full 10 feet, up to 20", async (_name, how, dice) => {
    const { hero } = await lift(how);
    await done(gm().gm.fall(hero, { dice: Array(30).fill(1) }));
    expect(await height(hero)).toBe(how.from ?? 0);
    expect(await ring.look(hero)).toMatchObject({ hp: 200 - dice, statuses: ["prone"] });
  });

  test("a creature that is set down again has no fall, and bears no trace of the lift", async () => {
    const { harpy, hero } = await lift();
    await rise(harpy, 0);
    await done(gm().letGo(harpy, hero));
    expect([await ring.told("to fall"), (await ring.look(hero)).effects]).toEqual([0, []]);
  });

  test.each([
    ["the holder's death", ({ harpy }) => ring.setHp(harpy, { value: 0 })],
    ["the holder's deletion", ({ harpy }) => ring.edit(harpy, (token) => token.delete())],
    ["the end of the fights", () => done(gm().gm.endFights())],
    ["a throw that leaves CP", ({ harpy, hero }) => done(gm().throw(harpy, hero, { dice: [20, 1, 1] }))],
    [
      "a brawl's throw",
      async ({ harpy, hero }) => {
        await brawlWith(ring.gm, harpy, hero, 12);
        await done(gm().spend(harpy, { move: "throw" }, { dice: [1] }));
      },
    ],
  ])("%s tells of the fall, once", async (_name, drop) => {
    const cast = await lift();
    await drop(cast);
    await done(gm().gm.setNonlethal(cast.hero, 1));
    expect(await ring.told("Fighter has 40 ft to fall.", ring.alice)).toBe(1);
    await done(gm().gm.fall(cast.hero));
    expect([await height(cast.hero), await ring.cp(cast.hero)]).toEqual([0, 0]);
  });

  test("a creature that hangs on to its captor has no fall until it lets go too", async () => {
    const { harpy, hero } = await lift();
    await done(gm().gm.setControl(hero, harpy, 1));
    await done(gm().letGo(harpy, hero));
    expect(await ring.told("to fall")).toBe(0);
    await done(api(ring.alice).letGo(hero, harpy));
    expect(await lastCard()).toContain("Fighter has 40 ft to fall.");
  });

  test("a captive that the GM raises along with its holder has been lifted, and the holder has not", async () => {
    const { harpy, hero } = await ring.stage({ harpy: HARPY, hero: HERO });
    await done(gm().gm.setControl(harpy, hero, 3));
    const raise = ({ parent }) =>
      parent
        .updateEmbeddedDocuments(
          "Token",
          parent.tokens.map(({ id }) => ({ _id: id, elevation: 30 })),
        )
        .then(() => {});
    await ring.edit(harpy, raise);
    await done(gm().letGo(harpy, hero));
    expect([await ring.told("Fighter has 30 ft to fall."), await ring.told("to fall")]).toEqual([1, 1]);
  });

  test("a lift follows a creature to the token that replaces its own, as when a polymorph ends", async () => {
    const { harpy, hero } = await lift();
    const heir = await ring.copy(hero, {});
    await ring.edit(hero, (token, heir) => token.delete({ replacements: { [token.id]: heir } }), heir);
    await done(gm().letGo(harpy, heir));
    expect(await lastCard()).toContain("Fighter has 40 ft to fall.");
  });

  test("Reel in lifts", async () => {
    const { roper, hero } = await ring.stage({ roper: { ...OGRE, token: { elevation: 50 } }, hero: HERO });
    await done(gm().gm.setProfile(roper, { reach: 60 }));
    await done(gm().gm.setControl(roper, hero, 3));
    await done(gm().reel(roper, hero));
    await done(gm().letGo(roper, hero));
    expect(await lastCard()).toContain("Fighter has 30 ft to fall.");
  });

  test("a swallowed creature goes down inside its swallower, which lands beside whoever is below", async () => {
    const cast = await ring.stage({
      harpy: HARPY,
      toad: HERO,
      goblin: GOBLIN,
      thief: { ...THIEF, at: [9, 9] },
    });
    const { harpy, toad, goblin, thief } = cast;
    await done(gm().gm.setControl(toad, goblin, 4));
    await done(gm().swallow(toad, goblin, { force: true, dice: [20] }));
    await done(gm().gm.setControl(harpy, toad, 150));
    await done(gm().drag(harpy, toad, true));
    await rise(harpy, 40);
    await ring.walk(thief, [[6, 5]]);
    await done(gm().letGo(harpy, toad));
    expect(await ring.told("to fall")).toBe(1);
    await done(gm().gm.fall(toad));
    expect(await height(goblin)).toBe(0);
    expect(await ring.square(toad)).not.toEqual([6, 5]);
    expect(await ring.square(goblin)).toEqual(await ring.square(toad));
    expect(await ring.look(goblin)).toMatchObject({ hp: 4, effects: expect.not.arrayContaining(["Lifted"]) });
  });

  test("a creature that walks off instead no longer falls, unless the GM takes that back", async () => {
    const { harpy, hero } = await lift();
    await done(gm().letGo(harpy, hero));
    await ring.walk(hero, [[7, 5]], ring.alice);
    expect(await lastCard()).toContain("Fighter moves on, and does not fall.");
    expect(await refusal(gm().gm.fall(hero))).toContain("has not been lifted");
    const [{ id: actionId }] = actionsOn(ring.table.dump().messages.at(-1).flags.clinch.card);
    await done(gm().gm.undo(actionId));
    await done(gm().gm.fall(hero));
  });

  test("on a backdrop nobody is lifted, falls or is pushed", async () => {
    const { harpy, hero, scene } = await lift();
    await done(gm().gm.setMapless(scene, true));
    await rise(harpy, 80);
    await done(gm().letGo(harpy, hero));
    expect(await refusal(gm().gm.fall(hero))).toContain("has not been lifted");
    await setSetting(ring.gm, "shovePushes", true);
    await brawlWith(ring.gm, harpy, hero, 1);
    await done(gm().spend(harpy, { move: "shove" }));
    expect([await ring.told("to fall"), await ring.square(hero), await height(hero)]).toEqual([
      0,
      [6, 5],
      40,
    ]);
  });

  test("a lift outlasts a backdrop that is switched on and off", async () => {
    const { harpy, hero, scene } = await lift();
    for (const on of [true, false]) {
      await done(gm().gm.setMapless(scene, on));
      await ring.settled();
    }
    await done(gm().letGo(harpy, hero));
    expect(await lastCard()).toContain("Fighter has 40 ft to fall.");
  });

  test("players hear nothing of a hidden pair's fall", async () => {
    const { harpy, hero } = await lift({ victim: OGRE, hidden: true });
    await done(gm().letGo(harpy, hero));
    await done(gm().gm.fall(hero));
    expect(await ring.told("40 ft")).toBeGreaterThan(1);
    expect(await ring.told("40 ft", ring.alice)).toBe(0);
  });
});

test("with `dragTier` at any, a Grabbed victim can be dragged, until the setting goes back", async () => {
  const { ogre, fighter } = await ring.stage({ ogre: OGRE, fighter: FIGHTER });
  await done(gm().gm.setControl(ogre, fighter, 1));
  expect(await refusal(gm().drag(ogre, fighter, true))).toContain("must be Restrained");
  await setSetting(ring.gm, "dragTier", "any");
  await done(gm().drag(ogre, fighter, true));
  await ring.walk(ogre, [[2, 5]]);
  expect(await ring.square(fighter)).toEqual([3, 5]);
  await setSetting(ring.gm, "dragTier", "restrained");
  expect(await lastCard()).toContain("Ogre stops dragging Fighter.");
});

test("with `shovePushes`, Shove pushes the chosen foe 5 feet, unless a wall is behind that foe", async () => {
  const { fighter, ogre, goblin } = await ring.stage(
    { fighter: FIGHTER, ogre: OGRE, goblin: { ...GOBLIN, at: [5, 6] } },
    { walls: [wall([7, 0], [7, 12])] },
  );
  async function shove(target) {
    await brawlWith(ring.gm, fighter, [ogre, goblin], 1);
    await done(api(ring.alice).spend(fighter, { move: "shove", target }));
    return [await ring.square(ogre), await ring.square(goblin), await ring.brawl(fighter)];
  }
  expect(await shove(goblin)).toEqual([[6, 5], [5, 6], null]);
  await setSetting(ring.gm, "shovePushes", true);
  expect(await shove(ogre)).toEqual([[6, 5], [5, 6], null]);
  expect(await shove(goblin)).toEqual([[6, 5], [5, 7], null]);
  await done(gm().gm.undo());
  expect(await ring.square(goblin)).toEqual([5, 6]);
});

test("a throw goes as far as the thrower's `throwRange`, which must be a distance", async () => {
  const { fighter, ogre } = await ring.stage({ fighter: FIGHTER, ogre: OGRE });
  expect((await gm().profile(fighter)).throwRange).toBe(20);
  for (const throwRange of [-5, 501, "far"])
    expect(await refusal(gm().gm.setProfile(fighter, { throwRange }))).toMatch(/Throws \(feet\).*500/);
  await done(gm().gm.setProfile(fighter, { throwRange: 45 }));
  await brawlWith(ring.gm, fighter, ogre, 12);
  await done(api(ring.alice).spend(fighter, { move: "throw" }));
  expect(await ring.square(ogre)).toEqual([15, 5]);
});
