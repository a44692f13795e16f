/** Upkeep for a creature that fights without a token, when it is given a token or its combatant changes. */

import { endConditions } from "../../rules/conditions/conditions";
import { afterPlacing } from "../../rules/movement/replacement";
import { joinedBy, lapse } from "../../rules/offers/offers";
import { freeFromAll } from "../../rules/settle";
import { fightsUnplaced } from "../../world/actors/fighters";
import { combatantsFor, standInFor } from "../../world/actors/identity";
import type { CombatantDoc } from "../../world/combat/combat";
import { actorAt, type TokenDoc } from "../../world/documents";
import { conditionsInDelta } from "../../world/effects/flag";
import { upkeep } from "../transport/queue";
import { hasFightToPass, passFights } from "./handover";
import { tidy, tidyAll } from "./tidy";

/** A deleted token comes back with its holds, whose unplaced holders may have been given tokens meanwhile. */
function renameHolders(token: TokenDoc): void {
  for (const { holder } of conditionsInDelta(token).holds ?? []) {
    const actor = actorAt(holder);
    const to = actor?.uuid === holder && standInFor(actor, token.parent ?? undefined);
    if (typeof to !== "string" || to === holder) continue;
    void upkeep(() =>
      tidy([to, token.uuid], {
        play(action) {
          const heir = action.creature(to);
          if (heir) afterPlacing(action, holder, heir);
        },
      }),
    );
  }
}

/** An unplaced creature's fights pass to the first token that its actor is given. */
export function onTokenGiven(token: TokenDoc): void {
  const { baseActor, uuid } = token;
  if (!game.user.isGM) return;
  if (baseActor && hasFightToPass(baseActor)) void upkeep(() => passFights(baseActor.uuid, uuid));
  renameHolders(token);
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
