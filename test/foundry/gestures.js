/** Stands in for test/support-ui/gestures.js. Foundry's map is a canvas, so tokens are worked through its API. */

import { leaveOut } from "./left-out.js";

export * from "../support-ui/gestures.js";

function findToken(page, token) {
  return page.waitForFunction((wanted) => {
    const matches = ({ id, name, document }) => [id, name, document.uuid].includes(wanted);
    return canvas.ready && canvas.tokens.placeables.find(matches);
  }, token);
}

export async function select(page, ...tokens) {
  for (const [index, token] of tokens.entries()) {
    const found = await findToken(page, token);
    await found.evaluate((each, releaseOthers) => void each.control({ releaseOthers }), index === 0);
  }
}

export async function target(page, ...tokens) {
  for (const [index, token] of tokens.entries()) {
    const found = await findToken(page, token);
    await found.evaluate(
      (each, releaseOthers) => void each.setTarget(!game.user.targets.has(each), { releaseOthers }),
      index === 0,
    );
  }
}

export async function openHud(page, token) {
  await (await findToken(page, token)).evaluate(async (each) => void (await canvas.tokens.hud.bind(each)));
  return page.locator("#token-hud");
}

export async function typeInChat(page, text) {
  await page.evaluate(async (typed) => void (await ui.chat.processMessage(typed)), text);
}

function needsOwnScreen() {
  leaveOut("screen");
}

export {
  needsOwnScreen as dragToken,
  needsOwnScreen as effectIcons,
  needsOwnScreen as notificationCard,
  needsOwnScreen as openSettings,
  needsOwnScreen as openSettingsMenu,
  needsOwnScreen as openSheet,
  needsOwnScreen as openTrackerMenu,
  needsOwnScreen as runMacro,
  needsOwnScreen as setTheme,
  needsOwnScreen as tokenOnMap,
};
