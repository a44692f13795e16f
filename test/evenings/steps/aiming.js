/** Aiming a throw or a push, while others move their tokens. */

import { SQUARE } from "../cast.js";
import { chooseOffer } from "./appetite.js";
import { awaitUpkeep, moveTo } from "./map.js";

const AIM = { kind: "aim", place: "aim", live: true, data: {} };

function isThrow({ kind, live }) {
  return kind === "hurl" && live;
}

/** The user looks for open ground, and then often looks away while a token walks into the throw's way. */
async function takeAim(evening, seat) {
  await evening.press(seat, chooseOffer(evening, seat, isThrow));
  await evening.settle([seat]);
  for (let tries = 0; tries < 4 && seat.has("aim") && (!tries || !flies(seat.screen.aim)); tries++) {
    await adjustAim(evening, seat);
    await evening.settle([seat]);
  }
  evening.lookAway(seat);
  if (!evening.chance.maybe(0.7)) return;
  const walker = evening.seats.find((each) => evening.isFree(each) && crossings(evening, each).length);
  if (walker) evening.turn.actors.add(walker);
  await (walker ? crossAim(evening, walker) : crossByMacro(evening, seat));
}

function flies({ from, landing }) {
  return landing.x !== from.x || landing.y !== from.y;
}

/** Returns whether the mouse did the aiming. */
async function adjustAim({ chance }, seat) {
  const share = () => chance.between(-4, 4) / 10;
  if (chance.maybe(0.5) && (await seat.hoverOff("#clinch-aim", share(), share()))) return true;
  for (const key of chance.several(["ArrowUp", "ArrowLeft", "KeyS", "KeyD"], 2)) await seat.key(key);
  return false;
}

export async function finishAim(evening, seat) {
  const { chance } = evening;
  const isNeeded = evening.wanted.size > 0 && seat.lastPress.control.kind !== "houseMove";
  if (evening.tally.aim && !isNeeded && chance.maybe(0.3)) {
    evening.note(`${seat.name} gives up aiming`, "aim given up");
    return seat.key("Escape");
  }
  const byMouse = chance.maybe(0.6) && (await adjustAim(evening, seat));
  await evening.settle([seat]);
  const { truth } = evening;
  const { aim } = seat.screen;
  await evening.press(seat, AIM, {
    gesture: () => (byMouse ? seat.clickHere() : seat.key("Enter")),
    how: `aims by ${byMouse ? "mouse" : "keys"}, with`,
    overtaken: evening.lastActor !== seat,
  });
  await evening.settle([seat]);
  for (const { id } of evening.truth.stunts)
    if (!truth.stunt(id)) evening.aimedStunts.set(id, { seat, aim, truth });
}

/** The moves that would change a preview: onto the landing, or out of the throw's way. */
function waysAcross({ truth }, aim) {
  const isIdle = ({ id, hidden }) =>
    !hidden && !truth.fightsOf(id).length && !truth.cpOn(id) && !truth.isDown(id);
  const { landing, struck } = aim;
  return truth.creatures.filter(isIdle).flatMap((creature) => {
    if (struck && truth.isAt(creature.id, struck))
      return { creature, to: { x: struck.x - 2 * SQUARE, y: struck.y + 2 * SQUARE } };
    return flies(aim) ? { creature, to: landing } : [];
  });
}

/** This user's walks across the others' aims. */
function crossings(evening, seat) {
  return evening.seats
    .flatMap((other) => (other !== seat && other.screen.aim ? waysAcross(evening, other.screen.aim) : []))
    .filter(({ creature }) => seat.owns(creature));
}

async function crossAim(evening, seat) {
  const { creature, to } = evening.chance.pick(crossings(evening, seat));
  evening.note(`${seat.name} drags ${creature.key} to ${to.x}, ${to.y}, while another aims`, "crossing");
  evening.turn.isCrossed = true;
  await moveTo(evening, seat, creature, to);
}

/** With no user free to walk, the move is staged. */
async function crossByMacro(evening, { screen }) {
  const way = screen.aim && evening.chance.pick(waysAcross(evening, screen.aim));
  if (!way) return;
  const { creature, to } = way;
  evening.note(`a macro moves ${creature.key} to ${to.x}, ${to.y}`, "crossing");
  evening.turn.isCrossed = true;
  await evening.seats[0].page.evaluate(
    async ([id, right, down]) => {
      const token = fromUuidSync(id);
      await token.update({ x: token.x + right, y: token.y + down });
    },
    [creature.id, to.x - creature.centre.x, to.y - creature.centre.y],
  );
  await awaitUpkeep(evening);
}

export const AIMING_STEPS = [
  {
    play: takeAim,
    weigh: (evening, seat) => seat.screen.controls.some(isThrow) && evening.novelty("hurl") ** 2,
  },
  {
    play: crossAim,
    weigh: (evening, seat) => crossings(evening, seat).length > 0 && 15 * evening.novelty("crossing"),
  },
];
