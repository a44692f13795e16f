/** One seeded run: the real module in several tabs, on a simulated clock and network. */
import { SimulatedClock } from "../../practice/node/clock.js";
import { Chance, generator } from "../evenings/chance.js";
import { openTable } from "../support/table.js";
import { staged } from "./cast.js";
import { duels } from "./duels.js";
import { LEFT_IN_PLACE } from "./excuses.js";
import { reloadAsAsked, strike } from "./faults.js";
import { grips } from "./grips.js";
import { mapless } from "./mapless.js";
import { ask, interrupted, meddle, play } from "./play.js";
import { brokenPromises } from "./promises.js";

const FIGHTS = [grips, duels, mapless];
const LATENCIES = [0, 50, 400, 500, 1200, 2000];
/** How far a computer's clock, and its `serverTime`, is ahead of the server's. */
const SKEWS = [0, 300, -20_000, 20_000, -3_600_000, 3_600_000];
const SEATS = new Map([
  [["gm"], 3],
  [["gm", "gm"], 3],
  [["gm", "gm2"], 3],
  [["gm", "gm", "gm2", "gm2"], 1.5],
]);
const QUIRKS = ["hooksAfterResolve", "inactiveOnTabClose", "ownUserLags"];
/** Longer than any fault lasts, and than anyone then waits. */
const SETTLE = 150_000;

class Run {
  clock = new SimulatedClock();
  /** What happened, in words, for whoever reads a failure. */
  story = [];
  /** Each has its `tab` and `user`, its `outages` as [from, to, kind], and the times of its tab's `loads`. */
  seats = [];
  /** Every tab that has been opened since the world's latest `launch`, which counts the server's restarts. */
  tabs = [];
  launch = 0;
  requests = [];
  /** Each has a `kind`, and the time `at` which it struck. */
  faults = [];
  /** What others have added to the troll's HP and to knives, and when they last did. */
  meddled = { hp: 0, knives: 0, at: -Infinity, raced: false };
  /** The times at which the server heard of a referee at work. */
  progress = [];
  /** Faults that wait for a write to strike. */
  traps = [];
  /** Each notification's `text`, the `seat` that was shown it, and the time `at` which it was. */
  notices = [];
  /** Each `write` that the server stored after its claim was replaced, and the time at which it `landed`. */
  lateWrites = [];
  /** For each broken promise that was excused, the manual's limit and what it excused. */
  excused = [];
  /** The latest claim that the server has stored. */
  #claim;

  constructor(seed, { neverReverse }) {
    this.seed = seed;
    this.neverReverse = neverReverse;
    this.fights = FIGHTS[seed % FIGHTS.length];
    this.chance = new Chance(seed);
    this.network = new Chance(-seed);
    this.began = this.clock.now();
  }

  get now() {
    return this.clock.now() - this.began;
  }

  get gms() {
    return this.seats.filter(({ user }) => user !== "alice");
  }

  note(text) {
    this.story.push(`${(this.now / 1000).toFixed(2).padStart(8)} ${text}`);
  }

  async open() {
    const { chance, clock } = this;
    const core = chance.pick([13, 14]);
    const quirks = Object.fromEntries(QUIRKS.map((name) => [name, chance.maybe(0.3)]));
    const { cast, world } = await staged(this.fights, core);
    this.cast = cast;
    this.table = await openTable({ core, system: "ose", screen: false, world, quirks, clock });
    this.table.onWrite = (write) => this.#onWrite(write);
    this.table.onSocket = ({ type }) => void (type === "answer" && this.progress.push(this.now));
    this.slowest = chance.pick(LATENCIES);
    this.note(`v${core}, up to ${this.slowest} ms each way, ${QUIRKS.filter((name) => quirks[name]).join()}`);
    for (const user of [...chance.pick([...SEATS.keys()], (users) => SEATS.get(users)), "alice"]) {
      const seat = { user, name: `${user}#${this.seats.length}`, outages: [], loads: [] };
      this.seats.push(seat);
      await this.join(seat);
    }
    this.alice = this.seats.at(-1);
    this.table.loadTime(chance.pick([0, 6000]));
    await clock.sleep(20_000);
    await this.fights.open?.(this);
  }

