import { describe, expect, test } from "vitest";
import { BRUTE, FIGHTER, testBasics, testPublishedActors, useTable } from "./system-support.js";

/** Places a token of the spec with some data changed, and reads its HP before and after an unrelated write. */
async function hpAroundAWrite({ run }, changes) {
  const uuid = await run(
    async (kit, [spec, changes]) => (await kit.place(await kit.make(spec, changes))).uuid,
    [BRUTE, changes],
  );
  return run(async (kit, uuid) => {
    const token = fromUuidSync(uuid);
    const rolled = kit.hp(token.actor).max;
    await token.actor.update({ name: "Renamed" });
    return [rolled, kit.hp(token.actor).max];
  }, uuid);
}

describe("swords-wizardry (vonkow/swords-wizardry, module/)", () => {
  const session = useTable({ core: 13, system: "swords-wizardry" });
  const keys = { tHAACB: -2, tHAC0: 2, "ac.value": 3, "aac.value": -3 };

  testBasics(session, {
    character: { keys: { ...keys, "modifiers.damage.value": -1 }, damage: 2, shift: [-2, -1, -3] },
    monster: { keys, damage: 0, shift: [-2, 0, -3] },
  });

  test("tokens/token.mjs: missing HP are rolled into memory, and never saved", async () => {
    const changes = { "system.hp": { value: 0, max: 0 }, "system.hd": "4d1+1" };
    expect(await hpAroundAWrite(session, changes)).toEqual([5, 0]);
  });

  test("actor/actor.mjs: an update keeps each pair in step", async () => {
    const seen = await session.run(async (kit, spec) => {
      const actor = await kit.make(spec);
      await actor.update({ "system.aac.value": 17, "system.tHAC0": 12 });
      return [actor.system.ac.value, actor.system.tHAACB];
    }, BRUTE);
    expect(seen).toEqual([2, 7]);
  });
});

describe("basicfantasyrpg (orffen/basicfantasyrpg, module/)", () => {
  const session = useTable({ core: 13, system: "basicfantasyrpg" });
  const both = { keys: { "attackBonus.value": -2, "armorClass.value": -3 }, damage: 0, shift: [-2, 0, -3] };

  testBasics(session, { character: both, monster: both });

  testPublishedActors(session, "basicfantasyrpg", {
    read: (kit, actor) => [kit.hp(actor).max, kit.ownRolls(actor), actor._source.system.attackBonus.value],
    pick: ({ hpMax, ac, attackBonus, attackBonusStored }) => [
      hpMax,
      { attack: attackBonus, damage: 0, ac },
      attackBonusStored,
    ],
  });

  test("basicfantasyrpg.mjs: a new token's HP are rolled over the stored ones, and never saved", async () => {
    expect(await hpAroundAWrite(session, { "system.hitPoints": { value: null, max: null } })).toEqual([
      20,
      null,
    ]);
  });

  test("documents/actor.mjs: a score above 18 gives no bonus", async () => {
    const bonus = await session.run(
      async (kit, spec) =>
        (await kit.make(spec, { "system.abilities.str.value": 19 })).system.abilities.str.bonus,
      FIGHTER,
    );
    expect(bonus).toBe(0);
  });
});

describe("wwn 2.0 (SobranDM/foundryvtt-wwn, module/)", () => {
  const session = useTable({ core: 14, system: "wwn" });
  const keys = { "combat.meleeAttack": -2, "combat.meleeDamage": -1, "combat.ac.mod": -3 };

  testBasics(session, {
    character: { keys, damage: 2, shift: [-2, -1, -3] },
    monster: { keys, damage: 0, shift: [-2, -1, -3] },
  });

  testPublishedActors(session, "wwn", {
    read: (kit, actor, { firstMelee }) => {
      const { attack, ac } = kit.ownRolls(actor, actor.items.getName(firstMelee.name));
      return [kit.hp(actor).max, ac, attack, actor.system.saves.physical.value];
    },
    pick: ({ hpMax, ac, firstMelee, savePhysical }) => [hpMax, ac, firstMelee.toHit, savePhysical],
  });

  test("documents/actor.mjs: armour soaks damage, unless told not to", async () => {
    const seen = await session.run(async (kit, spec) => {
      const actor = await kit.make(spec);
      await actor.createEmbeddedDocuments("Item", [
        { name: "Plate", type: "armor", system: { equipped: true, soak: 3 } },
      ]);
      await actor.applyDamage(5);
      const soaked = kit.hp(actor).value;
      await actor.applyDamage(5, 1, { ignoreSoak: true });
      return [soaked, kit.hp(actor).value];
    }, FIGHTER);
    expect(seen).toEqual([18, 13]);
  });

  test("derivations/saves.mjs: the Godbound set has no physical save", async () => {
    const seen = await session.run(async (kit, spec) => {
      const usual = (await kit.make({ ...spec, save: 11 })).system.saves.physical.value;
      await game.settings.set("wwn", "saveSet", "godbound");
      const { saves } = (await kit.make({ kind: "monster" })).system;
      await game.settings.set("wwn", "saveSet", "wwn");
      return [usual, Object.keys(saves)];
    }, FIGHTER);
    expect(seen).toEqual([11, ["base", "hardiness", "evasion", "spirit"]]);
  });
});

describe("wwn 1.6 (SobranDM/foundryvtt-wwn, module/actor/entity.js)", () => {
  const session = useTable({ core: 13, system: "wwn-1" });
  const keys = { "thac0.bba": -2, damageBonus: -1 };

  testBasics(session, {
    character: { keys: { ...keys, "aac.mod": -3 }, damage: 2, shift: [-2, -1, -3] },
    monster: { keys: { ...keys, "aac.value": -3 }, damage: 0, shift: [-2, -1, -3] },
  });

  test("saves are derived, and the stored ones are stale", async () => {
    const seen = await session.run(async (kit, spec) => {
      const actor = await kit.make({ ...spec, save: 11 });
      return [actor.system.saves.physical.value, actor._source.system.saves.physical.value];
    }, FIGHTER);
    expect(seen).toEqual([11, 0]);
  });
});
