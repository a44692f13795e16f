import { expect, test } from "vitest";
import { belowTheFold, chatCard, scrollChatToTop } from "../support-ui/gestures.js";
import { api, brawlWith, done, FIGHTER, GOBLIN, look, OGRE, stage } from "../support/fight.js";
import { button, cardText, move, openFights, press, says, sit, words } from "./support.js";

const seats = sit({ core: 14, system: "ose", inNode: ["gm"] }, ["alice"]);

const duel = (ogre) => stage(seats.gm, { fighter: FIGHTER, ogre: { ...OGRE, ...ogre } });
const heading = () => chatCard(seats.alice).locator(".clinch-result").last();

/** Waits until the newest card has these moves in one of its three groups. */
function offers(group, keys) {
  const buttons = chatCard(seats.alice).locator(`.clinch-${group} > .clinch-button > [data-move]`);
  return expect
    .poll(() => buttons.evaluateAll((all) => all.map(({ dataset }) => dataset.move)))
    .toEqual(keys);
}

test("a hold's cards are each headed by a result, and lead with the likely move", async () => {
  const { gm, alice } = seats;
  const { fighter, ogre } = await duel();
  await done(api(gm).grapple(fighter, ogre, { dice: [2] }));
  await says(heading(), "Fighter Miss");
  await done(api(gm).grapple(fighter, ogre, { dice: [19, 5] }));
  await says(heading(), "Ogre Held 6 CP");
  await offers("leading", ["grapple"]);

  await done(api(gm).gm.setControl(fighter, ogre, 20));
  await offers("leading", ["injure"]);
  await says(move(chatCard(alice), "injure"), "Injure 10 damage 20 CP");
  await offers("chips", expect.arrayContaining(["carry"]));
  expect(await move(chatCard(alice), "drag").count()).toBe(0);

  await done(api(gm).throw(fighter, ogre, { dice: [19, 1, 1] }));
  await says(heading(), "Ogre Thrown");
  expect(await cardText(alice)).toContain("Fighter throws Ogre.");

  await done(api(gm).gm.release(ogre));
  await done(api(gm).gm.setControl(ogre, fighter, 12));
  await offers("leading", ["breakFree"]);
});

test("a winner has a price list, with Disarm and keep under Disarm, and no Tap out", async () => {
  const { gm, alice } = seats;
  const { fighter, ogre } = await duel();
  await done(api(gm).brawl(fighter, ogre, { surprise: true, holding: [], dice: [20, 1, 3] }));
  await says(heading(), "Fighter Wins by 15");
  await offers("leading", ["pummel"]);
  await offers("rows", ["disarm", "draw", "lock", "throw", "shove"]);
  await offers("chips", ["dear", "pass", "stunt"]);

  await press(move(chatCard(alice), "disarm"));
  await press(button(chatCard(alice), "Disarm and keep\\s+Club"));
  await says(heading(), "Disarmed");
  await says(chatCard(alice), "5 BP left");
  expect(Object.keys((await look(gm, fighter)).items)).toContain("Club");
});

test("eight attacks are one summary, and their dice unfold by keyboard", async () => {
  const { gm, alice } = seats;
  const { fighter, ...cast } = await stage(gm, { fighter: FIGHTER, a: GOBLIN, b: GOBLIN });
  const dice = [19, 1, 2, 2, 19, 1, 2, 2, 19, 1, 2];
  await done(api(gm).grapple([cast.a, cast.b], fighter, { times: 4, dice }));
  await says(heading(), "3 of 8 hit");
  const shownDice = chatCard(alice).locator(".clinch-die:visible");
  expect(await shownDice.count()).toBe(0);
  await chatCard(alice).getByText("Fighter is Grabbed (3 CP).").waitFor();
  await chatCard(alice).locator("summary").press("Enter");
  await expect.poll(() => shownDice.count()).toBe(dice.length);
});

async function finish(name, ogreData) {
  const { gm, table } = seats;
  const { fighter, ogre } = await duel(ogreData);
  await brawlWith(gm, fighter, ogre, 18);
  await done(api(gm).spend(fighter, { move: "finisher", name }, { dice: [1] }));
  await says(chatCard(seats.alice).locator(".clinch-banner").last(), name);
  await table.idle();
}

const takeFloated = () => seats.alice.evaluate(() => practice.scrollingTexts.splice(0));

test("a finisher's name floats over its victim once, and not for an undo or a reload", async () => {
  const { gm, alice, table } = seats;
  await finish("The Last Orders");
  expect(await takeFloated()).toEqual([{ x: 650, y: 550, content: "The Last Orders" }]);
  await table.reload(alice);
  await done(api(gm).gm.undo());
  await says(chatCard(alice), "Undone");
  expect(await takeFloated()).toEqual([]);
});

test("a finisher's name does not float over an unseen token, or with reduced motion", async () => {
  await finish("Unseen", { token: { hidden: true } });
  await seats.alice.emulateMedia({ reducedMotion: "reduce" });
  await finish("Still").finally(() => seats.alice.emulateMedia({ reducedMotion: null }));
  expect(await takeFloated()).toEqual([]);
});

test("names with an override and 10,000 characters leave cards and Fights short, and in their direction", async () => {
  const { gm, alice } = seats;
  const name = `\u202e${"Og ".repeat(3334)}`;
  const { fighter, ogre } = await duel({ name, weapons: [{ name, damage: "1d6" }] });
  await done(api(gm).gm.setControl(fighter, ogre, 12));
  await move(chatCard(alice), "grabItem").waitFor();
  const fights = await openFights(alice);
  const texts = [await cardText(alice), await words(fights)];
  await done(api(gm).grabItem(fighter, ogre, { dice: [19] }));
  await says(chatCard(alice), "Fighter takes");
  for (const text of [...texts, await cardText(alice)]) {
    expect(text.includes("\u202e")).toBe(false);
    expect(text.length).toBeLessThan(1000);
  }
  expect((await chatCard(alice).boundingBox()).height).toBeLessThan(700);
});

test("a press on an older card brings its result into view", async () => {
  const { gm, alice } = seats;
  const { fighter, ogre } = await duel();
  const { messageId } = await done(api(gm).gm.setControl(fighter, ogre, 4));
  await gm.evaluate(async () => void (await ChatMessage.create({ content: "Talk<br>".repeat(90) })));
  await says(chatCard(alice), "Talk");
  await scrollChatToTop(alice);
  await press(move(chatCard(alice, messageId), "letGo"));
  await says(chatCard(alice), "lets go");
  await expect.poll(() => belowTheFold(alice)).toBe(0);
});
