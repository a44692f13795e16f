import { expect, test } from "vitest";
import { api, done, FIGHTER, OGRE } from "../../support/fight.js";
import { wall } from "../ringside.js";

/** `token` is data for every token. The fighter is Alice's, and the ogre is the GM's. */
export function brawlMoves(ring, token) {
  test("a player's Brawl Point moves change a creature that they do not own", async () => {
    const { fighter, ogre } = await ring.stage(
      { fighter: { ...FIGHTER, token }, ogre: { ...OGRE, hp: 40, token } },
      { walls: [wall([9, 0], [9, 12])] },
    );
    const [alice, { gm }] = [ring.alice, ring.gm].map(api);
    const buy = (purchase) => done(alice.spend(fighter, purchase));
    const { Dagger } = (await ring.look(fighter)).items;
    const { Club } = (await ring.look(ogre)).items;

    await ring.rig("10/20", "3/10", "18/20", "2/20", "5/20");
    await done(alice.brawl(fighter, ogre, { holding: [] }));
    expect((await ring.look(fighter)).hp).toBe(17);
    expect(await ring.brawl(ogre)).toMatchObject({ spender: fighter, points: 11 });

    await buy({ move: "pummel", points: 3 });
    expect(await ring.look(ogre)).toMatchObject({ hp: 40, effects: ["Nonlethal damage: 3"] });
    await buy({ move: "draw", item: Dagger });
    expect(await ring.item(fighter, "Dagger")).toMatchObject({ equipped: true });
    await ring.rig("3/4");
    await buy({ move: "shank" });
    expect((await ring.look(ogre)).hp).toBe(36);
    expect(await ring.brawl(ogre)).toMatchObject({ points: 1, shankCost: 4 });

    await done(gm.setPoints(fighter, 35));
    await buy({ move: "disarm", item: Club });
    expect(await ring.item(ogre, "Club")).toEqual({ equipped: false, onGround: true });
    await done(api(ring.gm).pickUp(ogre, Club));
    expect(await ring.item(ogre, "Club")).toEqual({ equipped: true, onGround: false });
    await buy({ move: "disarm", item: Club, keep: true });
    expect(await ring.item(ogre, "Club")).toBeNull();
    expect(await ring.item(fighter, "Club")).toEqual({ equipped: true, onGround: false });

    const taken = (await ring.look(fighter)).items.Club;
    await done(alice.drop(fighter, taken));
    await done(api(ring.gm).pickUp(ogre, taken));
    expect(await ring.item(fighter, "Club")).toBeNull();
    expect(await ring.item(ogre, "Club")).toEqual({ equipped: true, onGround: false });

    await buy({ move: "lock", limb: "neck" });
    expect(await ring.conditions(ogre)).toEqual(["suffocating"]);
    await done(alice.releaseLock(fighter, ogre, "neck"));
    expect((await ring.look(ogre)).effects).toEqual(["Nonlethal damage: 3"]);

    await ring.rig("5/12");
    await buy({ move: "throw" });
    expect(await ring.look(ogre)).toMatchObject({ hp: 30, x: 800, y: 500 });
    expect((await ring.look(ogre)).statuses).toContain("prone");
    expect(await ring.brawl(fighter)).toBeNull();

    async function winAgain() {
      await ring.rig("20/20", "1/20", "1/20");
      await done(alice.brawl(fighter, ogre, { holding: [], surprise: true }));
    }
    await winAgain();
    await buy({ move: "shove" });
    expect(await ring.brawl(ogre)).toBeNull();

    await winAgain();
    await done(gm.setPoints(fighter, 18));
    await ring.rig("20/20");
    await buy({ move: "finisher" });
    expect((await ring.look(ogre)).statuses).toContain("unconscious");
    expect(await ring.brawl(fighter)).toBeNull();
  });
}
