import { withholdPopUps } from "../support/painting.js";
import { generator } from "./chance.js";
import { readScreen } from "./screen.js";

/** Wide enough for the tracker, Fights, the macros, a dialog and the tokens to stand side by side. */
const VIEWPORT = { width: 2600, height: 1000 };

/** What a user meant to press is under something else, so the step is given up. */
export class Covered extends Error {}

/** Runs in the page. Scrolls to a control's index or a selector, and gives its middle unless that is covered. */
function pointAt(target) {
  const element =
    typeof target === "number"
      ? globalThis.shownControls[target]
      : [...document.querySelectorAll(target.selector ?? target)].findLast(
          (each) => !target.text || each.textContent.trim() === target.text,
        );
  if (!element?.isConnected) throw new Error(`The page has no ${JSON.stringify(target)}.`);
  if (!element.closest("#board, #hud")) element.scrollIntoView({ block: "nearest" });
  const box = element.getBoundingClientRect();
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  return element.contains(document.elementFromPoint(x, y)) ? { x, y, width: box.width } : null;
}

/** One user's page, mouse and keyboard. A locator would wait out two frames before every click. */
export class Seat {
  /** The latest reading of the page. */
  screen;
  /** The warnings shown since the page last came to rest. */
  unread = [];
  /** What the user has put in fields and not yet sent, by the control's key. */
  typed = new Map();
  /** The button that the mouse is down on. */
  holding;
  /** How things stood when the start dialog or the Restrain window was opened. */
  startedAt;
  /** The user's latest step on the map, which a question may be holding up. */
  walk;
  /** The press that has opened the aim, while the user aims. */
  lastPress;
  /** The step until which the user is looking away. */
  awayUntil = 0;

  constructor(table, name, page) {
    Object.assign(this, { table, name, page, isGm: name === "gm" });
  }

  static async take(table, name) {
    const seat = new Seat(table, name, await table.join(name, { viewport: VIEWPORT }));
    // A card's pop-up copy comes and goes by the clock, so no seed could repeat it.
    await withholdPopUps(seat.page);
    return seat;
  }

  async reload() {
    await this.table.reload(this.page);
    await withholdPopUps(this.page);
    this.typed.clear();
  }

  async seedDice(seed) {
    await this.page.evaluate(`void (CONFIG.Dice.randomUniform = (${generator})(${seed}))`);
  }

  /** Leaves the page as a new evening expects it. */
  async tidy() {
    await this.letGoElsewhere();
    this.typed.clear();
    this.awayUntil = 0;
    await this.page.evaluate(async () => {
      for (const app of [...foundry.applications.instances.values()]) if (app.hasFrame) await app.close();
      document.querySelector("#chat-controls [data-mode]").click();
      document.activeElement.blur();
    });
  }

  async look(truth, secrets) {
    this.screen = await readScreen(this.page, truth, this.isGm ? [] : secrets);
    this.screen.warnings = this.unread = [...this.unread, ...this.screen.warnings];
  }

  owns({ owner }) {
    return this.isGm || owner === this.name;
  }

  controls(place) {
    return this.screen.controls.filter((control) => control.place === place);
  }

  has(place) {
    return this.screen.places.includes(place);
  }

  /** A target is a control, a selector, or `{ selector, text }`. */
  async #locate(target) {
    const point = await this.page.evaluate(pointAt, target.index ?? target);
    if (!point) throw new Covered();
    return point;
  }

  async canSee(target) {
    return Boolean(await this.page.evaluate(pointAt, target));
  }

  async hover(target) {
    const { x, y } = await this.#locate(target);
    await this.page.mouse.move(x, y);
  }

  async click(target, options) {
    const { x, y } = await this.#locate(target);
    await this.page.mouse.click(x, y, options);
    return { x, y };
  }

  /** `right` and `down` are shares of the target's width, from its middle. Returns false if that spot is covered. */
  async hoverOff(target, right, down) {
    const { x, y, width } = await this.#locate(target);
    const point = { x: x + right * width, y: y + down * width };
    const isClear = await this.page.evaluate(
      ([{ x, y }, selector]) => Boolean(document.elementFromPoint(x, y)?.closest(selector)),
      [point, target],
    );
    if (isClear) await this.page.mouse.move(point.x, point.y);
    return isClear;
  }

  /** A `clickCount` of 2 makes this the second click of a double click. */
  async clickHere(clickCount = 1) {
    await this.page.mouse.down({ clickCount });
    await this.page.mouse.up({ clickCount });
  }

  /** Whether a card, one of Clinch's windows or the aim is at this point of the screen. */
  isOnClinch(point) {
    return this.page.evaluate(
      ({ x, y }) =>
        Boolean(document.elementFromPoint(x, y)?.closest(".clinch-card, .clinch-body, #clinch-aim")),
      point,
    );
  }

  /** Stands for as many presses of Tab as would reach the control. */
  focus({ index }) {
    return this.page.evaluate((index) => globalThis.shownControls[index].focus(), index);
  }

  /** Aiming moves the map, which would leave the tokens under the windows. */
  async panBack() {
    await this.page.evaluate(() => canvas.fit());
  }

  async shiftClick(target) {
    const { x, y } = await this.#locate(target);
    await this.page.keyboard.down("Shift");
    await this.page.mouse.click(x, y);
    await this.page.keyboard.up("Shift");
  }

  /** `destination` is given the place where the drag starts. */
  async drag(target, destination) {
    const from = await this.#locate(target);
    const { x, y } = destination(from);
    await this.page.mouse.move(from.x, from.y);
    await this.page.mouse.down();
    await this.page.mouse.move(x, y);
    await this.page.mouse.up();
  }

  async holdDown(control) {
    await this.hover(control);
    await this.page.mouse.down();
    this.holding = control;
  }

  /** The button may have moved up the log meanwhile. Given it, the pointer follows; otherwise it stays still. */
  async letGo(control) {
    if (control) await this.hover(control);
    await this.page.mouse.up();
    this.holding = undefined;
  }

  async letGoElsewhere() {
    if (!this.holding) return;
    await this.page.mouse.move(1, 1);
    await this.page.mouse.up();
    this.holding = undefined;
  }

  key(key) {
    return this.page.keyboard.press(key);
  }

  /** A long text is pasted. */
  type(text) {
    return text.length > 10 ? this.page.keyboard.insertText(text) : this.page.keyboard.type(text);
  }

  /** An open HUD would cover the tokens beside its own. */
  closeHud() {
    return this.page.evaluate(() => canvas.tokens.hud.close().then(() => {}));
  }

  /** Hotkeys are not heard while a field or a form has the focus. */
  async leaveFields() {
    const inForm = await this.page.evaluate(() => document.activeElement.matches("input, textarea, form *"));
    if (inForm) await this.click("#practice-banner h1");
  }
}
