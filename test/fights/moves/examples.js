import { expect, test } from "vitest";
import { api, done, FIGHTER, GOBLIN, OGRE, ORC, THIEF } from "../../support/fight.js";

export function workedExamples(ring) {
  test("the three worked examples of Control Points", async () => {
    const { fighter, orc, ogre, first, second, third } = await ring.stage({
      fighter: FIGHTER,
      orc: ORC,
      ogre: { ...OGRE, at: [5, 6] },
      first: { ...GOBLIN, at: [4, 6] },
      second: { ...GOBLIN, at: [6, 6] },
      third: { ...GOBLIN, at: [5, 7] },
    });
    const table = api(ring.gm);
    const state = async (uuid) => {
      const { total, tier } = (await ring.status(uuid)).control;
      return [total, tier, (await ring.ownRolls(uuid)).ac];
    };

    await done(table.grapple(fighter, orc, { dice: [11, 3] }));
    expect(await state(orc)).toEqual([4, "restrained", 9]);
    await done(table.throw(fighter, orc, { dice: [9] }));
    expect(await state(orc)).toEqual([1, "grabbed", 12]);
    expect(await ring.look(orc)).toMatchObject({ hp: 5, effects: ["Grabbed (1 CP)"] });

    for (const [goblin, cp] of Object.entries({ [first]: 4, [second]: 2, [third]: 5 }))
      await done(table.gm.setControl(goblin, ogre, cp));
    expect(await state(ogre)).toEqual([11, "restrained", 10]);
    expect(await table.throw(third, ogre)).toMatchObject({ ok: false, reason: "unavailable" });
    await done(table.breakFree(ogre, third, { dice: [15, 9] }));
    expect(await state(ogre)).toEqual([6, "held", 12]);
    expect((await ring.status(third)).control.heldBy).toEqual([{ token: ogre, cp: 2 }]);

    await done(table.gm.setControl(orc, fighter, 11));
    await done(table.injure(orc, fighter, { dice: [15] }));
    expect([(await ring.look(fighter)).hp, await ring.cp(fighter)]).toEqual([15, 1]);
  });

  test("the three worked examples of Brawl Points", async () => {
    const { thief, orc } = await ring.stage({ thief: THIEF, orc: { ...ORC, hp: 20 } });
    const table = api(ring.gm);
    const { Axe } = (await ring.look(orc)).items;
    const { Dagger } = (await ring.look(thief)).items;

    await done(table.brawl(thief, orc, { surprise: true, holding: [], dice: [16, 3, 8] }));
    expect(await ring.brawl(thief)).toMatchObject({ spender: thief, points: 8 });
    await done(table.spend(thief, { move: "disarm", item: Axe }));
    await done(table.spend(thief, { move: "pummel", points: 3 }));
    await done(table.exchange(thief, { dice: [5, 5, 1, 11] }));
    expect(await ring.brawl(thief)).toMatchObject({ spender: orc, points: 6 });
    await done(table.gm.endBrawl(orc));

    await done(
      table.brawl(thief, orc, { surprise: true, tackle: true, holding: [Dagger], dice: [8, 15, 2] }),
    );
    expect(await ring.brawl(thief)).toMatchObject({ spender: orc, points: 7 });

    await done(table.gm.setPoints(thief, 12));
    for (const left of [10, 6, 0]) {
      await done(table.spend(thief, { move: "shank" }, { dice: [2] }));
      expect((await ring.brawl(thief)).points).toBe(left);
    }
    expect(await table.spend(thief, { move: "shank" })).toMatchObject({ ok: false, reason: "unavailable" });
    expect((await ring.look(orc)).hp).toBe(14);
  });
}
