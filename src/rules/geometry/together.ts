/**
 * The one rule of distance. Two creatures are together while one reaches the other. A hold, or a seat in a
 * brawl, that began out of reach tolerates that starting gap. The tolerated gap is called slack, and it only
 * ever shrinks. Slack is forgotten while either creature is unplaced, and measured afresh once both have a
 * place, so a fight survives wherever its tokens then stand.
 */

import type { Slack } from "../conditions/values";
import type { FightState } from "../fight-state";
import type { Creature } from "../records";
import { canMeet, isPlaced } from "./placed";
import { feetBeyondReach, isWalledOff } from "./reach";

/** What keeps one creature from reaching another. */
export interface Separation {
  /**
   * The gap between the two creatures: 0 if reach spans the gap, and Infinity if they are on different
   * scenes.
   */
  feet: number;
  walled: boolean;
  /** Either creature is unplaced, so there is no gap to measure. */
  unplaced?: boolean;
}

export function separation(fight: FightState, creature: Creature, target: Creature): Separation {
  if (!canMeet(creature, target)) return { feet: Infinity, walled: true };
  if (!isPlaced(creature) || !isPlaced(target)) return { feet: 0, walled: false, unplaced: true };
  const { place } = target;
  // Rounding to tenths of a foot keeps pixel errors out of the stored slack.
  const feet = Math.round(feetBeyondReach(fight, creature, place) * 10) / 10;
  return { feet, walled: isWalledOff(fight, creature, place) };
}

/** The separation of two brawlers, for whom the reach of either creature is enough. */
export function mutualSeparation(fight: FightState, one: Creature, other: Creature): Separation {
  const forth = separation(fight, one, other);
  if (!forth.feet && !forth.walled) return forth;
  const back = separation(fight, other, one);
  return { feet: Math.min(forth.feet, back.feet), walled: forth.walled && back.walled };
}

/**
 * Whether the slack tolerates this separation. Slack that has never been measured tolerates any gap within
 * one scene.
 */
export function allows({ slack, walled }: Slack, found: Separation): boolean {
  if (slack === undefined) return Number.isFinite(found.feet);
  return found.feet <= slack && (walled ?? !found.walled);
}

/** Shrinks the record's slack to this separation, or sets the slack if it has never been measured. */
export function tighten(record: Slack, { feet, walled, unplaced }: Separation): void {
  if (record.slack === undefined && walled) record.walled = true;
  if (!walled) delete record.walled;
  if (unplaced) delete record.slack;
  else record.slack = Math.min(record.slack ?? feet, feet);
}

/**
 * Whether the record's slack tolerates this separation. If so, the slack is also shrunk to that separation.
 */
export function keepsTogether(record: Slack, found: Separation): boolean {
  if (!allows(record, found)) return false;
  tighten(record, found);
  return true;
}
