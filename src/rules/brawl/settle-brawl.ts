/** Settles a brawl: checks that each brawler can still keep its seat, its items and its locks. */

import { isOutOfAction } from "../creatures/creature";
import { gearOf } from "../creatures/gear";
import type { ActionContext } from "../fight-state";
import { canMeet, sharedScene } from "../geometry/placed";
import { allows, mutualSeparation, tighten } from "../geometry/together";
import type { Brawl, Brawler, Creature } from "../records";
import { creaturesIn, leaveBrawl, priceOf, seatOf } from "./brawl";
import { emptyHand } from "./hands";
import { trimLocks } from "./locks";

/**
 * Whether a brawler is close enough to any foe, by its own slack or by that foe's (see
 * `geometry/together.ts`). If so, the brawler's slack shrinks to the nearest foe's distance.
 */
function meetsFoe(action: ActionContext, brawl: Brawl, brawler: Brawler, creature: Creature): boolean {
  const meetings = [];
  for (const seat of brawl.brawlers.filter(({ side }) => side !== brawler.side)) {
    const foe = action.creature(seat.id);
    if (!foe) continue;
    const found = mutualSeparation(action, creature, foe);
    if (allows(brawler, found) || (seat.slack !== undefined && allows(seat, found))) meetings.push(found);
    if (!found.feet && !found.walled) break;
  }
  const [nearest] = meetings.sort((a, b) => Number(a.walled) - Number(b.walled) || a.feet - b.feet);
  if (nearest && allows(brawler, nearest)) tighten(brawler, nearest);
  return nearest !== undefined;
}

/** Takes out each brawler that has no foe left in reach. In a brawl of more than two, the rest fight on. */
function partBrawlers(action: ActionContext, brawl: Brawl): void {
  if (brawl.brawlers.some(({ id }) => action.isInTransit(id))) return;
  // The brawl's scene changes when its first brawler gains a token, or its last token leaves the scene.
  const creatures = creaturesIn(action, brawl);
  if (!brawl.scene || !creatures.some(({ scene }) => scene === brawl.scene))
    brawl.scene = sharedScene(creatures);
  for (const brawler of brawl.brawlers) {
    const creature = action.creature(brawler.id);
    if (!action.brawls.includes(brawl)) return;
    if (!creature || (canMeet(creature, brawl) && meetsFoe(action, brawl, brawler, creature))) continue;
    for (const foe of brawl.brawlers.filter(({ side }) => side !== brawler.side))
      action.tell("outOfReach", { creature: foe, target: creature });
    leaveBrawl(action, { brawl, brawler });
  }
}

export function settleBrawl(action: ActionContext, brawl: Brawl): void {
  for (const brawler of brawl.brawlers) {
    const creature = action.creature(brawler.id);
    if (!action.brawls.includes(brawl)) return;
    if (!creature && action.isInTransit(brawler.id)) continue;
    // Relinking a token can give one actor two seats. Only the first seat is kept.
    const seated = creature && seatOf(action, creature)?.brawler === brawler;
    if (!seated || isOutOfAction(creature)) leaveBrawl(action, { brawl, brawler });
    else for (const item of brawler.hands) if (!gearOf(creature, item)) emptyHand(action, creature, item);
  }
  partBrawlers(action, brawl);
  if (action.brawls.includes(brawl)) trimLocks(action, brawl);
  if (brawl.asked && brawl.points < priceOf(action, brawl.asked.keep ? "keep" : "disarm")) brawl.asked = null;
}
