/** Upkeep for a creature that fights without a token, when it is given a token or its combatant changes. */

import { foesOf } from "../../rules/brawl/brawl";
import { endConditions, noConditions } from "../../rules/conditions/conditions";
import { partnersOf } from "../../rules/control/holds";
import { canMeet } from "../../rules/geometry/placed";
import { afterPlacing, renamed } from "../../rules/movement/replacement";
import { joinedBy, lapse } from "../../rules/offers/offers";
import type { Creature } from "../../rules/records";
import { freeFromAll } from "../../rules/settle";
import { hasActed, noteActed } from "../../rules/time/turns";
import { fightsUnplaced } from "../../world/actors/fighters";
import { combatantsFor } from "../../world/actors/identity";
import type { CombatantDoc } from "../../world/combat/combat";
import type { TokenDoc } from "../../world/documents";
import type { StoredCreature } from "../../world/snapshot";
import { plan } from "../../world/steps/plan";
import { type LiveAction, openAction } from "../action";
import { renameOnCards } from "../cards/renaming";
import { upkeep } from "../transport/queue";
import { sendAll } from "../writing/send";
import { Writing } from "../writing/writing";
import { tidy, tidyAll } from "./tidy";

type Finish = (action: LiveAction, token: StoredCreature) => void;

/**
 * Begins to hand an actor's conditions and dropped items to its unlinked token, and returns the rest of the work.
 * The token gains its conditions before the actor loses them, so a job that is cut short can run again. Prone,
 * unconscious and the items go the other way round, because the token cannot have its own while it inherits the
 * actor's. Nothing is settled in between, or the fights would end halfway.
 */
async function handOver(first: LiveAction, actor: StoredCreature, heir: StoredCreature): Promise<Finish> {
  const { conditions, fallen } = actor.actorState;
  const { prone, unconscious, dead } = conditions;
  const items = fallen.flatMap(({ id, scene }) => (scene ? [] : id));
  Object.assign(conditions, { prone: false, unconscious: false });
  heir.actorState.conditions = { ...renamed(conditions, actor.id, heir.id), dead: false };
  for (const item of items) first.cause({ kind: "return", creature: actor.id, item });
  await new Writing([]).write(plan(first, first.consequences, []), first);

  return (action, token) => {
    const left = action.creature(actor.id)?.actorState;
    if (left) left.conditions = { ...noConditions(), dead };
    Object.assign(token.actorState.conditions, { prone, unconscious });
    for (const item of items) action.cause({ kind: "drop", creature: token.id, item });
  };
}

function opponentsOf(action: LiveAction, creature: StoredCreature): Creature[] {
  const inStunts = action.offers.map(joinedBy).filter((ids) => ids.includes(creature.id));
  return [
    ...partnersOf(action, creature),
    ...foesOf(action, creature),
    ...inStunts.flat().flatMap((id) => action.creature(id) ?? []),
  ];
}

async function passFights(from: string, to: string): Promise<void> {
  const first = openAction();
  const [actor, heir] = [first.creature(from), first.creature(to)];
  if (!actor || !heir || actor.actorState.frozen || !fightsUnplaced(actor.actorState.actor)) return;
  // A token on another scene than the actor's opponents would part them, so the fights then stay with the actor.
  if (!opponentsOf(first, actor).every((other) => canMeet(other, heir))) return;
  const acted = hasActed(first, actor);
  const finish = heir.actorState === actor.actorState ? undefined : await handOver(first, actor, heir);
  await tidy([to], {
    play(action) {
      const token = action.creature(to);
      if (!token) return;
      finish?.(action, token);
      afterPlacing(action, from, token);
      if (acted) noteActed(action, token);
    },
  });
  await sendAll(renameOnCards(from, to));
}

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
