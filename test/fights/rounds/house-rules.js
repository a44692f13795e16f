import { expect, test } from "vitest";
import { api, brawlWith, done, FIGHTER, OGRE, setSetting } from "../../support/fight.js";

export function houseRules(ring) {
  async function change(key, value) {
    await setSetting(ring.gm, key, value);
    await ring.settled();
  }

  test("the lock settings shorten a choke, and cost the holder a die for each lock", async () => {
    const { fighter, ogre } = await ring.stage({ fighter: FIGHTER, ogre: OGRE });
    await change("chokeRounds", 2);
    await change("holderKeepsDice", false);
    await brawlWith(ring.gm, fighter, ogre, 8, { holding: [] });
    await done(api(ring.alice).spend(fighter, { move: "lock", limb: "neck" }));
    await done(api(ring.gm).exchange(fighter, { dice: [5, 10, 1] }));
    expect(await ring.brawl(ogre)).toMatchObject({ spender: ogre, points: 7 });
    expect((await ring.look(ogre)).effects).toContain("Suffocating (rounds: 1)");
  });

  test("a new effect table reaches a running hold", async () => {
    const { fighter, ogre } = await ring.stage({ fighter: FIGHTER, ogre: OGRE });
    await done(api(ring.gm).gm.setControl(fighter, ogre, 3));
    const tiers = [{ id: "caught", name: "Caught", above: 0, attack: 3, damage: 0, ac: 5 }];
    const prices = { shove: 0, shank: 2, disarm: 5, keep: 10, draw: 5, lock: 8, throw: 12, finisher: 18 };
    await change("tables", { v: 1, tiers, prices });
    expect((await ring.look(ogre)).effects).toEqual(["Caught (3 CP)"]);
    expect(await ring.ownRolls(ogre)).toMatchObject({ attack: 1, ac: 9 });
    await change("tables", {});
    expect(await ring.ownRolls(ogre)).toMatchObject({ attack: 3, ac: 13 });
  });

  test("scenario 29: the tier, the price of a throw and Grab item follow the HP that their rules use", async () => {
    const { fighter, ogre } = await ring.stage({ fighter: FIGHTER, ogre: OGRE });
    const table = api(ring.gm);
    const effects = async () => (await ring.look(ogre)).effects;
    const item = (await ring.look(ogre)).items.Club;
    await done(table.gm.setControl(fighter, ogre, 6));
    expect(await table.grabItem(fighter, ogre, { item })).toMatchObject({ reason: "unavailable" });

    await ring.setHp(ogre, { value: 5 });
    expect(await effects()).toEqual(["Held (6 CP)"]);
    await done(table.grabItem(fighter, ogre, { item, dice: [1] }));
    expect(await table.throw(fighter, ogre)).toMatchObject({ reason: "unavailable" });
    await ring.setHp(ogre, { max: 11 });
    expect(await effects()).toEqual(["Restrained (6 CP)"]);

    await change("hpBasis", "current");
    expect(await effects()).toEqual(["Pinned (6 CP)"]);
    await ring.setHp(ogre, { value: 7 });
    expect(await effects()).toEqual(["Restrained (6 CP)"]);
    await done(table.throw(fighter, ogre, { dice: [1] }));
    expect(await effects()).toEqual(["Held (2 CP)"]);
  });
}
