/**
 * A GM and two players play in the sample tavern by mouse and keyboard. The API is used only to look.
 * Each test undoes all that it did, so that the next starts from the same tavern.
 */
import { beforeAll, describe, expect, inject, test } from "vitest";
import { chatCard, effectIcons, openHud, select, tokenOnMap } from "../support-ui/gestures.js";
import { button, loadDice, move, openFights, press, says, sit, startAiming } from "../ui/support.js";
import { closeGreetings, isKnown } from "./worlds.js";

/** Runs in the page: all that a fight may change about each creature, by name. */
function readTavern() {
  const { api } = game.modules.get("clinch");
  // dnd5e gives an identifier to each item that it is given, and marks a monster's as gear, even when undo puts it back.
  function stored({ _source: { name, type, system } }) {
    const properties = system.properties?.filter?.((property) => property !== "gear");
    return { name, type, system: { ...system, identifier: null, properties } };
  }
  const entries = canvas.scene.tokens.map((token) => {
    const { actor, _source } = token;
    const { control, conditions, nonlethal, brawl } = api.status(token);
    const creature = {
      ...{ cp: control.total, conditions, nonlethal, brawl },
      at: [_source.x, _source.y].map((pixels) => pixels / canvas.grid.size),
      hp: practice.system.hp(actor).value,
      system: actor.toObject().system,
      effects: actor.effects.map(({ name }) => name).sort(),
      carries: actor.items.map(({ name }) => name).sort(),
      items: Object.fromEntries(actor.items.map((item) => [item.id, stored(item)])),
    };
    return [token.name, creature];
  });
  return JSON.parse(JSON.stringify(Object.fromEntries(entries)));
}

