import { setTimeout as pause } from "node:timers/promises";

/** How long every page must have been silent for the table to count as idle. */
const QUIET = 150;

const MODULE_CODE = /\/modules\/clinch\/.*\.js$/;

/** A real server cannot be asked what is in flight, so this watches what the pages send and receive. */
export class Traffic {
  /** Rises with every message that may have changed the world. */
  changes = 0;
  #events = 0;
  /** For each open page, its requests that have had no answer yet. */
  #waiting = new Map();

  watch(page) {
    const waiting = new Set();
    this.#waiting.set(page, waiting);
    page.on("close", () => this.#waiting.delete(page));
    page.on("framenavigated", (frame) => frame === page.mainFrame() && waiting.clear());
    page.on("request", (request) => MODULE_CODE.test(request.url()) && waiting.add(request));
    for (const event of ["requestfinished", "requestfailed"])
      page.on(event, (request) => waiting.delete(request) && (this.#events += 1));
    page.on("websocket", (socket) => {
      for (const event of ["framesent", "framereceived"])
        socket.on(event, ({ payload }) => this.#note(String(payload), waiting));
    });
  }

  /** Socket.IO numbers a request that wants an answer, as `42<n>[`, and answers it with `43<n>[`. */
  #note(frame, waiting) {
    const [, kind, number] = /^4([23])(\d+)\[/.exec(frame) ?? [];
    if (kind === "2" && frame.includes('"modifyDocument')) waiting.add(number);
    if (kind === "3") waiting.delete(number);
    if (frame.includes('"action":')) this.changes += 1;
    this.#events += 1;
  }

  async idle() {
    let before;
    do {
      before = this.#events;
      await pause(QUIET);
      await Promise.all([...this.#waiting.keys()].map(whenDrawn));
    } while (before !== this.#events || [...this.#waiting.values()].some(({ size }) => size > 0));
  }
}

/** Foundry refuses to change scenes while it is still drawing one. */
async function whenDrawn(page) {
  await page
    .waitForFunction(() => !globalThis.canvas?.loading)
    .catch((error) => {
      if (!page.isClosed()) throw error;
    });
}
