/** `npm run screenshots` plays a scene in the tavern and writes the manual's pictures to docs/images. */
import { fileURLToPath } from "node:url";
import setUp from "../test/global-setup.js";
import { chatCard, pressKey, select, target } from "../test/support-ui/gestures.js";
import { api, done } from "../test/support/fight.js";
import { openTable } from "../test/support/table.js";
import {
  button,
  loadDice,
  move,
  openMenu,
  press,
  startAiming,
  startCombat,
  tokensByName,
} from "../test/ui/support.js";

const VIEW = { viewport: { width: 1400, height: 1000 }, deviceScaleFactor: 1.5 };

/** With `upTo`, the picture runs from the first element's top left corner to that one's bottom right. */
async function shoot(table, locator, name, upTo) {
  const page = locator.page();
  const path = fileURLToPath(new URL(`../docs/images/${name}.png`, import.meta.url));
  await table.idle();
  await page.mouse.move(0, 0);
  if (!upTo) return locator.screenshot({ path });
  const [{ x, y }, end] = [await locator.boundingBox(), await upTo.boundingBox()];
  return page.screenshot({
    path,
    clip: { x, y, width: end.x + end.width - x, height: end.y + end.height - y },
  });
}

/** Sets tokens down on squares, by name. */
function arrange(gm, squares) {
  return gm.evaluate(async (squares) => {
    for (const [name, [column, row]] of Object.entries(squares))
      await canvas.scene.tokens.getName(name).update({ x: column * 100, y: row * 100 });
  }, squares);
}

async function playCrowd(table, gm) {
  const { Brenna, Tobin, ...others } = await tokensByName(gm);
  const goblins = [1, 2, 3, 4].map((number) => others[`Goblin ${number}`]);
  await done(api(gm).gm.clearAll());
  await arrange(gm, { "Goblin 1": [5, 4], "Goblin 2": [5, 6], "Goblin 3": [6, 5], "Goblin 4": [4, 7] });
  await done(api(gm).grapple(goblins, [Brenna, Tobin], { dice: [19, 1, 19, 4, 19, 2, 19, 4] }));
  await done(api(gm).gm.setControl(goblins[3], Tobin, 8));
  await gm.evaluate(async () => void (await ChatMessage.deleteDocuments([...game.messages.keys()])));
  await startCombat(gm);
  await move(gm.locator("#chat"), "playFor").waitFor();
  await gm.setViewportSize({ width: 1400, height: 720 });
  await gm.evaluate(() => {
    canvas.tokens.releaseAll();
    canvas.tokens.setTargets([]);
    canvas.pan({ x: 640, y: 610, scale: 0.9 });
  });
  await shoot(table, gm.locator("#board"), "crowd", gm.locator("#chat .chat-scroll"));
}

/** The stunt is kept, so that the picture of House rules has a house move. */
async function playStunt(table, gm, alice) {
  const { Brenna, Ogre } = await tokensByName(gm);
  await done(api(alice).stunt(Brenna, Ogre, { text: "Chair smash", offer: 4 }));
  await press(button(chatCard(gm), "Smash"));
  await chatCard(gm).locator("[name=prone]").check();
  await gm.evaluate(() => document.activeElement.blur());
  await shoot(table, chatCard(gm), "stunt");
  await chatCard(gm).locator("[name=keep]").check();
  await press(move(chatCard(gm), "ruleStunt"));
  await table.idle();
}

async function playScene(table, gm, alice) {
  const { Brenna, Ogre, Orc, Tobin } = await tokensByName(gm);
  for (const page of [gm, alice]) {
    await select(page, "Brenna");
    await target(page, "Ogre");
  }
  await pressKey(gm, "KeyG");
  await gm.locator("#clinch-start .clinch-odds").first().waitFor();
  await shoot(table, gm.locator("#clinch-start"), "start");
  await gm.locator("#clinch-start [data-action=close]").click();

  await loadDice(gm, [14, 20], [3, 6], [11, 20], [4, 6], [4, 20], [17, 20], [6, 20], [5, 20]);
  await done(api(alice).grapple(Brenna, Ogre));
  await done(api(alice).grapple(Brenna, Ogre));
  await move(chatCard(alice), "letGo").waitFor();
  await shoot(table, chatCard(alice), "control-card");

  await done(api(alice).letGo(Brenna, Ogre));
  await done(api(alice).brawl(Brenna, Ogre, { holding: [] }));
  await move(chatCard(alice), "pummel").waitFor();
  await shoot(table, chatCard(alice), "brawl-card");
  await alice.setViewportSize({ width: 1400, height: 800 });
  await startAiming(chatCard(alice));
  await alice.evaluate(() => canvas.pan({ x: 800, y: 380, scale: 0.62 }));
  for (let step = 0; step < 4; step++) await alice.keyboard.press("ArrowDown");
  await shoot(table, alice.locator("#board"), "aim");
  await alice.keyboard.press("Escape");

  await playStunt(table, gm, alice);
  await done(api(alice).spend(Brenna, { move: "lock", limb: "neck" }));
  await done(api(gm).gm.setControl(Orc, Tobin, 3));
  await pressKey(gm, "Shift+KeyG");
  await gm.locator("#clinch-fights .clinch-box").first().waitFor();
  await shoot(table, gm.locator("#clinch-fights"), "fights");
  await gm.locator("#clinch-fights [data-action=close]").click();
  await shoot(table, await openMenu(gm, "houseRules", "#clinch-house-rules"), "house-rules");
  await gm.locator("#clinch-house-rules [data-action=close]").click();
  await playCrowd(table, gm);
}

const tearDown = await setUp();
const table = await openTable({ core: 14, system: "dnd5e", sample: true });
try {
  await playScene(table, await table.join("gm", VIEW), await table.join("alice", VIEW));
} finally {
  await table.close();
  await tearDown?.();
}
