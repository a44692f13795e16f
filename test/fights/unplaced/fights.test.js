import { describe, expect, test } from "vitest";
import { recordsOf, startCombat } from "../../referee/world.js";
import { api, brawlWith, done, look, OGRE, setSetting } from "../../support/fight.js";
import {
  emptyScene,
  enlist,
  giveToken,
  itemsOf,
  send,
  track,
  unplacedRecords,
} from "../../support/unplaced.js";
import { tableWithoutMap } from "./table.js";

const at = tableWithoutMap();

const hold = (holder, victim, cp = 5) => done(api(at.gm).gm.setControl(holder, victim, cp));
const holdersOf = async (victim) => (await at.status(victim)).control.heldBy.map(({ token }) => token);
const hpOf = async (creature) => (await api(at.gm).profile(creature)).hp.value;

async function advance(combat, method) {
  await send(at.gm, combat, method);
  await at.settle();
}

describe("naming a creature", () => {
  test("a player's call takes an Actor and a Combatant, and the hook names their actors", async () => {
    const { gm, alice, fighter, ogre } = at;
    const { rows } = await track(gm, [fighter, ogre]);
    await at.settle();
    const args = await alice.evaluate(
      async ([fighter, row]) => {
        const heard = new Promise((resolve) => Hooks.once("clinch.action", resolve));
        await game.modules.get("clinch").api.grapple(fromUuidSync(fighter), fromUuidSync(row));
        return (await heard).args;
      },
      [fighter, rows[1]],
    );
    expect([args.creature, args.target].flat()).toEqual([fighter, ogre]);
    expect(await api(alice).grapple(rows[1], fighter)).toMatchObject({ reason: "not-allowed" });
  });

  test("an actor's one token on the caller's scene stands for it, several are refused, and others do not count", async () => {
    const { gm, fighter, thief, ogre, python } = at;
    const [here, away] = [await emptyScene(gm), await emptyScene(gm, { active: false })];
    const token = await giveToken(gm, ogre, here, 5);
    await giveToken(gm, thief, away, 5);
    await Promise.all([6, 7].map((column) => giveToken(gm, python, here, column)));
    await hold(ogre, fighter);
    await hold(thief, fighter);
    expect(await holdersOf(fighter)).toEqual([token, thief]);
    expect(await api(gm).grapple(fighter, python)).toMatchObject({
      reason: "invalid",
      message: expect.stringContaining("Python has several tokens"),
    });
    await done(api(gm).gm.setProfile(python, { reach: 15 }));
    expect((await api(gm).profile(python)).reach).toBe(15);
  });

  test("a player cannot escape a map's distances by naming actors in place of their tokens", async () => {
    const { gm, alice, table, fighter, thief } = at;
    const [here, away] = [await emptyScene(gm), await emptyScene(gm, { active: false })];
    const far = await giveToken(gm, thief, here, 15);
    await giveToken(gm, fighter, here, 1);
    await done(api(gm).gm.setCondition(far, "surrendered", true));
    const view = (id) => send(alice, `Scene.${id}`, "view").then(() => table.idle());
    await view(away);
    expect((await api(alice).carry(fighter, far)).message).toContain("Fighter has a token");

    // Her own tab now finds no token, though she has told the others that she views the map.
    await alice.evaluate((sceneId) => game.user.broadcastActivity({ sceneId }), here);
    await table.idle();
    expect((await api(alice).carry(fighter, thief)).message).toContain("Fighter has a token");
    await view(here);
    expect(await holdersOf(far)).toEqual([]);
  });

  test("the `owner` of a dropped item is that very actor, whatever its tokens", async () => {
    const { gm, fighter } = at;
    const token = await giveToken(gm, fighter, await emptyScene(gm), 5);
    const { Sword } = await itemsOf(gm, { fighter });
    await done(api(gm).drop(token, Sword));
    await done(api(gm).pickUp(token, Sword, { owner: fighter }));
  });

  test("a refusal does not tell a player of a hidden token", async () => {
    const { gm, alice, fighter, ogre } = at;
    const scene = await emptyScene(gm);
    await giveToken(gm, ogre, scene, 6, { hidden: true });
    const seen = await giveToken(gm, ogre, scene, 5);
    await at.settle();
    await done(api(alice).brawl(fighter, ogre, { surprise: true }));
    expect((await at.status(fighter)).brawl.sides).toEqual([[fighter], [seen]]);
  });

  test("combatants that share an actor are one creature, and what is missing is named", async () => {
    const { gm, fighter, ogre } = at;
    const { rows } = await track(gm, [ogre, ogre, [ogre, { actorId: null, name: "Lair" }]]);
    const refusals = [];
    for (const target of [rows[1], rows[2], "Actor.aaaaaaaaaaaaaaaa"])
      refusals.push((await api(gm).grapple(rows[0], target)).message);
    expect(refusals).toEqual([
      expect.stringContaining("Ogre"),
      expect.stringContaining("Lair has no actor"),
      expect.stringContaining("not in this world"),
    ]);
    await hold(rows[0], fighter);
    expect((await at.status(rows[1])).control.holding).toEqual([{ token: fighter, cp: 5 }]);
  });

  test("two actors of one name are numbered", async () => {
    const { twin } = await enlist(at.gm, { twin: OGRE });
    await hold(at.ogre, twin);
    expect(at.publicText()).toContain("Ogre (1) 5 CP on Ogre (2)");
  });

  test("a custom move gets a token with the creature's name and actor", async () => {
    const { gm, fighter, ogre } = at;
    await gm.evaluate(() =>
      game.modules.get("clinch").api.registerMove({
        id: "taunt",
        label: "Taunt",
        cost: 1,
        play: ({ say, winner, target }) => say(`${winner.actor.name} mocks ${target.name}`),
      }),
    );
    await brawlWith(gm, fighter, ogre, 2);
    await done(api(gm).spend(fighter, { move: "taunt" }));
    expect(at.publicText()).toContain("Fighter mocks Ogre");
  });
});

