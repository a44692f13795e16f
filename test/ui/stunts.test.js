import { expect, test } from "vitest";
import { axeViolations, chatCard, pressKey, select, target, tokenOnMap } from "../support-ui/gestures.js";
import { api, brawlWith, done, FIGHTER, look, OGRE, setSetting, stage, THIEF } from "../support/fight.js";
import {
  button,
  caretIn,
  loadDice,
  move,
  notices,
  openFoldedFights,
  openStart,
  press,
  says,
  sit,
  statusAtRest,
  words,
} from "./support.js";

const seats = sit({ core: 14, system: "ose", inNode: ["bob"] }, ["gm", "alice"]);
const status = (creature) => statusAtRest(seats, creature);
const CAST = { fighter: FIGHTER, orc: { ...OGRE, name: "Orc" }, thief: { ...THIEF, at: [7, 5] } };
const question = (within) => within.getByLabel(/^What does/);
const field = (within, label) => within.getByLabel(label, { exact: true });

/** Starts counting a page's clicks, and returns a function that gives their number. */
async function countClicks(page) {
  await page.evaluate(() => {
    if (globalThis.clicks === undefined) addEventListener("pointerdown", () => globalThis.clicks++, true);
    globalThis.clicks = 0;
  });
  return () => page.evaluate(() => globalThis.clicks);
}

async function describeStunt(page, text) {
  await press(move(chatCard(page), "stunt"));
  await expect.poll(() => caretIn(question(chatCard(page)))).toBe("[]");
  await page.keyboard.type(text);
}

test("she wins an exchange and breaks a chair over the orc: 1d6, and prone", async () => {
  const { gm, alice } = seats;
  const { fighter, orc } = await stage(gm, CAST);
  const { messageId } = await brawlWith(gm, fighter, orc, 6);
  const [hers, his] = [await countClicks(alice), await countClicks(gm)];
  await describeStunt(alice, "<b>Chair</b> [[1d6]]");
  await button(chatCard(alice), "Ask the GM").click();
  await says(chatCard(alice), "Waiting for the GM");
  expect(await chatCard(alice).locator("input, select").count()).toBe(0);

  const card = chatCard(gm, messageId);
  await says(card, "Fighter tries a stunt on Orc: “<b>Chair</b> [[1d6]]”");
  await loadDice(gm, [5, 6]);
  await press(button(card, "Smash"));
  await field(card, "Prone").click();
  expect(await axeViolations(card)).toEqual([]);
  await press(move(card, "ruleStunt"));
  await says(chatCard(alice, messageId), /5 damage.*Orc is prone/);
  expect(await status(orc)).toMatchObject({ conditions: ["prone"], brawl: { points: 0 } });
  expect((await look(gm, orc)).hp).toBe(14);
  expect([await hers(), await his()]).toEqual([2, 3]);
});

test("she hauls a choking orc off her friend, from their card or from the start dialog", async () => {
  const { gm, alice } = seats;
  const { fighter, orc, thief } = await stage(gm, CAST);
  await brawlWith(gm, orc, thief, 0);
  await done(api(gm).gm.lock(orc, thief, "neck"));
  await says(chatCard(alice), "Thief is suffocating");
  await select(alice, fighter);
  expect(await move(chatCard(alice), "stunt").count()).toBe(0);
  await target(alice, orc);

  async function haul(die) {
    await loadDice(gm, [die, 20]);
    await move(chatCard(gm), "ruleStunt").waitFor();
    await press(button(chatCard(gm), "Haul off"));
    await press(move(chatCard(gm), "ruleStunt"));
  }
  const [hers, his] = [await countClicks(alice), await countClicks(gm)];
  await describeStunt(alice, "I haul him off");
  await button(chatCard(alice), "Ask the GM").click();
  await haul(1);
  await says(chatCard(alice), "Miss");
  expect([await hers(), await his()]).toEqual([2, 2]);
  expect((await status(thief)).conditions).toEqual(["suffocating"]);

  await pressKey(alice, "KeyG");
  const dialog = alice.locator("#clinch-start");
  await button(dialog, "Stunt").click();
  await says(dialog, "Say what the stunt is");
  await question(dialog).fill("Again!");
  await alice.keyboard.press("Enter");
  await dialog.waitFor({ state: "detached" });
  await says(chatCard(gm), "Again!");
  await haul(20);
  await says(chatCard(alice), "It works");
  expect(await status(thief)).toMatchObject({ conditions: [], brawl: null });
});

