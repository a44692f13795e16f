import { describe, expect, onTestFinished, test } from "vitest";
import { startCombat } from "../referee/world.js";
import {
  chatCard,
  openSettings,
  openSheet,
  pressSheetControl,
  takeNotifications,
} from "../support-ui/gestures.js";
import { api, brawlWith, done, FIGHTER, look, OGRE, ORC, stage } from "../support/fight.js";
import { button, openMenu, sit, words, VIEWPORT } from "./support.js";

const openEditor = (page) => openMenu(page, "houseRules", "#clinch-house-rules");
const stored = (page, key) => page.evaluate((key) => game.settings.get("clinch", key), key);
const error = (window) => expect.poll(() => words(window.getByRole("alert")));

async function save(window) {
  await button(window, "Save").click();
  await window.waitFor({ state: "detached" });
}

describe("the GM's editors and questions", () => {
  const seats = sit({ core: 14, system: "ose" }, ["gm"]);

  test("a threshold of a third survives a later save, and two GMs' saves keep each other's changes", async () => {
    const { gm, table } = seats;
    const gm2 = await table.join("gm2", { viewport: VIEWPORT });
    onTestFinished(() => table.leave(gm2));
    const { fighter, ogre } = await stage(gm, { fighter: FIGHTER, ogre: { ...OGRE, hp: 18 } });
    await done(api(gm).gm.setControl(fighter, ogre, 6));
    const first = await openEditor(gm);
    await first.getByLabel("CP over % of HP, row 2").fill("1/3");
    await save(first);

    const [mine, theirs] = [await openEditor(gm), await openEditor(gm2)];
    await mine.getByLabel("Lock", { exact: true }).fill("6");
    await mine.getByLabel("AC worse by, row 1").fill("2");
    await theirs.getByLabel("Finisher", { exact: true }).fill("25");
    await theirs.getByLabel("To hit worse by, row 1").fill("3");
    await save(mine);
    await save(theirs);
    await seats.table.idle();

    const { tiers, prices } = await stored(gm, "tables");
    expect(tiers[1].above).toBe(1 / 3);
    expect(prices).toMatchObject({ lock: 6, finisher: 25 });
    expect((await api(gm).status(ogre)).control).toMatchObject({
      tier: "grabbed",
      penalties: { attack: 3, ac: 2 },
    });
  });

  test("a row goes in above another, needs a name of its own, and never pushes Save off a small screen", async () => {
    const { gm } = seats;
    const roomy = gm.viewportSize();
    await gm.setViewportSize({ width: 1366, height: 700 });
    const editor = await openEditor(gm);
    const rows = expect.poll(() => editor.locator("tbody tr").count());
    for (let count = 5; count <= 12; count++) {
      await editor.getByRole("button", { name: "Add a row", exact: true }).click();
      await rows.toBe(count);
    }
    const { y, height } = await button(editor, "Save").boundingBox();
    const frame = await editor.boundingBox();
    expect(y + height).toBeLessThanOrEqual(Math.min(700, frame.y + frame.height));
    await button(editor, "Reset").click();
    await rows.toBe(4);

    await editor.getByRole("button", { name: "Add a row above row 2" }).click();
    await rows.toBe(5);
    await editor.getByLabel("CP over % of HP, row 2").fill("10");
    await editor.getByLabel("Name, row 2").fill(" held");
    await button(editor, "Save").click();
    await error(editor).toContain("Row 3 (Held) needs a name of its own");
    await editor.getByLabel("Name, row 2").fill("Snagged");
    await save(editor);
    expect((await stored(gm, "tables")).tiers.map(({ above }) => above)).toEqual([0, 0.1, 0.25, 0.5, 1]);
    await gm.setViewportSize(roomy);
  });

  test("a blank number among the settings is refused by name, and the others are saved", async () => {
    const { gm } = seats;
    for (const [rounds, bonus, kept] of [
      ["", "5", 3],
      ["4", "5", 4],
      ["", "6", 4],
    ]) {
      const settings = await openSettings(gm);
      await settings.getByLabel("Rounds to choke out").fill(rounds);
      await settings.getByLabel("Tackle bonus").fill(bonus);
      await save(settings);
      expect([await stored(gm, "chokeRounds"), await stored(gm, "tackleBonus")]).toEqual([kept, +bonus]);
    }
    expect((await takeNotifications(gm)).map(({ text }) => text)).toEqual([
      expect.stringMatching(/Rounds to choke out.*stays at 3/),
      expect.stringMatching(/Rounds to choke out.*stays at 4/),
    ]);
  });

  test("a token's profile saves to its actor, shows the actor's value when emptied, and refuses 80 HP of 8", async () => {
    const { gm } = seats;
    const { ogre } = await stage(gm, { ogre: OGRE });
    await done(api(gm).gm.setProfile(ogre, { limbs: 3, hp: { value: 7 } }));
    const sheet = await openSheet(gm, "Ogre");
    const window = gm.locator("#clinch-profile");
    const field = (label) => window.getByLabel(label);
    const profile = () => api(gm).profile(ogre);

    await pressSheetControl(sheet, "Clinch");
    await field("Current HP").fill("80");
    await field("Maximum HP").fill("8");
    await button(window, "Save").click();
    await error(window).toContain("Current HP (80) cannot be above maximum HP (8)");
    await field("Current HP").fill("8");
    await field("Appendages").fill("6");
    await field("Save to the actor").check();
    await save(window);
    expect(await profile()).toMatchObject({ limbs: 6, hp: { value: 8, max: 8 } });

    await done(api(gm).gm.setProfile(ogre, { hp: { max: 30 } }));
    await pressSheetControl(sheet, "Clinch");
    await field("Save to the actor").check();
    await button(window, "Save").click();
    await error(window).toContain("Nothing was edited");
    await field("Maximum HP").fill("30");
    await save(window);
    expect(await gm.evaluate((uuid) => fromUuidSync(uuid).baseActor.system.hp.max, ogre)).toBe(30);

    await done(api(gm).gm.setProfile(ogre, { limbs: 4 }));
    await pressSheetControl(sheet, "Clinch");
    expect(await field("Appendages").getAttribute("placeholder")).toBe("6");
    await field("Appendages").fill("");
    await save(window);
    expect((await profile()).limbs).toBe(6);
  });

  test("Save to the actor writes only what was edited, and leaves a stored squeeze of -3 alone", async () => {
    const { gm } = seats;
    const { ogre } = await stage(gm, { ogre: OGRE });
    const update = (changes) =>
      gm.evaluate(
        ([uuid, changes]) =>
          fromUuidSync(uuid)
            .actor.update(changes)
            .then(() => {}),
        [ogre, changes],
      );
    await update({
      "system.hp": { value: 30, max: 30 },
      "flags.clinch.profile": { v: 1, limbs: 3, squeeze: "-3" },
    });
    await pressSheetControl(await openSheet(gm, "Ogre"), "Clinch");
    const window = gm.locator("#clinch-profile");
    await window.getByLabel("Save to the actor").check();
    await update({ "system.hp.value": 11 });
    await window.getByLabel("Reach").fill("10");
    await gm.keyboard.press("Enter");
    await window.waitFor({ state: "detached" });

    expect(await api(gm).profile(ogre)).toMatchObject({ hp: { value: 11, max: 30 }, reach: 10, limbs: 3 });
    const kin = await gm.evaluate(async (uuid) => {
      const { parent, actorId } = fromUuidSync(uuid);
      const [token] = await parent.createEmbeddedDocuments("Token", [{ name: "Kin", actorId }]);
      return token.uuid;
    }, ogre);
    expect(await api(gm).profile(kin)).toMatchObject({
      hp: { value: 19, max: 19 },
      reach: 10,
      limbs: 2,
      squeeze: null,
    });
  });

  test("the profile has a section for a monster's grip, and complains of dice that give nothing", async () => {
    const { gm } = seats;
    await stage(gm, { ogre: OGRE });
    await pressSheetControl(await openSheet(gm, "Ogre"), "Clinch");
    const window = gm.locator("#clinch-profile");
    const grip = window.locator("details", { hasText: "Monsters that grab" });
    expect(await grip.locator("[name]").count()).toBe(4);
    await grip.getByLabel("Squeeze each round").fill("0d6");
    await gm.keyboard.press("Enter");
    await error(window).toContain("“Squeeze each round” must be able to come to 1 or more, which 0d6 cannot");
    await grip.getByLabel("Squeeze each round").fill("0");
    await save(window);
  });

  test("a damaged profile is met with the offer of a reset, from a move and from the sheet", async () => {
    const { gm } = seats;
    const { fighter, ogre } = await stage(gm, { fighter: FIGHTER, ogre: OGRE });
    await gm.evaluate(async (uuid) => {
      await fromUuidSync(uuid).actor.update({ "flags.clinch.profile": { v: 1, limbs: "many" } });
    }, ogre);
    const question = gm.locator(".application.dialog").filter({ hasText: "its data on Ogre" });
    await api(gm).grapple(fighter, ogre);
    await question.getByRole("button", { name: "No" }).click();
    await question.waitFor({ state: "detached" });
    expect((await api(gm).profile(ogre)).canFight).toBe(false);

    await pressSheetControl(await openSheet(gm, "Ogre"), "Clinch");
    await question.getByRole("button", { name: "Yes" }).click();
    await expect.poll(async () => (await api(gm).profile(ogre)).canFight).toBe(true);
  });

  test("the end of a combat returns a weapon ready, and spares a linked character's fight on another scene", async () => {
    const { gm } = seats;
    const table = api(gm);
    const there = await stage(gm, { fighter: FIGHTER, ogre: OGRE });
    await done(table.gm.setControl(there.fighter, there.ogre, 5));
    await brawlWith(gm, there.fighter, there.ogre, 7);
    const elsewhere = await table.status(there.ogre);

    const axe = { ...ORC.weapons[0], equipped: true };
    const { orc, scene } = await stage(gm, { orc: { ...ORC, weapons: [axe] } });
    const fighter = await gm.evaluate(
      async ([uuid, scene]) => {
        const copy = { ...fromUuidSync(uuid).toObject(), x: 400 };
        return (await game.scenes.get(scene).createEmbeddedDocuments("Token", [copy]))[0].uuid;
      },
      [there.fighter, scene],
    );
    await done(table.gm.setControl(fighter, orc, 2));
    await done(table.drop(orc, (await look(gm, orc)).items.Axe));
    await startCombat(gm, [fighter, orc]);
    await gm.evaluate(() => game.combat.delete().then(() => {}));
    await gm.locator(".application.dialog").getByRole("button", { name: "Yes" }).click();
    await expect.poll(() => words(chatCard(gm))).toContain("The fights are over");

    expect((await table.status(orc)).control.total).toBe(0);
    expect(await gm.evaluate((uuid) => fromUuidSync(uuid).actor.items.contents[0].system.equipped, orc)).toBe(
      true,
    );
    expect(await table.status(there.ogre)).toEqual(elsewhere);
  });
});

describe("the set-up of a system that Clinch does not know", () => {
  const seats = sit({ core: 14, system: "homebrew" }, ["gm"]);

  test("one number cannot be both current and maximum HP", async () => {
    const { gm } = seats;
    await stage(gm, { fighter: FIGHTER });
    const window = await openMenu(gm, "systemSetup", "#clinch-system-setup");
    for (const [name, path] of Object.entries({
      hpValue: "vigour.now",
      hpMax: "vigour.now",
      ac: "guard.total",
    }))
      await window.locator(`[name=${name}]`).selectOption(path);
    await button(window, "Save").click();
    await error(window).toContain("“Current HP” and “Maximum HP” cannot be the same");
    expect(await stored(gm, "systemMap")).toEqual({});
  });
});