  /** Opens the seat's tab, or a new one in its place. */
  async join(seat) {
    const tab = await this.table.join(seat.user, { clockSkew: this.chance.pick(SKEWS) });
    this.tabs.push(tab);
    seat.tab = tab;
    seat.loads.push(this.now);
    tab.exposeFunction("onNotice", (text) => this.#onNotice(seat, text));
    await tab.evaluate(() => {
      for (const { text } of practice.notifications) globalThis.onNotice(text);
      practice.notifications.push = ({ text }) => globalThis.onNotice(text);
    });
    const most = this.chance.maybe(0.7) ? this.slowest : 0;
    const least = this.chance.pick([most, most / 2]);
    tab.latency = () => this.network.between(least, most);
    const seed = this.chance.between(1, 1e9);
    await tab.evaluate(`void (CONFIG.Dice.randomUniform = (${generator})(${seed}))`);
    // It staggers the tabs' claims.
    await tab.evaluate(`void (Math.random = (${generator})(${-seed}))`);
  }

  #onNotice(seat, text) {
    this.note(`  ${seat.name} is told: ${text}`);
    this.notices.push({ seat, text, at: this.now });
    if (text.includes("Reload it")) void reloadAsAsked(this, seat);
  }

  #onLanding(write) {
    const stamp = write.options?.clinch;
    if (!stamp || stamp === this.#claim) return;
    this.note(`  LATE: ${write.user}'s ${write.action} of ${write.documentName} lands`);
    this.lateWrites.push({ write, landed: this.now });
    if (!this.neverReverse) return;
    // With the latest claim's stamp no tab knows the write for a late one, so the GMs get the warning and no more.
    write.options.clinch = this.#claim;
    for (const seat of this.gms) this.#onNotice(seat, `A late write ${LEFT_IN_PLACE}.`);
  }

  async #onWrite(write) {
    const { action, documentName, user, updates } = write;
    this.note(`  ${user} asks to ${action} ${documentName}`);
    if (documentName === "User") this.#claim = updates[0].flags?.clinch?.server?.claim ?? this.#claim;
    if (user === "alice" || documentName === "User") return undefined;
    this.progress.push(this.now);
    const fault = this.traps.find(({ springs }) => springs(write));
    if (fault) this.traps.splice(this.traps.indexOf(fault), 1);
    // Foundry writes whole values, so whichever of two writes that cross arrives later undoes the other.
    if (["Actor", "Item"].includes(documentName) && this.now - this.meddled.at < 2 * this.slowest + 1)
      this.meddled.raced = true;
    const { launch } = this;
    const failure = await fault?.spring(write);
    if (launch !== this.launch) return "hang";
    if (!failure) this.#onLanding(write);
    return failure;
  }

  async playOn() {
    const { chance, clock } = this;
    const steps = chance.between(3, 5);
    const faultsAt = Array.from({ length: chance.pick([0, 1, 1, 1, 2, 2, 3]) }, () =>
      chance.between(0, steps - 1),
    );
    for (let step = 0; step < steps; step++) {
      for (const at of faultsAt) if (at === step) strike(this);
      play(this);
      if (chance.maybe(0.3)) clock.after(chance.between(0, 25_000), () => meddle(this));
      await clock.sleep(chance.between(0, chance.pick([200, 3000, 12_000, 25_000])));
    }
    await clock.sleep(SETTLE);
  }

  /** With the faults over, a GM at a sound tab restores whatever was interrupted. */
  async clearUp() {
    this.traps.length = 0;
    await this.fights.close(this);
    await this.clock.sleep(30_000);
    const seat = { user: "gm", name: "gm#last", outages: [], loads: [] };
    for (const { id } of interrupted(this)) {
      if (!seat.tab) {
        seat.outages.push([-Infinity, this.now, "kill"]);
        await this.join(seat);
        this.seats.push(seat);
      }
      if (this.chance.maybe(0.5)) meddle(this);
      await this.clock.sleep(10_000);
      await ask(this, seat, "gm.recover", [id, "restore"], { force: true });
    }
    await this.clock.sleep(30_000);
  }
}

/**
 * Gives `{ seed, broken, excused, lateWrites, story, faults, requests }`, of which `broken` lists the promises that
 * were not kept. `neverReverse` tests the checks themselves: the module then only warns of late writes.
 */
export async function simulate(seed, { neverReverse = false } = {}) {
  const run = new Run(seed, { neverReverse });
  try {
    await run.open();
    await run.playOn();
    await run.clearUp();
    const { excused, lateWrites, story, faults, requests } = run;
    return { seed, broken: brokenPromises(run), excused, lateWrites, story, faults, requests };
  } finally {
    run.over = true;
    await run.table?.close();
  }
}

export function report({ seed, broken, story }, verbose) {
  const again = `npm run simulate -- --from ${seed} --seeds 1 --verbose`;
  return [`Seed ${seed}: ${again}`, ...(verbose ? story : []), ...broken.map((text) => `  ${text}`)].join(
    "\n",
  );
}
