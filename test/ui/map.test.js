import { describe, expect, test } from "vitest";
import { chatCard, pressKey, select, target } from "../support-ui/gestures.js";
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
  notices,
  press,
  says,
  sit,
  startAiming,
  VIEWPORT,
  words,
} from "./support.js";

const seats = sit({ core: 14, system: "ose", inNode: ["gm"] }, ["alice"]);
const lands = (creature, at) => expect.poll(() => look(seats.gm, creature)).toMatchObject(at);
const change = (token, data) =>
  seats.gm.evaluate(async ([token, data]) => void (await fromUuidSync(token).update(data)), [token, data]);

/** Behind the first wall is a second. The third stops no sight, and so cannot be seen. */
const WALLS = [
  { c: [0, 400, 2000, 400] },
  { c: [0, 200, 2000, 200] },
  { c: [900, 400, 900, 1200], sight: 0, light: 0 },
];
const ONLOOKERS = {
  seen: { ...GOBLIN, name: "Seen", at: [6, 8] },
  hidden: { ...GOBLIN, name: "Hidden", at: [8, 7], token: { hidden: true } },
  beyond: { ...GOBLIN, name: "Beyond", at: [6, 3] },
};

describe("aiming a throw", () => {
  async function begin(more = {}, sceneData = {}) {
    const cast = await stage(seats.gm, { fighter: FIGHTER, ogre: OGRE, ...more }, sceneData);
    await brawlWith(seats.gm, cast.fighter, cast.ogre, 12);
    await select(seats.alice, cast.fighter);
    return { ...cast, aim: await startAiming(chatCard(seats.alice)) };
  }

  /** Puts the mouse on a point of the scene. */
  async function pointAt(x, y) {
    const at = await seats.alice.evaluate((point) => canvas.clientCoordinatesFromCanvas(point), { x, y });
    await seats.alice.mouse.move(at.x, at.y);
    return at;
  }

  /** What is said, the flight's path, and the centres of the landing and of whoever is struck. */
  function shown(aim) {
    return aim.evaluate((element) => [
      element.querySelector("output").textContent,
      element.querySelector(".clinch-flight").getAttribute("d"),
      ...[...element.querySelectorAll(".clinch-landing, .clinch-struck")].map(
        ({ cx, cy }) => `${cx.baseVal.value} ${cy.baseVal.value}`,
      ),
    ]);
  }

  test("the keys move the aim and not the thrower, and Enter throws", async () => {
    const { alice } = seats;
    const { fighter, ogre, aim } = await begin();
    expect(await shown(aim)).toEqual(["20 ft east", "M650 550L1050 550", "1050 550"]);
    await alice.keyboard.press("ArrowLeft");
    await pressKey(alice, "KeyW");
    expect(await shown(aim)).toEqual(["15 ft east", "M650 550L950 450", "950 450"]);
    await alice.keyboard.press("Enter");
    await lands(ogre, { x: 900, y: 400 });
    await lands(fighter, { x: 500, y: 500 });
    // A step that was tried would have been refused aloud.
    expect(await notices(alice)).toEqual([]);
  });

  test("Esc spends nothing, and gives the keys back", async () => {
    const { alice, gm } = seats;
    const { fighter, aim } = await begin();
    await alice.keyboard.press("Escape");
    await aim.waitFor({ state: "detached" });
    await expect.poll(() => move(chatCard(alice), "throw").getAttribute("aria-disabled")).toBeNull();
    expect((await api(gm).status(fighter)).brawl.points).toBe(12);
    await pressKey(alice, "ArrowUp");
    await expect.poll(() => notices(alice)).toEqual([expect.stringContaining("cannot walk away")]);
  });

  test("the wheel zooms the map, and the readout keeps its size", async () => {
    const { alice } = seats;
    const { aim } = await begin();
    const heights = () =>
      aim.evaluate((element) =>
        [element, element.querySelector("output")].map((each) => each.getBoundingClientRect().height),
      );
    await pointAt(650, 850);
    const [area, readout] = await heights();
    await alice.mouse.wheel(0, 100);
    await expect.poll(async () => (await heights())[0]).toBeLessThan(area);
    expect((await heights())[1]).toBeCloseTo(readout, 0);
    await pointAt(650, 250);
    await says(aim, "15 ft north");
    await alice.keyboard.press("Escape");
  });

  test("a click picks a spot on a gridless scene", async () => {
    const { ogre, aim } = await begin({}, { grid: { type: 0 } });
    const { x, y } = await pointAt(650, 850);
    await says(aim, "15 ft south");
    await seats.alice.mouse.click(x, y);
    await lands(ogre, { x: 600, y: 800 });
  });

  test("the mouse shows what would be hit, but no hidden token, invisible wall or thing behind a wall", async () => {
    const { ogre, aim } = await begin(ONLOOKERS, { walls: WALLS });
    await pointAt(650, 950);
    expect(await shown(aim)).toEqual(["10 ft south, into Seen", "M650 550L650 750", "650 750", "650 850"]);
    await pointAt(650, 150);
    expect(await shown(aim)).toEqual(["5 ft north, into a wall", "M650 550L650 450", "650 450"]);
    await pointAt(850, 750);
    expect(await shown(aim)).toEqual(["10 ft south-east", "M650 550L850 750", "850 750"]);

    // The referee stops the throw at the invisible wall.
    const { x, y } = await pointAt(1050, 550);
    expect(await shown(aim)).toEqual(["20 ft east", "M650 550L1050 550", "1050 550"]);
    await seats.alice.mouse.click(x, y);
    await lands(ogre, { x: 800, y: 500 });
  });

  test("a wall on the scene's edge is hit, and no dot is drawn beyond a wall or the edge", async () => {
    const { alice, gm } = seats;
    await setSetting(gm, "collisions", true);
    const { ogre, aim } = await begin(
      { fighter: { ...FIGHTER, at: [17, 1] }, ogre: { ...OGRE, hp: 50, at: [18, 1] } },
      { walls: [{ c: [2000, 0, 2000, 1200] }, { c: [0, 300, 2000, 300] }] },
    );
    expect(await shown(aim)).toEqual(["5 ft east, into a wall", "M1850 150L1950 150", "1950 150"]);
    // Columns 14 to 19, in rows 0 to 2.
    expect(await aim.locator(".clinch-spot").count()).toBe(18);
    await loadDice(gm, [2, 12], [4, 6]);
    await alice.keyboard.press("Enter");
    await lands(ogre, { x: 1900, y: 100, hp: 50 - (2 + 1) - 4 });
  });

  test.each([
    ["off, the preview stops at", false, "5 ft north, into a wall"],
    ["on, the preview leaves out", true, "20 ft north"],
  ])("with token vision %s a wall that the thrower has no line to", async (_name, tokenVision, text) => {
    const walls = [{ c: [600, 0, 600, 520] }, { c: [600, 400, 900, 400] }];
    const { aim } = await begin({}, { walls, tokenVision });
    await pointAt(650, 150);
    expect((await shown(aim))[0]).toBe(text);
    await seats.alice.keyboard.press("Escape");
  });

  test("the preview follows tokens and doors while the aim stays still", async () => {
    const { alice, gm } = seats;
    const { scene, seen, hidden, aim } = await begin(ONLOOKERS, {
      walls: [{ c: [1000, 0, 1000, 1200], door: 1, ds: 1 }],
      tokenVision: true,
    });
    const reads = (text) => expect.poll(async () => (await shown(aim))[0]).toBe(text);
    await change(seen, { x: 900, y: 500 });
    await reads("10 ft east, into Seen");
    await change(hidden, { x: 800, y: 500 });
    await change(seen, { x: 900, y: 900 });
    await reads("20 ft east");
    await gm.evaluate(
      async (id) => void (await game.scenes.get(id).walls.contents[0].update({ ds: 0 })),
      scene,
    );
    await reads("15 ft east, into a door");
    await change(hidden, { hidden: false });
    await reads("5 ft east, into Hidden");
    await gm.evaluate(async (token) => void (await fromUuidSync(token).delete()), hidden);
    await reads("15 ft east, into a door");
    await alice.keyboard.press("Escape");
  });

  test("the readout stays on the screen, however the map is panned and zoomed", async () => {
    const { alice } = seats;
    const { aim } = await begin();
    for (const view of [{ scale: 3 }, { x: 5000, y: 5000, scale: 0.2 }]) {
      await alice.evaluate((view) => canvas.pan(view), view);
      const { x, y, width, height } = await aim.locator("p").boundingBox();
      expect(Math.min(x, y, VIEWPORT.width - x - width, VIEWPORT.height - y - height)).toBeGreaterThan(0);
    }
    await alice.keyboard.press("Escape");
  });

  test("the focus returns to Throw after Esc, on a card that has been replaced, and to the card after a throw", async () => {
    const { alice, gm } = seats;
    const { fighter, ogre, aim } = await begin();
    await alice.keyboard.press("Escape");
    const isFocused = (selector) =>
      expect.poll(() => alice.locator(`#chat ${selector}:focus`).count()).toBe(1);
    await move(chatCard(alice), "throw").and(alice.locator(":not([aria-disabled])")).focus();
    await alice.keyboard.press("Enter");
    await aim.waitFor();
    await done(api(gm).gm.setPoints(fighter, 13));
    await says(chatCard(alice), "13");
    await alice.keyboard.press("Escape");
    await isFocused("[data-move=throw]:not([aria-disabled])");
    await alice.keyboard.press("Enter");
    await aim.waitFor();
    await alice.keyboard.press("Enter");
    await lands(ogre, { x: 1000, y: 500 });
    await isFocused("[data-scope]");
  });

  test.each([
    ["names a creature in sight that it hits", [], true],
    ["names none that only the thrown one reaches", [{ c: [600, 790, 700, 790], move: 0 }], false],
  ])("the card %s", async (_name, walls, isNamed) => {
    const { alice, table } = seats;
    await begin({ seen: ONLOOKERS.seen }, { walls, tokenVision: true });
    const { x, y } = await pointAt(650, 950);
    await alice.mouse.click(x, y);
    await says(chatCard(alice), "throws Ogre 10 ft");
    await table.idle();
    expect((await words(chatCard(alice))).includes("Ogre hits Seen")).toBe(isNamed);
  });
});

