/** Which tests a licensed Foundry can run. Every run prints each one that it leaves out, and why. */

import { TestRunner } from "vitest";

export const FOLDERS = ["contract", "evenings", "fights", "foundry", "referee", "systems", "ui"];

const OWN_SCREEN = "It works the practice table's own map, menus or sheets.";
const FAULTS = "It makes writes or messages fail, hang or lag.";

export const FILES_LEFT_OUT = {
  "test/contract/ui-applications.test.js": OWN_SCREEN,
  "test/contract/ui-chat-log.test.js": OWN_SCREEN,
  "test/contract/ui-chat.test.js": OWN_SCREEN,
  "test/contract/ui-map.test.js": OWN_SCREEN,
  "test/evenings/evenings.test.js": OWN_SCREEN,
  "test/foundry/runner.test.js": "It tests this command, at the practice table.",
  "test/referee/recovery.test.js": FAULTS,
  "test/ui/arrivals.test.js": OWN_SCREEN,
  "test/ui/buttons.test.js": OWN_SCREEN,
  "test/ui/chat-log.test.js": OWN_SCREEN,
  "test/ui/crowds.test.js": OWN_SCREEN,
  "test/ui/editors.test.js": OWN_SCREEN,
  "test/ui/macros.test.js": OWN_SCREEN,
  "test/ui/map.test.js": OWN_SCREEN,
  "test/ui/starting.test.js": OWN_SCREEN,
  "test/ui/typing.test.js": OWN_SCREEN,
  "test/ui/windows.test.js": OWN_SCREEN,
};

/** In the other files, a test is left out at the moment when it asks for one of these. */
export const NEEDS = {
  core: "It is for the other version of Foundry.",
  system: "It is for another game system.",
  quirks: "It sets one of the practice table's switches.",
  companions: "It uses an imitation of a companion module.",
  sample: "It plays on the practice table's sample scene.",
  language: "It changes the server's language.",
  module: "It changes which module is installed.",
  world: "It loads a world, writes from no page, or restarts the server.",
  faults: FAULTS,
  server: "It reads the server's own data or its log of writes.",
  clock: "It runs on a simulated clock, or sets a computer's clock.",
  tab: "It freezes, kills or disconnects a tab, as only the practice table's Node clients allow.",
  practice: "It uses a control that only the practice table has.",
  secondTable: "It opens two worlds at once.",
  screen: OWN_SCREEN,
};

export function leftOutError(need) {
  return Object.assign(new Error(NEEDS[need]), { name: "LeftOut" });
}

/** Stops the running test. A promise may swallow the error, so the test is marked as well. */
export function leaveOut(need) {
  const test = TestRunner.getCurrentTest();
  if (test) test.meta.leftOut = NEEDS[need];
  throw leftOutError(need);
}

/** The reason, if one of these errors came from `leaveOut` or from a page's `practice`. Polling wraps what it catches. */
export function reasonAmong(errors) {
  const all = errors.flatMap((error) => [error, error.cause]);
  if (all.some((error) => error?.message?.includes(NEEDS.practice))) return NEEDS.practice;
  return all.find((error) => error?.name === "LeftOut")?.message;
}