describe.each(inject("worlds").filter(isKnown))("$label", ({ folder, core }) => {
  const seats = sit({ systemDir: folder, core, sample: true });
  const everyone = () => [seats.gm, seats.alice, seats.bob];

  beforeAll(() => closeGreetings(seats));

  /** The tavern once nothing is being written. All three pages must agree on it. */
  async function tavern() {
    await expect.poll(() => seats.gm.locator("#chat [data-state=pending]").count()).toBe(0);
    await seats.table.idle();
    const [gms, ...players] = await Promise.all(everyone().map((page) => page.evaluate(readTavern)));
    for (const seen of players) expect(seen).toEqual(gms);
    return gms;
  }

  async function everyoneReads(text) {
    for (const page of everyone()) await says(page.locator("#chat"), text);
  }

  /** Selects a token, targets its foe unless it is the target already, and presses a button of the start dialog. */
  async function begin(page, mine, foe, action) {
    await select(page, mine);
    if (!(await page.evaluate((foe) => game.user.targets.first()?.name === foe, foe))) {
      await (await tokenOnMap(page, foe)).hover();
      await page.keyboard.press("KeyT");
    }
    await (await openHud(page, mine)).getByRole("button", { name: "Grapple or brawl" }).click();
    await page.locator(`#clinch-start button[value=${action}]`).click();
  }

  /** The GM presses the newest arrow in the log, and the tavern is as it was. */
  async function undoTo(earlier) {
    const arrows = seats.gm.locator("#chat .clinch-undo:not([aria-disabled=true])");
    const undone = seats.gm.locator("#chat .clinch-action[data-state=undone]");
    const count = await undone.count();
    await arrows.last().click();
    await expect.poll(() => undone.count()).toBeGreaterThan(count);
    expect(await tavern()).toEqual(earlier);
  }

  /** Plays one action, waits for a creature to show its result, and gives the tavern as it was before. */
  async function play(gesture, name, result) {
    const before = await tavern();
    await gesture();
    await expect.poll(async () => (await seats.gm.evaluate(readTavern))[name]).toMatchObject(result);
    return before;
  }

  async function grappleOgre(cp) {
    const { gm, alice } = seats;
    await loadDice(gm, [18, 20], [6, 6]);
    const first = () => begin(alice, "Brenna", "Ogre", "grapple");
    return play(cp === 9 ? first : () => press(move(chatCard(alice), "grapple")), "Ogre", { cp });
  }

  async function brawlWithOrc() {
    await loadDice(seats.gm, [1, 20], [20, 20], [1, 20]);
    const won = { brawl: { points: expect.toSatisfy((points) => points >= 12) } };
    return play(() => begin(seats.bob, "Tobin", "Orc", "brawl"), "Tobin", won);
  }

  test("a player grapples the ogre and throws it, and the GM undoes each step", async () => {
    const { gm, alice } = seats;
    const free = await grappleOgre(9);
    for (const page of everyone())
      await expect.poll(() => effectIcons(page, "Ogre")).toEqual(["Held (9 CP)"]);
    const held = await grappleOgre(18);
    await everyoneReads("Ogre is Restrained (18 CP)");

    await loadDice(gm, [19, 20], [2, 4], [3, 4]);
    const thrown = { hp: free.Ogre.hp - 5, conditions: ["prone", "stunned"] };
    const restrained = await play(() => press(move(chatCard(alice), "throw")), "Ogre", thrown);
    await everyoneReads("Ogre takes 5");

    for (const earlier of [restrained, held, free]) await undoTo(earlier);
    await everyoneReads("Undone");
  });

  test("a player grabs the ogre's club, and the GM's Undo in Fights gives it back", async () => {
    const { gm, alice } = seats;
    const earlier = [await grappleOgre(9), await grappleOgre(18)];
    await loadDice(gm, [19, 20]);
    earlier.push(await play(() => press(move(chatCard(alice), "grabItem")), "Ogre", { carries: [] }));
    expect((await tavern()).Brenna.carries).toContain("Club");
    await everyoneReads("Brenna takes Club from Ogre");

    const fights = await openFights(gm);
    for (const state of earlier.reverse()) {
      await press(move(fights, "undo"));
      await expect.poll(() => gm.evaluate(readTavern)).toEqual(state);
      expect(await tavern()).toEqual(state);
    }
  });

  test("a player wins a brawl, keeps the orc's axe and pummels it, and the GM undoes each step", async () => {
    const { bob } = seats;
    const earlier = [await brawlWithOrc()];
    await press(move(chatCard(bob), "disarm"));
    earlier.push(
      await play(() => press(button(chatCard(bob), "Disarm and keep\\s+Axe")), "Orc", { carries: [] }),
    );
    expect((await tavern()).Tobin.carries).toContain("Axe");
    await chatCard(bob).getByRole("button", { name: "Pummel: options" }).click();
    await chatCard(bob).getByLabel("Brawl Points").fill("2");
    earlier.push(await play(() => bob.keyboard.press("Enter"), "Orc", { nonlethal: 2 }));
    await everyoneReads(/Tobin takes Axe from Orc.*Orc takes 2 nonlethal/);
    for (const state of earlier.reverse()) await undoTo(state);
  });

  test("a brawler aims a throw on the map while the other player grapples, and the GM undoes both", async () => {
    const { gm, bob } = seats;
    const earlier = [await brawlWithOrc()];
    await startAiming(chatCard(bob));
    earlier.push(await grappleOgre(9));
    await loadDice(gm);
    const spot = await bob.evaluate(() => canvas.clientCoordinatesFromCanvas({ x: 350, y: 450 }));
    await bob.mouse.move(spot.x, spot.y);
    const landed = { at: [3, 4], conditions: expect.arrayContaining(["prone"]) };
    earlier.push(await play(() => bob.mouse.click(spot.x, spot.y), "Orc", landed));

    const fights = await openFights(gm);
    for (const state of earlier.reverse()) {
      await press(move(fights, "undo"));
      await expect.poll(() => gm.evaluate(readTavern)).toEqual(state);
    }
  });

  test("a brawl goes into a second round of the system's own combat, and its exchange is undone", async () => {
    const { gm, bob } = seats;
    await select(gm, "Tobin", "Orc");
    for (const name of ["Add selected tokens", "Begin combat"]) {
      await gm.locator("#combat").getByRole("button", { name }).click();
      await seats.table.idle();
    }
    await brawlWithOrc();
    await gm.locator("#combat").getByRole("button", { name: "Next round" }).click();
    await says(bob.locator("#combat"), "Round 2");
    await tavern();

    await loadDice(gm, [1, 20], [20, 20], [20, 20], [20, 20]);
    const exchange = () => press(move(bob.locator("#chat"), "exchange").last());
    await undoTo(
      await play(exchange, "Orc", { brawl: { points: expect.toSatisfy((points) => points > 0) } }),
    );
  });
});