describe("links and signs", () => {
  const drawn = () =>
    seats.alice.evaluate(() => ({
      elements: document.querySelectorAll("#hud .clinch-map").length,
      hooks: Hooks.events.refreshToken?.length ?? 0,
      tiers: [...document.querySelectorAll("#hud .clinch-link")].map(({ dataset }) => dataset.tier),
      signs: document.querySelectorAll("#hud .clinch-sign").length,
    }));
  const NOTHING = { elements: 0, hooks: 0, tiers: [], signs: 0 };

  test("show those that the viewer sees, follow a move, and leave nothing when off or with no fight", async () => {
    const { gm, alice } = seats;
    const { fighter, ogre, seen, hidden, beyond, thief } = await stage(
      gm,
      { fighter: FIGHTER, ogre: OGRE, ...ONLOOKERS, thief: { ...THIEF, at: [5, 3] } },
      { walls: WALLS, tokenVision: true },
    );
    expect(await drawn()).toEqual(NOTHING);
    await done(api(gm).gm.setControl(beyond, thief, 1));
    await brawlWith(gm, seen, hidden, 1);
    await done(api(gm).gm.setControl(fighter, ogre, 14));
    // The brawl has a hidden token and no player in it, so the whole brawl is private.
    const fights = { elements: 1, hooks: 1, tiers: ["3"], signs: 0 };
    await expect.poll(drawn).toEqual(fights);

    const path = alice.locator("#hud .clinch-link path");
    expect(await path.getAttribute("d")).toMatch(/^M5[\d.]+ 550L6[\d.]+ 550$/);
    await change(fighter, { x: 600, y: 600 });
    await expect.poll(() => path.getAttribute("d")).toMatch(/^M650 6[\d.]+L650 5[\d.]+$/);
    await change(hidden, { hidden: false });
    await change(ogre, { hidden: true });
    await expect.poll(drawn).toMatchObject({ tiers: [], signs: 2 });

    await setSetting(alice, "showLinks", false);
    await expect.poll(drawn).toEqual(NOTHING);
    await setSetting(alice, "showLinks", true);
    await expect.poll(drawn).toMatchObject({ signs: 2 });
    await stage(gm, { fighter: FIGHTER });
    await expect.poll(drawn).toEqual(NOTHING);
  });

  test("a tighter hold has a wider line, and the lines of a mutual hold lie apart", async () => {
    const { gm, alice } = seats;
    const { fighter, ogre, thief } = await stage(gm, { fighter: FIGHTER, ogre: OGRE, thief: THIEF });
    await done(api(gm).gm.setControl(fighter, ogre, 12));
    await done(api(gm).gm.setControl(thief, ogre, 2));
    await done(api(gm).gm.setControl(ogre, fighter, 12));
    await expect.poll(drawn).toMatchObject({ tiers: ["3", "3", "3"] });
    const lines = await alice.locator("#hud .clinch-link path").evaluateAll((paths) =>
      paths.map((path) => {
        const { x, y } = path.getPointAtLength(0);
        return { x, y, width: Number(path.getAttribute("stroke-width")) };
      }),
    );
    const [fighters, ogres, thiefs] = lines.sort((a, b) => a.x - b.x);
    expect(fighters.width).toBeGreaterThan(2 * thiefs.width);
    expect(Math.abs(fighters.y - ogres.y)).toBeGreaterThan((fighters.width + ogres.width) / 2);
  });
});

