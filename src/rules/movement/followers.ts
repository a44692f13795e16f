/**
 * Moves followers after their leaders. A follower is a creature that a hold takes along, such as a dragged
 * victim. Afterwards, `settle` ends the holds of any creatures that are left out of reach.
 */

import type { Hold } from "../conditions/values";
import { kindOfHold, type Travel } from "../control/hold-kinds";
import { endHold, holdsOf, pairOf } from "../control/holds";
import type { ActionContext, FightState } from "../fight-state";
import { isPlaced, type Placed, placedPair } from "../geometry/placed";
import { inReach } from "../geometry/reach";
import { distance, grown, type Place, type Point } from "../geometry/shapes";
import { freeSpotNear, isClear, spotAt, tokensUnder } from "../geometry/terrain";
import { allows, separation } from "../geometry/together";
import type { Creature } from "../records";
import { noteLift, noteWalk } from "./falls";
import { relocate } from "./relocate";
import { follow } from "./towing";

/** How one token came to where it is now. */
export interface Journey {
  from: Place;
  travel: Travel;
  /**
   * The centres that the token passed through. The path is empty if the token did not walk the way, as after
   * an undo or a paste.
   */
  path: Point[];
}

/** The journeys of the tokens that have just moved, by token id. */
export type Journeys = Map<string, Journey>;

interface Following {
  hold: Hold;
  follower: Creature;
}

/**
 * The creatures that follow this leader on the given kind of travel, or on any kind if `travel` is left out.
 */
function followersOf(fight: FightState, leader: Creature, travel?: Travel): Following[] {
  return holdsOf(fight, leader).flatMap((hold) => {
    const { is, on } = kindOfHold(fight, hold).follower ?? {};
    const leads = is && hold[is === "holder" ? "target" : "holder"] === leader.id;
    const follower = leads && (!travel || on?.includes(travel)) && fight.creature(hold[is]);
    return follower ? [{ hold, follower }] : [];
  });
}

/**
 * The ids of a creature's riders: the tokens that go along when the creature travels in this way, and their
 * followers in turn.
 */
export function ridersOf(fight: FightState, creature: Creature, travel: Travel = "forced"): string[] {
  const party = new Set([creature]);
  for (const leader of party)
    for (const { follower } of followersOf(fight, leader, travel)) party.add(follower);
  return [...party].slice(1).map(({ id }) => id);
}

/**
 * Moves a follower along its leader's path as far as the follower fits, and returns the trail that the
 * follower took.
 */
function tow(
  action: ActionContext,
  follower: Placed,
  leader: Place,
  { from, path }: Journey,
): ReturnType<typeof follow> {
  const terrain = action.terrain(follower);
  const { place } = follower;
  const { trail, arrived } = follow(terrain, place, from, path);
  const end = trail.at(-1) ?? place;
  const snapped = spotAt(terrain, place, end);
  const isStuckOnGrid =
    !arrived && isClear(terrain.walls(grown({ ...place, ...end }, terrain.cell)), end, snapped);
  relocate(action, follower, isStuckOnGrid ? snapped : end, {
    elevation: place.elevation + leader.elevation - from.elevation,
    level: leader.level === from.level ? place.level : leader.level,
  });
  return { trail, arrived };
}

/** The free place that is nearest to a leader. */
function placeBeside(fight: FightState, creature: Placed, { x, y, elevation, level }: Place): Place {
  const place = { ...creature.place, x, y, elevation, level };
  return { ...place, ...freeSpotNear(fight.terrain(creature), place) };
}

/**
 * Where a follower goes when its leader has left no path: to the same side of the leader as before if that
 * spot is open, or else to the nearest free spot.
 */
function placeAfterJump(fight: FightState, follower: Placed, leader: Placed, from: Place): Place {
  const [terrain, { place }, to] = [fight.terrain(follower), follower, leader.place];
  const spot = spotAt(terrain, place, { x: place.x + to.x - from.x, y: place.y + to.y - from.y });
  const same = {
    ...place,
    ...spot,
    elevation: place.elevation + to.elevation - from.elevation,
    level: to.level,
  };
  const isOpen =
    isClear(terrain.walls(grown(to, distance(to, same))), to, same) && !tokensUnder(terrain, same).length;
  return isOpen ? same : placeBeside(fight, follower, to);
}

/**
 * Moves the followers of a token that has moved, and then their followers. A follower that has itself just
 * moved stays where it is, and so does whatever follows an unplaced creature.
 */
