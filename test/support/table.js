import { Host } from "../../practice/server/host.js";
import { launchBrowser } from "./browser.js";
import { skipPainting } from "./painting.js";

export { QUIRKS } from "../../practice/server/quirks.js";

/** Combats and scenes go first, and chat late, because a module may answer a deletion with a card. */
const RESET_ORDER = ["Combat", "Scene", "Actor", "Item", "Macro", "Setting", "ChatMessage"];

/** The table's map needs no WebGL, which is slow to start, and fewer processes pass fewer messages. */
const LEAN = [
  "--disable-software-rasterizer",
  "--in-process-gpu",
  "--enable-features=NetworkServiceInProcess2,CDPScreenshotNewSurface",
];

const MODULE_CODE = /\/modules\/clinch\/.*\.(js|hbs)$/;

/** A practice table and a browser to play at it. Users are named gm, gm2, alice and bob. */
class Table {
  /** Uncaught errors, `console.error` calls and missing module files, from all pages, as text. */
  errors = [];
  /** Every write that reached the server: { user, action, documentName, parentUuid, data | updates | ids, outcome }. */
  writes = [];

  #host;
  #browser;
  #options;
  #pages = new Set();
  /** The module's scripts and templates that pages are fetching. */
  #fetches = new Set();

  constructor(host, browser, options) {
    this.#host = host;
    this.#browser = browser;
    this.#options = options;
    host.hub.log = (write) => this.writes.push(write);
  }

  get url() {
    return this.#host.url;
  }

  /** Sees each write first, and may return "fail", "hang", or a promise that holds the write back. */
  set onWrite(handler) {
    this.#host.hub.onWrite = handler;
  }

  /** Sees each socket message and its sender's name, and may return "drop". */
  set onSocket(handler) {
    this.#host.hub.onSocket = handler;
  }

  /** Delays every message by this many milliseconds each way, keeping their order. */
  latency(milliseconds) {
    this.#host.hub.latency = milliseconds;
  }

  /** Opens a page as this user. Joining twice gives the user a second tab. */
  async join(user, contextOptions = {}) {
    const context = await this.#browser.newContext({
      viewport: { width: 1366, height: 768 },
      ...contextOptions,
    });
    await skipPainting(context);
    const page = await context.newPage();
    page.on("pageerror", (error) => this.errors.push(`${user}: ${error.stack ?? error.message}`));
    page.on("console", (message) => {
      if (isError(message)) this.errors.push(`${user}: ${message.text()} (${message.location().url})`);
    });
    this.#watchFetches(page);
    this.#pages.add(page);
    await page.goto(`${this.url}/?user=${user}`);
    await whenReady(page);
    return page;
  }

  #watchFetches(page) {
    const ends = new Map();
    const end = (request) => ends.get(request)?.();
    page.on("request", (request) => {
      if (!MODULE_CODE.test(request.url())) return;
      const fetching = new Promise((resolve) => ends.set(request, resolve)).then(() => {
        ends.delete(request);
        this.#fetches.delete(fetching);
      });
      this.#fetches.add(fetching);
    });
    for (const event of ["requestfinished", "requestfailed"]) page.on(event, end);
    for (const event of ["framenavigated", "close"]) page.on(event, () => [...ends.keys()].forEach(end));
  }

  async reload(page) {
    await page.reload();
    await whenReady(page);
  }

  /** Closes the page, and waits until the others have been told. */
  async leave(page) {
    this.#pages.delete(page);
    await page.context().close();
    await this.#host.hub.sync();
  }

  /** Waits until nothing is in flight and every page has applied everything. */
  async idle() {
    do {
      await Promise.all(this.#fetches);
      await this.#host.hub.idle();
    } while (this.#fetches.size > 0);
  }

  dump() {
    return JSON.parse(JSON.stringify(this.#host.hub.world));
  }

  /** Adds documents without telling any page, so call it before anyone joins. */
  load(documents) {
    this.#host.hub.world.load(documents);
  }

  /** A GM's write that comes from no page, as if made where the module was not running. */
  writeAsGm(operation) {
    this.#host.hub.writeAsGm(operation);
  }

  /** Reopens the same world with some options changed, and reloads every page. */
  async restart(changes = {}) {
    this.#options = { ...this.#options, world: this.dump(), ...changes };
    await this.#host.open(this.#options);
    for (const page of this.#pages) await this.reload(page);
  }

  /** Deletes every document but the users, and clears settings, faults, latency and the log of writes. */
  async reset() {
    const { hub } = this.#host;
    Object.assign(hub, { onWrite: undefined, onSocket: undefined, latency: 0 });
    hub.broadcast({ type: "reset" });
    await hub.idle();
    for (const documentName of RESET_ORDER) {
      const ids = hub.world.all(documentName).map((source) => source._id);
      if (ids.length === 0) continue;
      hub.writeAsGm({ action: "delete", documentName, ids });
      await hub.idle();
    }
    this.writes.length = 0;
  }

  async close() {
    await this.#browser.close();
    await this.#host.close();
  }
}

/** Stored actors name pictures that the table does not have, so only the module's own files must load. */
function isError(message) {
  if (message.type() !== "error") return false;
  const missing = message.text().startsWith("Failed to load resource");
  return !missing || message.location().url.includes("/modules/clinch/");
}

async function whenReady(page) {
  await page.evaluate(async () => {
    if (!globalThis.practice) throw new Error(`The table did not start. ${document.body.textContent}`);
    await globalThis.practice.booted;
  });
}

/**
 * Options: core (13 or 14), system, sample, module (a folder, or null for none), quirks, companions, language,
 * and world (a dump). The module defaults to the folder that CLINCH_MODULE names.
 */
export async function openTable({ module = process.env.CLINCH_MODULE, ...rest } = {}) {
  if (module === undefined)
    throw new Error("Set CLINCH_MODULE to the packaged module's folder, or pass `module`.");
  const options = { ...rest, module };
  const host = new Host();
  await host.open(options);
  await host.bundle();
  const browser = await launchBrowser(LEAN);
  await host.listen();
  return new Table(host, browser, options);
}
