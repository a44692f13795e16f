import { describe, expect, test } from "vitest";
import { chatCard, openHud, openSheet, pressKey, pressSheetControl } from "../support-ui/gestures.js";
import { api, done, FIGHTER, GOBLIN, OGRE, setSetting, stage, THIEF } from "../support/fight.js";
import { PYTHON, ROPER, TOAD } from "../support/grabbers.js";
import {
  button,
  loadDice,
  move,
  openFights,
  openHold,
  openStart,
  press,
  says,
  sit,
  statusAtRest,
} from "./support.js";

const WORDS_OF_EXTRAS =
  /tap out|tie up|untie|\bgag|carry(?! over)|\brestrain\b|restraint|prisoner|\bdrag\b|seize|\breel|swallow|squeez|cling|grabs with|a round ·|damage inside|advantage|stunt/gi;

/** The words of the extras in all that a page shows of Clinch, tooltips included. */
async function extrasOn(page) {
  const text = await page.evaluate(() =>
    [...document.querySelectorAll(".clinch:not(.clinch-welcome)")]
      .flatMap((part) => [
        part.textContent,
        ...[...part.querySelectorAll("[data-tooltip-text]")].map(({ dataset }) => dataset.tooltipText),
      ])
      .join(" "),
  );
  return [...new Set(text.toLowerCase().match(WORDS_OF_EXTRAS))].sort();
}

