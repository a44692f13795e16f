import { describe, expect, test } from "vitest";
import { chatCard, notificationCard } from "../support-ui/gestures.js";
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
import { button, cardText, dearMove, liveButtons, loadDice, move, press, sit, words } from "./support.js";

const duel = (gm) => stage(gm, { fighter: FIGHTER, ogre: OGRE });
const pointsOf = async (gm, creature) => (await api(gm).status(creature)).brawl.points;

describe("a player's cards", () => {
  const seats = sit({ core: 13, system: "ose", popUps: true, inNode: ["gm"] }, ["alice"]);

  test("scenario 8: on a slow link, Lock clicked three times shows as pending and costs 8 once", async () => {
    const { gm, alice, table } = seats;
    const { fighter, ogre } = await duel(gm);
    await brawlWith(gm, fighter, ogre, 30, { holding: [] });
    await press(move(chatCard(alice), "lock"));
    const arm = move(chatCard(alice), "arm");
    await arm.waitFor();

    let release;
    const held = new Promise((resolve) => (release = resolve));
    table.onWrite = () => held;
    for (let click = 0; click < 3; click++) await arm.click({ force: true });
    await expect.poll(() => arm.getAttribute("aria-busy")).toBe("true");
    release();
    await expect.poll(() => cardText(alice)).toContain("22 BP left");
    await table.idle();
    expect(await api(gm).status(fighter)).toMatchObject({ brawl: { points: 22, locks: [{ limb: "arm" }] } });
  });

  test("scenario 21: the log's copy and the notification's both work, and both update", async () => {
    const { gm, alice } = seats;
    const { fighter, ogre } = await duel(gm);
    const { messageId } = await brawlWith(gm, fighter, ogre, 20, { holding: [] });
    const copies = [notificationCard(alice, messageId), chatCard(alice, messageId)];
    for (const [index, key] of ["leg", "neck"].entries()) {
      await press(move(copies[index], "lock"));
      await press(move(copies[index], key));
      for (const copy of copies) await expect.poll(() => words(copy)).toContain(`${12 - 8 * index} BP left`);
    }
  });

  test("the best die is marked, and a move that is not available says why", async () => {
    const { gm, alice } = seats;
    const { fighter, ogre } = await duel(gm);
    await done(api(gm).brawl(fighter, ogre, { surprise: true, holding: [], dice: [3, 16, 8] }));
    const card = chatCard(alice);
    await expect.poll(() => cardText(alice)).toContain("6 BP left");
    expect(await card.locator(".clinch-best").allTextContents()).toEqual(["16"]);
    expect(await words(move(card, "shove"))).toContain("ends the brawl");
    expect(await move(card, "disarm").getAttribute("data-tooltip-text")).toContain("falls to the ground");

    expect(await words(move(card, "dear"))).toContain("Not yet: Shank 2 · Lock 8 · Throw 12");
    const dear = await dearMove(card, "throw");
    expect(await words(dear)).toContain("Costs 12 BP, with 6 left.");
    await dear.click({ force: true });
    await move(card, "shank").click({ force: true });
    expect(await words(move(card, "shank"))).toContain("small weapon");
    expect(await pointsOf(gm, fighter)).toBe(6);
  });

  test("scenario 29: prices and conditions follow HP that change while a card's form is open", async () => {
    const { gm, alice } = seats;
    const { fighter, ogre } = await duel(gm);
    const setHp = (hp) =>
      gm.evaluate(
        ([ogre, hp]) =>
          fromUuidSync(ogre)
            .actor.update({ "system.hp": hp })
            .then(() => {}),
        [ogre, hp],
      );
    await done(api(gm).gm.setControl(fighter, ogre, 6));
    await chatCard(alice).getByRole("button", { name: "Injure: options" }).click();
    await chatCard(alice).getByLabel("Control Points").fill("2");

    await setHp({ value: 11 });
    await move(chatCard(alice), "grabItem")
      .and(liveButtons(chatCard(alice)))
      .waitFor();
    expect(await words(move(chatCard(alice), "dear"))).toContain("Not yet: Throw");
    await setHp({ max: 11 });
    await expect.poll(() => words(move(chatCard(alice), "throw"))).toContain("Throw 6 CP");
    await loadDice(gm, [20, 20]);
    await chatCard(alice).getByLabel("Control Points").press("Enter");
    await expect.poll(() => look(gm, ogre)).toMatchObject({ hp: 10, effects: ["Held (4 CP)"] });
  });

  test("a bad amount is refused by name, and stays typed", async () => {
    const { gm, alice } = seats;
    const { fighter, ogre } = await duel(gm);
    await brawlWith(gm, fighter, ogre, 9);
    await chatCard(alice).getByRole("button", { name: "Pummel: options" }).click();
    await chatCard(alice).getByLabel("Brawl Points").fill("lots");
    await alice.keyboard.press("Enter");
    await alice.locator("#notifications").getByText("must be a whole number from 1 to 9, not lots").waitFor();
    await expect.poll(() => chatCard(alice).locator("[aria-busy]").count()).toBe(0);
    expect(await chatCard(alice).getByLabel("Brawl Points").inputValue()).toBe("lots");
    expect(await pointsOf(gm, fighter)).toBe(9);
  });

  test("a card is played by keyboard alone, and keeps the focus as it grows", async () => {
    const { gm, alice } = seats;
    const { fighter, ogre } = await duel(gm);
    await brawlWith(gm, fighter, ogre, 20, { holding: [] });
    const focused = () => alice.evaluate(() => document.activeElement.dataset.move ?? "");
    await move(chatCard(alice), "lock").focus();
    await alice.keyboard.press("Enter");
    await move(chatCard(alice), "leg").waitFor();
    for (let step = 0; step < 6 && (await focused()) !== "leg"; step++) await alice.keyboard.press("Tab");
    await alice.keyboard.press("Space");
    await expect.poll(() => pointsOf(gm, fighter)).toBe(12);
    await move(chatCard(alice), "leg").waitFor({ state: "detached" });
    await expect
      .poll(() => chatCard(alice).evaluate((card) => card.contains(document.activeElement)))
      .toBe(true);
  });
});

