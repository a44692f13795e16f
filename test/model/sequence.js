/** Plays one sequence of steps, and holds the world to every invariant after each. */
import { Chance } from "../evenings/chance.js";
import { playableOf } from "./arguments.js";
import { switchingOff } from "./choose/events.js";
import { nextStep } from "./choose/next.js";
import { opening } from "./choose/openings.js";
import { deedIn } from "./deeds.js";
import { distance } from "./invariants/distance.js";
import { extras } from "./invariants/extras.js";
import { fairness } from "./invariants/fairness.js";
import { falls } from "./invariants/falls.js";
import { moving } from "./invariants/moving.js";
import { quiet } from "./invariants/quiet.js";
import { records } from "./invariants/records.js";
import { saves } from "./invariants/saves.js";
import { secrecy } from "./invariants/secrecy.js";
import { stunts } from "./invariants/stunts.js";
import { time } from "./invariants/time.js";
import { undo } from "./invariants/undo.js";
import { unplaced } from "./invariants/unplaced.js";
import { Observer } from "./observe.js";
import { statesIn } from "./reached.js";
import { resolve } from "./resolve.js";
import { sit } from "./sitting.js";
import { STEPS } from "./steps/all.js";

/** Each gives a function for one sequence, which is shown every change and yields `[rule, complaint]` for what is wrong. */
const INVARIANTS = [
  records,
  distance,
  unplaced,
  time,
  saves,
  fairness,
  extras,
  stunts,
  moving,
  falls,
  undo,
  secrecy,
  quiet,
];

class Run {
  steps = [];
  /** The names of the moves that were accepted, and of the states that were met. */
  played = [];
  reached = new Set();
  /** Each is `{ rule, text }`. */
  broken = [];
  /** The steps that can be taken back one after another, each with the world `before` it and its `records`. */
  undoStack = [];
  /** By creature, its token's data before its last walk, and before its deletion. */
  walkedFrom = new Map();
  deleted = new Map();
  #invariants = INVARIANTS.map((invariant) => invariant());

  constructor(sitting) {
    this.sitting = sitting;
    this.observer = new Observer(sitting);
  }

  async begin(setup) {
    this.setup = setup;
    await this.sitting.reset(setup);
    this.observer.tokenless = new Set(setup.tokenless);
    this.view = await this.observer.observe();
  }

  /** The index of the first of these requests that the source's rules allow, or -1. */
  async firstAllowed(requests) {
    const tokens = this.view.present.map(({ uuid }) => uuid);
    const { index, changed } = await this.sitting.tabs.gm.evaluate(
      (asked) => globalThis.modelChecks.firstAllowed(asked),
      { requests, tokens },
    );
    if (changed)
      this.broken.push({ rule: "check is pure", text: `The check of ${changed.move} changed the fight.` });
    return index;
  }

  async take(step) {
    const { sitting, view: before } = this;
    this.steps.push(step);
    sitting.table.writes.length = 0;
    const outcome = (await STEPS[step.do](this, step)) || {};
    await sitting.settle();
    const writes = sitting.table.writes.splice(0);
    const after = (this.view = await this.observer.observe());
    const added = after.records.filter(({ id }) => !before.records.some((old) => old.id === id));
    const change = {
      ...outcome,
      run: this,
      step,
      before,
      after,
      writes,
      added,
      facts: added.flatMap(({ facts = [] }) => facts),
      /** The move that was asked for and accepted, if any. */
      accepted: outcome.result?.ok ? step.move : undefined,
      /** The step may have brought back what was there before. */
      goesBack:
        ["undoStep", "restoreToken"].includes(step.do) ||
        step.move === "undo" ||
        (step.do === "interrupt" && !outcome.result),
    };
    change.deed = deedIn(change);
    for (const invariant of this.#invariants)
      for await (const [rule, text] of invariant(change)) this.broken.push({ rule, text });
    for (const state of statesIn(change)) this.reached.add(state);
  }
}

async function play(setup, table, script) {
  return sit({ world: setup.world, ...table }, async (sitting) => {
    const run = new Run(sitting);
    let crashed = false;
    try {
      await run.begin(setup);
      await script(run);
    } catch (error) {
      crashed = true;
      run.broken.push({ rule: "nothing throws", text: error.stack });
    }
    const { steps, played, reached, broken } = run;
    return { setup, steps, played, reached, broken, crashed };
  });
}

/**
 * Makes a sequence up as it goes, until it has `length` steps after its opening or breaks a rule. `tally` counts the
 * moves that earlier sequences have played, and `met` the states that they have reached.
 */
export function improvise({ setup, guest, secretly, restart, length, seed }, tally, met) {
  const users = ["gm", ...(guest ? [guest] : [])];
  return play(setup, { users, restart }, async (run) => {
    Object.assign(run, { chance: new Chance(seed), users, secretly, tally, met });
    for (const step of opening(run)) {
      await run.take(step);
      if (run.broken.length) return;
    }
    const restartAt = restart ? run.chance.between(0, length - 1) : -1;
    for (let index = 0; index < length && !run.broken.length; index++)
      await run.take(index === restartAt ? switchingOff(run) : await nextStep(run));
  });
}

/** Plays given steps, until one breaks a rule. `watch` is shown the run after each. */
export function replay({ setup, steps }, watch) {
  const users = ["gm", ...["alice", "gm2"].filter((user) => steps.some(({ by }) => by === user))];
  const restart = steps.some((step) => step.do === "switchOff");
  return play(setup, { users, restart }, async (run) => {
    for (const step of steps) {
      if (step.do === "ask" && !["undo", "recover"].includes(step.move) && playableOf(step))
        await run.firstAllowed([{ move: step.move, args: resolve(run.view, step.args) }]);
      await run.take(step);
      watch?.(run);
      if (run.broken.length) return;
    }
  });
}
