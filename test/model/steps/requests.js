/** The steps that send requests. */
import { playableOf } from "../arguments.js";
import { resolve } from "../resolve.js";
import { creaturesOf } from "./creatures.js";

/** Runs in a tab. */
function callApi({ gm, move, call, args, dice }) {
  globalThis.seedDice(dice);
  const { api } = game.modules.get("clinch");
  const { move: purchase, target, item, ...rest } = args;
  if (call.includes("...")) {
    const { creature, force, rollMode, ...fields } = rest;
    return api[move](creature, { move: purchase, target, item, ...fields }, { force, rollMode });
  }
  const options = Object.fromEntries(Object.entries(args).filter(([name]) => !call.includes(name)));
  return (gm ? api.gm : api)[move](...call.map((name) => args[name]), options);
}

/** A move with no API call is asked for by a button or a hook. Its request is another's, renamed on the way. */
async function askWithoutCall({ sitting }, move, args) {
  sitting.table.onSocket = (signal) => void (signal.action === "endFights" && (signal.action = move));
  const result = await sitting.tabs.gm2.evaluate(callApi, {
    gm: true,
    move: "endFights",
    call: [],
    args,
    dice: 1,
  });
  sitting.table.onSocket = undefined;
  return result;
}

async function ask(run, { by = "gm", move, args, dice = 1 }) {
  const { gm, call } = playableOf({ move, args });
  const { tabs } = run.sitting;
  const sent = resolve(run.view, args);
  if (by !== "gm") await tabs.gm.evaluate((dice) => void globalThis.seedDice(dice), dice);
  const result = call
    ? await tabs[by].evaluate(callApi, { gm, move, call, args: sent, dice })
    : await askWithoutCall(run, move, sent);
  if (result.ok) run.played.push(playableOf({ move, args }).name);
  return { result };
}

/** Undoing a reset would bring the damage back, so its card is deleted. */
async function reset(run, move, args) {
  const { result } = await ask(run, { move, args });
  await run.sitting.settle();
  await run.sitting.tabs.gm.evaluate(
    async (id) => void (await game.messages.get(id)?.delete()),
    result.messageId,
  );
}

export const REQUEST_STEPS = {
  ask,

  /** Takes back, newest first, all that the latest step to leave a card has done. */
  async undoStep(run) {
    const undone = run.undoStack.pop();
    const results = [];
    for (const { id } of undone?.records.toReversed() ?? []) {
      const { records } = results.length ? await run.observer.observe() : run.view;
      if (records.find((record) => record.id === id)?.state !== "done") continue;
      results.push({ id, ...(await ask(run, { move: "undo", args: { actionId: id } })).result });
      await run.sitting.settle();
    }
    return { undone, results };
  },

  /** The server fails one of a request's writes, and the GM restores the half-written action. */
  async interrupt(run, { write, ...request }) {
    const { table } = run.sitting;
    let seen = 0;
    table.onWrite = ({ documentName }) =>
      !["ChatMessage", "User", "Setting"].includes(documentName) && seen++ === write ? "fail" : undefined;
    const { result } = await ask(run, request);
    await run.sitting.settle();
    table.onWrite = undefined;
    if (seen <= write) return { result };
    table.errors.length = 0;
    const { records } = await run.observer.observe();
    const cut = records.find(({ id, state }) => id === result.actionId && state === "interrupted");
    const args = { actionId: cut?.id, choice: "restore" };
    return cut ? { restored: (await ask(run, { move: "recover", args })).result } : { wasDisturbed: true };
  },

  /** A creature's profile is made unreadable, and the GM resets it. */
  async damageProfile(run, { who }) {
    for (const { uuid } of creaturesOf(run, who)) {
      const damage = async (uuid) => {
        const found = fromUuidSync(uuid);
        await (found.actor ?? found).setFlag("clinch", "profile", { reach: "far" });
      };
      await run.sitting.tabs.gm.evaluate(damage, uuid);
      await reset(run, "resetData", { creature: uuid });
    }
  },

  /** The same for the offers of the ring. */
  async damageScene(run) {
    const scene = run.view.scenes.Ring;
    const damage = async (id) => void (await game.scenes.get(id).setFlag("clinch", "offers", "none"));
    if (!(await run.sitting.tabs.gm.evaluate(() => "resetScene" in game.modules.get("clinch").api.gm)))
      return;
    await run.sitting.tabs.gm.evaluate(damage, scene);
    await reset(run, "resetScene", { scene });
  },
};
