/** Reads Foundry's combats. */

import type { CombatPosition } from "../../rules/fight-state";
import { actorAt, keyOf, tokenAt, type ActorDoc, type TokenDoc } from "../documents";
import { roundsActed } from "./acted";
import { missedRounds } from "./turn-order";

export type CombatDoc = Combat.Implementation;
export type CombatantDoc = Combatant.Implementation;

/** Whether a combatant's token is this token, or shares its actor. A linked actor's token on another scene does not. */
function hasToken({ token: other }: CombatantDoc, token: TokenDoc): boolean {
  if (!other || other.parent !== token.parent) return false;
  return other.id === token.id || (other.actorLink && token.actorLink && other.actorId === token.actorId);
}

/** Whether a combatant that has no token stands for this token, as it does once its actor has been given one. */
function borrowsToken({ tokenId, actorId, parent }: CombatantDoc, token: TokenDoc): boolean {
  if (tokenId || !actorId || actorId !== token.actorId) return false;
  if (parent?.scene && parent.scene !== token.parent) return false;
  return (
    token.actorLink || !token.parent?.tokens.some((other) => other !== token && other.actorId === actorId)
  );
}

/** Whether a combatant stands for the creature with this id. */
export function listsCreature(combatant: CombatantDoc, id: string): boolean {
  const token = tokenAt(id);
  if (token) return hasToken(combatant, token) || borrowsToken(combatant, token);
  const { token: own, tokenId, actorId } = combatant;
  return own ? own.actorLink && id === `Actor.${own.actorId}` : !tokenId && id === `Actor.${actorId}`;
}

export function combatantsOf(actor: ActorDoc): Combatant.Implementation[] {
  return game.combats.contents.flatMap((combat) =>
    combat.combatants.filter((combatant) =>
      Boolean(combatant.actor && keyOf(combatant.actor) === keyOf(actor)),
    ),
  );
}

/** The combats that have begun, the active one first. */
export function running(): CombatDoc[] {
  return game.combats.filter((combat) => combat.started).sort((a, b) => +b.active - +a.active);
}

function listsUnplaced({ combatants }: CombatDoc): boolean {
  return combatants.some(({ actorId, tokenId }) => Boolean(actorId && !tokenId));
}

/** A combat that is on no scene and lists only actors counts on every scene, as Foundry shows it on every scene. */
function isEverywhere(combat: CombatDoc): boolean {
  return !combat.scene && listsUnplaced(combat) && !combat.combatants.some(({ tokenId }) => Boolean(tokenId));
}

/** The combat that is running on a scene. For no scene, "", that is one that lists actors, or else the active scene's. */
export function combatOn(scene: string): CombatDoc | undefined {
  const combats = running();
  const on = (id: string | null | undefined): CombatDoc | undefined =>
    combats.find(
      (combat) =>
        id && (combat.scene?.id === id || combat.combatants.some(({ token }) => token?.parent?.id === id)),
    );
  if (scene) return on(scene) ?? combats.find(isEverywhere);
  return combats.find(listsUnplaced) ?? on(game.scenes.active?.id);
}

/**
 * The creature's index in the combat's order of turns, or -1 if the tracker does not list it. A token's own row comes
 * before one that only names its actor.
 */
export function turnIndexOf({ turns }: CombatDoc, id: string): number {
  const token = tokenAt(id);
  const own = token ? turns.findIndex((combatant) => hasToken(combatant, token)) : -1;
  if (own >= 0) return own;
  return turns.findIndex((combatant) =>
    token ? borrowsToken(combatant, token) : listsCreature(combatant, id),
  );
}

function positionIn(combat: CombatDoc, id: string): CombatPosition {
  const { round } = combat;
  const actor = actorAt(id);
  const acted = Boolean(actor && roundsActed(combat, actor).includes(round));
  const position = { combat: combat.id ?? "", round, acted };
  const index = turnIndexOf(combat, id);
  if (index < 0) return { ...position, turn: "none" };
  const current = combat.turn ?? -1;
  const turn = index > current ? "coming" : index === current ? "now" : "over";
  return { ...position, turn, missed: missedRounds(combat, combat.turns[index]?.id ?? "") };
}

/**
 * The creature's position in a running combat. The first choice is `kept`, the combat that the caller has been
 * counting rounds in. Next is a combat that lists the creature, and last the combat on the creature's scene.
 */
export function combatPositionOf(id: string, kept?: string): CombatPosition | null {
  const combats = running();
  const combat =
    combats.find((each) => each.id === kept) ??
    combats.find((each) => turnIndexOf(each, id) >= 0) ??
    combatOn(tokenAt(id)?.parent?.id ?? "");
  return combat ? positionIn(combat, id) : null;
}
