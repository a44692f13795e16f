import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { api, done } from "../support/fight.js";
import { openTable } from "../support/table.js";
import { call, HARMFUL, KINDS, kinds, play, stageTrio } from "./kinds.js";
import {
  clearChat,
  drain,
  isOfAction,
  recordsOf,
  rollsOf,
  snapshot,
  startCombat,
  strayErrors,
  strikeAt,
} from "./world.js";

const WRECKS_A_RELOAD = 6;
const UNDOS = ["hurl", "keep", "keepStack", "releaseLock", "setProfile"];

/**
 * A reload leaves what the server held at that moment, so each such moment is kept as a wreck. Its ids are
 * made its own, which lets one reload serve many.
 */
function wreckOf(label, number, dump, start) {
  const [{ id }] = recordsOf(dump).filter(({ state }) => state === "pending" || state === "interrupted");
  const messages = dump.messages.filter((message) => JSON.stringify(message.flags).includes(id));
  const ids = [dump.actors, dump.scenes, dump.combats, messages].flat().map(({ _id }) => _id);
  const records = [
    ...recordsOf({ messages }, true),
    ...[...Object.values(start.scenes), ...dump.scenes].flatMap(({ flags: { clinch } }) => [
      ...(clinch?.brawls ?? []),
      ...(clinch?.offers ?? []),
    ]),
  ];
  const pattern = new RegExp([...ids, ...records.map((each) => each.id)].join("|"), "g");
  const rename = (old) => String(number).padStart(4, "0") + old.slice(4);
  const json = JSON.stringify({ label, id, start, world: { ...dump, messages } });
  return JSON.parse(json.replace(pattern, rename).replaceAll('"active":true', '"active":false'));
}

function merge(worlds) {
  const all = (name) => worlds.flatMap((world) => world[name]);
  return { actors: all("actors"), scenes: all("scenes"), combats: all("combats"), messages: all("messages") };
}

function partOf(world, like) {
  const pick = (name) => Object.fromEntries(Object.keys(like[name]).map((id) => [id, world[name][id]]));
  return { ...world, actors: pick("actors"), scenes: pick("scenes"), combats: pick("combats") };
}

describe.each([
  { core: 13, system: "ose", names: KINDS, undos: UNDOS },
  { core: 14, system: "dnd5e-6", names: HARMFUL, undos: ["injureCharacter"], combat: true },
])("v$core, $system", ({ core, system, names, undos, combat }) => {
  const wrecks = [];
  let table, gm, trio;

  beforeAll(async () => {
    table = await openTable({ core, system, screen: false });
    gm = await table.join("gm");
    trio = await stageTrio(gm);
    if (combat) {
      await gm.evaluate(async () => void (await game.settings.set("dnd5e", "autoApplyDowned", "all")));
      await startCombat(gm, [trio.fighter, trio.ogre, trio.thief]);
    }
  });
  afterAll(() => table.close());

  function keepWreck(label, start) {
    wrecks.push(wreckOf(label, wrecks.length, table.dump(), start));
  }

  /** Keeps the world as it would be if each write hung once the card is pending. Returns how many writes there were. */
  async function hangEach(label, start, act) {
    let writes = 0;
    let wasPending = false;
    table.onWrite = (write) => {
      // The upkeep that follows a finished action is no part of it.
      if (!isOfAction(write) || (wasPending && !isUnfinished())) return;
      writes += 1;
      if ((wasPending = isUnfinished())) keepWreck(`${label}: write ${writes} hangs`, start);
    };
    await done(act());
    table.onWrite = undefined;
    return writes;
  }

  function isUnfinished() {
    return recordsOf(table.stored).some(({ state }) => state === "pending");
  }

  async function failAt(index, label, start, act) {
    void strikeAt(table, index, "fail");
    const result = await act();
    table.onWrite = undefined;
    expect(result, label).toMatchObject({ ok: false, reason: "failed" });
    if (!result.actionId) return false;
    await table.idle();
    keepWreck(label, start);
    await done(api(gm).gm.recover(result.actionId, "restore"));
    expect(await snapshot(table), label).toEqual(start);
    return true;
  }

  test.each(names)("%s is restored whichever of its writes fails", async (name) => {
    const calls = kinds(trio)[name];
    const act = () => call(gm, calls.at(-1));
    const undo = () => api(gm).gm.undo();
    const prepared = await play(gm, calls.slice(0, -1));
    const start = await snapshot(table);

    const writes = await hangEach(name, start, act);
    const finished = await snapshot(table);
    expect(finished).not.toEqual(start);
    const undoWrites = undos.includes(name)
      ? await hangEach(`undoing ${name}`, start, undo)
      : (await done(undo()), 0);
    expect(await snapshot(table)).toEqual(start);

    // The first write is the card's, and without that nothing else is written.
    for (let index = 0; index < writes; index++) {
      const began = await failAt(index, `${name}: write ${index + 1} fails`, start, act);
      expect(began).toBe(index > 0);
      if (!began) expect(await snapshot(table)).toEqual(start);
    }
    let stands = false;
    for (let index = 0; index < undoWrites; index++) {
      if (!stands) await done(act());
      stands = !(await failAt(index, `undoing ${name}: write ${index + 1} fails`, start, undo));
      expect(stands).toBe(index === 0);
    }
    if (stands) await done(undo());
    expect(await snapshot(table)).toEqual(start);

    for (const id of prepared.reverse()) await done(api(gm).gm.undo(id));
    await clearChat(gm);
    expect(strayErrors(table)).toEqual([]);
  });

  async function reloadAndRestore(batch) {
    const world = { ...table.dump(), ...merge(batch.map((wreck) => wreck.world)) };
    await table.restart({ world });
    await drain(gm);
    const states = new Map(recordsOf(table.dump()).map(({ id, state }) => [id, state]));
    for (const { id, label } of batch) expect(states.get(id), label).toBe("interrupted");

    for (const { id } of batch) await done(api(gm).gm.recover(id, "restore"));
    const restored = await snapshot(table);
    for (const { label, start } of batch) expect.soft(partOf(restored, start), label).toEqual(start);
    expect(rollsOf(table.dump())).toEqual(rollsOf(world));
  }

  test("scenario 25: after a reload each of those is interrupted, and Restore gives back its starting world", async () => {
    expect(wrecks.length).toBeGreaterThan(names.length * 3);
    while (wrecks.length) await reloadAndRestore(wrecks.splice(0, WRECKS_A_RELOAD));
    expect(strayErrors(table)).toEqual([]);
  }, 300_000);
});
