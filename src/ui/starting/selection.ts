/** Whom the user has selected and targeted, as creatures' ids. */

import { refuse, type Verdict } from "../../rules/refusal";
import { isAmong } from "../../world/actors/fighters";
import { standInFor } from "../../world/actors/identity";
import type { CombatantDoc } from "../../world/combat/combat";
import { type SceneDoc, tokenAt } from "../../world/documents";

export function viewedScene(): SceneDoc | undefined {
  return canvas.scene ?? game.scenes.active ?? undefined;
}

/** The creature that this user means by a row of the tracker. Undefined if the row has no actor, or several tokens. */
export function idOfCombatant(combatant: CombatantDoc): string | undefined {
  const found = standInFor(combatant, viewedScene());
  return typeof found === "string" ? found : undefined;
}

export function targetedIds(): string[] {
  return [...game.user.targets].map(({ document }) => document.uuid);
}

export function controlledIds(): string[] {
  return canvas.tokens?.controlled.map(({ document }) => document.uuid) ?? [];
}

/**
 * The user's character: its first token on the viewed scene, or else its combatant, or else the character unplaced. A
 * GM's character counts only by its token, since a GM with no map could otherwise never pick another creature.
 */
function ownCharacter(): string | undefined {
  const { character, isGM } = game.user;
  if (!character) return undefined;
  const token = viewedScene()?.tokens.find(({ actorId }) => actorId === character.id);
  if (token ?? isGM) return token?.uuid;
  const combatant = game.combat?.combatants.find(({ actor }) => actor?.id === character.id);
  return (combatant && idOfCombatant(combatant)) ?? character.uuid;
}

/** The selected tokens, or with nothing selected, the user's own character. */
export function selectedIds(): string[] {
  const selected = controlledIds();
  return selected.length ? selected : [ownCharacter() ?? []].flat();
}

/** Whether `ids` has this creature, or the linked actor of this token. */
export function isListed(ids: string[], id: string): boolean {
  const token = tokenAt(id);
  return token ? isAmong(ids, token) : ids.includes(id);
}

export interface Sides {
  closers: string[];
  defenders: string[];
}

/** A GM often has the target selected too. Such a token counts only as a target, unless no other token is selected. */
export function sidesOf(selected = selectedIds(), defenders = targetedIds()): Sides {
  const others = selected.filter((id) => !defenders.includes(id));
  return others.length
    ? { closers: others, defenders }
    : { closers: selected, defenders: defenders.filter((id) => !selected.includes(id)) };
}

export function whatIsMissing({ closers, defenders }: Sides): Verdict {
  if (!closers.length) return refuse("invalid", "selectToken");
  return defenders.length ? undefined : refuse("invalid", "targetFoe");
}
