/** Chooses hostages, shoves, pushes, long throws, lifts and falls. */
import { aPoint, aTrick } from "../arguments.js";
import { WALL } from "../cast.js";
import { asking, hold, mover, on, rarest, ruling, token, winning } from "./asking.js";

export const switchDragTier = ({ view }) => ({
  do: "setting",
  key: "dragTier",
  value: view.settings.dragTier === "any" ? "restrained" : "any",
});

export function* takingHostage(run, a, b) {
  if (run.chance.maybe(0.85)) yield switchDragTier(run);
  yield* [hold(run, a, b, 3), on(run, "drag", a, b, { on: true })];
  yield { do: "walk", who: a, dx: 0, dy: run.chance.pick([-2, 2]), ...mover(run, a) };
}

export function* hurling(run, a, b) {
  const { chance } = run;
  const move = rarest(run, ["shove that pushes", "long throw"]) === "long throw" ? "throw" : "shove";
  const profile = { throwRange: chance.pick([0, 10, 60, 60, 60]) };
  yield move === "throw"
    ? asking(run, "setProfile", { creature: token(a), profile })
    : { do: "setting", key: "shovePushes", value: true };
  yield* winning(run, a, b);
  const aim = move === "throw" && chance.maybe(0.4) && { toward: aPoint(run) };
  yield asking(run, "spend", { creature: token(a), move, ...aim }, mover(run, a).by);
}

/** The two stand in the top row, where the wall has no door, and the target is one square short of the wall. */
export function* pushingAtWall(run, a, b) {
  let x = WALL.x - 1;
  for (const { name: who, place, size } of [b, a].map((name) => run.view.creatures[name])) {
    x -= size;
    if (place) yield { do: "teleport", who, dx: x - place.x, dy: -place.y };
  }
  yield on(run, "stunt", a, b, { text: aTrick(run) });
  yield ruling(run, "ruleStunt", { creature: token(a), attack: false, effects: { push: 15 } });
}

export const lifted = ({ view }) => view.present.filter(({ marks }) => marks.lifted);

/** Brings a lifted creature nearer to its fall, or takes it to the other scene. */
export function dropLifted(run) {
  const { chance, view } = run;
  const { name } = chance.pick(lifted(run));
  const { holder } = view.holds.find(({ target }) => target === name) ?? {};
  if (chance.maybe(run.met["lift to another scene"] ? 0.15 : 0.8))
    return { do: "changeScene", who: [name, holder ?? []].flat() };
  if (holder && chance.maybe(0.7)) return on(run, chance.pick(["letGo", "letGo", "throw"]), holder, name);
  return ruling(run, "fall", { creature: token(name) });
}

export function* liftOf(run, a, b) {
  const { chance } = run;
  if (chance.maybe(0.25)) yield { do: "teleport", who: [a, b], up: 15 };
  yield* [
    hold(run, a, b, 30),
    chance.maybe(0.5) ? on(run, "carry", a, b) : on(run, "drag", a, b, { on: true }),
  ];
  yield { do: "fly", who: a, up: chance.pick([5, 5, 10, 25, 40, 300]), ...mover(run, a) };
}

export function* lifting(run, a, b) {
  yield* liftOf(run, a, b);
  while (lifted(run).length && run.steps.length < 12 && run.chance.maybe(0.7)) yield dropLifted(run);
  if (run.steps.at(-1).move === "fall" && run.chance.maybe(run.met["fall undone"] ? 0.3 : 1))
    yield { do: "undoStep" };
}
