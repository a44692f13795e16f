import { describe, expect, test } from "vitest";
import { api, brawlWith, done, look, setSetting } from "../support/fight.js";
import { CHAIR, houseMove, storeMoves } from "../support/house-moves.js";
import { lift, simulatedTable, veto } from "./simulated.js";
import { recordsOf, snapshot, strayErrors } from "./world.js";

/** A table at which the fighter has won 12 Brawl Points from the ogre, and has the thief beside her. */
async function brawling(options) {
  const seats = await simulatedTable(options);
  const { gm, alice, fighter, ogre } = seats;
  await brawlWith(gm, [fighter, seats.thief], ogre, 12);
  return {
    ...seats,
    moves: () => api(alice).houseMoves(),
    points: async () => (await seats.status(fighter)).brawl.points,
    /** The fighter tries a stunt, and the GM keeps it. */
    async keep(text, ruling) {
      await done(api(alice).stunt(fighter, ogre, { text, offer: 1 }));
      return api(gm).gm.ruleStunt(fighter, { allow: true, keep: true, effects: { prone: true }, ...ruling });
    },
  };
}

describe("keeping a stunt", () => {
  test("lists it once however often it is kept, and each undo gives back the list as it was", async () => {
    const { gm, keep, moves, fighter } = await brawling();
    const undoBoth = async () => [await done(api(gm).gm.undo()), await done(api(gm).gm.undo())];
    await done(keep("Chair  smash"));
    const first = await moves();
    expect(first).toEqual([
      {
        id: expect.any(String),
        label: "Chair smash",
        unit: "bp",
        price: 1,
        effects: { prone: true },
        attack: false,
      },
    ]);
    await done(keep("Chair smash"));
    await done(keep("chair smash", { price: 2, effects: { damage: "1D6 + 2" } }));
    expect(await moves()).toEqual([
      { ...first[0], label: "chair smash", price: 2, effects: { damage: "1d6 + 2" } },
    ]);
    await undoBoth();
    expect(await moves()).toEqual(first);
    await undoBoth();
    expect(await moves()).toEqual(first);
    await undoBoth();
    expect(await moves()).toEqual([]);

    await done(keep("Refused", { allow: false }));
    await done(keep("Missed ".repeat(20), { attack: true, dice: [1] }));
    const { actionId } = await done(keep("I hit Strahd", { label: "Punch" }));
    const kept = await moves();
    expect(kept.map(({ label }) => label)).toEqual([`${"Missed ".repeat(11)}Mi…`, "Punch"]);

    await storeMoves(gm, [kept[0], { ...kept[1], price: 3 }]);
    await done(api(gm).gm.undo(actionId));
    expect((await moves()).map(({ price }) => price)).toEqual([1, 3]);
    const told = await gm.evaluate(() => game.messages.map(({ content }) => content).join());
    expect(told).toContain("a house move that has been changed since");
    expect((await api(gm).status(fighter)).brawl.points).toBe(12);
  });

  test("is refused, with the stunt still open, if the list is full or unreadable, and spares a bad entry", async () => {
    const { gm, keep, moves, points, fighter } = await brawling();
    const rule = (ruling) => api(gm).gm.ruleStunt(fighter, { allow: true, keep: true, ...ruling });
    const full = Array.from({ length: 50 }, (_, index) => houseMove(index));
    await storeMoves(gm, full);
    expect((await keep("One more")).message).toContain("at most 50 house moves");
    expect((await rule({ label: "x".repeat(81) })).message).toContain("at most 80 characters");
    await setSetting(gm, "houseMoves", { v: 2, moves: full });
    expect((await rule()).message).toContain("from a newer version");
    expect(await points()).toBe(12);

    const bad = houseMove(1, { effects: { damage: "1d" } });
    await storeMoves(gm, [bad, CHAIR]);
    await done(rule());
    expect((await moves()).map(({ label }) => label)).toEqual([CHAIR.label, "One more"]);
    expect((await gm.evaluate(() => game.settings.get("clinch", "houseMoves"))).moves).toContainEqual(bad);
  });

  test("is refused by a referee who may not change settings, who can still allow the stunt", async () => {
    const { table, gm, alice, fighter, ogre, points } = await brawling();
    await done(api(alice).stunt(fighter, ogre, { text: "Chair smash", offer: 1 }));
    await gm.evaluate(() => void (game.user.can = (action) => action !== "SETTINGS_MODIFY"));
    const before = await snapshot(table);
    const refusal = await api(gm).gm.ruleStunt(fighter, { allow: true, keep: true });
    expect(refusal.message).toContain("may not change the world's settings");
    expect(await snapshot(table)).toEqual(before);
    await done(api(gm).gm.ruleStunt(fighter, { allow: true }));
    expect(await points()).toBe(11);
  });

  test("that is vetoed, or stored after it was given up, leaves no move", async () => {
    const { table, gm, hold, keep, moves, points } = await brawling();
    await storeMoves(gm, [CHAIR]);
    await veto(gm, "preUpdateSetting");
    const vetoed = await keep("Vetoed");
    await lift(gm, "preUpdateSetting");
    await done(api(gm).gm.recover(vetoed.actionId, "restore"));

    const held = hold((write) => write.documentName === "Setting" && JSON.stringify(write).includes("Late"));
    const late = await keep("Late");
    await done(api(gm).gm.recover(late.actionId, "restore"));
    await storeMoves(gm, [CHAIR, houseMove(1)]);
    await (
      await held
    )();
    expect([vetoed.reason, late.reason, await points()]).toEqual(["failed", "failed", 12]);
    expect(await moves()).toEqual([CHAIR, houseMove(1)]);
    expect(strayErrors(table, /did not happen|No answer/)).toEqual([]);
  });

  test("from a private fight tells players nothing but the move", async () => {
    const { table, gm, alice, ogre, scene } = await simulatedTable();
    const spy = await gm.evaluate(async (ogre) => {
      const { parent, _source } = fromUuidSync(ogre);
      const data = { ..._source, _id: undefined, name: "Spy", x: 700, hidden: true };
      return (await parent.createEmbeddedDocuments("Token", [data]))[0].uuid;
    }, ogre);
    const before = table.stored.messages.length;
    await done(api(gm).stunt(spy, ogre, { text: "The Spy's garrotte" }));
    await done(
      api(gm).gm.ruleStunt(spy, { keep: true, label: "Garrotte", attack: false, effects: { stun: 1 } }),
    );
    await table.idle();
    const cards = table.stored.messages.slice(before);
    expect(cards.map(({ whisper }) => whisper.length > 0)).toEqual([true]);
    const known = JSON.stringify(await api(alice).houseMoves());
    expect(known).toContain("Garrotte");
    expect(known).not.toMatch(new RegExp(`Spy|${scene}`));
  });
});

