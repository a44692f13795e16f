/** Steps that would break a hold, falls and long throws, by mouse and keyboard. Each `press` is one click. */
import { describe, expect, test } from "vitest";
import { actionsOn } from "../referee/world.js";
import {
  axeViolations,
  chatCard,
  dragToken,
  openHud,
  openSheet,
  pressKey,
  pressSheetControl,
  select,
} from "../support-ui/gestures.js";
import {
  api,
  brawlWith,
  done,
  FIGHTER,
  GOBLIN,
  look,
  OGRE,
  setSetting,
  stage,
  THIEF,
} from "../support/fight.js";
import {
  button,
  loadDice,
  move,
  openFoldedFights,
  press,
  says,
  sit,
  startAiming,
  statusAtRest,
  words,
} from "./support.js";

/** A wall down column 4, with a door in row 5. */
const doorway = (ds) => [
  { c: [400, 0, 400, 500] },
  { c: [400, 500, 400, 600], door: 1, ds },
  { c: [400, 600, 400, 1200] },
];

const question = (page) => page.locator("#clinch-step");
const answers = async (page) => (
  await question(page).locator("button[type=submit]").first().waitFor(),
  question(page).locator("button[type=submit]").allTextContents()
);

function tools(seats) {
  const square = async (token) => {
    await seats.table.idle();
    const { x, y } = await look(seats.gm, token);
    return [x / 100, y / 100];
  };
  return {
    square,
    arrives: (token, at) => expect.poll(() => square(token)).toEqual(at),
    cp: async (token) => (await statusAtRest(seats, token)).control.total,
    hold: (holder, victim, cp) => done(api(seats.gm).gm.setControl(holder, victim, cp)),
  };
}

