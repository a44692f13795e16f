/** One browser for all the tables of a process. It closes with the last of them, unless it is to be kept. */

/** The table's map needs no WebGL, which is slow to start, and fewer processes pass fewer messages. */
const LEAN = [
  "--disable-software-rasterizer",
  "--in-process-gpu",
  "--enable-features=NetworkServiceInProcess2,CDPScreenshotNewSurface",
];

/** A test's pages are gone before optimising their code has paid off. The benchmark's pages are optimised as usual. */
const SHORT_LIVED = "--js-flags=--no-turbofan --no-maglev";

let launching;
let borrowers = 0;
let isKept = false;

/** For a test worker, which goes on to other tables and is ended by a signal. */
export function keepBrowser() {
  // Playwright removes the browser and its profile on an exit, which the signal alone would skip.
  if (!isKept) process.once("SIGTERM", () => process.exit());
  isKept = true;
}

export async function borrowBrowser() {
  // Playwright takes a second to load, which a run in Node alone need not pay.
  const { launchBrowser } = await import("./browser.js");
  const browser = await (launching ??= launchBrowser(isKept ? [...LEAN, SHORT_LIVED] : LEAN));
  if (!browser.isConnected()) {
    launching = undefined;
    return borrowBrowser();
  }
  borrowers += 1;
  return browser;
}

export async function returnBrowser(browser) {
  if (--borrowers > 0 || isKept) return;
  launching = undefined;
  await browser.close();
}
