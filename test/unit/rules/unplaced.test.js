import { describe, expect, test } from "vitest";
import { conditionsOf } from "../../../src/rules/creatures/creature";
import { inReach } from "../../../src/rules/geometry/reach";
import { canWalk } from "../../../src/rules/movement/walking";
import { join } from "../../../src/rules/moves/brawl/join";
import { pickUp } from "../../../src/rules/moves/brawl/pick-up";
import { drag } from "../../../src/rules/moves/control/drag";
import { letGo } from "../../../src/rules/moves/control/let-go";
import { reel } from "../../../src/rules/moves/grips/reel";
import { swallow } from "../../../src/rules/moves/grips/swallow";
import { carry } from "../../../src/rules/moves/prisoners/carry";
import { endBrawl } from "../../../src/rules/moves/rulings/brawls";
import { DAGGER } from "./creatures/cast-support.js";
import { hpOf, marksOf, stage } from "./fight-support.js";
import { placeAt } from "./geometry/terrain-support.js";

const TOKENLESS = { at: null, scene: "" };
const ON_BACKDROP = { at: null };
const moves = (fight) => fight.consequences.filter(({ kind }) => kind === "move");

describe.each([
  ["two without tokens", TOKENLESS, TOKENLESS],
  ["two on a backdrop", ON_BACKDROP, ON_BACKDROP],
  ["a token and a victim without one", { at: [3, 3] }, TOKENLESS],
  ["a creature without a token and a victim with one", TOKENLESS, { at: [3, 3] }],
])("between %s", (_name, first, second) => {
  const meet = (hero, orc, rules) =>
    stage({ hero: { ...first, ...hero }, orc: { ...second, ...orc } }, rules);

  test("a Throw hurts and floors the victim where it is, with no collision", async () => {
    const { fight, hero, orc } = meet({}, {}, { collisions: true });
    await fight.brawl(hero, orc, 12);
    await fight.buy(hero, { move: "throw" }, [5]);
    expect([hpOf(orc), conditionsOf(orc), moves(fight), fight.brawls]).toEqual([15, ["prone"], [], []]);
    expect(fight.told("slams")).toHaveLength(1);
  });

  test("Carry moves nobody, and there is nothing to drag or reel", async () => {
    const { fight, hero, orc } = meet();
    const pair = { creature: hero, target: orc };
    await fight.hold(hero, orc, 25);
    expect([drag, reel].filter(({ buttons }) => buttons.pair(fight, pair))).toEqual([]);
    expect(fight.refusal(reel, pair)).toBe("alreadyClose");
    fight.owns = () => true;
    await fight.play(carry, pair);
    expect([marksOf(orc).holds, moves(fight)]).toMatchObject([[{ kind: "carried" }], []]);
  });

  test("a victim is swallowed, and comes out prone, where it is", async () => {
    const { fight, hero, orc } = meet({ swallow: "1d6" });
    const pair = { creature: hero, target: orc };
    await fight.hold(hero, orc, 25);
    await fight.play(swallow, pair, [20]);
    expect([marksOf(orc).swallowed, moves(fight)]).toEqual([true, []]);
    await fight.play(letGo, pair);
    expect([conditionsOf(orc), moves(fight), fight.told("comesOut").length]).toEqual([["prone"], [], 1]);
  });

  test("size still counts", async () => {
    const { fight, hero, orc } = meet({ swallow: "1d6" }, { squares: 2 });
    await fight.hold(hero, orc, 25);
    expect(fight.refusal(swallow, { creature: hero, target: orc })).toBe("swallowBig");
  });

  test("a disarmed item is in reach", async () => {
    const { fight, hero, orc } = meet({}, { carries: [DAGGER] });
    await fight.brawl(hero, orc, 5);
    await fight.buy(hero, { move: "disarm", item: "dagger" });
    await fight.play(endBrawl, { creature: hero });
    expect(pickUp.buttons.afterFight(fight, { creature: hero, among: [hero, orc] })).toHaveLength(1);
    await fight.play(pickUp, { creature: hero, item: "dagger" });
    expect(fight.facts.map(({ key }) => key)).toEqual(["picksUp"]);
  });
});