describe("playing a house move", () => {
  test("pays Brawl Points at once, by either call, and is undone after the move has been deleted", async () => {
    const { table, gm, alice, points, fighter, thief, ogre } = await brawling();
    const aimed = houseMove(1, { price: 3, attack: true, effects: { ejects: true } });
    await storeMoves(gm, [CHAIR, aimed]);
    await setSetting(gm, "stunts", false);
    const before = await snapshot(table);
    const { id } = CHAIR;

    await done(api(gm).stunt(fighter, ogre, { id: aimed.id, dice: [1] }));
    expect(await points()).toBe(12);
    await done(api(gm).stunt(fighter, ogre, { id, dice: [5] }));
    expect(await look(gm, ogre)).toMatchObject({ hp: 14, statuses: expect.arrayContaining(["prone"]) });
    await done(api(alice).spend(fighter, { move: id }));
    expect(await points()).toBe(4);
    expect((await api(gm).stunt(thief, ogre, { id })).reason).toBe("unavailable");
    expect((await api(alice).stunt(fighter, thief, { id })).reason).toBe("unavailable");
    expect((await api(alice).stunt(fighter, ogre, { id, text: "Both" })).reason).toBe("invalid");
    await done(api(gm).stunt(fighter, ogre, { id: aimed.id, dice: [20] }));
    expect((await api(gm).status(ogre)).brawl).toBeNull();

    await storeMoves(gm, []);
    expect((await api(alice).stunt(fighter, ogre, { id })).message).toContain("no such house move");
    for (let count = 0; count < 4; count++) await done(api(gm).gm.undo());
    expect(await snapshot(table)).toEqual({ ...before, houseMoves: { v: 1, moves: [] } });
  });

  test("pays Control Points only on a hit, needs no hold if it is free, and is never played for the GM", async () => {
    const { table, gm, alice, status, fighter, thief, ogre } = await simulatedTable();
    const wrench = houseMove(1, { unit: "cp", price: 4, attack: true, effects: { nonlethal: 3 } });
    const haul = houseMove(2, { unit: "cp", price: 0, effects: { frees: true, push: 5 } });
    const hex = houseMove(3, { unit: "cp", effects: { status: "hexed" } });
    await storeMoves(gm, [wrench, haul, hex]);
    await done(api(gm).gm.setControl(ogre, thief, 6));
    const play = (dice) => api(gm).stunt(ogre, thief, { id: wrench.id, dice });
    await done(play([1]));
    expect(await status(thief)).toMatchObject({ control: { total: 6 }, nonlethal: 0 });
    await done(play([20]));
    expect(await status(thief)).toMatchObject({ control: { total: 2 }, nonlethal: 3 });
    expect((await play([20])).message).toContain("Costs 4 CP");
    expect((await api(gm).stunt(ogre, thief, { id: hex.id })).message).toContain("hexed");
    expect((await api(gm).spend(ogre, { move: wrench.id })).reason).toBe("invalid");

    await done(api(gm).gm.playFor([ogre], { dice: [20, 4] }));
    expect(JSON.stringify(recordsOf(table.stored).at(-1))).not.toContain("Move ");
    await done(api(alice).stunt(fighter, ogre, { id: haul.id }));
    expect([(await status(thief)).control.total, (await look(gm, ogre)).x]).toEqual([0, 700]);
  });
});

