/** One seeded evening: a GM and two players take random steps, and every page is checked after each. */

import { SECRET_ITEMS, SECRET_NAMES, stageCast } from "./cast.js";
import { Chance } from "./chance.js";
import { CHECKS } from "./checks/index.js";
import { isLikedForAny, landmarksIn } from "./landmarks.js";
import { describe, find } from "./screen.js";
import { Covered } from "./seat.js";
import { chooseStep, unfinished } from "./steps/choose.js";
import { Truth } from "./truth.js";

const STEPS = 40;
const PATIENCE = 15_000;

export class Evening {
  step = 0;
  /** What was done, a line for each gesture. */
  story = [];
  /** How many presses there were of each kind. */
  tally = {};
  reached = new Set();
  /** How things stood at the start, and after each step. */
  history = [];
  /** Each user's roll mode at those times. */
  rollModes = [];
  /** The step being played: each page and the truth before it, who acted, and what they pressed and typed. */
  turn;
  lastActor;
  /** How often each lead has been followed while its landmark was wanted. */
  tries = new Map();
  /** By stunt, the preview that its player saw, and how things stood then. */
  aimedStunts = new Map();

  #tastes = new Map();
  #unanswered = new Set();
  #writesRead;

  /** The evening steers towards the `wanted` landmarks, and takes each out of that set on reaching it. */
  constructor(table, seats, seed, wanted = new Set()) {
    Object.assign(this, { table, seats, seed, wanted, chance: new Chance(seed) });
  }

  /** How much this evening favours a step or a kind of button. An uneven mix reaches corners that an even one does not. */
  taste(thing) {
    if (isLikedForAny(thing, this.wanted)) return 8;
    if (!this.#tastes.has(thing)) this.#tastes.set(thing, this.chance.pick([0.4, 1, 1, 2.5]));
    return this.#tastes.get(thing);
  }

  /** What has not been tried yet this evening is the more tempting. */
  novelty(kind) {
    return this.tally[kind] ? 1 : 5;
  }

  note(line, kind) {
    this.story.push(`${this.step}. ${line}`);
    if (kind) this.tally[kind] = (this.tally[kind] ?? 0) + 1;
  }

  lookAway(seat) {
    seat.awayUntil = this.step + (this.wanted.size ? 2 : this.chance.between(2, 5));
  }

  isFree(seat) {
    return !unfinished(seat);
  }

  expectTyped(seat, field, value) {
    seat.typed.set(field.key, value);
    this.turn.entries.push({ seat, field, value });
  }

  /**
   * `overtaken` says that another user's action came after the button was drawn. Some clicks are double clicks, unless
   * `once` is set. The `origin` of a press is the press itself, or for an aim, the press that opened the aim.
   */
  async press(seat, control, { gesture, how = "presses", overtaken = false, once = false } = {}) {
    const byKey = !gesture && control.focused && this.chance.maybe(0.5);
    const key = control.type === "checkbox" ? "Space" : "Enter";
    const { screen } = seat;
    const writes = this.table.writes.length;
    this.turn.actors.add(seat);
    const point = await (gesture ? gesture() : byKey ? seat.key(key) : seat.click(control));
    this.note(`${seat.name} ${how} ${describe(control)}${byKey ? `, by ${key}` : ""}`, control.kind);
    const press = { seat, control, overtaken, before: screen, truth: this.truth, writes };
    if (control.kind !== "aim") seat.lastPress = press;
    this.turn.presses.push(Object.assign(press, { origin: seat.lastPress }));
    // A `<details>` element is the browser's own, and flips at every click.
    const mayRepeat = !gesture && !byKey && !once && control.kind !== "details";
    if (mayRepeat && this.chance.maybe(control.kind === "listed" ? 1 : 0.25))
      await this.#clickAgain(seat, control, point);
  }

  /** The second click of a double click comes after the redraw, when something else may be under the pointer. */
  async #clickAgain(seat, control, point) {
    await this.settle([seat]);
    if (!(await seat.isOnClinch(point))) return;
    const [before, writes] = [seat.screen, this.table.writes.length];
    this.note(`${seat.name} makes that a double click`, "double click");
    await seat.clickHere(2);
    await this.settle([seat]);
    this.turn.secondClicks.push({
      seat,
      control,
      before,
      after: seat.screen,
      wrote: this.table.writes.length > writes,
    });
  }

