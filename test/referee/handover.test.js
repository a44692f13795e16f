/** Giving a token to a creature that fights without one: when that is cut short, and undo afterwards. */
import { describe, expect, test } from "vitest";
import { api, brawlWith, done, FIGHTER, look, OGRE, THIEF } from "../support/fight.js";
import { enlist, giveToken, itemsOf, unplacedRecords } from "../support/unplaced.js";
import { lift, simulatedTable, veto } from "./simulated.js";
import { isOfAction, recordsOf, strikeAt, updateActor, worldOf } from "./world.js";

const KNIVES = { name: "Knife", damage: "1d4", small: true, equipped: true, quantity: 3 };
const BRUTE = { ...OGRE, hp: 40, weapons: [{ name: "Club", damage: "1d10", equipped: true }, KNIVES] };

async function sitDown() {
  const at = await simulatedTable();
  const cast = await enlist(at.gm, { hero: FIGHTER, rogue: THIEF, brute: BRUTE });
  return { ...at, ...cast, ...(await itemsOf(at.gm, { brute: cast.brute })) };
}

/** Gives the brute an unlinked token. */
async function place({ gm, brute, scene, clock }) {
  const token = await giveToken(gm, brute, scene, 12);
  await clock.sleep(5000);
  return token;
}

/** The brute brawls, holds, is held, lies prone and has dropped its club. */
async function tangle() {
  const at = await sitDown();
  const { gm, hero, rogue, brute, Club } = at;
  await done(api(gm).drop(brute, Club));
  await done(api(gm).gm.setControl(rogue, brute, 25));
  await done(api(gm).throw(rogue, brute, { dice: [19, 1, 1] }));
  await done(api(gm).gm.setTimer(brute, "stunned", 0));
  await done(api(gm).gm.setControl(brute, hero, 3));
  await brawlWith(gm, hero, brute, 9);
  return at;
}

/** Who has what, with a word for the token's UUID, which differs from run to run. */
async function outcome({ table, status, hero, brute }, token) {
  const { actors, scenes } = worldOf(table.stored);
  const [, scene, , id] = token.split(".");
  const ownOf = ({ effects, items }) =>
    [...Object.values(effects), ...Object.values(items)]
      .flatMap(({ flags: { clinch } }) => clinch?.mark?.kind ?? clinch?.ground?.body ?? [])
      .sort();
  const [{ brawl, control }, flags] = [await status(hero), scenes[scene].flags.clinch];
  const owns = [actors[brute.split(".")[1]], scenes[scene].tokens[id].actor].map(ownOf);
  const cards = JSON.stringify(recordsOf(table.stored).map(({ facts }) => facts)).includes(brute);
  const found = [brawl, control.heldBy, owns, cards, Object.keys(flags), unplacedRecords(table)];
  return JSON.stringify(found).replaceAll(token, "token");
}

describe("a handover that is cut short", () => {
  test("is finished by a new tab, whichever write was lost with the old", async () => {
    const at = await tangle();
    const { table } = at;
    const world = table.dump();
    let writes = 0;
    table.onWrite = (write) => void (writes += isOfAction(write));
    const whole = await outcome(at, await place(at));
    expect(writes).toBeGreaterThan(5);

    // The first two writes make the token and note the handover. Without that note, the fights stay with the actor.
    for (let lost = 2; lost < writes; lost++) {
      const again = { ...at, ...(await simulatedTable({ world })) };
      void strikeAt(again.table, lost, "hang");
      const token = await place(again);
      await again.table.leave(again.gm);
      await again.join("gm");
      expect(await outcome(again, token), `write ${lost}`).toEqual(whole);
    }
  });

  test("by a hung write keeps that write, if it crosses with its repeat", async () => {
    const at = await tangle();
    const { table, clock, hold } = at;
    const holdDrop = () =>
      hold((write) => write.documentName === "Item" && write.parentUuid.includes("Token"));
    const hung = holdDrop();
    const token = await place(at);
    const [landHung, landRepeat] = [await hung, await holdDrop()];
    void landHung();
    await clock.sleep(100);
    await landRepeat();
    const dropped = ({ flags }) => flags.clinch?.ground?.body ?? [];
    expect(table.stored.scenes[0].tokens.at(-1).delta.items.flatMap(dropped)).toEqual([token]);
  });

  test("by a veto loses no brawl, and holds up only its own creature", async () => {
    const at = await tangle();
    const { table, gm, status, hero, rogue, brute, fighter, ogre } = at;
    await veto(gm, "preUpdateSetting");
    const token = await place(at);
    expect(await api(gm).gm.setControl(rogue, token, 1)).toMatchObject({ ok: false });
    await done(api(gm).gm.setControl(fighter, ogre, 1));
    await lift(gm, "preUpdateSetting");
    await done(api(gm).gm.setControl(rogue, token, 2));
    expect((await status(hero)).brawl).toMatchObject({ points: 9, sides: [[hero], [token]] });
    expect([(await status(brute)).control.total, unplacedRecords(table)]).toEqual([2, {}]);
  });
});

describe("undo after a handover", () => {
  const leftovers = ({ stored }) =>
    recordsOf(stored).flatMap(({ unreversed = [], unreturned = [] }) => [...unreversed, ...unreturned]);

  test("reverses actions on cards too old to have been renamed", async () => {
    const at = await sitDown();
    const { table, gm, status, hero, rogue, brute } = at;
    await done(api(gm).gm.setControl(brute, hero, 3));
    await brawlWith(gm, hero, brute, 9);
    for (let cp = 1; cp <= 21; cp++) await done(api(gm).gm.setControl(rogue, brute, cp));
    const token = await place(at);
    expect(recordsOf(table.stored)[0].journal).toContain(brute);
    for (let action = 0; action < 24; action++) await done(api(gm).gm.undo());
    const free = { brawl: null, control: { total: 0 } };
    expect([await status(hero), await status(token), leftovers(table)]).toMatchObject([free, free, []]);
  });

  test("gives an unlinked token back what its actor dropped", async () => {
    const at = await sitDown();
    const { table, gm, rogue, brute, Club, Knife } = at;
    await done(api(gm).gm.setControl(rogue, brute, 3));
    const gearOf = (uuid) =>
      gm.evaluate((uuid) => {
        const { items } = (fromUuidSync(uuid).actor ?? fromUuidSync(uuid)).toObject();
        return items.map(({ name, system, flags }) => [name, system, flags.clinch]).sort();
      }, uuid);
    const before = await gearOf(brute);
    for (const item of [Club, Knife]) await done(api(gm).drop(brute, item));
    const token = await place(at);
    for (let drop = 0; drop < 2; drop++) await done(api(gm).gm.undo());
    expect([await gearOf(token), leftovers(table)]).toEqual([before, []]);
  });

  test("says so if the token's own HP are left", async () => {
    const at = await sitDown();
    const { table, gm, rogue, brute } = at;
    await done(api(gm).gm.setControl(rogue, brute, 25));
    await done(api(gm).injure(rogue, brute, { cp: 4, dice: [19] }));
    const token = await place(at);
    await updateActor(gm, token, { "system.hp.value": 30 });
    await done(api(gm).gm.undo());
    expect([(await look(gm, token)).hp, leftovers(table)]).toEqual([30, ["hp"]]);
  });
});
