import { describe, expect, test } from "vitest";
import { testBasics, useTable } from "./system-support.js";

describe("homebrew, a system of our own invention (practice/client/systems/homebrew.js)", () => {
  const session = useTable({ core: 14, system: "homebrew" });
  const keys = { "prowess.training": -2, "guard.extra": -3 };

  testBasics(session, {
    character: { keys, damage: 2, shift: [-2, 0, -3] },
    monster: { keys, damage: 0, shift: [-2, 0, -3] },
  });

  test("each player is assigned, and owns, one of the tavern's characters", async () => {
    const seen = await session.run(() =>
      game.users.players.map((user) => [
        user.character.name,
        game.actors.filter((actor) => actor.testUserPermission(user, "OWNER")).length,
      ]),
    );
    expect(seen).toEqual([
      ["Brenna", 1],
      ["Tobin", 1],
    ]);
  });
});

describe("a system with no imitation (practice/client/systems/plain.js)", () => {
  const session = useTable({ core: 13, system: "some-other-game" });
  const keys = { attack: -2, ac: -3 };

  testBasics(session, {
    character: { keys, damage: 2, shift: [-2, 0, -3] },
    monster: { keys, damage: 0, shift: [-2, 0, -3] },
  });

  test("an actor holds what it was given, and nothing more", async () => {
    const system = await session.run(async () => ({
      ...(await Actor.create({ name: "X", type: "npc", system: { grit: 3 } })).system,
    }));
    expect(system).toEqual({ grit: 3 });
  });
});
