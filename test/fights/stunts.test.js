import { describe, expect, test } from "vitest";
import { api, brawlWith, done, FIGHTER, GOBLIN, OGRE, THIEF } from "../support/fight.js";
import { ringside, SQUARE, wall } from "./ringside.js";

const ring = ringside({ core: 14, system: "dnd5e" });
const gm = () => api(ring.gm);
const alice = () => api(ring.alice);
const rule = (creature, ruling) => gm().gm.ruleStunt(creature, { allow: true, ...ruling });
const stuntOf = async (creature) => (await ring.status(creature)).stunt;
const centre = (column, row) => ({ x: (column + 0.5) * SQUARE, y: (row + 0.5) * SQUARE });
const CAST = { fighter: FIGHTER, ogre: OGRE, thief: { ...THIEF, at: [6, 6] } };

describe("asking", () => {
  test("a winner offers Brawl Points and a holder Control Points, and nothing is paid yet", async () => {
    const { fighter, ogre, thief } = await ring.stage(CAST);
    await done(gm().gm.setControl(fighter, ogre, 9));
    await done(gm().gm.setControl(fighter, thief, 3));
    await brawlWith(ring.gm, fighter, ogre, 5);
    await done(alice().stunt(fighter, ogre, { text: "  A chair ", offer: 5 }));
    expect(await stuntOf(fighter)).toEqual({ target: ogre, text: "A chair", unit: "bp", offer: 5 });
    await done(alice().stunt(fighter, thief, { text: "A noogie", offer: 3 }));
    expect(await stuntOf(fighter)).toEqual({ target: thief, text: "A noogie", unit: "cp", offer: 3 });
    expect([(await ring.brawl(fighter)).points, await ring.cp(ogre), await ring.cp(thief)]).toEqual([
      5, 9, 3,
    ]);

    await done(alice().pass(fighter));
    await done(alice().stunt(fighter, ogre, { text: "A stool", offer: 9 }));
    expect(await stuntOf(fighter)).toMatchObject({ unit: "cp" });
  });

  test("bad requests name their cause, and leave the open stunt as it was", async () => {
    const { fighter, ogre } = await ring.stage(CAST);
    await brawlWith(ring.gm, fighter, ogre, 5);
    await done(alice().stunt(fighter, ogre, { text: "A chair", offer: 4 }));
    const ask = (fields) => alice().stunt(fighter, ogre, { text: "A table", ...fields });
    for (const [call, cause] of [
      [() => ask({ text: " " }), "Say what the stunt is"],
      [() => ask({ text: "\u0001" }), "Say what the stunt is"],
      [() => ask({ text: "x".repeat(201) }), "at most 200 characters"],
      [() => ask({ offer: 6 }), "Costs 6 BP, with 5 left"],
      [() => ask({ offer: -1 }), "“Offer” must be a whole number"],
      [() => api(ring.bob).stunt(fighter, ogre, { text: "Mine" }), "You do not own Fighter"],
      [() => alice().gm.ruleStunt(fighter, { allow: true }), "Only a GM"],
      [() => rule(ogre), "Ogre has no open stunt"],
      [() => rule(fighter, { price: 6 }), "Costs 6 BP, with 5 left"],
      [() => rule(fighter, { price: 1.5 }), "“Price” must be a whole number"],
      [() => rule(fighter, { effects: "prone" }), "“effects”"],
      [() => rule(fighter, { effects: [] }), "“effects”"],
      [() => rule(fighter, { effects: { damage: "a lot" } }), "“a lot” is not a dice formula"],
      [() => rule(fighter, { effects: { nonlethal: -2 } }), "“Nonlethal” must be a whole number"],
      [() => rule(fighter, { effects: { damage: "99999" } }), "from 1 to 10000"],
      [() => rule(fighter, { effects: { push: 501 } }), "from 1 to 500"],
      [() => rule(fighter, { effects: { status: "smitten" } }), "no status “smitten”"],
      [() => rule(fighter, { effects: { explodes: true } }), "“explodes”"],
      [() => rule(fighter, { stunt: "an older one" }), "has changed"],
    ])
      expect((await call()).message).toContain(cause);
    expect(await stuntOf(fighter)).toMatchObject({ text: "A chair", offer: 4 });
    expect((await ring.brawl(fighter)).points).toBe(5);
  });

  test("a stunt lapses when its creature acts, its round or fight ends, or either creature is gone", async () => {
    const { fighter, ogre, thief, scene } = await ring.stage(CAST);
    const endings = {
      withdrawn: () => done(alice().withdrawStunt(fighter)),
      acts: () => done(alice().grapple(fighter, thief)),
      round: () => done(gm().gm.nextRound(scene)),
      hold: () => done(gm().gm.setControl(fighter, ogre, 0)),
      fights: () => done(gm().gm.endFights()),
      stunned: async () => {
        await done(gm().gm.setTimer(fighter, "stunned", 1));
        await done(gm().gm.setTimer(fighter, "stunned", 0));
      },
      combat: async () => {
        const combat = await ring.startCombat(scene, [fighter, ogre]);
        await done(alice().stunt(fighter, ogre, { text: "A chair" }));
        await ring.advance(combat, "nextTurn");
        expect(await stuntOf(fighter)).toBeDefined();
        await ring.advance(combat, "nextRound", "previousRound");
      },
      deleted: () => ring.edit(ogre, (token) => token.delete()),
    };
    for (const [name, end] of Object.entries(endings)) {
      await done(gm().gm.setControl(fighter, ogre, 4));
      await done(alice().stunt(fighter, ogre, { text: "A chair", offer: 2 }));
      await done(api(ring.bob).grapple(thief, ogre));
      expect(await stuntOf(fighter), name).toBeDefined();
      await end();
      expect((await rule(fighter)).message, name).toContain("no open stunt");
    }
  });

  test("Play these moves waits for the ruling, and the calls work with stunts switched off", async () => {
    const { fighter, ogre } = await ring.stage(CAST);
    await done(gm().gm.usePreset("published"));
    expect(await ring.gm.evaluate(() => game.settings.get("clinch", "stunts"))).toBe(false);
    await done(gm().gm.setControl(ogre, fighter, 4));
    await done(gm().stunt(ogre, fighter, { text: "A headbutt" }));
    expect((await gm().gm.playFor([ogre])).ok).toBe(false);
    await done(rule(ogre, { attack: false, effects: { damage: 3 } }));
    expect((await ring.look(fighter)).hp).toBe(17);
    await done(gm().gm.usePreset("extras"));
    expect(await ring.gm.evaluate(() => game.settings.get("clinch", "stunts"))).toBe(true);
  });
});

