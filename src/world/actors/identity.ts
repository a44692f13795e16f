/**
 * Which creature a token, an actor or a combatant stands for. A creature's id is its token's UUID, or for an
 * *unplaced* creature, which fights without a token, its actor's UUID.
 */

import { refuse, type Refusal } from "../../rules/refusal";
import { type CombatantDoc, listsCreature } from "../combat/combat";
import type { ActorDoc, SceneDoc, TokenDoc } from "../documents";
import { fighters, fightsUnplaced } from "./fighters";

/** A hidden token counts for a player only if the actor has no other, or a refusal would give that token away. */
function tokensOn(scene: SceneDoc | undefined, actor: ActorDoc): TokenDoc[] {
  const all = scene?.tokens.filter(({ actorId }) => actorId === actor.id) ?? [];
  // An unlinked token has HP and conditions of its own, so it has no part in a fight that its actor is already in.
  const own = all.some(({ actorLink }) => !actorLink) && fightsUnplaced(actor);
  const tokens = own ? all.filter(({ actorLink }) => actorLink) : all;
  const known = tokens.filter(({ hidden, isOwner }) => !hidden || isOwner);
  return known.length ? known : tokens.slice(0, 1);
}

/**
 * The id of the creature that a caller on this scene means by a document. An actor's only token there stands for the
 * actor, and an actor with none is unplaced. A combatant means its token, or else its actor.
 */
export function standInFor(
  document: TokenDoc | ActorDoc | CombatantDoc,
  scene: SceneDoc | undefined,
): string | Refusal {
  if (document instanceof TokenDocument) return document.uuid;
  if (document.token) return document.token.uuid;
  const actor = document instanceof Actor ? document : document.actor;
  if (!actor) return refuse("invalid", "noCombatantActor", { name: document.name ?? "" });
  const [token, ...others] = actor.pack ? [] : tokensOn(scene, actor);
  return others.length
    ? refuse("invalid", "severalTokens", { name: token?.name ?? "" })
    : (token ?? actor).uuid;
}

/**
 * The id under which a row of the combat tracker fights, whatever scene the user is on. A row without a token fights
 * as its actor, unless the actor's fight has since passed to a token.
 */
export function fighterOf(combatant: CombatantDoc): string | undefined {
  const { token, actor } = combatant;
  if (token || !actor) return token?.uuid;
  if (fightsUnplaced(actor)) return actor.uuid;
  return fighters().find((id) => id !== actor.uuid && listsCreature(combatant, id)) ?? actor.uuid;
}

/** The creature's rows in every combat. Several rows that share an actor and have no token are one creature. */
export function combatantsFor(id: string): CombatantDoc[] {
  return game.combats.contents.flatMap((combat) =>
    combat.combatants.filter((combatant) => listsCreature(combatant, id)),
  );
}
