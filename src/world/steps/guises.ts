/** The steps that keep an unplaced creature's guise (see `actors/appearance.ts`) for as long as the creature fights. */

import { seatOf } from "../../rules/brawl/brawl";
import { CONDITION_IDS, isLasting, isSet } from "../../rules/conditions/conditions";
import { holdsBy } from "../../rules/control/holds";
import { joinedBy } from "../../rules/offers/offers";
import { guiseOf, storedGuise } from "../actors/appearance";
import type { ActorDoc } from "../documents";
import { FORMAT } from "../module";
import type { WorldSnapshot } from "../snapshot";
import { same } from "../storage/compare";
import { planFlags, planUnflag, type UpdateStep } from "./update";

function needsGuise(snapshot: WorldSnapshot, actor: ActorDoc): boolean {
  const creature = snapshot.byKey(actor.uuid);
  if (!creature || creature.scene) return false;
  if (same(guiseOf(actor), { name: actor.name, img: actor.img ?? "", hidden: false })) return false;
  const { conditions } = creature.actorState;
  return (
    CONDITION_IDS.some((id) => !isLasting(id) && isSet(conditions[id])) ||
    snapshot.offers.flatMap(joinedBy).includes(creature.id) ||
    Boolean(seatOf(snapshot, creature) ?? holdsBy(snapshot, creature)[0])
  );
}

/** A new guise only copies what the tracker shows, so its step belongs in no action's journal. */
export function planNewGuises(snapshot: WorldSnapshot): UpdateStep[] {
  return snapshot.opened().flatMap(({ scene, actorState: { actor } }) => {
    const guise = scene ? undefined : guiseOf(actor);
    const isNew = guise && !same(guise, storedGuise(actor)) && needsGuise(snapshot, actor);
    return isNew ? planFlags(actor, { guise: { v: FORMAT, ...guise } }) : [];
  });
}

/** The end of a guise belongs to the action that ends the fight, so that undoing the action hides the creature again. */
export function planEndedGuises(snapshot: WorldSnapshot): UpdateStep[] {
  return game.actors.contents.flatMap((actor) =>
    storedGuise(actor) && !needsGuise(snapshot, actor) ? planUnflag(actor, "guise") : [],
  );
}
