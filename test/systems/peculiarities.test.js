/* global arena */
import { expect, onTestFinished, test } from "vitest";
import { openTable } from "../support/table.js";
import { installArena } from "./arena.js";

/** Runs `play` on the GM's page, with a character and a monster of 20 HP each. */
async function playIn(system, core, play) {
  const table = await openTable({ system, core, sample: false, screen: false });
  onTestFinished(() => table.close());
  const gm = await table.join("gm");
  await installArena(gm);
  await gm.evaluate(async () => {
    const spec = { hp: 20, ac: 14, attack: 3, weapons: [{ name: "Club" }] };
    [arena.character, arena.monster] = await arena.fighters({ ...spec, kind: "character" }, spec);
  });
  table.latency(10);
  const result = await gm.evaluate(play);
  expect(table.errors).toEqual([]);
  return result;
}

test("ose: a held character's missile attack takes the to-hit penalty once", async () => {
  const missile = await playIn("ose", 13, async () => {
    const { api, done, character, monster } = arena;
    await done(api.gm.setControl(monster, character, 11));
    const { bba, value, mod } = character.actor.system.thac0;
    return [bba + mod.missile, 19 - value + mod.missile];
  });
  expect(missile).toEqual([-1, -1]);
});

test("dnd5e: a flat AC takes its penalty, and an Injury meets resistance and temporary HP", async () => {
  const result = await playIn("dnd5e", 13, async () => {
    const { api, done, character, monster } = arena;
    await monster.actor.update({
      "system.attributes.ac.calc": "flat",
      "system.attributes.hp.temp": 2,
      "system.traits.dr.value": ["bludgeoning"],
    });
    await done(api.gm.setControl(character, monster, 12));
    const ac = [monster.actor.system.attributes.ac.value, api.profile(monster).ac];
    await done(api.injure(character, monster, { dice: [20] }));
    const { value, temp } = monster.actor.system.attributes.hp;
    return { ac, value, temp };
  });
  expect(result).toEqual({ ac: [10, 14], value: 19, temp: 0 });
});

test("shadowdark: the system has marked a monster dead when the blow resolves, and undo takes that back", async () => {
  const states = await playIn("shadowdark", 14, async () => {
    const { api, done, character, monster } = arena;
    const combat = await Combat.create({ scene: monster.parent.id, active: true });
    await combat.createEmbeddedDocuments("Combatant", [{ tokenId: monster.id, sceneId: monster.parent.id }]);
    const state = () => [
      practice.system.hp(monster.actor).value,
      monster.actor.statuses.has("dead"),
      combat.combatants.contents[0].defeated,
    ];
    await done(api.gm.setControl(character, monster, 50));
    await done(api.injure(character, monster, { dice: [20] }));
    const struck = state();
    await done(api.gm.undo());
    return [struck, state()];
  });
  expect(states).toEqual([
    [0, true, true],
    [20, false, false],
  ]);
});

test("dcc: a character whose numbers are typed in takes the penalty on its AC alone", async () => {
  const result = await playIn("dcc", 14, async () => {
    const { api, done, character, monster } = arena;
    await character.actor.update({
      "system.config": { computeAC: false, computeMeleeAndMissileAttackAndDamage: false },
      "system.attributes.ac.value": 14,
      "system.details.attackHitBonus.melee.value": "+3",
    });
    await done(api.gm.setControl(monster, character, 11));
    return { own: practice.system.ownRolls(character.actor), profile: api.profile(character) };
  });
  expect(result).toMatchObject({ own: { attack: 3, ac: 10 }, profile: { attack: 3, ac: 14 } });
});

