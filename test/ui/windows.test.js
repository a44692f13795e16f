import { describe, expect, test } from "vitest";
import { chatCard, effectIcons, openSheet, pressSheetControl, select } from "../support-ui/gestures.js";
import { api, brawlWith, done, FIGHTER, GOBLIN, look, OGRE, stage, THIEF } from "../support/fight.js";
import {
  button,
  move,
  openFights,
  openFoldedFights,
  openMenu,
  openSection,
  says,
  press,
  sit,
  words,
  statusAtRest,
} from "./support.js";

async function enter(field, text) {
  await field.fill(text);
  await field.press("Tab");
}

describe.each([
  [13, "ose"],
  [14, "dnd5e"],
])("windows on v%i with %s", (core, system) => {
  const seats = sit({ core, system, inNode: ["alice"] }, ["gm"]);

  test("the sheet's Clinch button edits the profile, and refuses text that is no formula", async () => {
    const { gm } = seats;
    const { ogre } = await stage(gm, { ogre: OGRE });
    const open = async () => pressSheetControl(await openSheet(gm, "Ogre"), "Clinch");
    await open();
    const window = gm.locator("#clinch-profile");
    await window.getByLabel("CP dice").fill("a big hug");
    await window.getByLabel("Reach").fill("7,5");
    await window.getByLabel("Breathes").uncheck();
    await window.getByLabel("Immune to finishers").check();
    await button(window, "Save").click();
    await expect.poll(() => words(window.getByRole("alert"))).toContain("“a big hug” is not a dice formula");

    await window.getByLabel("CP dice").fill(" 2D6+ 2");
    await button(window, "Save").click();
    await expect
      .poll(() => api(gm).profile(ogre))
      .toMatchObject({ controlDice: "2d6 + 2", reach: 7.5, breathes: false, finisherImmune: true, limbs: 2 });
  });

  test("the Self-check passes, and leaves the world as it was", async () => {
    const { gm, table } = seats;
    await stage(gm, { fighter: FIGHTER, ogre: OGRE });
    // One probe writes to the GM's own user, and so changes when that was last modified.
    const contents = () => ({
      ...table.dump(),
      users: table.dump().users.map(({ _stats, ...user }) => user),
    });
    const before = contents();
    const window = await openMenu(gm, "selfCheck", "#clinch-self-check");
    await button(window, "Run").click();
    const report = await window.getByLabel("Report").inputValue();
    expect([report.match(/^PASS/gm).length, report.match(/^FAIL/m)], report).toEqual([24, null]);
    await button(window, "Copy").click();
    await expect.poll(() => gm.evaluate(() => globalThis.practice.clipboard)).toBe(report);
    await table.idle();
    expect(contents()).toEqual(before);
  });
});