describe("the GM on v14", () => {
  const seats = sit({ core: 14, system: "ose", inNode: ["alice"] }, ["gm"]);
  const { square, arrives, cp, hold } = tools(seats);

  async function fly(token, feet) {
    const field = (await openHud(seats.gm, token)).getByLabel("Elevation");
    await field.fill(String(feet));
    await field.press("Tab");
  }

  test("a captor backs through a door with a hostage that it has only Grabbed: one click", async () => {
    const { gm, alice } = seats;
    const { ogre, fighter, goblin } = await stage(
      gm,
      { ogre: OGRE, fighter: { ...FIGHTER, at: [6, 5] }, goblin: { ...GOBLIN, at: [9, 9] } },
      { walls: doorway(1) },
    );
    await hold(ogre, fighter, 2);
    await dragToken(gm, ogre, { right: -3 });
    expect(await answers(gm)).toEqual(["Let go", "Stay"]);
    await says(question(gm), /must be Restrained or worse.*“Who can be dragged” can allow it/);
    await gm.keyboard.press("Enter");
    await question(gm).waitFor({ state: "detached" });
    expect([await square(ogre), await cp(fighter)]).toEqual([[5, 5], 2]);

    await setSetting(gm, "dragTier", "any");
    await dragToken(gm, ogre, { right: -3 });
    await says(question(gm), "Ogre would leave Fighter behind.");
    expect(await axeViolations(question(gm))).toEqual([]);
    await done(api(alice).grapple(fighter, goblin));
    await press(button(question(gm), "Drag"));
    await arrives(fighter, [3, 5]);
    expect([await square(ogre), await cp(fighter)]).toEqual([[2, 5], 2]);

    await dragToken(gm, ogre, { down: -2 });
    await arrives(fighter, [3, 3]);
  });

  test("one question covers several holders and victims, and one undo takes the answer back", async () => {
    const { gm } = seats;
    const { ogre, fighter, thief, goblin, rat } = await stage(gm, {
      ogre: OGRE,
      fighter: FIGHTER,
      thief: { ...THIEF, at: [6, 6] },
      goblin: { ...GOBLIN, at: [5, 9] },
      rat: { ...GOBLIN, name: "Rat", at: [6, 9] },
    });
    await hold(ogre, fighter, 15);
    await hold(ogre, thief, 1);
    await hold(goblin, rat, 3);
    await select(gm, ogre, goblin);
    await pressKey(gm, "ArrowLeft");
    await says(question(gm), /leave Fighter behind.*leave Thief behind.*No dragging.*leave Rat behind/);
    await press(button(question(gm), "Drag"));
    await arrives(rat, [5, 9]);
    await arrives(fighter, [5, 5]);
    expect(await cp(thief)).toBe(0);
    await done(api(gm).gm.undo());
    const undone = seats.table
      .dump()
      .messages.flatMap(({ flags }) => actionsOn(flags.clinch?.card))
      .filter(({ state }) => state === "undone");
    expect(undone.map(({ name }) => name).sort()).toEqual(["drag", "drag", "letGo"]);
  });

  test("nothing is asked of a step within reach, a pair moved together, a victim, a macro or a backdrop", async () => {
    const { gm } = seats;
    const { ogre, fighter, scene } = await stage(gm, { ogre: OGRE, fighter: FIGHTER });
    await hold(ogre, fighter, 2);
    await dragToken(gm, ogre, { down: 1 });
    await arrives(ogre, [5, 6]);
    await select(gm, ogre, fighter);
    await dragToken(gm, ogre, { right: -3 });
    await arrives(ogre, [2, 6]);
    expect(await cp(fighter)).toBe(2);

    await select(gm, fighter);
    await dragToken(gm, fighter, { right: 3 });
    await expect.poll(() => cp(fighter)).toBe(0);
    await hold(ogre, fighter, 2);
    await gm.evaluate(async (uuid) => void (await fromUuidSync(uuid).move({ x: 0 })), ogre);
    await expect.poll(() => cp(fighter)).toBe(0);

    await done(api(gm).gm.setMapless(scene, true));
    await hold(ogre, fighter, 2);
    await dragToken(gm, ogre, { down: -4 });
    await arrives(ogre, [0, 2]);
    expect([await question(gm).count(), await cp(fighter)]).toEqual([0, 2]);
  });

  test("a dragged victim that cannot fit through the door is not lost unasked", async () => {
    const { gm } = seats;
    const { fighter, ogre } = await stage(
      gm,
      { fighter: FIGHTER, ogre: { ...OGRE, size: 2 } },
      { walls: doorway(1) },
    );
    await hold(fighter, ogre, 15);
    await done(api(gm).drag(fighter, ogre, true));
    await dragToken(gm, fighter, { right: -4 });
    await says(question(gm), "Ogre cannot follow that way.");
    await press(button(question(gm), "Let go"));
    await arrives(fighter, [1, 5]);
    expect([await square(ogre), await cp(ogre)]).toEqual([[6, 5], 0]);
  });

  test("a harpy lifts a character 40 feet and lets go, and he falls: two clicks", async () => {
    const { gm } = seats;
    const { harpy, fighter } = await stage(gm, { harpy: { ...OGRE, name: "Harpy" }, fighter: FIGHTER });
    const height = () => gm.evaluate((uuid) => fromUuidSync(uuid)._source.elevation, fighter);
    await hold(harpy, fighter, 15);
    await loadDice(gm, ...Array(8).fill([2, 6]));

    // From a plain hold, the clicks are Drag and Let fall.
    await fly(harpy, 40);
    await press(button(question(gm), "Drag"));
    await expect.poll(height).toBe(40);
    await press(button(chatCard(gm), "Let fall"));
    await says(chatCard(gm), /Falls 40 ft.*8 damage/);
    expect([await height(), await cp(fighter)]).toEqual([0, 0]);
    await done(api(gm).gm.undo());

    // With the character already in its talons, the clicks are Let go and Let fall.
    const held = gm.locator("#chat .chat-message").filter({ has: move(gm, "letGo") });
    await press(move(held, "letGo"));
    await says(chatCard(gm), "Fighter has 40 ft to fall.");
    await says(button(await openFoldedFights(gm), "Let fall"), "Fighter, 40 ft");
    await press(button(chatCard(gm), "Let fall"));
    await expect.poll(() => look(gm, fighter)).toMatchObject({ hp: 12, statuses: ["prone"] });
    expect(await height()).toBe(0);
    await expect.poll(() => button(gm.locator("body"), "Let fall").count()).toBe(0);
  });

  test("the profile window sets how far a creature throws", async () => {
    const { gm } = seats;
    const { fighter } = await stage(gm, { fighter: FIGHTER });
    await pressSheetControl(await openSheet(gm, fighter), "Clinch");
    const field = gm.locator("#clinch-profile").getByLabel("Throws (feet)");
    expect(await field.getAttribute("placeholder")).toBe("20");
    await field.fill(" 60 ");
    await field.press("Enter");
    await expect.poll(async () => (await api(gm).profile(fighter)).throwRange).toBe(60);
  });
});