test.each([
  ["dnd5e", 13],
  ["dnd5e-6", 14],
])(
  "%s: silver, exhaustion, functions, a monk's fists and Stunned are as the system has them",
  async (system, core) => {
    const result = await playIn(system, core, async () => {
      const { api, done, fighters } = arena;
      const weapons = [
        { name: "Dagger", damage: "1d4", small: true },
        { name: "Unarmed Strike", natural: true },
      ];
      const [monk, werewolf] = await fighters(
        { kind: "character", hp: 20, attack: 1, strength: -1, weapons },
        { hp: 30, ac: 10 },
      );
      const numbers = () => [api.profile(monk).attack, api.profile(monk).controlDice];
      const weak = numbers();
      await monk.actor.update({ "system.abilities.dex.value": 18 });
      const nimble = numbers();

      await werewolf.actor.update({ "system.traits.di": { value: ["bludgeoning"], bypasses: ["sil"] } });
      const dagger = monk.actor.items.getName("Dagger");
      const bonus = "max(@abilities.str.mod, @abilities.dex.mod)";
      await dagger.update({ "system.properties": ["lgt", "sil"], "system.damage.base.bonus": bonus });
      await done(api.brawl(monk, werewolf, { surprise: true, holding: [dagger], dice: [20, 1, 1] }));
      await done(api.spend(monk, { move: "shank", item: dagger }, { dice: [2] }));
      await done(api.gm.setTimer(werewolf, "stunned", 2));

      await werewolf.actor.update({ "system.attributes.exhaustion": 3 });
      await monk.actor.update({ "system.attributes.exhaustion": 1 });
      // The system turns the number into an effect, and awaits nothing.
      await werewolf.actor.update({ name: "Werewolf" });
      await monk.actor.update({ name: "Monk" });
      return {
        weak,
        nimble,
        tired: [api.profile(werewolf).attack, api.profile(monk).attack],
        hp: api.profile(werewolf).hp.value,
        incapacitated: werewolf.actor.statuses.has("incapacitated"),
      };
    });
    expect(result).toEqual({
      weak: [1, "1d6 - 1"],
      nimble: [6, "1d6 + 4"],
      tired: [-6, 4],
      hp: 30 - (2 + 4 - 1),
      incapacitated: true,
    });
  },
);

test("dnd5e-6: a roll bonus that is unset is none, and one that the schema lacks is unreadable", async () => {
  const result = await playIn("dnd5e-6", 14, async () => {
    const { api, monster } = arena;
    const { system } = monster.actor;
    const unset = [system.rolls.damage ?? null, api.profile(monster).canFight];
    Object.defineProperty(system, "schema", { value: { getField: () => undefined } });
    return [...unset, api.profile(monster).canFight];
  });
  expect(result).toEqual([null, true, false]);
});

test("shadowdark: a new attack, a magic sword and a condition item are read", async () => {
  const result = await playIn("shadowdark", 13, async () => {
    const { api, done, fighters, character } = arena;
    const [troll] = await fighters({ hp: 30, strength: 2 });
    await troll.actor.deleteEmbeddedDocuments("Item", [], { deleteAll: true });
    const system = { bonuses: { attackBonus: 4 }, damage: { value: "1d10" } };
    await troll.actor.createEmbeddedDocuments("Item", [{ name: "Claw", type: "NPC Attack", system }]);
    const { attack, controlDice } = api.profile(troll);

    const adds = (key, value) => ({ key: `system.roll.${key}`, value, mode: 2 });
    const changes = [
      adds("attack.bonus.this", "2"),
      adds("attack.damage.this", "2"),
      adds("melee.damage.short-sword", "1+floor(@abilities.con.value/5)"),
    ];
    const [hero, foe] = await fighters({ kind: "character", hp: 20 }, { hp: 30, ac: 12 });
    await hero.actor.createEmbeddedDocuments("Item", [
      {
        name: "Short sword",
        type: "Weapon",
        system: { equipped: true, damage: { oneHanded: "d6" } },
        effects: [{ name: "Magic", transfer: true, changes }],
      },
    ]);
    await done(api.brawl(foe, hero, { dice: [10, 1, 1, 1] }));

    const effects = [{ name: "Condition: Paralyzed", transfer: true }];
    await character.actor.createEmbeddedDocuments("Item", [{ name: "Paralyzed", type: "Effect", effects }]);
    const { message } = await api.grapple(character, arena.monster);
    return { attack, controlDice, hp: api.profile(foe).hp.value, message };
  });
  expect(result).toEqual({
    attack: 4,
    controlDice: "1d10",
    hp: 30 - (1 + 2 + 3),
    message: "Creature is incapacitated.",
  });
});

test("shadowdark: a blow and its undoing float a number over a monster, unless it is hidden", async () => {
  const floated = await playIn("shadowdark", 14, async () => {
    const { api, done, character, monster } = arena;
    const floated = [];
    Hooks.on("updateActor", (_actor, _changed, options) => floated.push("shadowdark" in options));
    await done(api.gm.setControl(character, monster, 10));
    for (const hidden of [false, true]) {
      await monster.update({ hidden });
      await done(api.injure(character, monster, { dice: [20] }));
      await done(api.gm.undo());
    }
    return floated;
  });
  expect(floated).toEqual([true, true, false, false]);
});

