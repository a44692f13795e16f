/** What should change nothing changes nothing. */
import { TIMERS } from "./time.js";
import { differences } from "./undo.js";

const IDLE_STEPS = ["deleteCard", "activate", "hide"];

const describe = (writes) => writes.map(({ action, documentName }) => `${action} ${documentName}`).join(", ");

/** A change of setting has the referee settle every fight and count every combat. */
async function settleAgain({ tabs, table, clock }) {
  await tabs.gm.evaluate(() => void game.settings.settings.get("clinch.squeeze").onChange(true));
  await clock.sleep(2000);
  return table.writes.splice(0);
}

/**
 * An undo puts a brawl's or a timer's count of rounds back, and leaves the tracker where it is. As the manual says, the
 * next turn then counts those rounds again. It never squeezes again. A save whose roll was undone is rolled again.
 */
async function* catchUpAfterUndo({ run, after }) {
  const isCounted =
    after.brawls.length ||
    after.present.some(({ marks }) => [...TIMERS, "saving"].some((kind) => marks[kind]));
  if (!after.combats.length || !isCounted || !(await settleAgain(run.sitting)).length) return;
  run.view = await run.observer.observe();
  run.undoStack.length = 0;
  for (const { part, text } of differences(after, run.view))
    if (part === "hp") yield ["no squeeze after an undo", text];
}

export const quiet = () =>
  async function* (change) {
    const { run, step, before, after, result, writes, goesBack } = change;
    const own = writes.filter(({ documentName }) => documentName !== "User");
    if (result && !result.ok && own.length) yield ["a refusal writes nothing", `It wrote: ${describe(own)}.`];
    if (IDLE_STEPS.includes(step.do) || (step.do === "switchOff" && !step.meanwhile.length))
      for (const { part, text } of differences(before, after))
        // An actor without a token keeps a note that its combatant is hidden.
        if (step.do !== "hide" || part !== "sheet") yield [`${step.do} changes no fight`, text];
    if (!writes.length || run.broken.length) return;
    if (goesBack && step.do !== "restoreToken") yield* catchUpAfterUndo(change);
    const again = await settleAgain(run.sitting);
    if (!again.length) return;
    const [{ text = "" } = {}] = differences(run.view, await run.observer.observe());
    yield ["settling twice changes nothing", `It wrote: ${describe(again)}. ${text}`];
  };
