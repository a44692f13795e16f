import { expect, test } from "vitest";
import { chatCard, dragToken } from "../support-ui/gestures.js";
import { api, brawlWith, done, FIGHTER, look, OGRE, stage, THIEF } from "../support/fight.js";
import {
  button,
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
const PARKED = {
  fighter: { ...FIGHTER, at: [3, 3] },
  ogre: { ...OGRE, at: [9, 3] },
  thief: { ...THIEF, at: [3, 6] },
};
const OFFER = "Ignore distance on this scene";

test("a GM finds the backdrop in the start dialog, the table plays on it, and Fights turns it off", async () => {
  const { gm, alice, bob, table } = seats;
  const { fighter, ogre, thief } = await stage(gm, PARKED);
  const hers = await openStart(alice, fighter, ogre);
  await says(hers, /beyond the reach/);
  expect(await button(hers, OFFER).count()).toBe(0);

  const his = await openStart(gm, ogre, thief);
  expect(await gm.evaluate(() => document.activeElement.value)).toBe("grapple");
  await button(his, OFFER).click();
  for (const dialog of [his, hers]) await dialog.locator(".clinch-far").waitFor({ state: "detached" });
  await expect.poll(() => notices(gm)).toContainEqual(expect.stringContaining("untick Backdrop in Fights"));
  await gm.keyboard.press("Escape");

  await done(api(gm).gm.setControl(fighter, ogre, 12));
  await loadDice(gm, [19, 20], [1, 6]);
  await hers.locator("button[value=grapple]").click();
  const card = chatCard(alice);
  await move(card, "letGo").waitFor();
  await says(card, /14/);
  expect(await words(card)).not.toMatch(/beyond the reach|Drag|Reel/);

  await done(api(bob).brawl(thief, ogre, { surprise: true }));
  await done(api(gm).gm.setControl(ogre, fighter, 3));
  await dragToken(alice, fighter, { right: -1 });
  await expect.poll(async () => (await look(gm, fighter)).x).toBe(200);

  const fights = await openFoldedFights(gm);
  await fights.getByLabel("Backdrop").uncheck();
  await expect.poll(() => gm.evaluate(() => canvas.scene.flags.clinch.mapless)).toBeUndefined();
  expect(await statusAtRest(seats, ogre)).toMatchObject({
    control: { total: 14 },
    brawl: { sides: [[thief], [ogre]] },
  });
  expect(await (await openFoldedFights(alice)).getByLabel("Backdrop").count()).toBe(0);
  await table.idle();
});

test("a push and a throw on a backdrop are one click each, and move nobody", async () => {
  const { gm, alice } = seats;
  const { scene, fighter, ogre } = await stage(gm, PARKED);
  await (await openFoldedFights(gm)).getByLabel("Backdrop").check();
  await expect
    .poll(() => alice.evaluate((id) => game.scenes.get(id).flags.clinch?.mapless, scene))
    .toBeTruthy();
  const { messageId } = await brawlWith(gm, fighter, ogre, 14);
  const card = chatCard(alice, messageId);
  await done(api(alice).stunt(fighter, ogre, { text: "Kick", offer: 1 }));
  await done(api(gm).gm.ruleStunt(fighter, { allow: true, effects: { push: 10 }, keep: true }));
  await press(button(card, "Kick"));
  await says(card, /Ogre is not moved.*Ogre is not moved/);
  expect(await move(card, "throw").getAttribute("data-tooltip-text")).toContain("prone where it is");
  await press(move(card, "throw"));
  await says(card, /slams Ogre down/);
  expect((await statusAtRest(seats, ogre)).conditions).toEqual(["prone"]);
  expect(await look(gm, ogre)).toMatchObject({ x: 900, y: 300 });
});

test("the dialog offers no backdrop on a scene that has walls", async () => {
  const { fighter, ogre } = await stage(seats.gm, PARKED, { walls: [{ c: [0, 0, 100, 0] }] });
  const dialog = await openStart(seats.gm, ogre, fighter);
  await says(dialog, /beyond the reach/);
  expect(await button(dialog, OFFER).count()).toBe(0);
});
