/** The creatures that a user may pick from a list, or name in a chat command, instead of pointing at a token. */

import { visibilityIn } from "../../referee/cards/private-fights";
import { appearanceOf } from "../../world/actors/appearance";
import { engaged, fightsUnplaced } from "../../world/actors/fighters";
import { actorAt, isMine, tokenAt, type TokenDoc } from "../../world/documents";
import type { WorldSnapshot } from "../../world/snapshot";
import { canSee } from "../map/sight";
import { idOfCombatant, type Sides, viewedScene } from "./selection";

function hasNoToken(id: string): boolean {
  return !tokenAt(id);
}

/** The creature of each row that this user's tracker shows, in the tracker's order. */
export function inTracker(): string[] {
  return (game.combat?.turns ?? []).flatMap(
    (combatant) => (combatant.visible && idOfCombatant(combatant)) || [],
  );
}

function isUnplacedFighter(id: string): boolean {
  const actor = hasNoToken(id) && actorAt(id);
  return actor ? fightsUnplaced(actor) : false;
}

function tokensOn(scene = viewedScene()): TokenDoc[] {
  return scene?.tokens.filter(({ actorId, hidden }) => actorId !== null && (game.user.isGM || !hidden)) ?? [];
}

/**
 * Whether selecting and targeting may not reach the creatures that the user means, so that a list must. `known` are the
 * creatures that the user has already chosen.
 */
export function isOffMap(known: string[] = []): boolean {
  const tokens = tokensOn().filter(({ uuid }) => !known.includes(uuid));
  return !canvas.ready || !tokens.length || [...known, ...inTracker()].some(hasNoToken);
}

/** The actors in this user's sidebar that have none of these tokens: the players' first, and each group by name. */
function actorsWithout(tokens: TokenDoc[]): string[] {
  const placed = new Set(tokens.map(({ actorId }) => actorId));
  const { compare } = new Intl.Collator(game.i18n.lang, { numeric: true });
  return game.actors
    .filter(({ id, visible }) => visible && !placed.has(id))
    .map(({ uuid, name, hasPlayerOwner }) => ({ uuid, name, hasPlayerOwner }))
    .sort((a, b) => +b.hasPlayerOwner - +a.hasPlayerOwner || compare(a.name, b.name))
    .map(({ uuid }) => uuid);
}

/** The scene's tokens, the tracker's combatants and whoever openly fights unplaced. With no combat or map, the actors too. */
function everyoneAround(fight: WorldSnapshot, known: string[]): string[] {
  const scene = tokenAt(known[0] ?? "")?.parent ?? viewedScene();
  const combatants = inTracker();
  const visible = visibilityIn(fight);
  const all = new Set([
    ...tokensOn(scene).map(({ uuid }) => uuid),
    ...combatants,
    ...engaged().filter((id) => isUnplacedFighter(id) && visible.anyFightOf(id)),
    ...(!combatants.length && isOffMap(known) ? actorsWithout(scene?.tokens.contents ?? []) : []),
  ]);
  return [...all].filter((id) => !known.includes(id));
}

/** The other creatures that the first of `closers` can see, or with no closers, that the user can. */
export function foesInSight(fight: WorldSnapshot, closers: string[]): string[] {
  const viewer = tokenAt(closers[0] ?? "");
  return everyoneAround(fight, closers).filter((id) => {
    const token = tokenAt(id);
    if (!token) return isMine({ id }) || appearanceOf(id)?.hidden === false;
    return (!viewer || token.parent === viewer.parent) && canSee(viewer, token);
  });
}

/** Who could fill the side that is empty: the user's own creatures as closers, and then the foes in sight. */
export function candidatesFor(fight: WorldSnapshot, { closers, defenders }: Sides): string[] {
  return closers.length
    ? foesInSight(fight, closers)
    : everyoneAround(fight, defenders).filter((id) => isMine({ id }));
}
