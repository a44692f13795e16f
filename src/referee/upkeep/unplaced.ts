/** Upkeep for a creature that fights without a token, when it is given a token or its combatant changes. */

import { endConditions } from "../../rules/conditions/conditions";
import { joinedBy, lapse } from "../../rules/offers/offers";
import { freeFromAll } from "../../rules/settle";
import { fightsUnplaced } from "../../world/actors/fighters";
import { combatantsFor } from "../../world/actors/identity";
import type { CombatantDoc } from "../../world/combat/combat";
import type { TokenDoc } from "../../world/documents";
import { upkeep } from "../transport/queue";
import { passFights } from "./handover";
import { tidyAll } from "./tidy";

/** An unplaced creature's fights pass to the first token that its actor is given. */
export function onTokenGiven({ baseActor, uuid }: TokenDoc): void {
  if (game.user.isGM && baseActor && fightsUnplaced(baseActor))
    void upkeep(() => passFights(baseActor.uuid, uuid));
}

/** A combatant gives an unplaced creature its name, and may hide it. The effects on its victims show that name. */
export function onCombatantChanged({ actor }: CombatantDoc): void {
  if (game.user.isGM && actor && fightsUnplaced(actor)) void upkeep(() => tidyAll());
}

/**
 * A GM who deletes an unplaced creature's last combatant takes the creature out of its fights, as by deleting a token.
 * A player may delete her own combatant, and is not freed by that.
 */
export function onCombatantDeleted(combatant: CombatantDoc, _options: object, userId: string): void {
  const { actor, tokenId } = combatant;
  if (!game.user.isGM || !actor || !fightsUnplaced(actor)) return;
  const leaves = !tokenId && game.users.get(userId)?.isGM;
  void upkeep(() =>
    tidyAll({
      play(action) {
        const creature = action.creature(actor.uuid);
        if (!leaves || !creature || creature.actorState.frozen || combatantsFor(creature.id).length) return;
        freeFromAll(action, creature);
        lapse(
          action,
          action.offers.filter((offer) => joinedBy(offer).includes(creature.id)),
        );
        endConditions(creature.actorState.conditions, "noToken");
      },
    }),
  );
}
