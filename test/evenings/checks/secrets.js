/** No player's page shows what they may not know. */

import { SECRET_ITEMS } from "../cast.js";
import { creaturesIn, describe, ROLL_MODES } from "../screen.js";
import { linesOf } from "./lines.js";

const GM_ONLY = [
  "undo",
  "playFor",
  "seize",
  "restrain",
  "endFights",
  "savePasses",
  "saveFails",
  "ruleStunt",
  "refuseStunt",
  "startingPoint",
  "fall",
];

/** An item is out once the GM has drawn it, put it in a hand, or chosen it for a Disarm. */
function isOut({ history }, name) {
  const isNamed = ({ user, facts }) => user === "gm" && JSON.stringify(facts).includes(name);
  return SECRET_ITEMS.includes(name) && history.at(-1).actions.some(isNamed);
}

function maySeeDice({ history, rollModes }, seat, { id, user }) {
  const step = history.findIndex(({ actions }) => actions.some((action) => action.id === id));
  const mode = user ? ROLL_MODES[rollModes[step - 1][user]] : "public";
  return mode === "public" || (user === seat.name && mode !== "blind");
}

/** Whoever heads the card, a player is told of what is done in her brawl, helps her creature, or takes a foe out of its fight or its tow. */
function touchesPlayer({ history }, { id, facts }, cast) {
  const step = history.findIndex(({ actions }) => actions.some((action) => action.id === id));
  const [before, after] = [history[step - 1], history[step]];
  const isCast = (creature) => cast.some((each) => each.id === creature);
  const fights = (truth, own) =>
    truth.fightsOf(own).filter(({ foe }) => isCast(foe)).length +
    truth.holds.filter(
      ({ holder, target, kind }) => holder === own && ["dragged", "carried"].includes(kind) && isCast(target),
    ).length;
  const isBeside = (own) => before.brawlOf(own)?.brawlers.some(({ id }) => isCast(id));
  const isHelped = (own) => facts.some(({ key, who }) => key === "helps" && who.friend === own);
  return before.creatures.some(
    ({ id: own, owner }) =>
      owner && (isBeside(own) || isHelped(own) || fights(after, own) < fights(before, own)),
  );
}

function* checkAction(evening, seat, action) {
  const { truth } = evening;
  const isNpc = (id) => !truth.creature(id).owner;
  const lines = linesOf(truth, seat, action);
  const { kind, sides } = truth.cards.get(action.message);
  // A crowd's card can mix public and private fights, so only those whom its shown lines name are judged.
  const named = lines.flatMap(({ stored }) => Object.values(stored?.who ?? {}));
  const cast = (kind === "crowd" ? named : sides.flat()).map((id) => truth.creature(id));
  const isPrivate = !maySeeDice(evening, seat, action);
  const isSecret = cast.some(({ hidden }) => hidden) || (isPrivate && action.facts.some(({ roll }) => roll));
  const isNpcs = cast.length > 0 && cast.every(({ owner }) => !owner);
  if (lines.length && isSecret && isNpcs && !touchesPlayer(evening, action, cast))
    yield `what NPCs did in secret: ${lines[0].words}`;
  for (const { words } of lines.filter(({ stored }) => !stored))
    yield `a line that is not for players: ${words}`;
  for (const { words, dice, sum, against, stored } of lines.filter(({ stored }) => stored?.roll)) {
    const { by, against: goal } = stored.roll;
    if (dice.length && isPrivate) yield `the dice of a private roll: ${words}`;
    if (isNpc(by) && (sum || /reaches|enough for|counts as/.test(against)))
      yield `an NPC's total: ${words} ${sum ?? against}`;
    if (goal && isNpc(goal.of) && /(vs AC|needs) /.test(against))
      yield `an NPC's AC or save: ${words} ${against}`;
  }
}

function* checkControl(truth, seat, control) {
  const { data, kind, odds, price, label } = control;
  const [panel] = data.path.split("/");
  const [creature, target] = creaturesIn(panel).map((id) => truth.creature(id));
  // The next exchange is drawn in the last winner's panel, for everyone in the brawl.
  if (GM_ONLY.includes(kind) || (creature && !seat.owns(creature) && kind !== "exchange"))
    yield `another's button: ${describe(control)}`;
  if (!target || target.owner) return;
  if (odds) yield `the odds against an NPC: ${describe(control)}`;
  const toThrow = { throw: price, dear: label.match(/Throw (\d+)/)?.[1] }[kind];
  if (Number(toThrow) > truth.cp(creature.id, target.id)) yield `half of an NPC's HP: ${describe(control)}`;
}

/** Whether a control is the GM's backdrop, a field of a ruling, or a button of another user's stunt. */
function isAnothers(truth, seat, { kind, stunt }) {
  const { creature } = truth.stunt(stunt) ?? {};
  return ["backdrop", "ruling"].includes(kind) || (creature && !seat.owns(truth.creature(creature)));
}

export function* checkSecrets(evening) {
  const { seats, truth } = evening;
  for (const seat of seats.filter(({ isGm }) => !isGm)) {
    const { secrets, controls } = seat.screen;
    const leaks = [
      ...secrets
        .filter(({ secret }) => !isOut(evening, secret))
        .map(({ secret, context }) => `${secret}: ${context}`),
      ...truth.actions.flatMap((action) => [...checkAction(evening, seat, action)]),
      ...controls
        .filter(({ data }) => data.path)
        .flatMap((control) => [...checkControl(truth, seat, control)]),
      ...controls
        .filter((control) => isAnothers(truth, seat, control))
        .map((control) => `another's ${describe(control)}`),
    ];
    for (const leak of leaks) yield `${seat.name} is shown ${leak}`;
  }
}
