/** A scene that is only a picture. */
import { describe, expect, test } from "vitest";
import { recordsOf } from "../../referee/world.js";
import { api, brawlWith, done, FIGHTER, GOBLIN, OGRE, ORC, THIEF } from "../../support/fight.js";
import { TOAD } from "../../support/grabbers.js";
import { ringside, wall } from "../ringside.js";

const at = (spec, column, row = 5) => ({ ...spec, at: [column, row] });

// The two versions remove a flag in different ways.
describe.each([13, 14])("a backdrop on v%i", (core) => {
  const ring = ringside({ core, system: "ose" });
  const gm = () => api(ring.gm).gm;
  async function setMapless(scene, on) {
    await done(gm().setMapless(scene, on));
    await ring.settled();
  }

  test("is switched on and off mid-fight with no card, no fight lost and no trace left", async () => {
    const cast = { fighter: FIGHTER, ogre: OGRE, thief: at(THIEF, 5, 7), orc: at(ORC, 6, 7) };
    const { scene, fighter, ogre, thief, orc } = await ring.stage(cast, { walls: [wall([9, 0], [9, 12])] });
    const fights = async () => [await ring.cp(fighter), (await ring.brawl(thief))?.points];
    await done(gm().setControl(ogre, fighter, 12));
    await brawlWith(ring.gm, thief, orc, 3);
    const cards = await ring.cards();

    await setMapless(scene, true);
    await ring.walk(fighter, [[1, 1]], ring.alice);
    await ring.walk(thief, [[1, 10]], ring.bob);
    await ring.edit(orc, (token) => token.move({ x: 1500, y: 700, action: "displace" }));
    expect([await ring.square(fighter), await ring.square(thief)]).toEqual([
      [1, 1],
      [1, 10],
    ]);
    expect(await fights()).toEqual([12, 3]);

    await setMapless(scene, false);
    expect([await fights(), await ring.cards()]).toEqual([[12, 3], cards]);
    await ring.walk(fighter, [[2, 1]], ring.alice);
    expect(await ring.square(fighter)).toEqual([1, 1]);
    await ring.walk(ogre, [[8, 10]]);
    expect(await fights()).toEqual([0, 3]);

    await done(gm().clearAll());
    expect(ring.traces()).toEqual([]);
  });

  test("moves no captive, until the scene is a map again", async () => {
    const cast = { fighter: at(FIGHTER, 1), orc: at(ORC, 15), toad: at(TOAD, 3, 9), thief: at(THIEF, 12, 1) };
    const { scene, fighter, orc, toad, thief } = await ring.stage(cast);
    await setMapless(scene, true);
    await done(gm().setNonlethal(orc, 30));
    await done(api(ring.alice).carry(fighter, orc));
    await done(gm().setControl(toad, thief, 12));
    await done(api(ring.gm).swallow(toad, thief, { dice: [20] }));
    await ring.walk(fighter, [[2, 2]], ring.alice);
    await ring.walk(toad, [[5, 9]]);
    expect([await ring.square(orc), await ring.square(thief)]).toEqual([
      [15, 5],
      [12, 1],
    ]);
    expect(await ring.told("beyond the reach")).toBe(0);

    await setMapless(scene, false);
    const away = async (token, [column, row]) => {
      const [x, y] = await ring.square(token);
      return Math.max(Math.abs(x - column), Math.abs(y - row));
    };
    expect(await away(orc, [2, 2])).toBe(1);
    expect(await away(thief, [5, 9])).toBeLessThan(1);
    expect([await ring.cp(orc), await ring.cp(thief)]).toEqual([1, 12]);
  });
});

describe("a backdrop", () => {
  const ring = ringside({ core: 14, system: "ose" });
  const gm = () => api(ring.gm).gm;

  test("lets the GM undo the end of a hold whose holder walked off", async () => {
    const { scene, fighter, ogre } = await ring.stage({ fighter: FIGHTER, ogre: OGRE });
    await done(gm().setControl(ogre, fighter, 4));
    await ring.walk(ogre, [[15, 5]]);
    const ending = recordsOf(ring.table.dump(), true).at(-1).id;
    expect(await gm().undo(ending)).toMatchObject({ ok: false });
    await done(gm().setMapless(scene, true));
    await done(gm().undo(ending));
    expect(await ring.cp(fighter)).toBe(4);
  });

  test("outlasts Clear this scene, and is copied with the scene", async () => {
    const { scene } = await ring.stage({ fighter: at(FIGHTER, 1), goblin: at(GOBLIN, 15) });
    await done(gm().setMapless(scene, true, { force: true }));
    await done(gm().clearAll({ scene }));
    const copy = await ring.edit(`Scene.${scene}`, (found) =>
      Scene.create({ ...found.toObject(), _id: null, active: false }),
    );
    const [fighter, goblin] = await ring.edit(copy, ({ tokens }) => tokens.map(({ uuid }) => uuid));
    await done(api(ring.alice).grapple(fighter, goblin));
    expect([(await ring.cards()).length, await ring.told("beyond the reach")]).toEqual([1, 0]);
  });

  test("is made only by a GM, of a scene that exists", async () => {
    const { scene } = await ring.stage({ fighter: FIGHTER });
    expect(await api(ring.alice).gm.setMapless(scene, true)).toMatchObject({ reason: "not-allowed" });
    expect(await gm().setMapless("nowhere", true)).toMatchObject({ reason: "invalid" });
    expect(await gm().setMapless("", true)).toMatchObject({ ok: false });
    expect(await gm().setMapless(scene)).toMatchObject({ reason: "invalid" });
    expect(ring.traces()).toEqual([]);
  });
});
