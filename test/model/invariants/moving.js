/** Pushes, shoves and throws go as far as they may and no farther, and a drag needs the tier that the setting names. */
import { FEET, MAP, SQUARE, WALL } from "../cast.js";
import { foeOf } from "../deeds.js";
import { centreOf, crossesWall } from "../geometry.js";
import { controlOn, swallowerOf } from "../observe.js";
import { namedIn } from "../resolve.js";

const USUAL_THROW = 20;
const SHOVE = 5;

/** Who sent whom flying in this step, how many `feet` at most, and `toward` which point if the flight was aimed. */
function flightIn({ step, before, accepted, deed }) {
  if (deed) return deed.lands && { ...deed, feet: deed.effects.push ?? 0 };
  if (accepted !== "spend" || !["throw", "shove"].includes(step.args.move)) return undefined;
  const [name, target = foeOf(before, name)] = namedIn([step.args.creature, step.args.target]);
  const [own, its] = [name, target].map((each) => before.creatures[each]);
  if (step.args.move === "throw")
    return { name, target, toward: step.args.toward, feet: own.flags.profile?.throwRange ?? USUAL_THROW };
  return { name, target, feet: before.settings.shovePushes && !own.unplaced && !its.unplaced ? SHOVE : 0 };
}

/** Whether a straight flight of this many squares along a row or a column meets no token, wall or edge. */
function isOpenWay({ present }, { name, place }, [dx, dy]) {
  const [left, top] = [place.x + Math.min(0, dx), place.y + Math.min(0, dy)];
  const [right, bottom] = [left + place.size + Math.abs(dx), top + place.size + Math.abs(dy)];
  const isInTheWay = ({ x, y, size }) => x < right && x + size > left && y < bottom && y + size > top;
  return (
    Math.min(left, top, MAP.width - right, MAP.height - bottom) >= 0 &&
    (right <= WALL.x || left >= WALL.x) &&
    !present.some(
      (other) => other.name !== name && other.place?.scene === place.scene && isInTheWay(other.place),
    )
  );
}

function* flies({ before, after }, { name, target, feet, toward }) {
  const [thrower, flier] = [name, target].map((each) => before.creatures[each]);
  const [from, to] = [flier.place, after.creatures[target].place];
  // A creature that comes out of a belly is put on the nearest free space.
  if (flier.unplaced || (swallowerOf(before, target) && !swallowerOf(after, target))) return;
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const squares = Math.max(Math.abs(dx), Math.abs(dy));
  const most = swallowerOf(after, target) ? 0 : Math.floor(feet / FEET);
  const flown = `${target} went ${dx}, ${dy} squares of ${most}.`;
  if (squares > most || to.elevation !== from.elevation) yield ["a flight keeps to its range", flown];
  if (crossesWall(before, from, to)) yield ["a flight stops at walls", flown];
  if (squares && Math.min(to.x, to.y, MAP.width - to.x - to.size, MAP.height - to.y - to.size) < 0)
    yield ["a flight stops at the edge", flown];

  const centre = centreOf(from);
  const origin = !thrower.unplaced && centreOf(thrower.place);
  const way = toward
    ? [toward.x / SQUARE - centre.x, toward.y / SQUARE - centre.y]
    : origin && [centre.x - origin.x, centre.y - origin.y];
  if (way && dx * way[0] + dy * way[1] < 0) yield ["a flight goes the way that it was sent", flown];
  if (toward || !way || way.filter(Boolean).length !== 1) return;
  const whole = way.map((each) => Math.sign(each) * most);
  if (isOpenWay(before, flier, whole) && (dx !== whole[0] || dy !== whole[1]))
    yield ["an open flight goes all the way", flown];
}

function* dragNeedsTier({ step, before, after, result }) {
  for (const { holder, target, kind, stored } of after.settings.dragTier === "any" ? [] : after.holds)
    if (kind === "dragged" && !stored.forced && 2 * controlOn(after, target) <= after.creatures[target].maxHp)
      yield ["a drag needs its tier", `${holder} drags ${target}, who is not Restrained.`];
  if (step.move === "drag" && before.settings.dragTier === "any" && /Restrained/.test(result?.message))
    yield ["a hostage can be dragged", result.message];
}

export const moving = () =>
  function* (change) {
    const flight = flightIn(change);
    if (flight) yield* flies(change, flight);
    yield* dragNeedsTier(change);
  };
