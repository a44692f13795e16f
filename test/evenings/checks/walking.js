/** What the checks know of steps, pushes and falls. Each function here is part of the check that its comment names. */

import { SQUARE } from "../cast.js";
import { describe } from "../screen.js";

const isSame = (one, other) => JSON.stringify(one) === JSON.stringify(other);
const lostBy = (walker, before, after) => before.victimsOf(walker).filter((id) => !after.cp(walker, id));

/** The distance in feet, where a diagonal counts as one square. */
export function feetBetween(one, other) {
  return (5 * Math.max(Math.abs(one.x - other.x), Math.abs(one.y - other.y))) / SQUARE;
}

/** `buttons`: no step by hand loses the walker a hold unasked, and each answer does what it says. */
export function* checkSteps({ truth, turn }) {
  for (const { walker, from, before, after, asked } of turn.walks) {
    const { key } = truth.creature(walker);
    if (lostBy(walker, before, after).length) yield `${key} lost a hold by a step, with no answer given`;
    if (asked && !isSame(after.spotOf(walker), from)) yield `${key} moved before its user answered`;
  }
  for (const { seat, control, before, truth: earlier } of turn.presses.filter(
    ({ control }) => control.place === "step",
  )) {
    const { walker, from, to } = seat.walk;
    const [spot, lost] = [truth.spotOf(walker), lostBy(walker, earlier, truth).length];
    const { losses, undraggable } = before.question;
    const right = { stepDrag: undraggable, stepLetGo: losses, stepStay: 0 }[control.kind];
    if (!seat.has("step") && !isSame(spot, control.kind === "stepStay" ? from : to))
      yield `${seat.name}'s ${describe(control)} left the walker at ${JSON.stringify(spot)}`;
    if (lost !== right) yield `${seat.name}'s ${describe(control)} lost ${lost} holds, not ${right}`;
  }
}

/** `offers`: a question is open only about a hold that a step from where the walker stands would break. */
export function* checkQuestion({ truth }, seat) {
  if (!seat.has("step")) return;
  const { walker, from } = seat.walk;
  if (truth.isBackdrop || !truth.victimsOf(walker).length || !isSame(truth.spotOf(walker), from))
    yield "is still asked about a step that breaks no hold";
  if (seat.controls("step").some(({ kind }) => kind === "stepDrag") && !truth.mayDrag(walker))
    yield "is offered Drag, though no victim is held well enough";
  if (truth.settings.dragTier === "any" && /Restrained/.test(seat.screen.question.text))
    yield `is told “${seat.screen.question.text}”, though anyone can be dragged`;
}

/** `offers`: a creature that was lifted, and that nobody holds or brawls with, can be let fall. */
export function* checkFalls({ truth }, seat) {
  for (const { id, key, marks } of truth.creatures.filter(({ marks }) => seat.isGm && marks.lifted)) {
    const isShown = seat.controls("card").some(({ data }) => data.move === `fall ${id}`);
    if (!isShown && (marks.lifted.falling || !truth.fightsOf(id).length))
      yield `has no card on which ${key} can fall`;
  }
}

/** `numbers`: the feet of a push, a throw or a fall are those that the token moved, and a fall has a die for each ten. */
export function* checkFeet({ truth, turn }) {
  const actions = truth.actionsSince(turn.truth);
  if (turn.actors.size > 1 || turn.walks.length || turn.isCrossed || truth.hasUndoneSince(turn.truth)) return;
  const facts = actions.flatMap(({ facts }) => facts);
  for (const { key, who, data } of facts.filter(({ key }) =>
    /^(pushes|staysPut|hurls|slams|fall)$/.test(key),
  )) {
    const [from, to] = [turn.truth, truth].map((time) => time.spotOf(who.target));
    const feet = key === "fall" ? from.elevation - to.elevation : feetBetween(from, to);
    if (Math.round(feet) !== (data?.feet ?? 0))
      yield `${truth.creature(who.target).key} moved ${feet} ft, and “${key}” says ${data?.feet}`;
    const dice = facts.find(({ roll }) => roll)?.roll.dice.length ?? 0;
    if (key === "fall" && dice !== Math.floor(feet / 10)) yield `a fall of ${feet} ft rolled ${dice} dice`;
  }
  for (const { facts } of actions.filter(({ facts }) => facts.some(({ key }) => key === "shove"))) {
    const pushes = facts.some(({ key }) => key === "pushes" || key === "staysPut");
    if (pushes !== (truth.settings.shovePushes && !truth.isBackdrop))
      yield `a Shove ${pushes ? "pushed" : "did not push"}, with shovePushes ${truth.settings.shovePushes}`;
  }
}

/** `aim`: Clinch moves no token on a backdrop, though an undo still puts one back. */
export function* checkBackdrop({ truth, turn }) {
  if (!truth.isBackdrop || !turn.truth.isBackdrop || truth.hasUndoneSince(turn.truth)) return;
  for (const { id, key } of truth.creatures.filter(
    ({ id }) => !turn.walks.some(({ walker }) => walker === id),
  ))
    if (!isSame(truth.spotOf(id), turn.truth.spotOf(id))) yield `${key} was moved on a backdrop`;
}