test("a stunt with no hold is no grapple, has no price, and leaves no second Stunt button when a brawl follows", async () => {
  const { gm, alice } = seats;
  const { fighter, orc } = await stage(gm, CAST);
  await select(alice, fighter);
  await target(alice, orc);
  const { messageId } = await done(api(alice).stunt(fighter, orc, { text: "Sand in the eyes" }));
  const card = chatCard(gm, messageId);
  await move(card, "ruleStunt").waitFor();
  expect.soft(await card.locator(".message-sender").textContent()).toBe("Clinch");
  expect.soft(await card.getByLabel("Price").count()).toBe(0);
  await press(move(card, "refuseStunt"));
  await says(card, "The GM refuses");

  await brawlWith(gm, fighter, orc, 6);
  await move(chatCard(alice), "pummel").waitFor();
  expect.soft(await move(alice.locator("#chat"), "stunt").count()).toBe(1);
  expect.soft((await words(move(chatCard(alice), "stunt"))).trim()).toBe("Stunt");
  // The GM could play either brawler, and has nobody to ask.
  expect.soft(await words(move(chatCard(gm), "stunt"))).toMatch(/Stunt ?Orc/);
  await describeStunt(gm, "Headbutt");
  expect(await words(chatCard(gm))).toContain("Choose the effects");
});

test("she shoves a bandit 10 feet towards a ledge, and a cancelled aim keeps her words", async () => {
  const { gm, alice } = seats;
  const { fighter, bandit, ledge } = await stage(gm, {
    fighter: FIGHTER,
    bandit: { ...OGRE, name: "Bandit" },
    ledge: { ...THIEF, at: [6, 2] },
  });
  await brawlWith(gm, fighter, bandit, 4);
  const aim = async () => {
    await button(chatCard(alice), "Aim a push").click();
    await alice.locator("#clinch-aim:focus").waitFor();
  };
  await describeStunt(alice, "Over the edge");
  await aim();
  await alice.keyboard.press("Escape");
  await expect.poll(() => move(chatCard(alice), "stunt").getAttribute("aria-busy")).toBe(null);
  expect(await question(chatCard(alice)).inputValue()).toBe("Over the edge");

  await aim();
  const [from, to] = await Promise.all(
    [bandit, ledge].map(async (each) => (await tokenOnMap(alice, each)).boundingBox()),
  );
  await alice.mouse.click(from.x + from.width / 2, to.y + to.height * 1.5);
  await says(chatCard(gm), "a push of 10 ft");
  await press(move(chatCard(gm), "ruleStunt"));
  await says(chatCard(alice), "Fighter pushes Bandit 10 ft");
  await seats.table.idle();
  expect(await look(gm, bandit)).toMatchObject({ x: 600, y: 300 });
});

test("the start dialog does not cover the push that is aimed from it", async () => {
  const { gm, alice } = seats;
  const { fighter, orc } = await stage(gm, CAST);
  const dialog = await openStart(alice, fighter, orc);
  await question(dialog).fill("Back!");
  await button(dialog, "Aim a push").click();
  await alice.locator("#clinch-aim:focus").waitFor();
  const [aim, box] = [await alice.locator("#clinch-aim").boundingBox(), await dialog.boundingBox()];
  const point = { x: Math.max(aim.x, box.x) + 20, y: Math.max(aim.y, box.y) + 20 };
  const isOnAim = ({ x, y }) => document.elementFromPoint(x, y).closest("#clinch-aim") !== null;
  expect(await alice.evaluate(isOnAim, point)).toBe(true);
  await alice.keyboard.press("Escape");
  await button(dialog, "Stunt").click();
  await says(chatCard(gm), "Back!");
});

test("a stunt that is being typed stays its creature's when an ally wins", async () => {
  const { gm } = seats;
  const { fighter, orc, ally } = await stage(gm, { ...CAST, ally: { ...OGRE, name: "Ally", at: [5, 6] } });
  await brawlWith(gm, [orc, ally], fighter, 4);
  await describeStunt(gm, "Butt");
  await done(api(gm).gm.setPoints(ally, 7));
  await says(gm.locator("#chat .clinch-heading").last(), "Ally");
  await says(gm.locator("#chat .clinch-drawer"), "What does Orc try on Fighter?");
  await select(gm, ally);
  await says(gm.locator("#chat .clinch-drawer"), "What does Ally try on Fighter?");
});

test("the card of a grapple that missed gets no Stunt button from the same pair's brawl", async () => {
  const { gm, alice } = seats;
  const { fighter, orc } = await stage(gm, CAST);
  const { messageId } = await done(api(gm).grapple(orc, fighter, { dice: [1] }));
  await select(alice, fighter);
  await target(alice, orc);
  const brawl = await brawlWith(gm, fighter, orc, 4);
  await move(chatCard(alice, brawl.messageId), "stunt").waitFor();
  expect(await move(chatCard(alice, messageId), "stunt").count()).toBe(0);
});

