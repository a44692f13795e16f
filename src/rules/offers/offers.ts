/**
 * An offer is a choice that stays open for a moment: a tap-out that may be accepted, a counter-grapple
 * that may be switched, or a stunt that the GM may allow.
 */

import { areFoes, foesOf, isSpendingAgainst, seatOf } from "../brawl/brawl";
import { controlOn, holdOn, partnersOf } from "../control/holds";
import { isIncapacitated, isSameActor } from "../creatures/creature";
import type { ActionContext, FightState } from "../fight-state";
import { keepsTogether, separation } from "../geometry/together";
import type { Counter, Creature, OfferOrigin, OpenOffer, OpenStunt, Pair, TapOut } from "../records";
import { roundFor } from "../time/turns";

export function originOf(action: ActionContext, creature: Creature): OfferOrigin {
  return {
    id: action.newId(),
    scene: creature.scene,
    creature: creature.id,
    clock: roundFor(action, creature),
  };
}

/** The creatures that may accept a tap-out. */
export function takersOf(fight: FightState, offer: TapOut): Creature[] {
  const creature = fight.creature(offer.creature);
  if (!creature) return [];
  const foes = seatOf(fight, creature)?.brawl.id === offer.brawl ? foesOf(fight, creature) : [];
  const partners = partnersOf(fight, creature).filter(({ id }) => offer.partners.includes(id));
  return [...new Set([...foes, ...partners])];
}

function stillStands(fight: FightState, creature: Creature, counter: Counter): boolean {
  const [holder, captive] = [fight.creature(counter.holder), fight.creature(counter.captive)];
  return Boolean(
    holder &&
    captive &&
    !isIncapacitated(holder) &&
    controlOn(fight, holder, captive) === counter.left[0] &&
    controlOn(fight, creature, holder) === counter.left[1],
  );
}

/** Whether two creatures are foes in a brawl, or either holds the other. */
export function areEngaged(fight: FightState, { creature, target }: Pair): boolean {
  return (
    areFoes(fight, creature, target) ||
    Boolean(holdOn(fight, creature, target) ?? holdOn(fight, target, creature))
  );
}

function isStillPossible(fight: FightState, creature: Creature, stunt: OpenStunt): boolean {
  const target = fight.creature(stunt.target);
  if (!target || isIncapacitated(creature)) return false;
  if (stunt.unit === "bp") return isSpendingAgainst(fight, { creature, target });
  return !stunt.engaged || areEngaged(fight, { creature, target });
}

function isOpen(fight: FightState, offer: OpenOffer): boolean {
  const creature = fight.creature(offer.creature);
  if (!creature) return false;
  const clock = roundFor(fight, creature, offer.clock?.combat);
  if (clock?.combat !== offer.clock?.combat || clock?.round !== offer.clock?.round) return false;
  if (offer.kind === "stunt") return isStillPossible(fight, creature, offer);
  return offer.kind === "tapOut" ? takersOf(fight, offer).length > 0 : stillStands(fight, creature, offer);
}

export function openOffer<Kind extends OpenOffer["kind"]>(
  fight: FightState,
  creature: Creature,
  kind: Kind,
): Extract<OpenOffer, { kind: Kind }> | undefined {
  return fight.offers.find(
    (offer): offer is Extract<OpenOffer, { kind: Kind }> =>
      offer.kind === kind && isSameActor(fight, offer.creature, creature) && isOpen(fight, offer),
  );
}

/** The ids of the tokens that an offer concerns. The offer lapses when any of those tokens next acts. */
export function partiesTo(offer: OpenOffer): string[] {
  return offer.kind === "counter" ? [offer.creature, offer.holder, offer.captive] : [offer.creature];
}

/** The ids of the two creatures that a stunt joins, which need share no hold or brawl. Other offers give none. */
export function joinedBy(offer: OpenOffer): string[] {
  return offer.kind === "stunt" ? [offer.creature, offer.target] : [];
}

export function offersConcerning(fight: FightState, creatures: Creature[]): OpenOffer[] {
  return fight.offers.filter((offer) =>
    partiesTo(offer).some((id) => creatures.some((creature) => isSameActor(fight, id, creature))),
  );
}

export function lapse(action: ActionContext, offers: OpenOffer[]): void {
  action.offers = action.offers.filter((offer) => !offers.includes(offer));
}

/**
 * Whether the creatures of a counter have moved apart. A switch can bring back a hold that Break free has
 * just ended, so the offer must end at the distance at which that hold would.
 */
function hasParted(fight: FightState, offer: OpenOffer): boolean {
  if (offer.kind !== "counter" || partiesTo(offer).some((id) => fight.isInTransit(id))) return false;
  const [creature, holder, captive] = partiesTo(offer).map((id) => fight.creature(id));
  if (!creature || !holder || !captive) return true;
  const gaps = [creature, captive].map((other) => separation(fight, holder, other));
  return !keepsTogether(offer, {
    feet: Math.max(...gaps.map(({ feet }) => feet)),
    walled: gaps.some(({ walled }) => walled),
    unplaced: gaps.every(({ unplaced }) => unplaced),
  });
}

/**
 * Removes the offers that are no longer open. A partner that has let go is removed from a tap-out, so that a
 * new hold by that partner does not revive the offer.
 */
export function settleOffers(action: ActionContext): void {
  action.offers = action.offers.filter((offer) => isOpen(action, offer) && !hasParted(action, offer));
  // An undo can bring an offer back beside the one that has replaced it. The replacement comes first, and stays.
  action.offers = action.offers.filter((offer) => {
    const creature = action.creature(offer.creature);
    return offer.kind === "counter" || (creature && openOffer(action, creature, offer.kind)) === offer;
  });
  for (const offer of action.offers) {
    const creature = action.creature(offer.creature);
    if (offer.kind !== "tapOut" || !creature) continue;
    const partners = partnersOf(action, creature).map(({ id }) => id);
    offer.partners = offer.partners.filter((id) => partners.includes(id));
    if (seatOf(action, creature)?.brawl.id !== offer.brawl) offer.brawl = null;
  }
}
