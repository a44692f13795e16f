/** Walking, the step that asks, lifting and falling, and the backdrop on which none of them counts. */

import { setSetting } from "../../support/fight.js";
import { SQUARE } from "../cast.js";
import { anyFight, chooseOffer, fighters, forGm, liveKind, offersTo } from "./appetite.js";
import { awaitUpkeep, moveTo, onMap, select } from "./map.js";
import { toggleFights } from "./table.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

function holders({ truth }, seat) {
  return truth.creatures.filter((each) => seat.owns(each) && truth.victimsOf(each.id).length);
}

/** `gesture` sends the creature to `to`, a centre and an elevation. The user may answer a question at once. */
async function takeStep(evening, seat, creature, to, gesture) {
  const { truth, chance } = evening;
  await select(seat, [creature]);
  await evening.settle([seat]);
  await gesture();
  await awaitUpkeep(evening);
  await evening.settle([seat]);
  seat.walk = {
    walker: creature.id,
    from: truth.spotOf(creature.id),
    to: { ...truth.spotOf(creature.id), ...to },
  };
  evening.turn.walks.push({
    seat,
    ...seat.walk,
    before: truth,
    after: evening.truth,
    asked: seat.has("step"),
  });
  if (!seat.has("step")) return;
  if (chance.maybe(evening.wanted.size ? 0.2 : 0.6)) return evening.lookAway(seat);
  await evening.pause();
  await finishStep(evening, seat);
}

function walkBy(evening, seat, creature, [right, down], key) {
  const to = { x: creature.centre.x + right * SQUARE, y: creature.centre.y + down * SQUARE };
  evening.note(`${seat.name} ${key ? "steps" : "drags"} ${creature.key} by ${right}, ${down}`, "walk");
  return takeStep(evening, seat, creature, to, () =>
    key ? seat.leaveFields().then(() => seat.key(key)) : moveTo(evening, seat, creature, to),
  );
}

function walk(evening, seat) {
  const { chance } = evening;
  const creature = chance.pick(fighters(evening, seat));
  return walkBy(evening, seat, creature, [chance.between(-1, 1), chance.pick([-2, -1, 1, 2])]);
}

function backAway(evening, seat) {
  const { chance } = evening;
  const creature = chance.pick(holders(evening, seat));
  const key = chance.maybe(0.4) && chance.pick(Object.keys(ARROWS));
  return walkBy(evening, seat, creature, ARROWS[key] ?? [chance.between(-3, -2), chance.between(-2, 2)], key);
}

/** Whether a holder on the ground would be asked to drag, if it rose. */
function canLift(truth, id) {
  const isFree = ({ holder, target, kind }) =>
    holder === id && kind !== "swallowed" && truth.bondsOn(target).length === 1;
  return !truth.isBackdrop && !truth.creature(id).elevation && truth.mayDrag(id) && truth.holds.some(isFree);
}

/** The holder rises by the field in its HUD. */
function lift(evening, seat) {
  const { chance, truth } = evening;
  const creature = chance.pick(holders(evening, seat), ({ id }) => (canLift(truth, id) ? 50 : 1));
  const elevation = creature.elevation + chance.pick([20, 25, 40]);
  evening.note(`${seat.name} raises ${creature.key} to ${elevation} ft`, "lift");
  return takeStep(evening, seat, creature, { elevation }, async () => {
    await seat.click(onMap(creature), { button: "right" });
    await evening.settle([seat]);
    await seat.click("#token-hud [name=elevation]", { clickCount: 3 });
    await seat.type(String(elevation));
    await seat.key("Tab");
    await seat.closeHud();
  });
}

export async function finishStep(evening, seat) {
  const { chance } = evening;
  const odds = { stepDrag: 4, stepLetGo: 1, stepStay: 1 };
  const button = chance.pick(seat.controls("step"), ({ kind }) => odds[kind] * evening.taste(kind));
  await evening.press(seat, button);
  await awaitUpkeep(evening);
}

const letFall = (evening, seat) => evening.press(seat, chooseOffer(evening, seat, liveKind("fall")));

/** The table has no settings window, so the change is staged. */
function changeDragTier(evening, seat) {
  const tier = evening.truth.settings.dragTier === "any" ? "restrained" : "any";
  evening.note(`gm sets dragTier to ${tier}`, "dragTier");
  return setSetting(seat.page, "dragTier", tier);
}

async function tickBackdrop(evening, seat) {
  if (!seat.has("fights")) await toggleFights(evening, seat);
  await evening.settle([seat]);
  await evening.press(
    seat,
    seat.controls("fights").find(({ kind }) => kind === "backdrop"),
    { once: true },
  );
  await awaitUpkeep(evening);
}

const untickBackdrop = (evening, seat) => tickBackdrop(evening, seat);

const anyHolder = (evening, seat) => holders(evening, seat).length > 0;
const isAsked = ({ seats }) => seats.some((seat) => seat.has("step"));

/** A backdrop must drop an aim or a question that is open. */
function urgeToTick(evening) {
  const { truth, wanted } = evening;
  // A backdrop would put off a fall that is wanted.
  if (
    truth.isBackdrop ||
    (wanted.size && truth.creatures.some(({ marks }) => marks.lifted) && wanted.has("a fall"))
  )
    return 0;
  return isAsked(evening) || evening.seats.some((seat) => seat.has("aim")) ? 3 : 1.2;
}

/** A backdrop rules out much else, so it stays for little longer than a move. */
const urgeToUntick = ({ truth, reached }) => truth.isBackdrop && reached.has("a move on a backdrop") && 8;

function urgeToLift(evening, seat) {
  const { truth, wanted } = evening;
  if (holders(evening, seat).some(({ id }) => canLift(truth, id))) return evening.novelty("lift");
  return !wanted.size && anyHolder(evening, seat) && 0.3;
}

export const WALKING_STEPS = [
  { play: walk, weigh: (evening, seat) => anyFight(evening, seat) && 0.5 },
  { play: backAway, weigh: (evening, seat) => anyHolder(evening, seat) && 4 },
  { play: lift, weigh: urgeToLift },
  { play: letFall, weigh: (_, seat) => offersTo(seat).some(liveKind("fall")) && 8 },
  { play: changeDragTier, weigh: forGm((evening) => isAsked(evening) && 6) },
  { play: tickBackdrop, weigh: forGm(urgeToTick) },
  { play: untickBackdrop, weigh: forGm(urgeToUntick) },
];
