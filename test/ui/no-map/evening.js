/**
 * In a world with no scene, two players and the GM fight five rounds against an ogre and a python, by mouse and
 * keyboard. The API is used only to look. CI plays this under an imitation, and `npm run test:systems` under real code.
 */
import { expect } from "vitest";
import { chatCard, pressSheetControl, trackerRow } from "../../support-ui/gestures.js";
import { answerDialog, button, loadDice, move, openFoldedFights, press, says, words } from "../support.js";
import {
  createActors,
  createCombat,
  inRow,
  listed,
  openSheetFromTracker,
  startFromTracker,
} from "./world.js";

const TOBIN_WINS = [[20, 20], ...Array(4).fill([1, 20])];

/** Runs in the page: what a fight may change about each actor, by name. */
function readActors() {
  const { api } = game.modules.get("clinch");
  const entries = game.actors.map((actor) => {
    const { control, conditions, brawl } = api.status(actor);
    const effects = actor.effects.map(({ name }) => name).sort();
    return [actor.name, { cp: control.total, conditions, brawl, effects, hp: api.profile(actor).hp.value }];
  });
  return JSON.parse(JSON.stringify(Object.fromEntries(entries)));
}

export async function playEvening({ table, gm, alice, bob }) {
  const everyone = [gm, alice, bob];

  /** Waits for a creature to show a result, and gives all the actors once the three pages agree on them. */
  async function until(name, result) {
    await expect.poll(async () => (await gm.evaluate(readActors))[name]).toMatchObject(result);
    await expect.poll(() => gm.locator("#chat [data-state=pending]").count()).toBe(0);
    await table.idle();
    const [gms, ...players] = await Promise.all(everyone.map((page) => page.evaluate(readActors)));
    for (const seen of players) expect(seen).toEqual(gms);
    return gms;
  }

  async function nextRound(round) {
    await loadDice(gm);
    await gm.locator("#combat").getByRole("button", { name: "Next round" }).click();
    for (const page of everyone) await says(page.locator("#chat"), `Round ${round}`);
    await table.idle();
  }

  const newest = (page, key) => move(page.locator("#chat"), key).last();
  const holds = (page, names) => page.locator("#chat .chat-message").filter({ hasText: names }).last();

  async function tobinWinsExchange() {
    await loadDice(gm, ...TOBIN_WINS);
    await press(newest(bob, "exchange"));
    return until("Tobin", { brawl: { points: expect.toSatisfy((points) => points > 0) } });
  }

  await createActors(gm, "Brenna", "Tobin", "Ogre", "Python", "Goblin");
  await createCombat(gm, "Brenna", "Tobin", "Ogre", "Python", { actor: "Goblin", hidden: true });
  await gm.locator("#combat").getByRole("button", { name: "Begin combat" }).click();
  await says(alice.locator("#combat"), "Round 1");
  const fresh = await until("Ogre", { cp: 0 });

  // Round 1: Brenna holds the ogre in three clicks, and the python seizes Tobin.
  await loadDice(gm, [18, 20], [6, 6]);
  await (await startFromTracker(alice, "Ogre")).locator("button[value=grapple]").click();
  await until("Ogre", { cp: 9 });
  await says(chatCard(bob), "Ogre is Held (9 CP)");
  const portraits = chatCard(bob).locator(".clinch-card img");
  expect(await portraits.evaluateAll((all) => all.map(({ src }) => src.split("/").pop()))).toEqual([
    "brenna.svg",
    "ogre.svg",
  ]);
  expect(await move(chatCard(bob), "grapple").count()).toBe(0);
  await says(trackerRow(bob, "Brenna"), "Holding");

  const pythons = await startFromTracker(gm, "Python");
  await inRow(pythons, "Tobin").click();
  await loadDice(gm, [2, 4]);
  await press(button(pythons, "Seize"));
  await until("Tobin", { cp: expect.toSatisfy((cp) => cp > 0), hp: fresh.Tobin.hp });
  await says(trackerRow(alice, "Tobin"), "Held");

  // Round 2: the python squeezes, the GM's creatures fail at one press, and Tobin gets free and chokes the python.
  await nextRound(2);
  await until("Tobin", { hp: fresh.Tobin.hp - 2 });
  await says(alice.locator("#chat"), "Python squeezes Tobin");
  await loadDice(gm, [1, 20], [1, 20]);
  await press(newest(gm, "playFor"));
  await says(chatCard(alice), "Ogre, Python 0 of 2 hit");
  await until("Ogre", { cp: 9 });

  await loadDice(gm, [18, 20], [6, 6]);
  await press(newest(alice, "grapple"));
  await until("Ogre", { cp: 18 });

  const bobsFights = await openFoldedFights(bob);
  await loadDice(gm, [20, 20], [6, 6]);
  await press(move(bobsFights, "breakFree"));
  await until("Tobin", { cp: 0 });
  await bobsFights.locator("[data-action=close]").click();

  const sheet = await openSheetFromTracker(bob, "Tobin");
  await pressSheetControl(sheet, "Wrestle");
  const tobins = bob.locator("#clinch-start");
  await expect.poll(async () => (await listed(tobins)).sort()).toEqual(["Brenna", "Ogre", "Python"]);
  await inRow(tobins, "Python").click();
  await tobins.getByLabel("Surprise").check();
  await loadDice(gm, ...TOBIN_WINS);
  await tobins.locator("button[value=brawl]").click();
  await until("Tobin", { brawl: { points: expect.toSatisfy((points) => points >= 10) } });
  await sheet.locator("[data-action=close]").click();
  await press(newest(bob, "lock"));
  await press(button(chatCard(bob), "Neck"));
  await until("Python", { conditions: expect.arrayContaining(["suffocating"]) });

  // Round 3: Brenna throws the ogre, the GM takes that back, and she throws again.
  await nextRound(3);
  const restrained = await tobinWinsExchange();
  async function throwOgre() {
    await loadDice(gm, [19, 20], [2, 4], [3, 4]);
    await press(move(holds(alice, /Brenna.*Ogre/), "throw"));
    return until("Ogre", { hp: fresh.Ogre.hp - 5, conditions: ["prone", "stunned"] });
  }
  const thrown = await throwOgre();
  await press(move(await openFoldedFights(gm), "undo"));
  expect(await until("Ogre", { hp: fresh.Ogre.hp })).toEqual(restrained);
  await gm.locator("#clinch-fights [data-action=close]").click();
  expect(await throwOgre()).toEqual(thrown);

  // Round 4: the GM and Bob reload, and find the fight as they left it.
  for (const page of [gm, bob]) await table.reload(page);
  expect(await until("Ogre", {})).toEqual(thrown);
  await says(trackerRow(bob, "Python"), "Brawling");
  await nextRound(4);
  await tobinWinsExchange();

  // Round 5: the python passes out. Brenna holds the ogre again, until the GM ends the combat and its fights.
  await nextRound(5);
  await until("Python", { conditions: expect.arrayContaining(["unconscious"]), brawl: null });
  await loadDice(gm, [18, 20], [1, 6]);
  await alice.locator("#chat-message").fill("/grapple ogre");
  await alice.keyboard.press("Enter");
  await until("Ogre", { cp: expect.toSatisfy((cp) => cp > 0) });
  await gm.evaluate(() => game.combat.delete().then(() => {}));
  await answerDialog(gm, "Yes");
  const end = await until("Ogre", { cp: 0 });
  expect(end.Python.conditions).toContain("unconscious");

  for (const page of [alice, bob]) expect(await words(page.locator("body"))).not.toContain("Goblin");
  expect(await gm.evaluate(() => game.scenes.size)).toBe(0);
}
