/** What is stored makes sense by itself, and its sums add up. */
import { isIncapacitated, swallowerOf } from "../observe.js";

const sum = (list, part) => list.reduce((total, each) => total + part(each), 0);

function* soundHolds(view) {
  for (const { holder, target, cp } of view.holds) {
    const [creature, victim] = [view.creatures[holder], view.creatures[target]];
    if (!creature?.uuid || !victim.uuid)
      yield ["holds join two creatures", `${holder} holds ${target}, and one is gone.`];
    else if (isIncapacitated(creature)) yield ["the helpless hold nobody", `${holder} holds ${target}.`];
    if (!Number.isInteger(cp) || cp < 1) yield ["CP are whole", `${holder} has ${cp} CP on ${target}.`];
  }
  for (const { name, marks, markCount } of view.present) {
    if (markCount > Object.keys(marks).length)
      yield ["one effect for each condition", `${name} has one twice.`];
    if (Boolean(marks.swallowed) !== Boolean(swallowerOf(view, name)))
      yield ["the swallowed are marked", `The condition and the holds of ${name} disagree.`];
    const towing = view.holds.filter(
      ({ target, kind }) => target === name && ["carried", "swallowed"].includes(kind),
    );
    if (towing.length > 1) yield ["one carrier each", `${name} is taken along by ${towing.length}.`];
  }
}

function* soundBrawls({ brawls, creatures, present }) {
  const seated = brawls.flatMap(({ brawlers }) => brawlers.map(({ name }) => name));
  const locks = brawls.flatMap((brawl) => brawl.locks);
  if (new Set(seated).size < seated.length) yield ["one seat each", `The brawlers are ${seated}.`];
  for (const name of seated) {
    if (!creatures[name]?.uuid) yield ["brawlers exist", `${name} is gone.`];
    else if (isIncapacitated(creatures[name])) yield ["the helpless do not brawl", `${name} does.`];
  }
  for (const { brawlers, points } of brawls) {
    if (new Set(brawlers.map(({ side }) => side)).size < 2) yield ["a brawl has two sides", "One is empty."];
    if (!Number.isInteger(points) || points < 0) yield ["points are whole", `A brawl has ${points}.`];
  }
  for (const { name, marks, profile } of present) {
    const on = locks.filter(({ target }) => target === name);
    const limbs = on.flatMap(({ limb, item }) => (limb === "arm" ? (item ?? []) : limb));
    const kept = locks.filter(({ holder, forced }) => holder === name && !forced).length;
    if (new Set(limbs).size < limbs.length) yield ["a limb takes one lock", `${name} has ${limbs}.`];
    if (kept > profile.limbs)
      yield ["a lock takes an appendage", `${name} keeps ${kept} with ${profile.limbs}.`];
    if (String(marks.locks ?? []) !== String(on.map(({ limb }) => limb)))
      yield ["the locked are marked", `${name} shows [${marks.locks ?? ""}] and has ${on.length} locks.`];
  }
}

/** Points come only from an exchange, and go only by a line that says so. */
function* pointsAddUp({ before, after, facts, accepted }) {
  const sameBrawls = String(before.brawls.map(({ id }) => id)) === String(after.brawls.map(({ id }) => id));
  if (!["spend", "exchange", "pass"].includes(accepted) || !sameBrawls) return;
  const told = (key) => sum(facts, (fact) => (fact.key === key ? fact.data.points : 0));
  const [had, has] = [before, after].map(({ brawls }) => sum(brawls, ({ points }) => points));
  if (has !== had + told("wins") - told("spent") - told("lapsed"))
    yield ["points add up", `There were ${had} and are ${has}, which the card does not explain.`];
}

/** The suggested way to spend a win can be played in order, and uses every point. */
function* suggestionSpendsAll({ accepted, facts, before, after }) {
  if (accepted !== "playFor" || !facts.some(({ key }) => key === "spent")) return;
  const spent = facts.filter(({ key }) => key === "spent");
  const left = spent.at(-1).data.left;
  if (left && before.brawls.length === 1 && after.brawls[0]?.points)
    yield ["a suggested spend uses every point", `${left} are left.`];
}

export const records = () =>
  function* (change) {
    const { run, result, after } = change;
    for (const error of run.sitting.table.errors.splice(0)) yield ["no errors", error];
    if (result?.reason === "failed" || result?.reason === "timeout")
      yield ["no request fails", result.message];
    if (after.records.some(({ state }) => state === "pending")) yield ["no card stays pending", "One does."];
    yield* soundHolds(after);
    yield* soundBrawls(after);
    yield* pointsAddUp(change);
    yield* suggestionSpendsAll(change);
  };