describe("cards that the GM and a player share", () => {
  const seats = sit({ core: 13, system: "ose" }, ["gm", "alice"]);

  test("scenario 7: after a participant is deleted and a reload, a card reads as before and offers no move", async () => {
    const { gm, alice, table } = seats;
    const { fighter, ogre } = await duel(gm);
    const { messageId } = await done(api(gm).grapple(fighter, ogre, { dice: [18, 6] }));
    await move(chatCard(alice, messageId), "letGo").waitFor();
    const story = () => words(chatCard(alice, messageId).locator(".clinch-action"));
    const before = await story();

    await gm.evaluate(
      (ogre) =>
        fromUuidSync(ogre)
          .delete()
          .then(() => {}),
      ogre,
    );
    await table.reload(alice);
    expect(await story()).toBe(before);
    expect(before).toContain("Fighter grapples Ogre");
    await expect.poll(() => liveButtons(chatCard(alice, messageId)).count()).toBe(0);
    // A deletion takes no undo arrow away, so the GM keeps that one button, and it works.
    await expect.poll(() => liveButtons(chatCard(gm, messageId)).count()).toBe(1);
    await press(chatCard(gm, messageId).locator(".clinch-undo"));
    await expect.poll(() => liveButtons(chatCard(gm, messageId)).count()).toBe(0);
  });

  test("a player leaves a Disarm to the GM, and the item is then picked up from the card", async () => {
    const { gm, alice } = seats;
    const { fighter, ogre } = await duel(gm);
    await brawlWith(gm, fighter, ogre, 7, { holding: [] });
    await press(move(chatCard(alice), "disarm"));
    await press(move(chatCard(alice), "gm"));
    await press(move(chatCard(gm), "asked"));
    expect(await pointsOf(gm, fighter)).toBe(7);
    await press(button(chatCard(gm), "Purse"));
    await expect.poll(() => pointsOf(gm, fighter)).toBe(2);

    await press(button(chatCard(alice), "Pick up Purse"));
    await expect.poll(async () => Object.keys((await look(gm, fighter)).items)).toContain("Purse");
  });

  test("in a dogpile the winner picks a target, and the GM's creature has a suggested spend", async () => {
    const { gm, alice } = seats;
    const { fighter, one, two } = await stage(gm, {
      one: { ...GOBLIN, name: "Snag" },
      fighter: FIGHTER,
      two: { ...GOBLIN, name: "Grub" },
    });
    await brawlWith(gm, fighter, [one, two], 3);
    await button(chatCard(alice), "Grub").click();
    await chatCard(alice).locator("[aria-pressed=true]", { hasText: "Grub" }).waitFor();
    await press(move(chatCard(alice), "pummel"));
    await expect.poll(async () => (await api(gm).status(two)).nonlethal).toBe(3);
    expect(await move(chatCard(gm), "suggest").count()).toBe(0);

    await done(api(gm).gm.setPoints(one, 11));
    await expect
      .poll(() => words(move(chatCard(gm), "suggest")))
      .toContain("Pummel (3), Lock (neck) → Fighter");
    await press(move(chatCard(gm), "suggest"));
    await expect
      .poll(() => api(gm).status(fighter))
      .toMatchObject({ nonlethal: 3, conditions: ["suffocating"], brawl: { points: 0 } });

    await loadDice(gm, [20, 20]);
    await press(move(chatCard(alice), "exchange"));
    await expect.poll(() => cardText(alice)).toContain("Fighter wins");
  });

  test("a counter-grapple is switched from its card, and the GM undoes that with one click", async () => {
    const { gm, alice } = seats;
    const { fighter, ogre } = await duel(gm);
    const control = async () => (await api(gm).status(fighter)).control;
    await done(api(gm).gm.setControl(ogre, fighter, 2));
    await loadDice(gm, [19, 20], [4, 6]);
    await press(move(chatCard(alice), "breakFree"));
    await expect.poll(control).toMatchObject({ total: 0, holding: [{ cp: 3 }] });
    await press(button(chatCard(alice).locator(".clinch-line:has(.clinch-roll)"), "Switch to Grab back"));
    await expect.poll(control).toMatchObject({ total: 2, holding: [{ cp: 5 }] });

    expect(await chatCard(alice).getByRole("button", { name: "Undo" }).count()).toBe(0);
    await expect.poll(() => chatCard(gm).getByRole("button", { name: "Undo" }).count()).toBe(2);
    await chatCard(gm).getByRole("button", { name: "Undo" }).last().click();
    await expect.poll(control).toMatchObject({ total: 0, holding: [{ cp: 3 }] });
    await expect.poll(() => cardText(alice)).toContain("Undone");
  });

  test("a named finisher gets commentary unless that is off, and its death comes to the GM", async () => {
    const { gm, alice } = seats;
    const { fighter, ogre } = await duel(gm);
    const { messageId } = await brawlWith(gm, fighter, ogre, 18);
    await loadDice(gm, [1, 20]);
    await press(move(chatCard(alice), "finisher"));
    await chatCard(alice).getByLabel("Name it").fill("The Last Orders");
    await alice.keyboard.press("Enter");
    await expect.poll(() => cardText(alice)).toContain("Fighter hits Ogre with “The Last Orders”!");
    const commentary = chatCard(alice, messageId).locator("[data-fact=commentary]");
    expect(await words(commentary)).toMatch(/!/);
    await setSetting(gm, "commentary", false);
    await expect.poll(() => commentary.count()).toBe(0);

    await press(move(chatCard(gm, messageId), "nextRound"));
    await expect.poll(() => cardText(alice)).toContain("Time has run out for Ogre");
    expect(await liveButtons(chatCard(alice)).count()).toBe(0);
    await press(button(chatCard(gm), "Confirm death"));
    await expect.poll(() => look(gm, ogre)).toMatchObject({ hp: 0, statuses: ["dead"] });
  });
});

describe("cards that two players share", () => {
  const seats = sit({ core: 13, system: "ose", inNode: ["gm"] }, ["alice", "bob"]);

  test("a tap-out changes nothing until the opponent accepts it", async () => {
    const { gm, alice, bob } = seats;
    const { fighter, thief } = await stage(gm, { fighter: FIGHTER, thief: THIEF });
    await done(api(gm).gm.setControl(fighter, thief, 7));
    await move(chatCard(alice), "letGo").waitFor();
    expect(await button(chatCard(alice), "(Tap out|More)").count()).toBe(0);
    await press(button(chatCard(bob), "Tap out"));
    await expect.poll(() => cardText(alice)).toContain("Thief taps out");
    expect((await api(gm).status(thief)).control.total).toBe(7);
    expect(await button(chatCard(bob), "Accept").count()).toBe(0);
    await press(button(chatCard(alice), "Accept the surrender"));
    await expect.poll(async () => (await api(gm).status(thief)).control.total).toBe(0);
  });
});