describe("windows that do not differ by version", () => {
  const seats = sit({ core: 13, system: "ose" }, ["gm", "alice"]);
  const status = (creature) => statusAtRest(seats, creature);

  test("Fights lists everything for the GM, who edits it in place; a player sees their own", async () => {
    const { gm, alice } = seats;
    const { fighter, ogre, thief, goblin } = await stage(gm, {
      fighter: FIGHTER,
      ogre: OGRE,
      thief: THIEF,
      goblin: { ...GOBLIN, hp: 30 },
    });
    await done(api(gm).gm.setControl(fighter, ogre, 4));
    await brawlWith(gm, thief, goblin, 20);
    await done(api(gm).spend(thief, { move: "lock", limb: "neck" }));
    await done(api(gm).spend(thief, { move: "disarm", item: (await look(gm, goblin)).items.Spear }));

    const own = await openFights(alice);
    expect(await words(own)).toMatch(/Fighter → Ogre.*4 CP/);
    expect(await words(own)).not.toMatch(/Thief|Goblin/);
    expect(await own.locator(".clinch-list input").count()).toBe(0);

    const all = await openFights(gm);
    expect(await words(all)).toMatch(/Thief locks Goblin \(neck\).*On the ground.*Spear/);
    await enter(all.getByLabel("CP of Fighter"), " 11 ");
    await expect.poll(() => words(own)).toContain("11 CP");
    await enter(all.getByLabel("BP of Goblin"), "6");
    await expect.poll(async () => (await status(goblin)).brawl).toMatchObject({ spender: goblin, points: 6 });
    await enter(all.getByLabel("Suffocating, rounds"), "1");
    await expect.poll(() => effectIcons(gm, "Goblin")).toContain("Suffocating (rounds: 1)");
    await enter((await openSection(all, "Goblin")).getByLabel("Nonlethal"), "2");
    await expect.poll(async () => (await status(goblin)).nonlethal).toBe(2);
    await all.getByLabel("Thief locks Goblin").click();
    await expect.poll(async () => (await status(goblin)).brawl.locks).toEqual([]);
    await press(move(all, "endBrawl"));
    await expect.poll(async () => (await status(goblin)).brawl).toBeNull();

    await press(move(own, "letGo"));
    await expect.poll(async () => (await status(ogre)).control.total).toBe(0);
    await press(move(all, "end"));
    await press(move(all, "clearScene"));
    await gm.locator(".application.dialog").getByRole("button", { name: "Yes" }).click();
    await expect.poll(() => words(all)).toContain("No fights to show");
  });

  test("Fights shows a GM one duel in a dozen controls, and names the options that are folded away", async () => {
    const { gm } = seats;
    const { fighter, ogre } = await stage(gm, { fighter: FIGHTER, ogre: OGRE });
    await brawlWith(gm, fighter, ogre, 19);
    const fights = await openFights(gm);
    await fights.getByLabel("Modifier").fill("2");
    await fights.getByLabel("Ignore the rules").check();
    await button(fights, "Options for the next move").click();
    await says(fights, /Modifier 2 · Ignore the rules.*19 BP left/);
    expect(await fights.locator(".clinch-body :is(button, input)").count()).toBeLessThanOrEqual(12);
    await press(move(await openSection(fights, "Fighter vs Ogre"), "shove"));
    await expect.poll(async () => (await status(ogre)).brawl).toBeNull();
  });

  test("in Fights, a choke set to 0 ends its lock, and a stun starts on a brawler or a selected token", async () => {
    const { gm } = seats;
    const { fighter, ogre, thief } = await stage(gm, { fighter: FIGHTER, ogre: OGRE, thief: THIEF });
    await brawlWith(gm, fighter, ogre, 9);
    await done(api(gm).spend(fighter, { move: "lock", limb: "neck" }));
    await select(gm, "Thief");
    const fights = await openFoldedFights(gm);
    await enter(fights.getByLabel("Suffocating, rounds"), "0");
    await expect.poll(() => status(ogre)).toMatchObject({ conditions: [], brawl: { locks: [] } });
    for (const [name, creature] of Object.entries({ Ogre: ogre, Thief: thief })) {
      await enter((await openSection(fights, name)).getByLabel("Stunned, turns"), "2");
      await expect.poll(async () => (await status(creature)).conditions).toEqual(["stunned"]);
    }
  });

  test("real dice typed in Fights serve the next move from a card, once", async () => {
    const { gm } = seats;
    const { fighter, ogre } = await stage(gm, { fighter: FIGHTER, ogre: OGRE });
    await done(api(gm).gm.setControl(ogre, fighter, 1));
    const dice = (await openFights(gm)).getByLabel("Real dice");
    await dice.fill("20, 7");
    await press(move(chatCard(gm), "grapple"));
    await expect.poll(async () => (await status(fighter)).control.total).toBe(8);
    await expect.poll(() => dice.inputValue()).toBe("");
  });

  test("the house rules editor names an impossible row, reaches a running hold, and resets", async () => {
    const { gm } = seats;
    const { fighter, ogre } = await stage(gm, { fighter: FIGHTER, ogre: OGRE });
    await done(api(gm).gm.setControl(fighter, ogre, 6));
    let editor = await openMenu(gm, "houseRules", "#clinch-house-rules");
    await editor.getByLabel("Name, row 2").fill("Squeezed");
    await editor.getByLabel("To hit worse by, row 2").fill("−3");
    await editor.getByLabel("CP over % of HP, row 2").fill("60%");
    await editor.getByLabel("Lock", { exact: true }).fill("6");
    await button(editor, "Add a row").click();
    await editor.getByRole("button", { name: "Remove row 5" }).click();
    await expect.poll(() => editor.locator("tbody tr").count()).toBe(4);
    await button(editor, "Save").click();
    await expect
      .poll(() => words(editor.getByRole("alert")))
      .toContain("Row 3 (Restrained) needs a higher threshold");

    await editor.getByLabel("CP over % of HP, row 2").fill("12,5");
    await gm.keyboard.press("Enter");
    await expect.poll(() => effectIcons(gm, "Ogre")).toEqual(["Squeezed (6 CP)"]);
    expect((await status(ogre)).control.penalties.attack).toBe(3);
    await brawlWith(gm, fighter, ogre, 6);
    await done(api(gm).spend(fighter, { move: "lock", limb: "leg" }));

    editor = await openMenu(gm, "houseRules", "#clinch-house-rules");
    await button(editor, "Reset").click();
    await expect.poll(() => editor.getByLabel("Name, row 2").inputValue()).toBe("Held");
    await button(editor, "Save").click();
    await expect.poll(() => effectIcons(gm, "Ogre")).toContain("Held (6 CP)");
  });
});

describe("a system that Clinch does not know", () => {
  const seats = sit({ core: 14, system: "homebrew" }, ["gm"]);

  test("an action opens the set-up window, whose preview is live, and then it plays", async () => {
    const { gm } = seats;
    const { fighter, ogre } = await stage(gm, { fighter: FIGHTER, ogre: OGRE });
    expect((await api(gm).grapple(fighter, ogre)).message).toContain("Game system set-up");
    const window = gm.locator("#clinch-system-setup");
    for (const control of ["select", ".clinch-go"]) {
      await window.locator(control).first().press("Escape");
      await window.waitFor({ state: "detached" });
      await api(gm).grapple(fighter, ogre);
    }
    await window.locator("[name=actor]").selectOption({ label: "Fighter" });
    await window.locator("[name=hpValue]").selectOption("");
    await button(window, "Save").click();
    await expect.poll(() => words(window.getByRole("alert"))).toContain("Current HP");

    const paths = {
      hpValue: "vigour.now",
      hpMax: "vigour.most",
      ac: "guard.total",
      attack: "prowess.melee",
      strength: "gifts.might",
      save: "fate",
    };
    for (const [name, path] of Object.entries(paths))
      await window.locator(`[name=${name}]`).selectOption(path);
    await window.getByLabel("Lower is better").check();
    await expect.poll(() => words(window.locator("output"))).toContain("HP 20 of 20, ascending AC 5");
    await window.getByLabel("Lower is better").uncheck();
    await expect.poll(() => words(window.locator("output"))).toContain("ascending AC 14, attack bonus 2");
    await button(window, "Save").click();
    await window.waitFor({ state: "detached" });
    await done(api(gm).grapple(fighter, ogre, { dice: [12, 3] }));
    expect((await api(gm).status(ogre)).control.total).toBe(4);
  });
});