test("a move from registerMove does every effect of a stunt, by its code or as data", async () => {
  const { table, gm, status, fighter, thief, ogre } = await brawling();
  await done(api(gm).gm.setControl(ogre, thief, 3));
  await gm.evaluate(() => {
    const { registerMove } = game.modules.get("clinch").api;
    const effects = {
      damage: "1d4",
      nonlethal: 2,
      prone: true,
      stun: 2,
      status: "blind",
      frees: true,
      push: 10,
      ejects: true,
    };
    registerMove({ id: "data", label: "Data", cost: 2, effects });
    registerMove({
      id: "code",
      label: "Code",
      cost: 2,
      play: (move) => Object.entries(effects).forEach(([name, value]) => move[name](value)),
    });
  });
  const before = await snapshot(table);
  for (const move of ["code", "data"]) {
    await done(api(gm).spend(fighter, { move }, { dice: [3] }));
    expect(await look(gm, ogre)).toMatchObject({
      hp: 16,
      x: 800,
      statuses: expect.arrayContaining(["blind"]),
    });
    expect(await status(ogre)).toMatchObject({
      nonlethal: 2,
      brawl: null,
      control: { holding: [] },
      conditions: expect.arrayContaining(["prone", "stunned"]),
    });
    await done(api(gm).gm.undo());
    expect(await snapshot(table)).toEqual(before);
  }
  await expect(
    api(gm).registerMove({ id: "bad", label: "Bad", cost: 1, effects: { damage: "1dx" } }),
  ).rejects.toThrow(/damage.*1dx/);
});

test("a house move and a move from registerMove both work on a creature with no token", async () => {
  const { gm, fighter } = await simulatedTable();
  const giant = await gm.evaluate(async () => {
    const data = globalThis.practice.system.creature({ name: "Giant", hp: 30, ac: 12 });
    game.modules.get("clinch").api.registerMove({
      id: "kneecap",
      label: "Kneecap",
      cost: 1,
      available: ({ winner, target }) => target.width > winner.width,
      play: (move) => move.damage(move.target.width),
    });
    return (await Actor.create({ ...data, prototypeToken: { width: 3, height: 3 } })).uuid;
  });
  const shove = houseMove(1, { effects: { damage: 2, push: 10 } });
  await storeMoves(gm, [shove]);
  await brawlWith(gm, fighter, giant, 2);
  await done(api(gm).stunt(fighter, giant, { id: shove.id }));
  await done(api(gm).spend(fighter, { move: "kneecap" }));
  expect((await api(gm).profile(giant)).hp.value).toBe(25);
});
