/** Shrunk sequences that once broke a rule. */
import { afterAll, expect, test } from "vitest";
import { HERO, NAMES } from "./cast.js";
import { replay } from "./sequence.js";
import { leaveTables } from "./sitting.js";

const setup = { world: "ose-14", linked: [HERO], order: NAMES, atDoor: false };

const ask = (move, args = {}) => ({ do: "ask", move, args });
const on = (move, creature, target, more) =>
  ask(move, { creature: `token:${creature}`, target: `token:${target}`, ...more });
const hold = (holder, victim, cp, more) => on("setControl", holder, victim, { cp, ...more });
const combat = (...who) => ({ do: "beginCombat", combat: "A", who });
const nextRound = { do: "round", combat: "A", by: 1 };
const awayForARound = (who) => [{ do: "deleteToken", who }, nextRound, { do: "restoreToken", who }];

const FOUND = {
  "a restored token is not squeezed for the round that it was away": [
    hold("Python", "Thug", 5),
    combat("Python"),
    ...awayForARound("Thug"),
  ],
  "a restored token's timer goes on from the present round": [
    combat("Python"),
    ask("setTimer", { creature: "token:Thug", condition: "dying", rounds: 3 }),
    ...awayForARound("Thug"),
  ],
  "undoing a carry in combat brings no squeeze": [
    hold("Python", "Thug", 30),
    on("carry", "Python", "Thug"),
    combat("Python"),
    ask("undo"),
  ],
  "undoing End the fights makes up no squeeze": [
    hold("Leech", "Thug", 8),
    combat("Thug"),
    ask("endFights"),
    nextRound,
    ask("undo"),
  ],
  "a hold that a switch begins again keeps its combat": [
    combat("Leech", "Python", "Toad"),
    hold(HERO, "Leech", 3),
    { ...on("grapple", "Leech", HERO), dice: 43 },
    { ...combat("Leech"), combat: "B" },
    { ...ask("switchCounter", { creature: "token:Leech" }), dice: 79 },
    { do: "undoStep" },
  ],
  "a round that begins while a pair changes scene still squeezes": [
    combat("Toad", "Leech", "Roper"),
    hold("Leech", HERO, 30),
    { do: "changeScene", who: "Roper" },
    { do: "turn", combat: "A" },
    { do: "changeScene", who: [HERO, "Leech"] },
  ],
  "a private hold stays private as its holder leaves the scene": [
    hold("Leech", "Python", 8, { rollMode: "gm" }),
    { do: "changeScene", who: "Leech" },
  ],
  "a stunned creature that leaves its combat's scene leaves nothing to catch up on": [
    combat("Leech", "Python"),
    ask("setTimer", { creature: "token:Python", condition: "stunned", rounds: 3 }),
    { do: "changeScene", who: "Python" },
  ],
  "switching grips back on makes up no squeeze": [
    hold("Python", "Thug", 5),
    combat("Python"),
    { do: "switchExtras", preset: "published" },
    nextRound,
    { do: "switchExtras", preset: "extras" },
    nextRound,
  ],
  "a lifted creature keeps its lift on another scene": [
    hold("Thug", "Leech", 30),
    on("carry", "Thug", "Leech"),
    { do: "fly", who: "Thug", up: 10 },
    { do: "changeScene", who: ["Leech", "Thug"] },
    ask("fall", { creature: "token:Leech" }),
  ],
  "a lock that starts a brawl in combat leaves nothing to catch up on": [
    combat(HERO),
    on("lock", "Thug", HERO, { limb: "leg" }),
  ],
};

const giveToken = (who) => ({ do: "giveToken", who, scene: "Ring", x: 0, y: 0, linked: false });

/** In these, the Thug begins with no token. */
const FOUND_UNPLACED = {
  "a fight that an undo brings back names the token that was given meanwhile": [
    hold("Thug", "Leech", 5),
    on("letGo", "Thug", "Leech"),
    giveToken("Thug"),
    { do: "undoStep" },
  ],
  "a restored token's hold names the token that its holder was given meanwhile": [
    hold("Thug", "Leech", 5),
    { do: "deleteToken", who: "Leech" },
    giveToken("Thug"),
    { do: "restoreToken", who: "Leech" },
  ],
  "a bystander's stunt follows its target to a token, and is then ruled": [
    on("stunt", HERO, "Thug", { text: "Trick" }),
    giveToken("Thug"),
    ask("ruleStunt", { creature: "token:Hero", effects: { prone: true } }),
  ],
};

afterAll(leaveTables);

test("a victim loses dnd5e's Grappled as soon as its holder is made to cling", async () => {
  const steps = [
    hold("Python", HERO, 30),
    ask("setProfile", { creature: "token:Python", profile: { clings: true } }),
  ];
  expect(await replay({ setup: { ...setup, world: "dnd5e-13" }, steps })).toMatchObject({
    broken: [],
    played: ["setControl", "setProfile"],
  });
});

test.each([
  ...Object.entries(FOUND).map(([name, steps]) => [name, steps, []]),
  ...Object.entries(FOUND_UNPLACED).map(([name, steps]) => [name, steps, ["Thug"]]),
])("%s", async (_name, steps, tokenless) => {
  const { broken, played } = await replay({ setup: { ...setup, tokenless }, steps });
  expect(broken).toEqual([]);
  expect(played).toEqual(steps.flatMap((step) => (step.do === "undoStep" ? "undo" : (step.move ?? []))));
});
