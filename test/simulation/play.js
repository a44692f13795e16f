/** What the people at a simulated table do, whatever the fights. */
import { call } from "../referee/kinds.js";
import { recordsOf } from "../referee/world.js";
import { standing, stored } from "./ledger.js";

/** Others change HP and items by hundreds, and Clinch by ones, so each total says whose changes it holds. */
export const HUNDRED = 100;

/** Of two writes that cross, the later wins, so only Clinch's share of the number is then known. */
export function known(run, number) {
  return run.meddled.raced ? number % HUNDRED : number;
}

export function interrupted({ table }) {
  return recordsOf(table.stored, true)
    .filter(({ state }) => state === "interrupted")
    .reverse();
}

/** Makes a call, in which a name from the cast stands for its token, and keeps what came of it. */
export async function ask(run, seat, name, args, options = {}) {
  const id = `request${run.requests.length}`;
  const request = { id, name, args, options, seat, at: run.now };
  run.requests.push(request);
  run.note(`${seat.name}: ${id} ${name} ${JSON.stringify(args)}`);
  const given = args.map((each) => run.cast[each] ?? each);
  try {
    request.result = await call(seat.tab, [name, ...given, { ...options, requestId: id }]);
    request.answeredAt = run.now;
    request.hadBegun = recordsOf(run.table.stored).some(({ requests }) => requests.some(isFor(request)));
    run.note(`${seat.name}: ${id} ${request.result.ok ? "ok" : request.result.message}`);
  } catch (error) {
    if (!/closed/.test(error.message)) throw error;
    request.abandoned = true;
  }
}

export function isFor({ id }) {
  return (key) => key.endsWith(` ${id}`);
}

export function rule(run, name, args, options) {
  return ask(run, run.chance.pick(run.gms), `gm.${name}`, args, options);
}

/** The requests of this name whose actions stand. */
export function standingRequests(run, records, name) {
  const stands = (request) => standing(records).some(({ requests }) => isFor(request)(requests[0] ?? ""));
  return run.requests.filter((request) => request.name === name && stands(request));
}

function write(seat, act, argument) {
  return seat.tab.evaluate(act, argument).catch(() => {});
}

export function walk(run, name) {
  run.note(`alice walks the ${name}`);
  const step = async (uuid) =>
    void (await fromUuidSync(uuid).update({ x: fromUuidSync(uuid)._source.x + 100 }));
  void write(run.alice, step, run.cast[name]);
}

export function nextRound(run) {
  run.note("alice ends the round");
  const advance = async (uuid) =>
    void (await fromUuidSync(uuid).update({ round: fromUuidSync(uuid).round + 1 }));
  void write(run.alice, advance, run.cast.combat);
}

export function undo(run) {
  return ask(run, run.chance.pick(run.gms), "gm.undo", [undefined]);
}

export function restore(run) {
  const [record] = interrupted(run);
  if (record) void ask(run, run.chance.pick(run.gms), "gm.recover", [record.id, "restore"]);
}

export function play(run) {
  const { chance } = run;
  const [, move] = chance.pick(run.fights.moves, ([weight]) => weight);
  void move(run, chance.maybe(0.85) ? run.alice : chance.pick(run.gms));
  if (interrupted(run).length && chance.maybe(0.5)) restore(run);
}

/** Someone who has nothing to do with Clinch changes the troll's HP, or the number of somebody's knives. */
export function meddle(run) {
  if (run.over) return;
  const { chance, cast, table, meddled } = run;
  meddled.at = run.now;
  if (meddled.racesUntil > run.now) meddled.raced = true;
  if (!cast.knife || chance.maybe(0.5)) {
    const { actor, token } = stored(run, "troll");
    const change = chance.pick([-HUNDRED, HUNDRED]);
    meddled.hp += change;
    run.note(`the troll's HP change by ${change}`);
    const updates = [{ _id: actor._id, system: { hp: { value: actor.system.hp.value + change } } }];
    return table.writeAsGm({
      action: "update",
      documentName: "Actor",
      parentUuid: token && cast.troll,
      updates,
    });
  }
  const { actor, actorUuid } = stored(run, chance.pick(["troll", "thief", "thief"]));
  const knife = actor.items.at(-1);
  if (!knife) return;
  meddled.knives += HUNDRED;
  run.note(`${actor.name} gains ${HUNDRED} knives`);
  const updates = [
    { _id: knife._id, system: { quantity: { value: knife.system.quantity.value + HUNDRED } } },
  ];
  table.writeAsGm({ action: "update", documentName: "Item", parentUuid: actorUuid, updates });
}
