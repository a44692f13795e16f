/**
 * Upkeep for tokens that a user moves. Creatures that follow the moved token, such as a dragged captive, are *towed*:
 * the referee moves their tokens after it.
 */

import { afterMoves, type Journey, type Journeys } from "../../rules/movement/followers";
import { fighters } from "../../world/actors/fighters";
import { showError } from "../../world/failure";
import { isBackdrop } from "../../world/map/backdrop";
import { placeOf } from "../../world/map/terrain";
import { isJump, type TokenMove, travelOf } from "../../world/map/token-moves";
import { isInTransit, TOGETHER, type Transit, transits } from "../../world/map/transit";
import { readWorld } from "../../world/snapshot";
import { isAt, type MoveStep } from "../../world/steps/move";
import { stampOn } from "../../world/steps/writes";
import { pause } from "../../world/timers";
import { isWorthRetrying, upkeep } from "../transport/queue";
import { thisTab } from "../transport/this-tab";
import { reverseLateWrites } from "../writing/late-writes";
import { Writing } from "../writing/writing";
import { tidy } from "./tidy";

/** A path with more waypoints than this is treated as a straight line from its start to its end. */
const MAX_WAYPOINTS = 1000;

interface Heard extends Transit, Journey {
  tokens: [string];
  /**
   * The tows that a referee has begun for this movement. A referee that takes over finishes these same tows. Working
   * them out again would move a follower that has already been towed a second time.
   */
  tows?: MoveStep[];
}

/** By id, the movements for which this tab has not yet seen the referee finish its upkeep. */
const unanswered = new Map<string, Heard>();

function forget(id: string): void {
  const heard = unanswered.get(id);
  if (heard) transits.delete(heard);
  unanswered.delete(id);
}

/** Joins each token's movements into one journey. The journey has a path only if none of the movements was a jump. */
function journeysOf(movements: Heard[]): Journeys {
  const journeys: Journeys = new Map();
  for (const {
    tokens: [token],
    from,
    travel,
    path,
  } of movements) {
    const earlier = journeys.get(token);
    journeys.set(
      token,
      earlier
        ? {
            from: earlier.from,
            travel: earlier.travel === "walk" ? travel : earlier.travel,
            path: earlier.path.length && path.length ? [...earlier.path, ...path] : [],
          }
        : { from, travel, path },
    );
  }
  return journeys;
}

async function finishTows(): Promise<void> {
  for (const heard of unanswered.values()) {
    const missed = heard.tows?.filter(({ token, before }) => isAt(token, before)) ?? [];
    if (missed.length) await new Writing([]).write(missed, readWorld());
  }
}

/**
 * Tows the followers of the tokens that have moved. The pauses let tokens that move together be judged together, so
 * that moving a holder and its captive at once keeps the hold.
 */
async function answerMoves(): Promise<void> {
  if (!unanswered.size) return;
  await pause(TOGETHER.walks);
  if ([...unanswered.values()].some(({ travel }) => travel === "teleport")) await pause(TOGETHER.teleports);
  await reverseLateWrites();
  const [ids, movements] = [[...unanswered.keys()], [...unanswered.values()]];
  const tokens = movements.flatMap((heard) => heard.tokens);
  let failed = true;
  try {
    await finishTows();
    const { refusal } = await tidy(tokens, {
      follows: ids,
      play(action) {
        action.isInTransit = (id) => isInTransit(id, movements);
        afterMoves(action, journeysOf(movements.filter(({ tows }) => !tows)));
      },
    });
    failed = refusal !== undefined;
  } catch (error) {
    if (isWorthRetrying(error)) throw error;
    showError(error);
  }
  ids.forEach(forget);
  // A captive that could not be towed is let go, if it has been left out of reach.
  if (failed) await tidy(tokens);
}

export function onMoved({ token, movement, before, after, options, mover }: TokenMove): void {
  if (!game.user.isGM) return;
  const stamp = stampOn(options, mover.id ?? "");
  const follows = stamp && !thisTab.isSuperseded(stamp.clinch) && stamp.clinchFollows;
  if (follows) for (const id of follows.ids) Object.assign(unanswered.get(id) ?? {}, { tows: follows.tows });
  if (stamp || isBackdrop(token.parent) || !fighters().includes(token.uuid)) return;
  const { waypoints } = movement.passed;
  const points = [...(waypoints.length > MAX_WAYPOINTS ? [] : waypoints.slice(0, -1)), after];
  const id = `${token.id} ${movement.id}`;
  const heard: Heard = {
    tokens: [token.uuid],
    from: placeOf(token, { ...movement.origin, ...before }),
    travel: travelOf(movement),
    path: isJump(movement) ? [] : points.map((point) => placeOf(token, point)),
  };
  forget(id);
  unanswered.set(id, heard);
  transits.add(heard);
  void upkeep(answerMoves).then(() => forget(id));
}