describe("time", () => {
  test("a combat with no scene counts squeezes, exchanges and stuns, and who has acted", async () => {
    const { gm, table, fighter, thief, ogre, python } = at;
    const { combat } = await track(gm, [fighter, ogre, python, python, thief]);
    await done(api(gm).gm.setProfile(python, { squeeze: "2" }));
    await hold(python, thief);
    await brawlWith(gm, fighter, ogre, 0);
    await done(api(gm).gm.setTimer(ogre, "suffocating", 2));
    await advance(combat, "nextRound");
    expect([await hpOf(thief), unplacedRecords(table).brawls[0].exchange]).toEqual([10, "offered"]);
    expect(await api(gm).gm.nextRound()).toMatchObject({ ok: false, reason: "unavailable" });

    await done(api(gm).gm.playFor([python], { dice: [2] }));
    expect(await api(gm).gm.playFor([python])).toMatchObject({ ok: false });
    await advance(combat, "previousRound");
    await advance(combat, "nextRound");
    expect(await hpOf(thief)).toBe(10);

    await done(api(gm).gm.setTimer(fighter, "stunned", 1));
    await setSetting(gm, "npcTurnCards", true);
    const turnCards = () => recordsOf(table.stored, true).filter(({ name }) => name === "turn").length;
    const before = turnCards();
    for (let turn = 0; turn < 4; turn++) await advance(combat, "nextTurn");
    expect([(await at.status(fighter)).conditions, turnCards() - before]).toEqual([[], 2]);
    await advance(combat, "nextTurn");
    expect([(await at.status(ogre)).conditions, await hpOf(thief)]).toEqual([["unconscious"], 8]);
  });

  test("a round passes by hand with no scene, and on any scene, unless a combat elsewhere counts it", async () => {
    const { gm, fighter, thief, python } = at;
    await done(api(gm).gm.setProfile(python, { squeeze: "2" }));
    await hold(python, thief);
    await done(api(gm).gm.nextRound());
    const [here, away] = [await emptyScene(gm), await emptyScene(gm, { active: false })];
    await done(api(gm).gm.nextRound(away));
    expect(await hpOf(thief)).toBe(8);
    await startCombat(gm, [await giveToken(gm, fighter, here, 5)]);
    await at.settle();
    const counted = await hpOf(thief);
    await done(api(gm).gm.nextRound(away));
    expect(await hpOf(thief)).toBe(counted);
  });

  test("clearing a scene clears the unplaced, but not their fights with tokens on another scene", async () => {
    const { gm, table, fighter, thief, ogre, python } = at;
    const [here, away] = [await emptyScene(gm), await emptyScene(gm, { active: false })];
    const snake = await giveToken(gm, python, away, 5);
    await hold(snake, thief);
    await done(api(gm).gm.lock(fighter, ogre, "neck"));
    await done(api(gm).gm.clearAll({ scene: here }));
    expect([unplacedRecords(table), at.effectsOn(ogre), await holdersOf(thief)]).toEqual([{}, [], [snake]]);
    await done(api(gm).gm.endFights({ scene: away }));
    expect(at.effectsOn(thief)).toEqual([]);
  });
});