function bringAlong(action: ActionContext, id: string, journeys: Journeys): void {
  const [leader, journey] = [action.creature(id), journeys.get(id)];
  if (!leader || !isPlaced(leader) || !journey) return;
  const left = { ...leader, place: journey.from };
  for (const { hold, follower } of followersOf(action, leader, journey.travel)) {
    if (!isPlaced(follower)) continue;
    const { inside } = kindOfHold(action, hold);
    const [holder, victim] = hold.holder === id ? [left, follower] : [follower, left];
    // Only a follower that was really in reach is towed. Otherwise a player could move a distant token by
    // writing a hold on their own actor.
    if (journeys.has(follower.id) || !(inside ?? inReach(action, holder, victim))) continue;
    const own = { ...journey, from: follower.place };
    journeys.set(follower.id, own);
    if (inside ?? !journey.path.length) {
      const to = inside ? leader.place : placeAfterJump(action, follower, leader, journey.from);
      relocate(action, follower, to, to);
    } else {
      const { trail, arrived } = tow(action, follower, leader.place, journey);
      own.path = trail;
      if (!arrived) {
        action.tell("snagged", { target: follower });
        endHold(action, victim, hold);
      }
    }
    if (journey.travel !== "teleport") noteLift(follower, own.from);
    bringAlong(action, follower.id, journeys);
  }
}

/** The journeys with which a forced move begins. A creature that has a journey is never brought along. */
function forcedJourneys(creatures: Creature[], path: Point[]): Journeys {
  return new Map(
    creatures.filter(isPlaced).map(({ id, place }) => [id, { from: place, travel: "forced", path }]),
  );
}

/**
 * Moves a creature by force, along with whatever is inside it or clings to it. The `puller`, if given, stays
 * where it is.
 */
export function displace(
  action: ActionContext,
  creature: Placed,
  to: Point | Place,
  puller?: Creature,
): void {
  const journeys = forcedJourneys([creature, puller ?? creature], [to]);
  const from = creature.place;
  relocate(action, creature, to, "elevation" in to ? to : undefined);
  if (puller) noteLift(creature, from);
  bringAlong(action, creature.id, journeys);
}

/**
 * Puts a creature straight in a place, with no path, and brings the creature's riders. The `leader` stays
 * where it is.
 */
function putAt(action: ActionContext, creature: Placed, to: Place, leader: Creature): void {
  const journeys = forcedJourneys([creature, leader], []);
  relocate(action, creature, to, to);
  if (creature.place !== journeys.get(creature.id)?.from) bringAlong(action, creature.id, journeys);
}

export function putBeside(action: ActionContext, creature: Creature, other: Creature): void {
  if (isPlaced(creature) && other.place)
    putAt(action, creature, placeBeside(action, creature, other.place), other);
}

/**
 * Puts a victim where its hold needs the victim to be: inside the holder, or within reach. With `landed`, a
 * victim that is on top of another token also steps off.
 */
export function closeUp(action: ActionContext, hold: Hold, { landed = false } = {}): void {
  const pair = pairOf(action, hold);
  const placed = pair && placedPair(pair);
  if (!placed) return;
  const { creature, target } = placed;
  const isCrowded = landed && tokensUnder(action.terrain(target), target.place).length > 0;
  if (kindOfHold(action, hold).inside) putAt(action, target, creature.place, creature);
  else if (isCrowded || !inReach(action, creature, target)) putBeside(action, target, creature);
}

/** Puts each captive that this creature drags, carries or has swallowed where its hold needs the captive to be. */
export function gatherCaptives(action: ActionContext, leader: Creature): void {
  for (const { hold, follower } of followersOf(action, leader))
    if (hold.holder === leader.id && !follower.actorState.frozen) closeUp(action, hold);
}

/**
 * Deals with the captives of a leader that has teleported, within a scene or to another scene. A captive that
 * `wentToo` is put next to the leader. A captive that was left behind is let go, with a log line that offers
 * the GM a button to bring it.
 */
export function afterVanishing(
  action: ActionContext,
  leader: Creature,
  wentToo: (id: string) => boolean,
): void {
  for (const { hold, follower: target } of followersOf(action, leader)) {
    if (hold.holder !== leader.id || target.actorState.frozen) continue;
    if (allows(hold, separation(action, leader, target))) continue;
    if (wentToo(target.id) && target.scene === leader.scene) closeUp(action, hold, { landed: true });
    else {
      action.tell("leftBehind", { creature: leader, target, cp: hold.cp, how: hold.kind });
      endHold(action, target, hold);
    }
  }
}

/** Brings followers along after users have moved tokens on the map. */
export function afterMoves(action: ActionContext, moved: Journeys): void {
  const journeys = new Map(moved);
  for (const [id, { from, travel }] of moved) {
    const walker = travel === "walk" && action.creature(id);
    if (walker && isPlaced(walker)) noteWalk(action, walker, from, [...moved.keys()]);
    bringAlong(action, id, journeys);
  }
  const hasTeleported = (id: string): boolean => moved.get(id)?.travel === "teleport";
  for (const leader of [...moved.keys()].filter(hasTeleported).flatMap((id) => action.creature(id) ?? []))
    afterVanishing(action, leader, hasTeleported);
}
