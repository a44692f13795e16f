/**
 * The manual admits that some late writes stay in the world. A late write is one that the server stores after the
 * claim stamped on it was replaced. This file decides which of them a run may keep, and which figures each can spoil.
 */
import { recordsOf } from "../referee/world.js";
import { concerns, selves, stored } from "./ledger.js";

export const GOES_ON_WITHIN = 15_000;
/** The outages after which a tab knows nothing of the writes that it saw before. */
export const FORGETFUL = ["kill", "reload", "drop", "restart"];
export const LEFT_IN_PLACE = "could not be taken back";

/** Whether every GM's tab had one of these outages at some time in that span. */
export function allWereOut(run, kinds, since, until) {
  const isOut = ([from, to, kind]) => kinds.includes(kind) && from <= until && to >= since;
  return run.gms.every(({ outages }) => outages.some(isOut));
}

/** The span in which a late write is due to be reversed. The span is longer while a GM's tab is frozen. */
function spanOf(run, { landed }) {
  let until = landed + GOES_ON_WITHIN;
  const outages = run.gms.flatMap((seat) => seat.outages).sort(([one], [other]) => one - other);
  for (const [from, to, kind] of outages)
    if (kind === "freeze" && from <= until) until = Math.max(until, to + GOES_ON_WITHIN);
  return [landed - run.slowest, until];
}

/** The manual's limit that lets this late write stay, if there is one. A warning with no such cause excuses nothing. */
function limitFor(run, late) {
  const [since, until] = spanOf(run, late);
  if (allWereOut(run, FORGETFUL, since, until)) return "no tab saw a late write and stayed";
  const isWarning = ({ seat, at, text }) => seat !== run.alice && at >= since && text.includes(LEFT_IN_PLACE);
  if (!run.notices.some(isWarning)) return undefined;
  if (run.gms.some(({ loads }) => loads.some((at) => at >= since - 2 * run.slowest && at <= until)))
    return "a tab that loaded after a late write took over";
  const stopsReversal = ({ kind, at }) =>
    at <= until &&
    ((kind === "fail" && at >= late.landed) || (kind === "veto" && at >= since - GOES_ON_WITHIN));
  return run.faults.some(stopsReversal) ? "the reversal of a late write was refused" : undefined;
}

function recordsIn(run, write) {
  const sent = write.documentName === "ChatMessage" ? JSON.stringify(write) : "";
  return recordsOf(run.table.stored, true).filter(({ id }) => sent.includes(id));
}

function idsIn(write) {
  return write.ids ?? (write.updates ?? write.data).map(({ _id }) => _id);
}

/** An update names its setting only by id, and a creation may have no id yet. */
function isOfSetting(run, write, key) {
  const changed = write.data ?? run.table.stored.settings.filter(({ _id }) => idsIn(write).includes(_id));
  return changed.some((setting) => setting.key === `clinch.${key}`);
}

function isOfCreature(write, { token, actorUuid, scene }) {
  const [{ documentName }, ids] = [write, idsIn(write)];
  if (documentName === "Scene") return ids.includes(scene?._id);
  if (documentName === "Token") return ids.includes(token?._id);
  if (documentName === "Actor" && !write.parentUuid) return ids.some((id) => actorUuid === `Actor.${id}`);
  return actorUuid.startsWith(write.parentUuid);
}

/**
 * Whether the write changed that kind of document for that creature, or the card of an action on the creature. A
 * setting belongs to no creature, and is named by its `key`.
 */
function touches(run, write, [name, documentName, key]) {
  if (write.documentName === "ChatMessage")
    return recordsIn(run, write).some((record) => concerns(run, record, name));
  if (write.documentName !== documentName) return false;
  if (documentName === "Combat") return true;
  if (documentName === "Setting") return isOfSetting(run, write, key);
  return selves(run, name).some((self) => isOfCreature(write, stored(run, self)));
}

function firstLimit(run, isToBlame) {
  return run.lateWrites
    .filter(({ write }) => isToBlame(write))
    .map((late) => limitFor(run, late))
    .find(Boolean);
}

/** The limit that excuses a wrong figure. Its `sources` are the [creature, kind of document] that it is read from. */
export function excuseForFigure(run, sources) {
  return firstLimit(run, (write) => sources.some((source) => touches(run, write, source)));
}

/** The limit that excuses a request's being on a card where it should not be: a late write put it there. */
export function excuseForRequest(run, { id }) {
  return firstLimit(
    run,
    (write) => write.documentName === "ChatMessage" && JSON.stringify(write).includes(` ${id}"`),
  );
}
