/** Numbers creatures that have the same name, so that users can tell them apart. */

import { appearanceOf } from "../actors/appearance";
import { fightsUnplaced, wrestlers } from "../actors/fighters";
import { affectedKeys } from "../actors/roster";
import { actorAt, tokenAt, type TokenDoc } from "../documents";
import { plainName } from "./plain-name";
import { nameFor } from "./secrecy";
import { t } from "./text";

export function numbered(name: string, number: number | undefined): string {
  return number ? t("Card.numbered", { name, number }) : plainName(name);
}

/**
 * The number that tells a token from others of the same name, or undefined if `others` has no such token on its
 * scene. The number is the token's position among all the scene's tokens of that name, so every card and window
 * agrees. Hidden tokens come last, and never cause a visible token to be numbered.
 */
function numberAmong(token: TokenDoc, others: TokenDoc[]): number | undefined {
  const isNamesake = ({ name, parent, hidden }: TokenDoc): boolean =>
    name === token.name && parent === token.parent && (token.hidden || !hidden);
  if (!others.some((other) => other !== token && isNamesake(other))) return undefined;
  const namesakes: TokenDoc[] = token.parent?.tokens.filter(isNamesake) ?? [];
  return namesakes.sort((a, b) => +a.hidden - +b.hidden).indexOf(token) + 1;
}

/** `numberAmong` for an unplaced creature, whose number is its position among the world's actors of that name. */
function numberAmongActors(id: string, others: string[]): number | undefined {
  const own = appearanceOf(id);
  const isNamesake = (other: string): boolean => {
    const look = appearanceOf(other);
    return Boolean(own && look?.name === own.name && (own.hidden || !look.hidden));
  };
  if (!others.some((other) => other !== id && isNamesake(other))) return undefined;
  const namesakes = game.actors.map(({ uuid }) => uuid).filter(isNamesake);
  const isHidden = (other: string): number => Number(appearanceOf(other)?.hidden);
  return namesakes.sort((a, b) => isHidden(a) - isHidden(b)).indexOf(id) + 1;
}

/** Makes a function that gives a creature's number, if another of its name is fighting or is among `more`. */
export function numberer(more: string[]): (id: string) => number | undefined {
  const fighting = wrestlers();
  const ids = [...new Set([...affectedKeys(), ...fighting, ...more])];
  const tokens = ids.flatMap((id) => tokenAt(id) ?? []);
  // The roster lists a linked actor by its own UUID, even while the actor fights through a token.
  const unplaced = ids.filter((id) => {
    const actor = tokenAt(id) ? undefined : actorAt(id);
    return actor && (more.includes(id) || fightsUnplaced(actor, () => fighting));
  });
  return (id) => {
    const token = tokenAt(id);
    return token ? numberAmong(token, tokens) : numberAmongActors(id, unplaced);
  };
}

/**
 * Makes a function that names creatures for this user. A name gets a number if another creature of that name is
 * fighting, selected or targeted.
 */
export function namer(): (id: string) => string {
  let numberOf: ReturnType<typeof numberer> | undefined;
  return (id) => {
    const [look, name] = [appearanceOf(id), nameFor(game.user, id)];
    if (!look || plainName(look.name) !== name) return name;
    numberOf ??= numberer(
      [...(canvas.tokens?.controlled ?? []), ...game.user.targets].map(({ document }) => document.uuid),
    );
    return numbered(name, numberOf(id));
  };
}