describe("the rules as published", () => {
  const seats = sit({ core: 14, system: "dnd5e" }, ["gm", "alice"]);
  const status = (creature) => statusAtRest(seats, creature);
  const usePreset = (name) => done(api(seats.gm).gm.usePreset(name));
  const close = (window) => window.locator("[data-action=close]").click();

  async function expectNoExtras() {
    await seats.table.idle();
    for (const page of [seats.gm, seats.alice]) await expect.poll(() => extrasOn(page)).toEqual([]);
  }

  test("the welcome card sets the rules at one click each, and marks the present answers", async () => {
    const { gm, alice } = seats;
    const card = gm.locator("#chat .clinch-welcome");
    const chosen = () => card.locator("[aria-pressed=true]").allTextContents();
    await expect.poll(chosen).toEqual(["Both", "With extras"]);
    await button(card, "As published").click();
    await button(card, "Brawl Points").click();
    await expect.poll(chosen).toEqual(["Brawl Points", "As published"]);

    const { fighter, ogre, thief } = await stage(gm, { fighter: FIGHTER, ogre: OGRE, thief: THIEF });
    const dialog = await openStart(alice, fighter, ogre);
    expect(await dialog.textContent()).not.toMatch(/grapple|control|advantage/i);
    await button(card, "Control Points").click();
    await button(dialog, "Grapple").waitFor();
    expect(await dialog.locator(".clinch-body").textContent()).not.toMatch(/brawl|appendage/i);

    // A hold from before the switch can still be broken, with no Grapple beside the button.
    await done(api(gm).gm.setControl(ogre, thief, 3));
    await button(card, "Brawl Points").click();
    await button(dialog, "Brawl").waitFor();
    expect(await button(dialog, "Free Thief").isEnabled()).toBe(true);
    expect(await button(dialog, "Grapple").count()).toBe(0);
    await close(dialog);
    expect(await (await openHud(alice, fighter)).locator(".clinch-hud").getAttribute("aria-label")).toBe(
      "Brawl",
    );

    await setSetting(gm, "dragging", true);
    await expect.poll(chosen).toEqual(["Brawl Points", "With extras"]);
  });

  test("a duel with a swallowing monster shows none of the extras, until they are switched on", async () => {
    const { gm, alice } = seats;
    await usePreset("published");
    const { fighter, toad } = await stage(gm, { fighter: FIGHTER, toad: { ...TOAD, hp: 40 } });
    await gm.evaluate(async (uuid) => {
      await new Roll("1d20").toMessage({ speaker: ChatMessage.getSpeaker({ token: fromUuidSync(uuid) }) });
    }, toad);
    const [hers, his] = [await openStart(alice, fighter, toad), await openStart(gm, toad, fighter)];
    await expectNoExtras();

    await loadDice(gm, [2, 20], [20, 20], [1, 20], [19, 20], [6, 6], [19, 20], [8, 8], [8, 8]);
    await hers.locator("button[value=brawl]").click();
    await says(chatCard(alice), /\d+ BP/);
    await expectNoExtras();
    await press(move(chatCard(alice), "shove"));
    await expect.poll(async () => (await status(fighter)).brawl).toBeNull();
    await pressKey(alice, "KeyG");
    await hers.locator("button[value=grapple]").click({ modifiers: ["Alt"] });
    await expect.poll(async () => (await status(toad)).control.total).toBeGreaterThan(0);
    await expectNoExtras();
    await his.locator("button[value=grapple]").click();
    await move(chatCard(alice), "breakFree").waitFor();
    await done(api(gm).gm.setControl(toad, fighter, 21));

    await pressKey(gm, "KeyG");
    await his.locator(".clinch-go").first().waitFor();
    const fights = await openFights(gm);
    await openHold(fights, "Toad", "Fighter");
    await openFights(alice);
    await expectNoExtras();

    await usePreset("extras");
    await expect
      .poll(() => extrasOn(gm))
      .toEqual(expect.arrayContaining(["advantage", "grabs with", "restrain", "seize", "swallow", "tie up"]));
    await expect.poll(() => extrasOn(alice)).toEqual(expect.arrayContaining(["advantage", "tap out"]));
  });

  test("a world that was set to As published before there were stunts has none, until the GM asks for them", async () => {
    const { table, gm, alice } = seats;
    const hasStunts = (page) => page.evaluate(() => game.settings.get("clinch", "stunts"));
    for (const extra of ["prisoners", "dragging", "grips"]) await setSetting(gm, extra, false);
    expect(await hasStunts(gm)).toBe(true);
    await setSetting(gm, "advantage", false);
    const bob = await table.join("bob", { screen: false });
    await table.idle();
    expect(await Promise.all([gm, alice, bob].map(hasStunts))).toEqual([false, false, false]);

    await setSetting(gm, "stunts", true);
    await table.idle();
    expect(await hasStunts(bob)).toBe(true);
    await table.leave(bob);
  });

  test("a profile has no grip's fields, and saving it keeps the grip's corrections", async () => {
    const { gm } = seats;
    const { python } = await stage(gm, { python: PYTHON });
    const corrections = { squeeze: "3d4", clings: true, gripAttack: false };
    const { messageId } = await done(api(gm).gm.setProfile(python, corrections));
    await gm.evaluate(async (id) => void (await game.messages.get(id).delete()), messageId);
    await usePreset("published");
    await pressSheetControl(await openSheet(gm, python), "Clinch");
    const profile = gm.locator("#clinch-profile");
    await profile.locator("[name=limbs]").fill("3");
    await expectNoExtras();
    await button(profile, "Save").click();
    await expect
      .poll(() => api(gm).profile(python))
      .toMatchObject({ limbs: 3, squeeze: "3d4", clings: true, gripAttack: null });
  });

  test("what is running when the extras go off can be ended from the screen", async () => {
    const { gm, alice } = seats;
    const { fighter, goblin, thief, roper, ogre } = await stage(gm, {
      fighter: FIGHTER,
      goblin: GOBLIN,
      thief: { ...THIEF, at: [5, 6] },
      ogre: { ...OGRE, at: [4, 5] },
      roper: { ...ROPER, at: [4, 9] },
    });
    const clinch = api(gm);
    await done(clinch.gm.restrain(thief, { kind: "rope" }));
    await done(clinch.gm.setControl(roper, ogre, 1));
    await done(clinch.tapOut(ogre));
    const offer = await chatCard(gm).getAttribute("data-message-id");
    await done(clinch.gm.setControl(fighter, goblin, 9));
    await done(clinch.carry(fighter, goblin));
    await press(button(chatCard(alice), "Advantage"));
    await usePreset("published");

    await press(button(chatCard(alice), "Stop dragging"));
    await expect.poll(() => move(chatCard(alice), "drag").count()).toBe(0);
    // Each switch stands alone: Drag comes back without Carry.
    await setSetting(gm, "dragging", true);
    await move(chatCard(alice), "drag").waitFor();
    expect(await move(chatCard(alice), "carry").count()).toBe(0);
    await press(move(chatCard(gm, offer), `accept ${ogre} ${roper}`));
    await expect.poll(async () => (await status(ogre)).control.total).toBe(0);
    await press(button(await openStart(alice, fighter, thief), "Untie"));
    await expect.poll(async () => (await status(thief)).control.total).toBe(0);

    // The Advantage that she ticked has gone with its box.
    await loadDice(gm, [19, 20]);
    await press(button(await openStart(alice, fighter, goblin), "Grapple"));
    await expect.poll(async () => (await status(goblin)).control.total).toBeGreaterThan(9);
    expect(await gm.evaluate(() => game.messages.contents.at(-1).rolls[0].formula)).toMatch(/^1d20/);
  });
});
