/** Foresees which of its own holds a creature would lose by a walk. */

import { setKind } from "../control/dragging";
import { holdOn, holdsBy, pairOf } from "../control/holds";
import type { ActionContext, FightState } from "../fight-state";
import { isPlaced } from "../geometry/placed";
import type { Place } from "../geometry/shapes";
import { allows, separation } from "../geometry/together";
import type { Pair } from "../records";
import { afterMoves } from "./followers";

/** A walk that has not been made yet. */
export interface Walk {
  walker: string;
  /** The places on the way, ending with the destination. */
  path: Place[];
}

function pairsHeldBy(fight: FightState, id: string): Pair[] {
  const walker = fight.creature(id);
  const holds = walker ? holdsBy(fight, walker).filter(({ holder }) => holder === id) : [];
  return holds.flatMap((hold) => pairOf(fight, hold) ?? []);
}

/**
 * Plays the walk on `trial`, a snapshot that is then thrown away, and returns the ids of the victims that the
 * walker loses. The walker first starts to drag the victims in `dragging`.
 */
export function victimsLostBy(
  trial: ActionContext,
  { walker, path }: Walk,
  dragging: string[] = [],
): string[] {
  const [creature, to] = [trial.creature(walker), path.at(-1)];
  if (!creature || !isPlaced(creature) || !to) return [];
  const victims = pairsHeldBy(trial, walker).map(({ target }) => target);
  for (const victim of victims.filter(({ id }) => dragging.includes(id))) {
    const hold = holdOn(trial, creature, victim);
    if (hold) setKind(hold, "dragged");
  }
  const from = creature.place;
  creature.place = to;
  afterMoves(trial, new Map([[walker, { from, travel: "walk", path }]]));
  return victims
    .filter((victim) => {
      const hold = holdOn(trial, creature, victim);
      return !hold || !allows(hold, separation(trial, creature, victim));
    })
    .map(({ id }) => id);
}