describe("an unplaced creature", () => {
  test("reaches every scene if it has no token, and only its own from a backdrop", () => {
    const { fight, ghost, parked, far } = stage({
      ghost: TOKENLESS,
      parked: ON_BACKDROP,
      far: { scene: "cellar" },
    });
    expect([ghost, parked].flatMap((each) => [inReach(fight, each, far), inReach(fight, far, each)])).toEqual(
      [true, true, false, false],
    );
  });

  test.each([
    ["it has no token", TOKENLESS, { scene: "cellar" }],
    ["their owner has no token", {}, TOKENLESS],
  ])("is offered only the items of its own fight, where %s", async (_name, own, others) => {
    const { fight, hero, orc, thug, bandit } = stage({
      hero: own,
      orc: { ...TOKENLESS, carries: [DAGGER] },
      thug: others,
      bandit: { ...others, carries: [DAGGER] },
    });
    for (const [winner, loser] of [
      [hero, orc],
      [thug, bandit],
    ]) {
      await fight.brawl(winner, loser, 5);
      await fight.buy(winner, { move: "disarm", item: "dagger" });
    }
    const offered = pickUp.buttons.free(fight, { creature: hero, among: [hero] });
    expect(offered.map(({ args }) => args.owner)).toEqual([orc.actorState.key]);
  });

  test("stops the token that it holds, and is neither towed nor lost by a token that walks", async () => {
    const { fight, hero, ghost, thief } = stage({ hero: {}, ghost: TOKENLESS, thief: {} });
    await fight.hold(ghost, thief, 3);
    await fight.hold(hero, ghost, 25);
    await fight.play(drag, { creature: hero, target: ghost, on: true });
    await fight.walk({ hero: [[1, 1]] });
    expect([marksOf(ghost).holds.length, moves(fight)]).toEqual([1, []]);
    expect(canWalk(fight, thief).key).toBe("walkHeld");
  });

  test("throws a token where the throw is aimed", async () => {
    const { fight, ghost, orc } = stage({ ghost: TOKENLESS, orc: { at: [5, 5] } });
    await fight.brawl(ghost, orc, 12);
    await fight.buy(ghost, { move: "throw", toward: placeAt(7, 5) }, [1]);
    expect(orc.place).toEqual(placeAt(7, 5));
  });

  test("keeps its hold and its brawl when it gets a distant place, until it goes farther", async () => {
    const { fight, hero, orc } = stage({ hero: { at: [5, 5] }, orc: TOKENLESS });
    const left = () => [marksOf(orc).holds.length, fight.brawls.length];
    await fight.hold(hero, orc, 3);
    await fight.brawl(hero, orc);
    await fight.upkeep(() => Object.assign(orc, { scene: hero.scene, place: placeAt(12, 5) }));
    expect(left()).toEqual([1, 1]);
    await fight.walk({ orc: [[13, 5]] });
    expect(left()).toEqual([0, 0]);
  });

  test("brawls on the scene of whichever brawlers have tokens", async () => {
    const { fight, a, b, hero, far } = stage({
      a: TOKENLESS,
      b: TOKENLESS,
      hero: {},
      far: { scene: "cellar" },
    });
    await fight.brawl(a, b);
    expect(fight.brawlOf(a).scene).toBe("");
    await fight.play(join, { creature: hero, ally: a });
    expect(fight.brawlOf(a).scene).toBe("tavern");
    expect(fight.refusal(join, { creature: far, ally: a })).toBe("otherScene");
    await fight.upkeep(() => delete fight.cast.hero);
    expect(fight.brawlOf(a).scene).toBe("");
  });
});