describe("the start dialog's list", () => {
  const CAST = { ...ONLOOKERS, fighter: { ...FIGHTER, at: [5, 5] }, ogre: { ...OGRE, at: [6, 5] } };
  const listed = (dialog) => dialog.locator(".clinch-candidates button[data-token]").allTextContents();

  test("with nothing targeted, has those in sight, nearest first, and gives way to a target", async () => {
    const { gm, alice } = seats;
    await stage(gm, { ...CAST, ogre: { ...CAST.ogre, size: 2 } }, { walls: WALLS, tokenVision: true });
    await select(alice, "Fighter");
    await pressKey(alice, "KeyG");
    const dialog = alice.locator("#clinch-start");
    await expect.poll(() => listed(dialog)).toEqual(["Ogre5 ft", "Seen15 ft"]);
    await alice.keyboard.press("Enter");
    await says(dialog.locator(".clinch-lineup"), "Fighter vs Ogre");

    await pressKey(alice, "KeyG");
    await expect.poll(() => listed(dialog)).toHaveLength(2);
    await alice.evaluate(
      () => void foundry.applications.instances.get("clinch-start").setPosition({ top: 0, left: 800 }),
    );
    await target(alice, "Seen");
    await says(dialog.locator(".clinch-lineup"), "Fighter vs Seen");
  });

  test("with the canvas off, starts a brawl, whose throw goes straight away", async () => {
    const { gm, alice, table } = seats;
    const { fighter, ogre, unseen } = await stage(
      gm,
      { ...CAST, unseen: { ...GOBLIN, name: "Unseen", at: [4, 5] } },
      { walls: WALLS.slice(0, 2), tokenVision: true },
    );
    await gm.evaluate(
      async (token) => void (await fromUuidSync(token).actor.toggleStatusEffect("invisible")),
      unseen,
    );
    await alice.evaluate(() => game.settings.set("core", "noCanvas", true));
    await table.reload(alice);
    await pressKey(alice, "KeyG");
    const dialog = alice.locator("#clinch-start");
    await says(dialog, "Who acts?");
    expect(await listed(dialog)).toEqual(["Fighter"]);
    await press(button(dialog, "Fighter"));
    await expect.poll(() => listed(dialog)).toEqual(["Ogre5 ft", "Seen15 ft"]);
    await press(button(dialog, "Ogre"));
    await dialog.getByLabel("Surprise").check();
    await loadDice(gm, [20, 20], [1, 20], [1, 20]);
    await press(button(dialog, "Brawl"));
    await press(move(chatCard(alice), "throw"));
    await lands(ogre, { x: 1000, y: 500 });
    await lands(fighter, { x: 500, y: 500 });
    await expect.poll(() => words(chatCard(alice))).toContain("throws Ogre 20 ft");
  });
});
