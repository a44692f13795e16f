/* global kit */
import { expect, test } from "vitest";

/** Runs in the page. Makes a started combat in which Quick acts before Slow. */
async function startFight() {
  const scene = await kit.scene();
  const base = await kit.actor({ ownership: { default: 3 } });
  const combat = await Combat.create({ scene: scene.id });
  for (const [name, initiative] of Object.entries({ Slow: 5, Quick: 15 })) {
    const token = await kit.token(base, scene, { name });
    await combat.createEmbeddedDocuments("Combatant", [{ tokenId: token.id, sceneId: scene.id, initiative }]);
  }
  return (await combat.startCombat()).uuid;
}

export function combatContract(seats) {
  test("turns follow initiative, and wrap into rounds both ways [types: client/documents/combat]", async () => {
    const steps = await seats.gm(
      async (uuid) => {
        const combat = await fromUuid(uuid);
        const seen = [];
        for (const step of ["nextTurn", "nextTurn", "previousTurn", "nextRound"]) {
          await combat[step]();
          seen.push(`${combat.round} ${combat.combatant.name}`);
        }
        return seen;
      },
      await seats.gm(startFight),
    );
    expect(steps).toEqual(["1 Slow", "2 Quick", "1 Slow", "2 Quick"]);
  });

  test("combatTurn fires only for whoever ends the turn, combatTurnChange for all [types: client/hooks; #8794]", async () => {
    const uuid = await seats.gm(startFight);
    await seats.gm(() => {
      const heard = [];
      const hooks = {
        combatTurn: () => heard.push("combatTurn"),
        combatTurnChange: (_, prior, current) =>
          current.turn === 1 && heard.push(`${prior.turn} to ${current.turn}`),
      };
      globalThis.listening = kit.hooked(hooks, () => kit.until(() => heard.length > 0 && heard));
    });
    const local = await seats.alice(async (id) => {
      const combat = await kit.find(id);
      await kit.until(() => combat.started);
      let direction;
      await kit.hooked({ combatTurn: (_, __, options) => void ({ direction } = options) }, () =>
        combat.nextTurn(),
      );
      return [direction, await kit.failure(() => combat.setFlag("world", "x", 1))];
    }, uuid);
    expect(local).toEqual([1, expect.stringMatching(/lacks permission/)]);
    expect(await seats.gm(() => globalThis.listening)).toEqual(["0 to 1"]);
  });

  test("a new order keeps the turn with its combatant [types: client/documents/combatant; #12990]", async () => {
    const uuid = await seats.gm(startFight);
    const seen = await seats.gm(async (id) => {
      const combat = await fromUuid(id);
      await combat.setInitiative(combat.turns[1].id, 20);
      await kit.until(() => combat.turn === 1);
      return [combat.round, combat.combatant.name, combat.turns.map(({ name }) => name)];
    }, uuid);
    expect(seen).toEqual([1, "Quick", ["Slow", "Quick"]]);
  });

  test("a reroll with updateTurn off keeps the turn's place instead [types: client/documents/combat; #12311]", async () => {
    const uuid = await seats.gm(startFight);
    const seen = await seats.gm(async (id) => {
      const combat = await fromUuid(id);
      await combat.rollInitiative([combat.combatant.id], { formula: "1", updateTurn: false });
      await kit.until(() => combat.turns[0].name === "Slow");
      return [combat.turn, combat.combatant.name];
    }, uuid);
    expect(seen).toEqual([0, "Slow"]);
  });

  test("removing the current combatant starts the next one's turn [types: client/documents/combatant; #9741]", async () => {
    const started = await seats.gm(
      async (uuid) => {
        const combat = await fromUuid(uuid);
        const heard = [];
        const hooks = { combatTurnChange: () => void heard.push(combat.combatant.name) };
        return kit.hooked(hooks, async () => {
          await combat.combatant.delete();
          return kit.until(() => heard.includes("Slow"));
        });
      },
      await seats.gm(startFight),
    );
    expect(started).toBe(true);
  });

  test("the dead status defeats a combatant, and deleting its token removes it [types: client/documents/combatant, combat]", async () => {
    const result = await seats.gm(
      async (uuid) => {
        const combat = await fromUuid(uuid);
        const slow = combat.turns[1];
        await slow.actor.toggleStatusEffect(CONFIG.specialStatusEffects.DEFEATED);
        const defeated = combat.turns.map(({ isDefeated }) => isDefeated);
        await slow.token.delete();
        await kit.until(() => combat.combatants.size === 1);
        return [defeated, combat.combatant.name];
      },
      await seats.gm(startFight),
    );
    expect(result).toEqual([[false, true], "Quick"]);
  });

  test("createCombatants adds each token once [OSE: combat/__tests__/combat.test.ts; types: client/documents/token]", async () => {
    const seen = await seats.gm(async () => {
      const [scene, base] = [await kit.scene(), await kit.actor()];
      const tokens = [await kit.token(base, scene, { name: "Seen" })];
      await scene.view();
      await TokenDocument.implementation.createCombatants(tokens);
      tokens.push(await kit.token(base, scene, { name: "Lurker", hidden: true }));
      const added = await TokenDocument.implementation.createCombatants(tokens);
      return [added.map(({ name, hidden }) => [name, hidden]), game.combat.combatants.size];
    });
    expect(seen).toEqual([[["Lurker", true]], 2]);
  });

  test("a group's new initiative leaves the turn at its index [OSE: combat/__tests__/combat.test.ts]", async () => {
    const seen = await seats.gm(
      async (uuid) => {
        const combat = await fromUuid(uuid);
        const [quick, slow] = combat.turns;
        const [group] = await combat.createEmbeddedDocuments("CombatantGroup", [{ name: "Late" }]);
        await slow.update({ group: group.id });
        const heard = [];
        const hooks = { updateCombatantGroup: ({ initiative }) => void heard.push(initiative) };
        await kit.hooked(hooks, async () => {
          await group.update({ initiative: 20 });
          await kit.until(() => heard.length > 0);
        });
        combat.setupTurns();
        await quick.setFlag("world", "moved", false);
        return [heard, combat.turn, combat.combatant.name];
      },
      await seats.gm(startFight),
    );
    expect(seen).toEqual([[20], 0, "Slow"]);
  });

  test("rollInitiative posts a flagged roll for each combatant [OSE: combat/__tests__/combat.test.ts, combat/combat.ts]", async () => {
    const posted = await seats.gm(
      async (uuid) => {
        const combat = await fromUuid(uuid);
        const before = game.messages.size;
        await combat.rollInitiative(
          combat.turns.map(({ id }) => id),
          { formula: "7" },
        );
        return game.messages.contents
          .slice(before)
          .map(({ flavor, flags, rolls }) => [flavor, flags.core.initiativeRoll, rolls[0].total]);
      },
      await seats.gm(startFight),
    );
    expect(posted.sort()).toEqual([
      ["Quick rolls for Initiative!", true, 7],
      ["Slow rolls for Initiative!", true, 7],
    ]);
  });

  test("a combatant without a token has its actor's name and owners, in a combat on no scene [types: client/documents/combatant]", async () => {
    const seen = await seats.gm(async () => {
      const actor = await kit.actor({ ownership: { default: 3 } });
      const combat = await Combat.create({});
      const [row] = await combat.createEmbeddedDocuments("Combatant", [{ actorId: actor.id }]);
      await combat.startCombat();
      return [combat.scene, combat.combatant === row, row.token, row.actor === actor, row.name, row.isNPC];
    });
    expect(seen).toEqual([null, true, null, true, "Brute", false]);
  });
}
