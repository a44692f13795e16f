/** What goes wrong in a simulated run. */

const VETOES = [
  "preCreateChatMessage",
  "preUpdateChatMessage",
  "preCreateActiveEffect",
  "preUpdateActiveEffect",
  "preUpdateScene",
  "preUpdateActor",
  "preCreateItem",
  "preUpdateItem",
  "preMoveToken",
  "preCreateSetting",
  "preUpdateSetting",
  "preDeleteActiveEffect",
];

/** The seat whose tab last claimed to referee, or any GM's. */
function victim(run) {
  const user = run.table.writes.findLast(({ documentName }) => documentName === "User")?.user;
  return run.chance.pick(run.gms, (seat) => (seat.user === user ? 3 : 1));
}

/** Takes a tab out of play for a time. A tab has one outage at a time. */
function outage(run, seat, kind, milliseconds, begin, end) {
  if (seat.outages.at(-1)?.[1] > run.now) return;
  const span = [run.now, Infinity, kind];
  seat.outages.push(span);
  run.note(`FAULT ${seat.name}: ${kind} for ${milliseconds} ms`);
  run.faults.push({ kind, at: run.now });
  begin();
  run.clock.after(milliseconds, async () => {
    await end();
    span[1] = run.now;
    run.note(`${seat.name} is back`);
    // It now acts on what it knew before, as if the others' changes had only just been made.
    if (run.meddled.at >= span[0] - 2 * run.slowest) run.meddled.at = run.now;
  });
}

/** Strikes one of the next few writes. Most writes are of cards, so every other trap waits for a write of the world. */
function trap(run, kind, spring) {
  const sparesCards = run.chance.maybe(0.5);
  let spared = run.chance.between(0, sparesCards ? 1 : 3);
  run.traps.push({
    springs: ({ documentName }) => !(sparesCards && documentName === "ChatMessage") && spared-- === 0,
    spring({ documentName }) {
      run.note(`FAULT that write: ${kind}`);
      const fault = { kind, at: run.now, documentName };
      run.faults.push(fault);
      return spring(fault);
    },
  });
}

function freeze(run, seat) {
  const { tab } = seat;
  const milliseconds = run.chance.pick([2000, 6000, 14_000, 40_000]);
  outage(
    run,
    seat,
    "freeze",
    milliseconds,
    () => tab.freeze(),
    () => tab.thaw(),
  );
}

function reopen(run, seat, kind, milliseconds) {
  const leave = () => (kind === "kill" ? seat.tab.kill() : seat.tab.close());
  outage(run, seat, kind, milliseconds, leave, () => run.join(seat));
}

/** A GM reloads when Clinch asks for that, as soon as no other outage is in the way. */
export async function reloadAsAsked(run, seat) {
  const { tab } = seat;
  while (!run.over && !tab.isClosed()) {
    await run.clock.sleep(2500);
    if (!run.over && !tab.isClosed()) reopen(run, seat, "reload", 2000);
  }
}

function drop(run, seat) {
  const { tab } = seat;
  function disconnect() {
    seat.wasDropped = true;
    run.meddled.raced = true;
    tab.disconnect();
  }
  outage(run, seat, "drop", run.chance.pick([500, 4000, 20_000]), disconnect, () => tab.reconnect());
}

/** The server stops, with whatever it had not stored, and launches the world again. Everyone then joins anew. */
function restart(run) {
  if (run.seats.some(({ outages }) => outages.at(-1)?.[1] > run.now)) return;
  run.launch += 1;
  for (const seat of run.seats) {
    const { tab } = seat;
    const leave = () => (tab.disconnect(), tab.kill());
    outage(run, seat, "restart", run.chance.between(3000, 20_000), leave, () => run.join(seat));
  }
  // The table would reload every tab that it still knows, even those closed long ago.
  for (const tab of run.tabs.splice(0)) void run.table.leave(tab);
  run.clock.after(0, () => run.clock.stopFor(run.table.restart()));
}

const OF_TABS = {
  restart,
  freeze: (run) => freeze(run, victim(run)),
  freezeCaller: (run) => freeze(run, run.alice),
  kill: (run) => reopen(run, victim(run), "kill", run.chance.pick([1000, 40_000])),
  reload: (run) => reopen(run, victim(run), "reload", run.chance.between(0, 3000)),
  drop: (run) => drop(run, victim(run)),
};

const OF_WRITES = {
  fail: (run) => trap(run, "fail", () => "fail"),
  hang: (run) => trap(run, "hang", () => "hang"),
  late: (run) =>
    trap(run, "late", async (fault) => {
      await run.clock.sleep(run.chance.between(20_000, 60_000));
      fault.landed = run.now;
      run.note(`the late write of ${fault.documentName} goes on`);
    }),
  slow: (run) =>
    trap(run, "slow", () => {
      run.meddled.racesUntil = run.now + 3000;
      return run.clock.sleep(run.chance.between(100, 3000));
    }),
  veto(run) {
    const hook = run.chance.pick(VETOES);
    run.note(`FAULT ${hook} is vetoed for a time`);
    run.faults.push({ kind: "veto", at: run.now, hook });
    function veto([hook, milliseconds]) {
      const id = Hooks.on(hook, () => false);
      setTimeout(() => Hooks.off(hook, id), milliseconds);
    }
    for (const { tab } of run.gms) tab.evaluate(veto, [hook, 15_000]).catch(() => {});
  },
};

const WEIGHTS = { freeze: 5, kill: 2, reload: 2, drop: 2, late: 5, veto: 2 };

export function strike(run) {
  const { chance } = run;
  const kind = chance.pick(
    [...Object.keys(OF_TABS), ...Object.keys(OF_WRITES)],
    (name) => WEIGHTS[name] ?? 1,
  );
  if (OF_WRITES[kind]) OF_WRITES[kind](run);
  // The worst moment for a tab is while one of its writes is on its way.
  else if (chance.maybe(0.5)) trap(run, "watched", () => void OF_TABS[kind](run));
  else run.clock.after(chance.between(0, 4 * run.slowest), () => OF_TABS[kind](run));
}
