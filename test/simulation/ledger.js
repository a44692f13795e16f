/** Reading a simulated world from the server's own data, and adding up its cards. */
import { applyDelta } from "../../practice/client/core/data/delta.js";

export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** A creature as the server has it: its actor and that actor's UUID, and any token with its scene. */
export function stored({ table, cast }, name) {
  const { scenes, actors } = table.stored;
  if (cast[name].startsWith("Actor."))
    return { actor: actors.find(({ _id }) => cast[name].endsWith(_id)), actorUuid: cast[name] };
  const scene = scenes.find(({ _id }) => cast[name].includes(_id));
  const token = scene.tokens.find(({ _id }) => cast[name].endsWith(_id));
  const base = actors.find(({ _id }) => _id === token.actorId);
  return token.actorLink
    ? { scene, token, actor: base, actorUuid: `Actor.${base._id}` }
    : { scene, token, actor: applyDelta(base, token.delta), actorUuid: `${cast[name]}.Actor.${base._id}` };
}

/** A creature's names in the cast: its own, and then that of the token that it has been given during the run, if any. */
export function selves({ table, cast }, name) {
  const token = `${name}Token`;
  const isGiven = table.stored.scenes[0].tokens.some(({ _id }) => cast[token]?.endsWith(_id));
  return isGiven ? [name, token] : [name];
}

/** The flags of one condition on a creature and on any token that it has been given. An inherited effect counts once. */
export function marksOf(run, name, kind) {
  const effects = selves(run, name).flatMap((self) => stored(run, self).actor.effects);
  const marks = effects.map(({ flags }) => flags.clinch?.mark).filter((mark) => mark?.kind === kind);
  return [...new Map(marks.map((mark) => [mark.body, mark])).values()];
}

export function marked(run, name, kind) {
  return marksOf(run, name, kind)[0]?.value;
}

export function standing(records) {
  return records.filter(({ state }) => state === "done");
}

export function linesOf(records, key) {
  return records.flatMap(({ facts }) => facts).filter((line) => line.key === key);
}

/** Adds up a field of the lines that stand, or counts them. With targets, only the lines about those. */
export function total(records, key, field, ...targets) {
  const lines = linesOf(standing(records), key).filter(
    ({ who }) => !targets.length || targets.includes(who.target),
  );
  return sum(lines.map(({ data }) => (field ? data[field] : 1)));
}

/** Whether no undo of an action on this creature says that it left something to the GM. */
export function allWasReversed(run, records, name) {
  return !records.some((record) => (record.unreturned ?? record.unreversed) && concerns(run, record, name));
}

export function concerns(run, { bodies }, name) {
  return selves(run, name).some((self) => bodies.some((key) => stored(run, self).actorUuid.startsWith(key)));
}

export function had(run, ...kinds) {
  return run.faults.some(({ kind }) => kinds.includes(kind));
}

/** The figure for how far a token is behind the one that it follows. */
export function lagOf(run, follower, leader) {
  const behind = stored(run, leader).token.x - stored(run, follower).token.x;
  // A tow is lost with the only tab that knew of it, and one that was refused is not tried again.
  const mayLag = had(run, "kill", "reload", "drop", "restart", "veto", "fail");
  const what = `how far the ${follower} is behind the ${leader}`;
  return [what, mayLag ? Math.min(0, behind) : behind, 0, [follower, "Token"]];
}

/** The figure for how often the troll was squeezed. A squeeze that was cut short and restored may have used its round up. */
export function squeezesOf(run, records) {
  const rounds = run.table.stored.combats.find(({ _id }) => run.cast.combat.endsWith(_id)).round - 1;
  const [dealt, begun] = [total(records, "squeezes"), linesOf(records, "squeezes").length];
  const owed = Math.min(rounds, Math.max(dealt, rounds - (begun - dealt)));
  return ["the squeezes", dealt, owed, ["troll", "ActiveEffect"]];
}