describe("secrecy", () => {
  test("a hidden combatant is someone, and its fight with another monster is private, even after the combat", async () => {
    const { gm, table, fighter, ogre, python } = at;
    const { combat } = await track(gm, [[python, { hidden: true }], ogre, fighter]);
    await done(api(gm).grapple(python, ogre, { dice: [19, 3] }));
    expect(at.publicText()).not.toContain("Ogre");
    await done(api(gm).grapple(python, fighter, { dice: [19, 3] }));
    await advance(combat, "nextRound");
    await advance(combat, "delete");
    await done(api(gm).gm.endFights());
    expect(at.stored(python).flags.clinch).toBeUndefined();
    await done(api(gm).gm.undo());
    await done(api(gm).breakFree(fighter, python, { dice: [19, 1] }));
    const description = JSON.stringify(at.stored(fighter).effects.map(({ description }) => description));
    expect(`${at.publicText()} ${description}`).not.toContain("Python");
    expect(at.publicText()).toMatch(/someone/i);
    await done(api(gm).gm.clearAll());
    expect(table.stored.actors.flatMap(({ flags }) => flags.clinch ?? [])).toEqual([]);
  });

  test("a combatant's name is the creature's, and revealing the combatant rewrites its victim's effect", async () => {
    const { gm, fighter, ogre } = at;
    const { rows } = await track(gm, [[ogre, { hidden: true, name: "Stranger" }], fighter]);
    await hold(ogre, fighter);
    await send(gm, rows[0], "update", { hidden: false });
    await at.settle();
    expect(at.stored(fighter).effects[0].description).toContain("Stranger");
    await hold(ogre, fighter, 7);
    await send(gm, rows[0], "delete");
    await at.settle();
    expect(at.publicText()).toMatch(/Stranger no longer holds/);
    expect(at.publicText()).not.toContain("Ogre");
  });
});

describe("deleting", () => {
  async function tangle() {
    const { gm, fighter, thief, ogre } = at;
    const tracked = await track(gm, [ogre, ogre, fighter, thief]);
    await hold(ogre, thief);
    await done(api(gm).gm.lock(ogre, fighter, "neck"));
    await done(api(gm).tapOut(fighter));
    return tracked;
  }
  const traces = () => [unplacedRecords(at.table), at.effectsOn(at.fighter), at.effectsOn(at.thief)];

  test("the actor ends its holds, locks and offers, and the card names it", async () => {
    await tangle();
    await advance(at.ogre, "delete");
    expect(traces()).toEqual([{}, [], []]);
    expect(at.publicText()).toContain("Ogre no longer holds Thief");
  });

  test("the last combatant does too, unless a player deletes her own", async () => {
    const { rows } = await tangle();
    await send(at.alice, rows[2], "delete");
    await advance(rows[0], "delete");
    expect([(await at.status(at.fighter)).brawl.locks.length, await holdersOf(at.thief)]).toEqual([
      1,
      [at.ogre],
    ]);
    await advance(rows[1], "delete");
    expect(traces()).toEqual([{}, [], []]);
  });

  test("the last combatant of either party ends a bystander's stunt", async () => {
    const { gm, alice, fighter, thief, ogre, python, table } = at;
    const { rows } = await track(gm, [fighter, thief, ogre, python]);
    await done(api(alice).stunt(fighter, ogre, { text: "Trip" }));
    await done(api(gm).stunt(python, thief, { text: "Hiss" }));
    for (const row of rows.slice(2)) await advance(row, "delete");
    expect(unplacedRecords(table)).toEqual({});
  });

  test("the combat leaves the fights to go on by hand", async () => {
    const { combat } = await tangle();
    await advance(combat, "delete");
    expect(unplacedRecords(at.table).offers).toBeUndefined();
    await done(api(at.gm).exchange(at.ogre));
    await done(api(at.gm).gm.endFights());
    expect(traces()).toEqual([{}, [], []]);
  });

  test("a linked token still ends its fights and its stun, which an undo does not bring back", async () => {
    const { gm, fighter, ogre } = at;
    const token = await giveToken(gm, fighter, await emptyScene(gm), 5);
    await done(api(gm).gm.setTimer(token, "stunned", 2));
    await done(api(gm).gm.setTimer(token, "stunned", 0));
    await done(api(gm).gm.setTimer(token, "dying", 2));
    await hold(ogre, token);
    await advance(token, "delete");
    expect(at.effectsOn(fighter)).toEqual([]);
    const woken = recordsOf(at.table.stored).filter(({ name }) => name === "setTimer")[1];
    await done(api(gm).gm.undo(woken.id, { force: true }));
    expect(at.effectsOn(fighter)).toEqual([]);
  });
});

