/**
 * Which names and numbers each user is shown. Foundry sends every actor to every client, so only the display is
 * secret.
 */

import { appearanceOf } from "../actors/appearance";
import { actorAt, owns, type UserDoc } from "../documents";
import { setting } from "../storage/settings";
import { plainName } from "./plain-name";
import { t } from "./text";

/** Whether a user may be shown a creature's HP, AC, bonuses and unequipped inventory. */
export function knowsNumbers(user: UserDoc | null, id: string): boolean {
  if (user?.isGM || setting("revealNpc")) return true;
  const actor = actorAt(id);
  return Boolean(actor && (actor.hasPlayerOwner || (user && actor.testUserPermission(user, "OBSERVER"))));
}

/**
 * The name that a user sees for a creature: "someone" for a hidden creature that the user does not own. A null user
 * stands for the public.
 */
export function nameFor(user: UserDoc | null, id: string): string {
  const { name = "", hidden } = appearanceOf(id) ?? {};
  return plainName(hidden && !(user && owns(user, id)) ? "" : name) || t("Card.someone");
}