test("wwn 1.6: a GM's character is given no wound, which would be told to everyone", async () => {
  const told = await playIn("wwn-1", 13, async () => {
    const { api, done, character, monster } = arena;
    await game.settings.set("wwn", "replaceStrainWithWounds", true);
    await done(api.gm.setControl(monster, character, 50));
    await done(api.injure(monster, character, { dice: [20] }));
    return [api.profile(character).hp.value, game.messages.some(({ content }) => content.includes("ounded"))];
  });
  expect(told).toEqual([0, false]);
});

test.each(["swords-wizardry", "basicfantasyrpg"])(
  "%s: a monster with no HP stored fights with those rolled for it, until that is undone",
  async (system) => {
    const result = await playIn(system, 13, async () => {
      const { api, done, place } = arena;
      const { mergeObject } = foundry.utils;
      const weapons = [{ name: "Club" }];
      const unrolled =
        game.system.id === "swords-wizardry"
          ? { hp: { value: 0, max: 0 }, hd: "12d1" }
          : { hitPoints: { value: null, max: null }, hitDice: { number: 12, size: "d1", mod: 0 } };
      const [hero, ogre] = await place(
        practice.system.creature({ kind: "character", weapons }),
        mergeObject(practice.system.creature({ name: "Ogre" }), { system: unrolled }),
      );
      const stored = () => Object.values(practice.system.hp(ogre.actor.toObject())).map(Number);
      const told = () => game.messages.filter(({ content }) => content.includes("had no HP stored")).length;
      const steps = [];
      async function step(action) {
        await done(action);
        steps.push([stored(), told()]);
      }
      await step(api.grapple(hero, ogre, { dice: [1] }));
      await step(api.grapple(hero, ogre, { dice: [20, 2] }));
      await step(api.grapple(hero, ogre, { dice: [20, 2] }));
      const { tier } = api.status(ogre).control;
      await done(api.gm.undo());
      await step(api.gm.undo());
      // The defender's free attack lands in the action that stores them.
      await step(api.brawl(ogre, hero, { dice: [20, 5, 1, 1] }));
      await step(api.gm.undo());
      return { tier, hp: steps.map(([hp]) => hp), told: steps.slice(0, 3).map(([, told]) => told) };
    });
    const [none, whole] = [
      [0, 0],
      [12, 12],
    ];
    expect(result).toEqual({ tier: "held", hp: [none, whole, whole, none, [7, 12], none], told: [0, 1, 1] });
  },
);

test.each([
  ["dnd5e-6.0.2", 14, [expect.stringContaining("Update it to 6.0.3")]],
  ["dnd5e-6", 14, []],
  ["dnd5e", 13, []],
])("%s: the GM is told to update only a release that ends effects early", async (system, core, told) => {
  expect(await playIn(system, core, () => practice.notifications.map(({ text }) => text))).toEqual(told);
});

test("dnd5e-6: a captive that is taken aloft is marked as falling and stays held, until the GM drops it", async () => {
  const seen = await playIn("dnd5e-6", 14, async () => {
    const { api, done, character, monster } = arena;
    async function once(condition) {
      for (let trips = 0; trips < 200 && !(await condition()); trips += 1) await game.time.sync();
      const { total } = (await api.status(character)).control;
      return [character._source.elevation, character.actor.statuses.has("falling"), total];
    }
    await done(api.gm.setProfile(monster, { swallow: "1" }));
    await done(api.gm.setControl(monster, character, 20));
    await done(api.swallow(monster, character, { force: true, dice: [19] }));
    await monster.move({ elevation: 30 });
    const aloft = await once(() => character.actor.statuses.has("falling"));
    await character.move({ elevation: 0 });
    return [aloft, await once(async () => (await api.status(character)).control.total === 0)];
  });
  expect(seen).toEqual([
    [30, true, 20],
    [0, false, 0],
  ]);
});

test("dnd5e-6: a dropped captive's fall is left to the system, unless the system's falling is off", async () => {
  const seen = await playIn("dnd5e-6", 14, async () => {
    const { api, done, character, monster } = arena;
    async function drop(disableFalling, elevation) {
      await game.settings.set("dnd5e", "disableFalling", disableFalling);
      await done(api.gm.setControl(monster, character, 20));
      await done(api.drag(monster, character, true));
      await monster.move({ elevation });
      const { messageId } = await api.letGo(monster, character);
      const { message } = await api.gm.fall(character);
      return [game.messages.get(messageId).content, message, character._source.elevation];
    }
    return [await drop(false, 30), await drop(true, 50)];
  });
  expect(seen).toEqual([
    [
      expect.stringMatching(/30 ft to fall.*The game system deals with the fall/s),
      "This game system deals with falls itself.",
      30,
    ],
    [expect.stringContaining("20 ft to fall"), undefined, 30],
  ]);
});