  /** A macro has no button to look busy, so requests are followed on the socket too. */
  #followRequests() {
    this.table.onSocket = ({ type, id }) => {
      if (type === "answer") this.#unanswered.delete(id);
      else if (id) this.#unanswered.add(id);
    };
  }

  #readDocuments() {
    const writes = this.table.writes.length;
    if (writes !== this.#writesRead) this.truth = new Truth(this.table.dump(), this.cast);
    this.#writesRead = writes;
  }

  /**
   * Waits until nothing is on its way, then reads the documents and these pages.
   * `opening` is a window that the user has asked for, which comes unless they are told why not.
   */
  async settle(seats = this.seats, opening = undefined) {
    const deadline = Date.now() + PATIENCE;
    const isWaiting = (seat) =>
      opening
        ? !seat.has(opening) && !seat.screen.warnings.length
        : seat.screen.busy && !seat.has("aim") && !seat.has("prompt");
    for (let atRest = false; !atRest;) {
      if (Date.now() > deadline) throw new Error(`A page is still waiting for ${opening ?? "an answer"}.`);
      await this.table.idle();
      this.#readDocuments();
      await Promise.all(seats.map((seat) => seat.look(this.truth, [...SECRET_NAMES, ...SECRET_ITEMS])));
      atRest =
        this.#writesRead === this.table.writes.length && !this.#unanswered.size && !seats.some(isWaiting);
    }
    for (const press of this.turn?.presses ?? []) {
      if (press.after || !seats.includes(press.seat)) continue;
      Object.assign(press, { after: press.seat.screen, wrote: this.table.writes.length > press.writes });
    }
    for (const entry of this.turn?.entries ?? []) entry.after ??= entry.seat.screen;
    for (const seat of seats) seat.unread = [];
  }

  /** Reads every page between two actions of one step, since the first may take away what the second offers anew. */
  async pause() {
    await this.settle();
    this.turn.midway = new Map(this.seats.map((seat) => [seat, seat.screen]));
  }

  #remember() {
    this.history.push(this.truth);
    this.rollModes.push(Object.fromEntries(this.seats.map(({ name, screen }) => [name, screen.rollMode])));
  }

  async #takeStep() {
    const before = new Map(this.seats.map((seat) => [seat, seat.screen]));
    const { seat, play } = chooseStep(this);
    this.turn = {
      before,
      truth: this.truth,
      actors: new Set([seat]),
      presses: [],
      entries: [],
      enters: [],
      secondClicks: [],
      walks: [],
    };
    try {
      await play(this, seat);
    } catch (error) {
      if (!(error instanceof Covered)) throw error;
      this.note(`${seat.name} finds it covered, and gives up`, "covered");
      await seat.letGoElsewhere();
    }
    await this.settle();
    for (const each of this.seats)
      if (before.get(each).places.includes("aim") && !each.has("aim")) await each.panBack();
    this.#remember();
    this.lastActor = this.turn.actors.size > 1 ? undefined : seat;
  }

  /** A field counts as typed in for as long as it shows what was typed. */
  #forgetSpentText() {
    for (const { typed, screen } of this.seats) {
      for (const [key, value] of typed) if (find(screen, { key })?.value !== value) typed.delete(key);
    }
  }

  /** Stops at the first step that fails one of the named checks, and returns its faults. */
  async play(checks, isOver = () => false) {
    const [gm] = this.seats;
    this.cast = await stageCast(gm.page, this.chance);
    await gm.seedDice(this.seed);
    this.#followRequests();
    await this.settle();
    this.#remember();
    while (this.step < STEPS && !isOver(this)) {
      this.step += 1;
      await this.#takeStep();
      const faults = checks.flatMap((name) => [...CHECKS[name](this)].map((fault) => `${name}: ${fault}`));
      if (faults.length) return [...new Set(faults)];
      for (const landmark of landmarksIn(this)) {
        this.reached.add(landmark);
        this.wanted.delete(landmark);
      }
      this.#forgetSpentText();
    }
    return [];
  }
}
