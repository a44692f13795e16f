import { canUseHold, holdOn } from "../../control/holds";
import type { FightState } from "../../fight-state";
import { type PlacedPair, placedPair } from "../../geometry/placed";
import { areNeighbours, inReach } from "../../geometry/reach";
import { distance, grown, overlaps, type Place, type Point } from "../../geometry/shapes";
import { bodyOf, slide, tokensBeside } from "../../geometry/terrain";
import { displace, ridersOf } from "../../movement/followers";
import { isInTheWay } from "../../movement/landing";
import { need } from "../../refusal";
import * as arg from "../args";
import { defineMove } from "../define";

const REEL_FEET = 30;

/**
 * Where a reeled-in victim ends up: straight towards the holder, up or down as well, and short of any wall or
 * creature.
 */
function reeledTo(fight: FightState, { creature, target }: PlacedPair): Place {
  const terrain = fight.terrain(target);
  const from = target.place;
  const rise = creature.place.elevation - from.elevation;
  const riders = ridersOf(fight, target);
  const area = grown(from, distance(from, creature.place));
  const step = Math.sign(rise) * terrain.feetPerCell;

  // If the full change of height would put the victim on top of someone, a smaller change is tried.
  for (let climb = Math.sign(rise) * Math.min(Math.abs(rise), REEL_FEET); ; climb -= step) {
    const isLevel = climb * rise <= 0;
    const start = { ...from, elevation: from.elevation + (isLevel ? 0 : climb) };
    const others = tokensBeside(terrain, start, area).filter(({ id }) => !riders.includes(id));
    const ahead = others.filter(({ place }) => !overlaps(bodyOf(terrain, start), place));
    const isOpen = (spot: Point): boolean =>
      !others.some(({ place }) => overlaps(bodyOf(terrain, { ...start, ...spot }), place));
    const isFree = (spot: Point): boolean =>
      terrain.feet(from, spot) <= REEL_FEET + 0.1 &&
      isOpen(spot) &&
      !ahead.some((other) => isInTheWay(terrain, start, spot, other));
    const { spot } = slide(terrain, start, creature.place, isFree);
    if (isLevel || isOpen(spot)) return { ...start, ...spot };
  }
}

/** How far the victim is reeled: the horizontal or the vertical distance, whichever is longer. */
function feetReeled(fight: FightState, { target }: PlacedPair, to: Place): number {
  const across = fight.terrain(target).feet(target.place, to);
  return Math.round(Math.max(across, Math.abs(to.elevation - target.place.elevation)));
}

export const reel = defineMove({
  id: "reel",
  args: arg.pair,
  call: ["creature", "target"],
  card: "pair",
  extra: "grips",
  position: 32,

  check(fight, pair) {
    const placed = placedPair(pair);
    return (
      canUseHold(fight, pair) ??
      need(!areNeighbours(fight, pair.creature, pair.target), "alreadyClose", pair) ??
      need(placed && feetReeled(fight, placed, reeledTo(fight, placed)), "reelBlocked", pair)
    );
  },

  play(action, args) {
    const pair = placedPair(args);
    if (!pair) return;
    const { target } = pair;
    const to = reeledTo(action, pair);
    action.tell("reel", { ...pair, feet: feetReeled(action, pair, to) });
    displace(action, target, to, pair.creature);
  },

  buttons: {
    // Reel is offered only within the holder's reach, and not for a hold that was made from beyond reach.
    pair: (fight, { creature, target }) =>
      holdOn(fight, creature, target) &&
      !areNeighbours(fight, creature, target) &&
      inReach(fight, creature, target) && { args: { creature, target } },
  },
});