describe("gaining a token", () => {
  test("holds, a brawl, timers and items follow to linked and unlinked tokens, however far apart", async () => {
    const { gm, table, fighter, thief, ogre } = at;
    const { combat, rows } = await track(gm, [fighter, ogre, thief]);
    const { Club } = await itemsOf(gm, { ogre });
    await hold(thief, ogre, 12);
    await hold(ogre, fighter, 3);
    await done(api(gm).drop(ogre, Club));
    await done(api(gm).gm.lock(fighter, ogre, "neck"));
    await done(api(gm).gm.setTimer(ogre, "suffocating", 2));
    await done(api(gm).throw(thief, ogre, { dice: [19, 1, 1] }));
    await done(api(gm).gm.undo());
    await done(api(gm).gm.setNonlethal(ogre, 2));
    const before = JSON.stringify([await at.status(ogre), await at.status(fighter)]);

    const scene = await emptyScene(gm);
    const [brute, second] = await Promise.all([2, 3].map((column) => giveToken(gm, ogre, scene, column)));
    const hero = await giveToken(gm, fighter, scene, 15);
    const unrevised = (text) => JSON.parse(text).map((status) => ({ ...status, revision: 0 }));
    expect(unrevised(JSON.stringify([await at.status(brute), await at.status(hero)]))).toEqual(
      unrevised(before.replaceAll(ogre, brute).replaceAll(fighter, hero)),
    );
    expect([at.effectsOn(ogre), (await look(gm, second)).effects, unplacedRecords(table)]).toEqual([
      [],
      [],
      {},
    ]);
    expect(at.stored(ogre).items.flatMap(({ flags }) => flags.clinch ?? [])).toEqual([]);

    await advance(second, "delete");
    await done(api(gm).pickUp(rows[1], Club));
    await advance(combat, "nextRound");
    await advance(combat, "nextRound");
    expect((await at.status(brute)).conditions).toEqual(["unconscious"]);
    await advance(hero, "delete");
    expect(at.effectsOn(fighter)).toEqual([]);
  });

  test("what was done before can still be undone", async () => {
    const { gm, table, fighter, thief, ogre } = at;
    await hold(thief, ogre, 12);
    await done(api(gm).throw(thief, ogre, { dice: [19, 2, 1] }));
    await done(api(gm).gm.setTimer(ogre, "stunned", 0));
    await done(api(gm).grapple(ogre, fighter, { dice: [19, 3] }));
    await done(api(gm).brawl(fighter, ogre, { surprise: true, dice: [19, 2] }));
    const scene = await emptyScene(gm);
    const [brute, hero] = [await giveToken(gm, ogre, scene, 5), await giveToken(gm, fighter, scene, 6)];
    expect((await at.status(brute)).conditions).toEqual(["prone"]);
    for (let action = 0; action < 5; action++) await done(api(gm).gm.undo());
    expect(recordsOf(table.stored).flatMap(({ unreversed = [] }) => unreversed)).toEqual([]);
    expect(await look(gm, brute)).toMatchObject({ hp: 19, effects: [] });
    expect(await at.status(hero)).toMatchObject({ brawl: null, control: { total: 0 } });
  });

  test("an open stunt and an open save follow too", async () => {
    const { gm, alice, table, fighter, thief, ogre, python } = at;
    await hold(fighter, ogre, 6);
    await hold(python, ogre, 1);
    await done(api(alice).stunt(fighter, ogre, { text: "Trip", offer: 2 }));
    await brawlWith(gm, python, thief, 20);
    await done(api(gm).spend(python, { move: "finisher", ask: true }));
    const scene = await emptyScene(gm);
    const tokens = {};
    for (const key of ["ogre", "fighter", "python"]) tokens[key] = await giveToken(gm, at[key], scene, 5);
    expect([(await at.status(thief)).save, unplacedRecords(table)]).toEqual([{ by: tokens.python }, {}]);
    await done(api(gm).gm.ruleStunt(fighter, { allow: true, attack: false, effects: { prone: true } }));
    expect((await at.status(tokens.ogre)).conditions).toEqual(["prone"]);
  });

  test("a bystander's stunt follows, so that its ruling moves and hurts the token", async () => {
    const { gm, alice, fighter, ogre } = at;
    await done(api(alice).stunt(fighter, ogre, { text: "Shove" }));
    const scene = await emptyScene(gm);
    await giveToken(gm, fighter, scene, 4);
    const token = await giveToken(gm, ogre, scene, 5);
    await at.settle();
    await done(api(gm).gm.ruleStunt(fighter, { attack: false, effects: { push: 10, damage: 3 } }));
    expect([await look(gm, token), at.stored(ogre).system.hp.value]).toMatchObject([{ x: 700, hp: 16 }, 19]);
  });

  test("a token on another scene than its foe's takes nothing over", async () => {
    const { gm, fighter, ogre } = at;
    const [here, away] = [await emptyScene(gm), await emptyScene(gm, { active: false })];
    const hero = await giveToken(gm, fighter, here, 5);
    await hold(ogre, hero);
    await giveToken(gm, ogre, away, 5);
    await send(gm, hero, "update", { x: 1500 });
    expect(await holdersOf(hero)).toEqual([ogre]);
  });
});