test("a price stays on the form while the GM types 0 for a creature whose points have gone", async () => {
  const { gm, alice } = seats;
  const { fighter, orc } = await stage(gm, CAST);
  await done(api(gm).gm.setControl(orc, fighter, 1));
  await done(api(gm).gm.setControl(fighter, orc, 4));
  const { messageId } = await done(api(alice).stunt(fighter, orc, { text: "Knee", offer: 2 }));
  await done(api(gm).gm.setControl(fighter, orc, 0));
  const card = chatCard(gm, messageId);
  await field(card, "Price, CP").fill("0");
  await card.locator("[data-move=ruleStunt] .clinch-price").waitFor({ state: "detached" });
  expect(await field(card, "Price, CP").count()).toBe(1);
});

test("what either has typed outlasts other people's moves and a refusal, and undo reopens the form", async () => {
  const { gm, alice, bob } = seats;
  const { fighter, orc, thief } = await stage(gm, CAST);
  await done(api(gm).gm.setControl(fighter, orc, 9));
  await describeStunt(alice, "Knee");
  await done(api(gm).grapple(orc, fighter, { dice: [20, 1] }));
  await says(chatCard(alice), "Orc grabs back");
  await alice.keyboard.type("!");
  expect(await caretIn(question(chatCard(alice)))).toBe("Knee![]");
  await chatCard(alice).getByLabel("Offer, out of 9 CP").fill("10");
  await alice.keyboard.press("Enter");
  await expect.poll(() => notices(alice)).toEqual([expect.stringContaining("from 0 to 9, not 10")]);
  await chatCard(alice).getByLabel("Offer, out of 9 CP").fill(" 3");
  await alice.keyboard.press("Enter");
  await says(chatCard(gm), /“Knee!”.*Offer: 3 CP/);

  const card = chatCard(gm, await chatCard(gm).getAttribute("data-message-id"));
  await field(card, "Must hit first").click();
  await card.locator("select").selectOption("blind");
  await field(card, "Nonlethal").fill("1d");
  await done(api(bob).grapple(thief, orc));
  await says(chatCard(gm), /Thief.*grapple/);
  await gm.keyboard.press("Enter");
  await expect.poll(() => notices(gm)).toEqual([expect.stringContaining("“1d” is not a dice formula")]);
  await loadDice(gm, [4, 4]);
  await gm.keyboard.type("4 + 1");
  await gm.keyboard.press("Enter");
  // The stunt's card is buried by now, so the result has a new one.
  await says(chatCard(alice), /Fighter spends 3 CP.*5 nonlethal/);
  expect((await look(gm, orc)).statuses).toContain("blind");
  expect(await move(card, "ruleStunt").count()).toBe(0);

  await chatCard(gm).locator(".clinch-undo").click();
  await press(move(card, "refuseStunt"));
  await says(chatCard(alice), "The GM refuses Fighter's stunt");
  expect((await status(fighter)).control.holding).toEqual([{ token: orc, cp: 9 }]);
});

test("Fights rules a stunt whose card is gone, and with stunts off an open one can only be ended", async () => {
  const { gm, alice } = seats;
  const { fighter, orc } = await stage(gm, CAST);
  const ask = () => done(api(alice).stunt(fighter, orc, { text: "A chair" }));
  await brawlWith(gm, fighter, orc, 6);
  await gm.evaluate(
    (id) =>
      game.messages
        .get(id)
        .delete()
        .then(() => {}),
    (await ask()).messageId,
  );
  const fights = await openFoldedFights(gm);
  await says(fights, "A chair");
  await field(fights, "Damage").fill("2");
  await gm.keyboard.press("Enter");
  await says(chatCard(alice), "Orc takes 2 damage");

  await move(chatCard(alice), "stunt").waitFor();
  await setSetting(gm, "stunts", false);
  await move(chatCard(alice), "stunt").waitFor({ state: "detached" });
  expect(await question(await openStart(alice, fighter, orc)).count()).toBe(0);
  await ask();
  await move(chatCard(gm), "refuseStunt").waitFor();
  expect(await chatCard(gm).locator("input, select, [data-move=ruleStunt]").count()).toBe(0);
  await press(move(chatCard(alice), "withdrawStunt"));
  await says(chatCard(gm), "Fighter withdraws the stunt");
  await setSetting(gm, "stunts", true);
});
