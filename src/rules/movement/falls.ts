/**
 * Keeps track of creatures that a hold has lifted, and says when one has a fall ahead. Clinch knows nothing of
 * floors, so a creature only ever falls to the height from which it was lifted, and only at the GM's word.
 */

import { foesOf } from "../brawl/brawl";
import { kindOfHold } from "../control/hold-kinds";
import { holdsOf, partnersOf } from "../control/holds";
import type { ActionContext, FightState } from "../fight-state";
import { isPlaced, type Placed } from "../geometry/placed";
import { distance, type Place } from "../geometry/shapes";
import type { Creature } from "../records";

/** A fall that a creature could take. */
export interface Fall {
  /** The creature, as the token that was lifted. */
  faller: Placed;
  to: Place;
  /** The height of the fall in whole feet. */
  feet: number;
}

/** The margin absorbs rounding errors from metres, so that 3 m are a full 10 feet. */
function wholeFeet(feet: number): number {
  return Math.floor(feet + 0.01);
}

/** The creature's fall, if the creature is still above the height from which it was lifted. */
export function fallOf(fight: FightState, { actorState }: Creature): Fall | undefined {
  const { lifted } = actorState.conditions;
  const faller = lifted && fight.creature(lifted.token);
  if (!faller || faller.actorState !== actorState || !isPlaced(faller)) return undefined;
  const [elevation, level] = [lifted.elevation, lifted.level ?? faller.place.level];
  const feet = wholeFeet(faller.place.elevation - elevation);
  return feet > 0 ? { faller, to: { ...faller.place, elevation, level }, feet } : undefined;
}

/** Call this after a hold has taken a creature along. `from` is where the creature was before. */
export function noteLift(creature: Placed, { elevation, level }: Place): void {
  const { conditions } = creature.actorState;
  if (conditions.lifted?.token === creature.id) conditions.lifted.thrown = false;
  else if (wholeFeet(creature.place.elevation - elevation) > 0)
    conditions.lifted = {
      token: creature.id,
      elevation,
      level: level ?? null,
      thrown: false,
      falling: false,
    };
}

/** A lifted creature that is thrown has a fall ahead, even if the thrower has CP left on it. */
export function noteThrow({ actorState: { conditions } }: Creature): void {
  if (conditions.lifted) conditions.lifted.thrown = true;
}

/**
 * Call this after a user has walked a token. A captive that rose along with its captor, as when the GM moves both,
 * has been lifted. A creature that walks off with its fall still ahead has found a floor, or has wings.
 */
export function noteWalk(action: ActionContext, walker: Placed, from: Place, alsoMoved: string[]): void {
  const { conditions } = walker.actorState;
  const wasTaken = holdsOf(action, walker).some((hold) => {
    const taken = kindOfHold(action, hold).follower?.is ?? "target";
    return hold[taken] === walker.id && alsoMoved.includes(hold[taken === "target" ? "holder" : "target"]);
  });
  if (wasTaken) return noteLift(walker, from);
  if (!conditions.lifted?.falling || fallOf(action, walker)?.faller !== walker) return;
  if (!distance(from, walker.place)) return;
  action.tell("movesOn", { target: walker });
  conditions.lifted = null;
}

/** Whether the creature is inside another or clings to another, and so falls only when that other does. */
function isRider(fight: FightState, creature: Creature): boolean {
  return holdsOf(fight, creature).some((hold) => {
    const { follower } = kindOfHold(fight, hold);
    return follower?.on.includes("forced") && hold[follower.is] === creature.id;
  });
}

/** Whether some chain of holds and brawls joins the creature to one that has not itself been lifted. */
function isHeldUp(fight: FightState, creature: Creature): boolean {
  const joined = new Set([creature]);
  for (const each of joined) {
    if (!fallOf(fight, each)) return true;
    for (const other of [...partnersOf(fight, each), ...foesOf(fight, each)]) joined.add(other);
  }
  return false;
}

function settleFall(action: ActionContext, creature: Creature): void {
  const { conditions, frozen } = creature.actorState;
  const { lifted } = conditions;
  if (!lifted || frozen || action.isInTransit(lifted.token)) return;
  // A backdrop has no heights, but may become a map again while the hold lasts.
  const token = action.creature(lifted.token);
  if (token && !isPlaced(token) && holdsOf(action, token).length) return;
  const fall = fallOf(action, creature);
  if (!fall) conditions.lifted = null;
  else if (isRider(action, fall.faller) || (!lifted.thrown && isHeldUp(action, fall.faller)))
    lifted.falling = false;
  else if (!lifted.falling) {
    action.tell("hasToFall", { target: fall.faller, feet: fall.feet });
    if (action.systemDealsWithFalls) action.tell("systemFalls");
    conditions.lifted = action.systemDealsWithFalls ? null : { ...lifted, falling: true };
  }
}

/** Tells the card of each lifted creature that nothing holds up any more, and forgets those that are back down. */
export function settleFalls(action: ActionContext): void {
  for (const creature of action.affected()) settleFall(action, creature);
}
