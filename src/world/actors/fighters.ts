import { isLasting } from "../../rules/conditions/conditions";
import { joinedBy, partiesTo } from "../../rules/offers/offers";
import { actorAt, actorByKey, type ActorDoc, keyOf, rawFlag, type TokenDoc } from "../documents";
import { readConditions } from "../effects/flag";
import { unfinishedHandovers } from "../storage/handovers";
import { sceneIds, storedBrawls, storedOffers } from "../storage/scene-records";
import { affectedKeys } from "./roster";

/** The ids of the creatures in a hold, a brawl or an open stunt, or that a hold has lifted. No actor's sheet is read. */
export function wrestlers(affected = affectedKeys()): string[] {
  const held = affected.flatMap((key) => {
    const actor = actorByKey(key);
    const { holds = [], lifted } = actor ? readConditions(actor).conditions : {};
    return [...holds.flatMap(({ holder, target }) => [holder, target]), ...(lifted ? [lifted.token] : [])];
  });
  const brawlers = sceneIds().flatMap((scene) => storedBrawls.on(scene).flatMap((brawl) => brawl.brawlers));
  return [...held, ...brawlers.map(({ id }) => id), ...storedOffers.all().flatMap(joinedBy)];
}

/** The creature ids and actor keys of the `wrestlers`, and of everyone on the roster. */
export function engaged(): string[] {
  const affected = affectedKeys();
  return [...affected, ...wrestlers(affected)];
}

/** The ids of the creatures that the actor's conditions were put on. Prone, unconscious and dead do not count. */
export function bearersOf(actor: ActorDoc): string[] {
  const flags = [...readConditions(actor).effects.values()].map(({ flag }) => flag);
  return flags.flatMap(({ kind, token }) => (isLasting(kind) ? [] : token));
}

/** Whether the actor is among the `wrestlers`, or has a condition, as itself and not through a token. */
export function fightsUnplaced(actor: ActorDoc, everyWrestler: () => string[] = wrestlers): boolean {
  return !actor.token && (bearersOf(actor).includes(actor.uuid) || everyWrestler().includes(actor.uuid));
}

/** Everyone `engaged`, and the parties to any offer. An offer can outlast the hold that Break free has ended. */
export function fighters(): string[] {
  return [...engaged(), ...storedOffers.all().flatMap(partiesTo)];
}

/** Whether upkeep may have work to do. A guise or a handover can outlast every trace of its fight. */
export function hasUpkeep(): boolean {
  if (fighters().length || unfinishedHandovers().length) return true;
  return game.actors.some((actor) => rawFlag(actor, "guise") !== undefined);
}

/** The fighters that a change to this actor affects: the actor's own tokens, and unlinked tokens based on the actor. */
export function fightersOf(actor: Actor.Implementation): string[] {
  const key = keyOf(actor);
  return fighters().filter((id) => {
    const other = actorAt(id);
    return other && (keyOf(other) === key || other.token?.baseActor?.uuid === key);
  });
}

/** Whether `ids` has the token or its linked actor. A restraint on a linked actor, for example, names no token. */
export function isAmong(ids: string[], token: TokenDoc): boolean {
  return ids.includes(token.uuid) || (token.actorLink && ids.includes(`Actor.${token.actorId}`));
}
