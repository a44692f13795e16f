import { describe, expect, test } from "vitest";
import {
  chatCard,
  pressKey,
  pressSheetControl,
  select,
  trackerRow,
  typeInChat,
} from "../support-ui/gestures.js";
import { api, done, FIGHTER, OGRE, stage, THIEF } from "../support/fight.js";
import { playEvening } from "./no-map/evening.js";
import {
  createActors,
  createCombat,
  inRow,
  listed,
  openSheetFromTracker,
  startFromTracker,
} from "./no-map/world.js";
import {
  answerDialog,
  button,
  loadDice,
  move,
  notices,
  openFoldedFights,
  press,
  runPacked,
  says,
  sit,
  words,
} from "./support.js";

describe("an evening with no scene", () => {
  const seats = sit({ core: 14, system: "dnd5e" });

  test("two players and the GM fight five rounds against an ogre and a python", () => playEvening(seats));
});

describe("starting with no map", () => {
  const seats = sit({ core: 13, system: "ose" }, ["gm", "alice"]);
  const cpOn = (id) => expect.poll(async () => (await api(seats.gm).status(id)).control.total);
  const lists = (window) => expect.poll(() => listed(window));

  test("any row of the tracker starts a fight in three clicks, and a hidden row stays hidden", async () => {
    const { gm, alice, table } = seats;
    const { Brenna, Ogre, Orc, Goblin } = await createActors(gm, "Brenna", "Ogre", "Orc", "Goblin");
    const goblins = [{ actor: "Goblin" }, { actor: "Goblin" }, { actor: "Goblin", hidden: true }];
    await createCombat(
      gm,
      "Brenna",
      { actor: "Ogre", name: "Stranger" },
      { actor: "Orc", hidden: true },
      ...goblins,
    );

    const hers = await startFromTracker(alice, "Brenna");
    await lists(hers).toEqual(["Stranger", "Goblin"]);
    await says(hers, /Brenna against whom\?.*2 combatants with no token share the actor of Goblin/);
    await loadDice(gm, [19, 20], [2, 6]);
    await inRow(hers, "Goblin", "Grapple").click();
    await cpOn(Goblin).toBe(5);

    const gms = await startFromTracker(gm, "Brenna");
    await says(gms, /Who acts against Brenna\?.*3 combatants/);
    await loadDice(gm, [19, 20], [1, 10]);
    await inRow(gms, "Orc", "Grapple").click();
    await cpOn(Brenna).toBeGreaterThan(0);
    await says(chatCard(alice), /someone/i);

    await done(api(gm).gm.setControl(Orc, Ogre, 4));
    await says(trackerRow(gm, "Stranger"), "Held");
    await typeInChat(alice, "/grapple orc");
    await expect.poll(() => notices(alice)).toEqual(["No other creature in sight is called “orc”."]);
    await openFoldedFights(alice);
    await pressKey(alice, "KeyG");
    await lists(hers).toEqual(["Stranger", "Goblin"]);
    await table.idle();
    expect(await words(trackerRow(alice, "Stranger"))).not.toContain("Held");
    expect(await alice.locator("#interface, .application").allInnerTexts()).not.toContainEqual(
      expect.stringMatching(/Orc\b|Ogre/),
    );
    expect(await alice.locator("img[src*='orc.svg']").count()).toBe(0);

    await gm.evaluate(() =>
      game.combat.combatants
        .getName("Orc")
        .update({ hidden: false })
        .then(() => {}),
    );
    await lists(hers).toEqual(["Stranger", "Orc", "Goblin"]);
    await inRow(hers, "Goblin").click();
    await says(hers, /Brenna vs Goblin.*2 combatants with no token/);
  });

  test("with no combat, G lists the actors that the user can see, and a long list is searched", async () => {
    const { gm, alice } = seats;
    const { Ogre } = await createActors(gm, "Brenna", "Tobin", "Ogre", "Orc");
    await pressKey(alice, "KeyG");
    await says(alice.locator("#clinch-start"), "Ask the GM to add your foe to the combat tracker.");
    await alice.locator("#clinch-start [data-action=close]").click();
    await gm.evaluate(async () => {
      await game.actors.getName("Orc").update({ "ownership.default": 1 });
      const rat = globalThis.practice.system.creature({ name: "Rat", hp: 2, ac: 10 });
      await Actor.createDocuments(
        Array.from({ length: 500 }, (_, index) => ({ ...rat, name: `Rat ${index + 1}` })),
      );
    });
    await pressKey(alice, "KeyG");
    const hers = alice.locator("#clinch-start");
    await lists(hers).toEqual(["Orc"]);

    await pressKey(gm, "KeyG");
    const gms = gm.locator("#clinch-start");
    await says(gms, /Who acts\?.*Brenna.*Tobin.*Ogre.*Orc.*Rat 1.*Not listed: 444/);
    await gm.keyboard.type("zzz");
    await says(gms, "No name in the list has that text.");
    await gms.getByLabel("Search by name").fill("ogr");
    await gm.keyboard.press("Enter");
    await says(gms, "Ogre against whom?");
    await gm.keyboard.type("tob");
    await lists(gms).toEqual(["Tobin"]);
    await loadDice(gm, [19, 20], [1, 10]);
    await inRow(gms, "Tobin", "Grapple").click();
    await expect.poll(async () => (await api(gm).status(Ogre)).control.holding).toHaveLength(1);

    // She cannot see either actor in her sidebar, but their fight is in her chat.
    await lists(hers).toEqual(["Tobin", "Ogre", "Orc"]);
    await inRow(hers, "Ogre").click();
    await button(hers, "Free Tobin").waitFor();
  });

  test("the macros and Fights ask for whoever would have been selected or targeted", async () => {
    const { gm, alice } = seats;
    const { Brenna, Ogre, Orc } = await createActors(gm, "Brenna", "Ogre", "Orc");
    await createCombat(gm, "Brenna", "Ogre", "Orc");
    const pick = gm.locator("#clinch-pick");
    async function runAndPick(macro, ...steps) {
      const result = runPacked(gm, macro);
      for (const step of steps) {
        if (typeof step === "string") await inRow(pick, step).click();
        else await step();
      }
      return result;
    }
    const answer = (text) => async () => {
      await gm.locator(".application.dialog input").fill(text);
      await gm.keyboard.press("Enter");
    };

    expect(await runAndPick("Release", () => pick.locator("[data-action=close]").click())).toBeNull();
    await done(runAndPick("Set CP", "Ogre", () => says(pick, "Against whom?"), "Brenna", answer("4")));
    await cpOn(Brenna).toBe(4);
    await done(runAndPick("Let go", () => lists(pick).toEqual(["Ogre"]), "Ogre"));
    await cpOn(Brenna).toBe(0);

    expect(await runPacked(alice, "Brawl")).toBeNull();
    await loadDice(gm, [1, 20], [20, 20]);
    await inRow(alice.locator("#clinch-start"), "Orc", "Brawl").click();
    await says(trackerRow(gm, "Orc"), "Brawling");
    await done(
      runAndPick("Set Brawl Points", () => lists(pick).toEqual(["Brenna", "Orc"]), "Orc", answer("3")),
    );
    expect((await api(gm).status(Orc)).brawl.points).toBe(3);
    await done(runAndPick("Release", "Orc"));
    expect((await api(gm).status(Orc)).brawl).toBeNull();

    await runAndPick("Restrain", "Orc");
    await press(button(gm.locator("#clinch-restrain"), "Net"));
    await cpOn(Orc).toBeGreaterThan(0);

    const fights = await openFoldedFights(gm);
    await fights.getByRole("group", { name: "Orc", exact: true }).waitFor();
    await press(move(fights, "pick"));
    await inRow(pick, "Ogre").click();
    await fights.getByRole("group", { name: "Ogre", exact: true }).getByLabel("Stunned, turns").fill("1");
    await gm.keyboard.press("Enter");
    await expect.poll(async () => (await api(gm).status(Ogre)).conditions).toEqual(["stunned"]);
    await done(runPacked(gm, "Next round"));
    expect((await api(gm).status(Ogre)).conditions).toEqual([]);
  });

  test("a sheet's header starts a fight for its owner, and a roll from a sheet leads to Seize", async () => {
    const { gm, alice } = seats;
    const { Brenna } = await createActors(gm, "Brenna", "Python");
    await gm.evaluate(() =>
      game.actors
        .getName("Python")
        .update({ "ownership.default": 2 })
        .then(() => {}),
    );
    await createCombat(gm, "Brenna", "Python");
    expect(await words(await openSheetFromTracker(alice, "Python"))).not.toContain("Wrestle");
    await pressKey(alice, "Escape");
    await pressSheetControl(await openSheetFromTracker(alice, "Brenna"), "Wrestle");
    await lists(alice.locator("#clinch-start")).toEqual(["Python"]);

    await pressSheetControl(await openSheetFromTracker(gm, "Python"), "Clinch");
    await gm.locator("#clinch-profile").getByLabel("Appendages").fill("1");
    await press(button(gm.locator("#clinch-profile"), "Save"));
    await gm.evaluate(async () => {
      const speaker = ChatMessage.getSpeaker({ actor: game.actors.getName("Python") });
      await new Roll("1d20").toMessage({ speaker });
    });
    await press(move(gm.locator("#chat"), "seize"));
    await inRow(gm.locator("#clinch-start"), "Brenna").click();
    await press(button(gm.locator("#clinch-start"), "Seize"));
    await cpOn(Brenna).toBeGreaterThan(0);
  });

  test("a bystander's stunt is ruled on its card, and deletions leave nothing on screen", async () => {
    const { gm, alice } = seats;
    const { Tobin, Ogre, Orc, Goblin } = await createActors(gm, "Brenna", "Tobin", "Ogre", "Orc", "Goblin");
    await alice.evaluate(() => game.settings.set("clinch", "hinted", false).then(() => {}));
    await createCombat(gm, "Brenna", "Tobin", "Ogre", "Orc", "Goblin");
    await expect.poll(() => notices(alice)).toEqual([expect.stringContaining("right-click a foe")]);
    await done(api(gm).gm.setControl(Ogre, Tobin, 3));
    const hers = await startFromTracker(alice, "Ogre");
    await hers.locator("input[name=text]").fill("Pulls it off Tobin");
    await alice.keyboard.press("Enter");
    await chatCard(gm).locator("input[name$=frees]").check();
    await loadDice(gm, [19, 20]);
    await press(move(chatCard(gm), "ruleStunt"));
    await cpOn(Tobin).toBe(0);

    const fights = await openFoldedFights(gm);
    expect(await words(fights)).toContain("No fights to show.");
    await done(api(gm).brawl(Tobin, Orc, { surprise: true }));
    await done(api(gm).gm.setControl(Ogre, Goblin, 2));
    await says(fights, /Ogre → Goblin.*Tobin vs Orc/);
    await startFromTracker(alice, "Orc");
    await gm.evaluate(() =>
      game.actors
        .getName("Orc")
        .delete()
        .then(() => {}),
    );
    await hers.waitFor({ state: "detached" });
    await expect.poll(() => words(trackerRow(alice, "Tobin"))).not.toContain("Brawling");
    await gm.evaluate(() => game.combat.delete().then(() => {}));
    await answerDialog(gm, "Yes");
    await says(fights, "No fights to show.");
    await expect.poll(() => move(gm.locator("#chat"), "letGo").count()).toBe(0);
  });

  test("the end of a combat does not give away a hidden or disguised creature that was missed", async () => {
    const { gm, alice, table } = seats;
    const { Brenna, Ogre, Orc } = await createActors(gm, "Brenna", "Ogre", "Orc");
    await createCombat(gm, "Brenna", { actor: "Ogre", name: "Stranger" }, { actor: "Orc", hidden: true });
    for (const foe of [Ogre, Orc]) {
      await done(api(gm).grapple(Brenna, foe, { dice: [1] }));
      await move(chatCard(alice), "grapple").waitFor();
      await gm.evaluate(
        (foe) =>
          game.combat.combatants
            .find(({ actor }) => actor.uuid === foe)
            .delete()
            .then(() => {}),
        foe,
      );
      await table.idle();
      await expect.poll(() => chatCard(alice).innerHTML()).not.toMatch(/Orc\b|Ogre|data-move="grapple"/);
    }
  });

  test("a linked token that is held is listed once, and a sheet with several tokens says why it cannot act", async () => {
    const { gm, alice } = seats;
    const { ogre, thief } = await stage(gm, { fighter: FIGHTER, ogre: OGRE, thief: THIEF });
    await done(api(gm).gm.setControl(ogre, thief, 3));
    await select(alice, "Fighter");
    await pressKey(alice, "KeyG");
    await lists(alice.locator("#clinch-start")).toEqual(["Ogre", "Thief"]);
    expect(await inRow(alice.locator("#clinch-start"), "Ogre", "Grapple").count()).toBe(0);

    await gm.evaluate(async (ogre) => {
      await canvas.scene.createEmbeddedDocuments("Token", [
        { ...fromUuidSync(ogre).toObject(), _id: null, x: 0 },
      ]);
      await game.actors.getName("Ogre").sheet.render(true);
    }, ogre);
    await pressSheetControl(gm.locator(".application.sheet.actor"), "Wrestle");
    await expect.poll(() => notices(gm)).toEqual([expect.stringMatching(/Ogre.*tokens/)]);
  });

  test("a character with no token fights a token with the canvas off, and Fights lists both", async () => {
    const { gm, alice, table } = seats;
    const { ogre } = await stage(gm, {
      ogre: OGRE,
      lurker: { ...OGRE, name: "Lurker", token: { hidden: true } },
    });
    await createActors(gm, "Brenna");
    await alice.evaluate(() => game.settings.set("core", "noCanvas", true));
    await table.reload(alice);
    await pressKey(alice, "KeyG");
    const hers = alice.locator("#clinch-start");
    await lists(hers).toEqual(["Ogre"]);
    await loadDice(gm, [19, 20], [2, 6]);
    await inRow(hers, "Ogre", "Grapple").click();
    await cpOn(ogre).toBe(5);
    for (const page of [gm, alice]) await says(await openFoldedFights(page), "Brenna → Ogre");

    // With token vision, she has no token to see by.
    await gm.evaluate(() => canvas.scene.update({ tokenVision: true }).then(() => {}));
    await table.idle();
    await typeInChat(alice, "/grapple ogre");
    await expect.poll(() => notices(alice)).toContain("No other creature in sight is called “ogre”.");
  });
});