describe("ruling", () => {
  test("every effect is one action on the stunt's card, and one undo brings the stunt back", async () => {
    const { fighter, ogre, thief } = await ring.stage(CAST);
    await brawlWith(ring.gm, [fighter, thief], ogre, 9);
    await done(gm().gm.lock(ogre, thief, "neck"));
    await done(gm().gm.setControl(ogre, thief, 4));
    const asked = await done(alice().stunt(fighter, ogre, { text: "The lot", offer: 7 }));
    const everything = async () => [
      await ring.status(fighter),
      await ring.status(thief),
      await ring.look(ogre),
    ];
    const before = await everything();

    const effects = { damage: "1D6 + 2", nonlethal: 3, prone: true, stun: 2, status: "blinded", push: 10 };
    const ruled = await done(
      rule(fighter, { effects: { ...effects, frees: true, ejects: true }, dice: [4] }),
    );
    expect(ruled.messageId).toBe(asked.messageId);
    expect(await ring.look(ogre)).toMatchObject({ hp: 13, x: 8 * SQUARE, y: 5 * SQUARE });
    expect((await ring.look(ogre)).statuses).toEqual(expect.arrayContaining(["blinded", "prone", "stunned"]));
    expect(await ring.status(ogre)).toMatchObject({ nonlethal: 3, brawl: null });
    expect(await ring.status(thief)).toMatchObject({ control: { total: 0 }, conditions: [] });
    expect(await ring.told("−7 BP")).toBe(1);
    expect(await ring.told("Ogre gets the status Blinded.")).toBe(1);
    expect(await stuntOf(fighter)).toBeUndefined();

    await done(gm().gm.undo());
    expect(await everything()).toEqual(before);
    await done(gm().gm.ruleStunt(fighter, { allow: false, effects }));
    expect(await everything()).toEqual(before.with(0, { ...before[0], stunt: undefined }));
  });

  test("frees and ejects each work alone, and only on the target", async () => {
    const { fighter, ogre, thief, goblin } = await ring.stage({ ...CAST, goblin: { ...GOBLIN, at: [7, 6] } });
    await brawlWith(ring.gm, thief, [ogre, goblin], 0);
    await done(gm().gm.lock(ogre, thief, "neck"));
    await done(gm().gm.lock(thief, ogre, "leg"));
    await done(gm().gm.setControl(ogre, thief, 4));
    await done(gm().gm.setControl(goblin, thief, 2));
    const play = async (effects) => {
      await done(alice().stunt(fighter, ogre, { text: "Get off him" }));
      await done(rule(fighter, { attack: false, effects }));
    };
    await play({ frees: true });
    expect(await ring.status(thief)).toMatchObject({
      control: { heldBy: [{ token: goblin, cp: 2 }] },
      brawl: { sides: [[thief], [ogre, goblin]], locks: [{ holder: thief, limb: "leg" }] },
      conditions: [],
    });
    await play({ ejects: true });
    expect(await ring.brawl(thief)).toMatchObject({ sides: [[thief], [goblin]], locks: [] });
  });

  test("Control Points must hit first, against the AC that they give, and a miss costs nothing", async () => {
    const { fighter, ogre } = await ring.stage(CAST);
    await done(gm().gm.setControl(fighter, ogre, 12));
    const play = async (ruling) => {
      await done(alice().stunt(fighter, ogre, { text: "A knee", offer: 4 }));
      await done(rule(fighter, { effects: { damage: 2 }, ...ruling }));
      return [await ring.cp(ogre), (await ring.look(ogre)).hp];
    };
    expect(await play({ dice: [2] })).toEqual([12, 19]);
    expect(await stuntOf(fighter)).toBeUndefined();
    expect(await play({ dice: [11], price: 9 })).toEqual([3, 17]);
    await done(gm().gm.setControl(fighter, ogre, 4));
    expect(await play({ attack: false })).toEqual([0, 15]);

    await brawlWith(ring.gm, fighter, ogre, 4);
    expect(await play({ attack: true, dice: [1] })).toEqual([0, 15]);
    expect((await ring.brawl(fighter)).points).toBe(4);
  });

  test("a push goes the aimed way for all its feet, and stops at a shut door or a creature", async () => {
    const walls = [wall([9, 4], [9, 6], { door: 1 })];
    const { fighter, ogre } = await ring.stage({ ...CAST, thief: { ...THIEF, at: [6, 8] } }, { walls });
    const push = async (feet, toward) => {
      await done(alice().stunt(fighter, ogre, { text: "A shove", toward }));
      await done(rule(fighter, { attack: false, effects: { push: feet } }));
      const square = await ring.square(ogre);
      await done(gm().gm.undo());
      return square;
    };
    expect(await push(5)).toEqual([7, 5]);
    expect(await push(30)).toEqual([8, 5]);
    expect(await push(10, centre(7, 3))).toEqual([7, 3]);
    expect(await push(25, centre(6, 4))).toEqual([6, 0]);
    expect(await push(30, centre(6, 7))).toEqual([6, 7]);
    expect([await ring.told("hits a door"), await ring.told("Ogre hits Thief")]).toEqual([1, 1]);
  });

  test("a swallowed creature can try a stunt on its swallower alone, and get out by it", async () => {
    const { fighter, ogre, thief } = await ring.stage(CAST);
    await done(gm().gm.setControl(ogre, fighter, 12));
    await done(gm().swallow(ogre, fighter, { dice: [20], force: true }));
    expect((await alice().stunt(fighter, thief, { text: "A wave" })).message).toContain("swallowed");
    await done(alice().stunt(fighter, ogre, { text: "Pepper" }));
    await done(rule(fighter, { attack: false, effects: { frees: true, push: 10 } }));
    expect(await ring.conditions(fighter)).not.toContain("swallowed");
    expect(await ring.square(fighter)).not.toEqual(await ring.square(ogre));
  });
});

test("a private stunt's ruling stays private, and a hidden target has no name", async () => {
  const { fighter, ogre, goblin, lurker } = await ring.stage({
    fighter: FIGHTER,
    ogre: OGRE,
    goblin: GOBLIN,
    lurker: { ...GOBLIN, name: "Lurker", at: [4, 5], token: { hidden: true } },
  });
  const effects = { damage: 1, prone: true };
  await done(gm().stunt(ogre, goblin, { text: "A secret", rollMode: "gm" }));
  await done(rule(ogre, { effects, dice: [20] }));
  await done(gm().stunt(lurker, ogre, { text: "An ambush" }));
  await done(gm().gm.ruleStunt(lurker, { allow: false }));
  expect(await ring.told("stunt", ring.alice)).toBe(0);
  expect(await ring.told("stunt")).toBe(4);

  await done(gm().stunt(fighter, lurker, { text: "A blind swing" }));
  await done(rule(fighter, { effects, dice: [20] }));
  expect([await ring.told("stunt", ring.alice), await ring.told("Lurker", ring.alice)]).toEqual([2, 0]);
});
