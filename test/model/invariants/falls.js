/** A creature that a hold has raised remembers the height that it came from, and falls there when the GM says so. */
import { isInHold, isProne, partyOf } from "../observe.js";
import { namedIn } from "../resolve.js";
import { hasLost } from "./stunts.js";

const WALKS = ["walk", "fly", "walkBack"];

/** dnd5e 6 deals with falls itself. */
const isLeftToSystem = ({ system }) => system === "dnd5e-6";

const feetToFall = ({ place, marks }) => place.elevation - marks.lifted.elevation;

const isMover = ({ step }, name) =>
  [step, ...(step.meanwhile ?? [])].some(
    (each) => WALKS.includes(each.do) && [each.who].flat().includes(name),
  );

function toldOf({ facts, run }, key, name) {
  return facts.find((fact) => fact.key.startsWith(key) && run.observer.nameOf(fact.who.target) === name);
}

function* liftBegins(change, was, is) {
  const { step, after } = change;
  const { name, place, marks } = is;
  const hasRisen = was.place && place?.elevation > was.place.elevation;
  const wasTaken = ["walk", "fly"].includes(step.do) && hasRisen && !isMover(change, name);
  if (wasTaken && !marks.lifted && !(isLeftToSystem(after) && toldOf(change, "hasToFall", name)))
    yield ["what a hold raises is lifted", `${name} rose with ${step.who}.`];
  if (marks.lifted && (!hasRisen || marks.lifted.elevation !== was.place.elevation))
    yield [
      "a lift begins where the creature was",
      `${name} was at ${was.place?.elevation}, and is lifted from ${marks.lifted.elevation}.`,
    ];
}

function* liftLasts(change, was, is) {
  const { step, after, accepted } = change;
  const { name, place, marks } = is;
  const floor = was.marks.lifted.elevation;
  if (marks.lifted) {
    if (marks.lifted.elevation !== floor)
      yield [
        "a lift keeps its floor",
        `The floor of ${name} went from ${floor} to ${marks.lifted.elevation}.`,
      ];
    return;
  }
  const isOver =
    place.elevation <= floor ||
    (was.marks.lifted.falling && isMover(change, name)) ||
    (isLeftToSystem(after) && toldOf(change, "hasToFall", name)) ||
    (is.unplaced && !isInHold(after, name)) ||
    accepted === "clearAll" ||
    step.do === "damageProfile";
  if (!isOver) yield ["a lift lasts until the creature is down", `${name} hangs at ${place.elevation} feet.`];
}

function* fallIsAnnounced(change, was, is) {
  const { name, marks, uuid } = is;
  if (marks.lifted.token !== uuid)
    yield ["nothing stale is left", `The lift of ${name} names another token.`];
  if (is.unplaced) return;
  if (feetToFall(is) <= 0) yield ["only the raised are lifted", `${name} is not above its floor.`];
  if (partyOf(change.after, name).length === 1 && !marks.lifted.falling)
    yield ["a creature that is let go has a fall ahead", `${name} has none.`];
  if (!marks.lifted.falling || was.marks.lifted?.falling || change.goesBack) return;
  const feet = toldOf(change, "hasToFall", name)?.data.feet;
  if (feet !== feetToFall(is))
    yield ["the card tells the height", `${name} has ${feetToFall(is)} feet to fall, and was told ${feet}.`];
}

function* fallIsDealt(change) {
  const { step, before, after, accepted, result } = change;
  const [name] = namedIn([step.args.creature]);
  const [was, is] = [before, after].map((view) => view.creatures[name]);
  const isDue =
    Boolean(was.marks.lifted) && !was.unplaced && (!isLeftToSystem(before) || Boolean(step.args.force));
  if (step.by !== "alice" && isDue !== Boolean(accepted))
    return yield ["the lifted, and only they, can be dropped", `${name}: ${result.message ?? "dropped"}`];
  if (!accepted) return;
  const { roll, data } = toldOf(change, "damage", name) ?? {};
  const dice = roll?.dice.map(({ faces }) => faces) ?? [];
  const due = Array(Math.min(20, Math.floor(feetToFall(was) / 10))).fill(6);
  if (String(dice) !== String(due) || data?.amount !== roll?.total || !hasLost(was, is, roll?.total ?? 0))
    yield [
      "a fall deals 1d6 for each 10 feet",
      `${feetToFall(was)} feet rolled [${dice}], and took ${was.hp} HP to ${is.hp}.`,
    ];
  if (is.place.elevation !== was.marks.lifted.elevation || !isProne(is) || is.marks.lifted)
    yield [
      "a fall ends prone on the floor",
      `${name} is at ${is.place.elevation} feet, with [${is.statuses}].`,
    ];
}

export const falls = () =>
  function* (change) {
    const { step, before, after, goesBack, wasDisturbed, result } = change;
    if (wasDisturbed) return;
    for (const is of after.present) {
      const was = before.creatures[is.name];
      if (!goesBack) yield* (was.marks.lifted ? liftLasts : liftBegins)(change, was, is);
      if (is.marks.lifted) yield* fallIsAnnounced(change, was, is);
    }
    if (step.move === "fall" && result) yield* fallIsDealt(change);
  };