describe("a player on v13", () => {
  const seats = sit({ core: 13, system: "dnd5e", inNode: ["gm"] }, ["alice"]);
  const { square, arrives, cp, hold } = tools(seats);

  test("a held arrow key asks once, and Enter drags one step", async () => {
    const { gm, alice } = seats;
    const { fighter, ogre } = await stage(gm, { fighter: FIGHTER, ogre: OGRE });
    await hold(fighter, ogre, 15);
    await select(alice, fighter);
    await pressKey(alice, "ArrowLeft");
    for (let repeat = 0; repeat < 5; repeat++) await alice.keyboard.down("ArrowLeft");
    await alice.keyboard.up("ArrowLeft");
    expect(await answers(alice)).toEqual(["Drag", "Let go", "Stay"]);
    expect((await words(question(alice))).split("would leave")).toHaveLength(2);
    await alice.keyboard.press("Enter");
    await arrives(ogre, [5, 5]);
    expect(await square(fighter)).toEqual([4, 5]);
  });

  test("with dragging off she may only let go or stay, and the question goes when the hold does", async () => {
    const { gm, alice } = seats;
    const { fighter, ogre } = await stage(gm, { fighter: FIGHTER, ogre: OGRE });
    await setSetting(gm, "dragging", false);
    await hold(fighter, ogre, 15);
    await dragToken(alice, fighter, { right: -2 });
    expect(await answers(alice)).toEqual(["Let go", "Stay"]);
    expect(await words(question(alice))).not.toMatch(/drag/i);
    await done(api(gm).gm.release(ogre));
    await question(alice).waitFor({ state: "detached" });
    expect(await square(fighter)).toEqual([5, 5]);
  });

  test("Ctrl+Z goes ahead unasked", async () => {
    const { gm, alice } = seats;
    const { fighter, ogre } = await stage(gm, { fighter: { ...FIGHTER, at: [2, 5] }, ogre: OGRE });
    await dragToken(alice, fighter, { right: 3 });
    await arrives(fighter, [5, 5]);
    await hold(fighter, ogre, 15);
    await alice.evaluate(async () => void (await canvas.tokens.undoHistory()));
    await expect.poll(() => cp(ogre)).toBe(0);
  });

  test("a super throws a thug 60 feet, into a wall: one click, and the aim", async () => {
    const { gm, alice } = seats;
    const { hero, thug } = await stage(
      gm,
      { hero: { ...FIGHTER, at: [1, 5] }, thug: { ...OGRE, name: "Thug", hp: 40, at: [2, 5] } },
      { walls: [{ c: [1500, 0, 1500, 1200] }] },
    );
    await done(api(gm).gm.setProfile(hero, { throwRange: 100 }));
    await brawlWith(gm, hero, thug, 12);
    await select(alice, hero);
    expect(await move(chatCard(alice), "throw").getAttribute("data-tooltip-text")).toContain(
      "up to 100 feet",
    );
    const aim = await startAiming(chatCard(alice));
    for (const [column, text] of [
      [4, "10 ft east"],
      [5, "15 ft east"],
      [6, "20 ft east"],
      [15, /60 ft east.*wall/],
    ]) {
      const at = await alice.evaluate(
        (x) => canvas.clientCoordinatesFromCanvas({ x, y: 550 }),
        column * 100 + 50,
      );
      await alice.mouse.move(at.x, at.y);
      await says(aim, text);
    }
    await alice.mouse.down();
    await alice.mouse.up();
    await arrives(thug, [14, 5]);
    await says(chatCard(alice), /throws Thug 60 ft.*wall/);
  });
});
