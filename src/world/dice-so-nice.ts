/**
 * Gives each creature's dice to its own player in Dice So Nice. That module throws all of a message's dice as its
 * author's, and the author of every card is a GM. So each die notes its player, and every client splits the throw.
 */

import { get } from "../systems/reading/values";
import { isActive, tolerate } from "./companions";
import { rollOfDice } from "./dice";
import { appearanceOf } from "./actors/appearance";
import { actorAt, owns, type UserDoc } from "./documents";

/** The key in a die's options that holds the id of its player. */
const PLAYER = "clinchPlayer";

/** Dice So Nice draws a `ghost` roll with blank faces, and plays no special effect for a `secret` one. */
type ShownRoll = Roll & { ghost?: boolean; secret?: boolean };

/** What the hook `diceSoNiceRollStart` may change. `dsnRoll` is thrown in place of `roll`. */
export interface RollStart {
  roll: ShownRoll;
  dsnRoll?: ShownRoll;
  user: UserDoc;
  blind?: boolean;
}

/** What Dice So Nice adds to `game`, as read in its source. */
interface WithDice {
  dice3d?: {
    showForRoll(
      roll: Roll,
      user: UserDoc,
      sync: boolean,
      to: string[] | null,
      blind: boolean,
      messageId?: string | null,
    ): unknown;
  };
}

/**
 * The player who rolls for a creature: the requester if she owns it, or else the owner whose character it is, or else
 * any owner. A hidden creature has no player, because the look of the dice would say who is hiding.
 */
function playerOf(id: string, requester: UserDoc): UserDoc | undefined {
  const owners = appearanceOf(id)?.hidden ? [] : game.users.filter((user) => !user.isGM && owns(user, id));
  return (
    owners.find((user) => user.id === requester.id) ??
    owners.find(({ character }) => character?.id === actorAt(id)?.id) ??
    owners.find(({ active }) => active) ??
    owners[0]
  );
}

/** Notes on a creature's dice which player they belong to. */
export function notePlayer(roll: Roll, creature: string, requester: UserDoc): void {
  const player = isActive("dice-so-nice") ? playerOf(creature, requester) : undefined;
  for (const { options } of player ? roll.dice : []) Object.assign(options, { [PLAYER]: player?.id });
}

function notedPlayer(die: unknown): UserDoc | undefined {
  const id = get(die, `options.${PLAYER}`);
  return typeof id === "string" ? game.users.get(id) : undefined;
}

/**
 * Splits a throw by player. The first player's dice stay in the throw that the card waits for, and the other dice are
 * thrown beside them, on this client only.
 */
function splitThrow(messageId: string | null, context: RollStart): void {
  const { dice, ghost, secret } = context.dsnRoll ?? context.roll;
  if (context.blind || !dice.some(notedPlayer)) return;
  const userOf = (die: unknown): UserDoc => notedPlayer(die) ?? context.user;
  const [first, ...others] = [...new Set(dice.map(userOf))].map((user) => ({
    user,
    roll: Object.assign(rollOfDice(dice.filter((die) => userOf(die) === user)), { ghost, secret }),
  }));
  if (!first) return;
  context.user = first.user;
  if (others.length) context.dsnRoll = first.roll;
  for (const { user, roll } of others)
    void tolerate(() => (game as WithDice).dice3d?.showForRoll(roll, user, false, null, false, messageId));
}

export function watchThrows(): void {
  Hooks.on(
    "diceSoNiceRollStart",
    (messageId, context) => void tolerate(() => splitThrow(messageId, context)),
  );
}

/** Animates rolls that are kept off the chat message. Dice So Nice animates a message's own rolls itself. */
export function animateApart(rolls: Roll[], viewers: string[] | null): void {
  const blind = viewers !== null && !viewers.includes(game.user.id);
  for (const roll of rolls) {
    const user = notedPlayer(roll.dice[0]) ?? game.user;
    void tolerate(() => (game as WithDice).dice3d?.showForRoll(roll, user, true, viewers, blind));
  }
}
