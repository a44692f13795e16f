/** The preview of a throw or a push agrees with where the tokens are now, and its target lands where the preview said. */

import { creaturesIn } from "../screen.js";
import { checkBackdrop, feetBetween } from "./walking.js";

const isSameSpot = (one, other) => one.x === other.x && one.y === other.y;

/** How far the move that a press has begun can be aimed. */
function rangeOf({ control: { kind, data }, truth }) {
  if (kind === "houseMove") return truth.houseMove(data.move).effects.push;
  return kind === "hurl" ? truth.creature(creaturesIn(data.path)[0]).throwRange : 20;
}

function* checkPreview(truth, seat) {
  const { from, landing, struck, dots, coveredBy } = seat.screen.aim;
  if (coveredBy) yield `is under ${coveredBy}`;
  const reach = Math.max(...dots.map((dot) => feetBetween(from, dot)));
  const range = rangeOf(seat.lastPress);
  // The spots are on the grid, and a creature that has been swallowed may not be.
  if (reach > range || reach <= range - 5) yield `reaches ${reach} ft, not ${range}`;
  const seen = truth.creatures.filter(({ hidden }) => seat.isGm || !hidden);
  const thrown = truth.creatures.filter(({ id }) => truth.isAt(id, from));
  // A captive or a clinger travels with the thrown creature, and so is not in its way.
  const rides = ({ id }) => thrown.some((each) => each.id === id || truth.gripped(id, each.id));
  const isLevel = ({ elevation }) => thrown.every((each) => each.elevation === elevation);
  const under = seen.find((each) => truth.isAt(each.id, landing) && isLevel(each) && !rides(each));
  if (under) yield `lands on ${under.key}`;
  if (struck && !seen.some(({ id }) => truth.isAt(id, struck)))
    yield `hits nobody, at ${struck.x}, ${struck.y}`;
}

/** A player's preview leaves out hidden creatures, so one near the flight may cut the throw short. */
function passesHidden({ creatures }, { from, landing }) {
  const isBeside = (centre, axis) =>
    centre[axis] >= Math.min(from[axis], landing[axis]) &&
    centre[axis] <= Math.max(from[axis], landing[axis]);
  return creatures.some(({ hidden, centre }) => hidden && isBeside(centre, "x") && isBeside(centre, "y"));
}

/** The preview that this step's throw or push must follow. A stunt's counts if its push and the map are as they were. */
function previewFor({ turn, aimedStunts }) {
  const { seat, control, before, truth } = turn.presses.at(-1) ?? {};
  if (control?.kind === "aim") return { seat, aim: before.aim, truth };
  const aimed = control?.kind === "ruleStunt" && aimedStunts.get(control.stunt);
  if (!aimed || truth.isBackdrop) return undefined;
  const push = before.controls.find(
    (each) => each.stunt === control.stunt && each.place === control.place && each.name === "push",
  );
  const layout = (time) =>
    JSON.stringify([time.creatures.map(({ id }) => [time.spotOf(id), time.isDown(id)]), time.holds]);
  const isAsAimed =
    Number(push.value) === truth.stunt(control.stunt).aim?.feet && layout(truth) === layout(aimed.truth);
  return isAsAimed ? aimed : undefined;
}

function* checkLanding(evening) {
  const { truth, turn } = evening;
  const { seat, aim, truth: earlier } = previewFor(evening) ?? {};
  const fact = truth
    .actionsSince(turn.truth)
    .flatMap(({ facts }) => facts)
    .find(({ key }) => ["hurls", "slams", "pushes", "staysPut"].includes(key));
  if (!aim || !fact || (!seat.isGm && passesHidden(earlier, aim))) return;
  const { key, centre } = truth.creature(fact.who.target);
  const { landing } = aim;
  if (!isSameSpot(centre, landing))
    yield `${key} landed at ${centre.x}, ${centre.y}, and ${seat.name}'s preview showed ${landing.x}, ${landing.y}`;
}

export function* checkAim(evening) {
  for (const seat of evening.seats.filter(({ screen }) => screen.aim))
    for (const fault of checkPreview(evening.truth, seat)) yield `${seat.name}'s preview ${fault}`;
  yield* checkLanding(evening);
  yield* checkBackdrop(evening);
}
