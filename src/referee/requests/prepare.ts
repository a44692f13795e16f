/**
 * Turns a request's fields into a move's arguments. A button's fields go through the same code before the button is
 * drawn, so the button and the referee refuse for the same reasons.
 */

import { idIfCreature } from "../../rules/creatures/creature";
import type { FightState } from "../../rules/fight-state";
import { canMeet, sharedScene } from "../../rules/geometry/placed";
import * as arg from "../../rules/moves/args";
import type { Arg, Args, ArgValues, Authority, Role } from "../../rules/moves/args";
import type { Move } from "../../rules/moves/define";
import type { Creature } from "../../rules/records";
import { each, insist, refuse, type Refusal, Refused, type Verdict } from "../../rules/refusal";
import { fightsUnplaced } from "../../world/actors/fighters";
import { standInFor } from "../../world/actors/identity";
import { actorAt, owns, tokenAt, type UserDoc } from "../../world/documents";
import { currentAdapter } from "../../world/system";

/** The creatures that a request names, by their roles. */
export type Named = Record<Role, Creature[]>;

export interface Prepared {
  args: ArgValues<Args>;
  named: Named;
}

function whyMissing(id: string): Refusal {
  if (tokenAt(id)) return refuse("invalid", "noActor", { creature: { id } });
  return refuse("invalid", /^(Actor|Combat|Compendium)\./.test(id) ? "noSuchActor" : "noToken");
}

/** Finds the creatures and scenes that the fields name, and checks that the user may name them. */
function authorise(
  fight: FightState,
  user: UserDoc,
  shape: Arg<unknown, Prepared["args"]>,
  read: unknown,
): Prepared {
  const named: Named = { acting: [], other: [], extra: [], owned: [] };
  const authority: Authority = {
    creature(id, role) {
      const creature = fight.creature(id);
      if (!creature) throw new Refused(whyMissing(id));
      if ((role === "acting" || role === "owned") && !owns(user, id))
        insist(refuse("not-allowed", "notYours", { creature }));
      named[role].push(creature);
      return creature;
    },
    scene(id) {
      if (id && !game.scenes.has(id)) insist(refuse("invalid", "noScene"));
      return id;
    },
    needGm(field) {
      if (!user.isGM) insist(refuse("not-allowed", "gmOption", { field }));
    },
  };
  return { args: shape.resolve(read, authority, ""), named };
}

function checkCreatures(named: Named, { serves }: Move): Verdict {
  const distinct = [...named.acting, ...named.other];
  return each(Object.values(named).flat(), (creature) => {
    const { actorState } = creature;
    const mustFight = !serves || (actorState.frozen && serves !== "damaged") || !currentAdapter();
    if (mustFight && actorState.problem) return actorState.problem;
    if (!canMeet(creature, { scene: sharedScene(distinct) }))
      return refuse("invalid", "otherScene", { creature });
    const twice = distinct.filter((other) => other.actorState === actorState).length > 1;
    return twice ? refuse("invalid", "sameBody", { creature }) : undefined;
  });
}

/**
 * Refuses a player who names an actor in place of its token, and would so escape reach and walls. The scene that counts
 * is that of the request's tokens, or else the player's own. A fight that began without a token goes on.
 */
function checkUnplaced(creatures: Creature[], user: UserDoc): Verdict {
  const scene = game.scenes.get(sharedScene(creatures) || (user.viewedScene ?? game.scenes.active?.id ?? ""));
  return each(creatures, (creature) => {
    const actor = creature.scene ? undefined : actorAt(creature.id);
    const hasToken = actor && standInFor(actor, scene) !== creature.id && !fightsUnplaced(actor);
    return hasToken ? refuse("invalid", "hasToken", { creature }) : undefined;
  });
}

/**
 * Refuses a user who may not act for the move's first argument. This check comes first, so that such a user gets this
 * refusal whatever else is wrong with the request.
 */
export function checkOwner(
  fight: FightState,
  user: UserDoc,
  { args }: Move,
  fields: Record<string, unknown>,
): void {
  const shape = arg.record(Object.fromEntries(Object.entries(args).slice(0, 1)), "kept");
  authorise(fight, user, shape, arg.read(shape, fields));
}

/**
 * Throws `Refused` for a request that is malformed or not allowed. The caller must still run the move's own `check`.
 */
export function prepare(
  fight: FightState,
  user: UserDoc,
  move: Move,
  fields: Record<string, unknown>,
): Prepared {
  const shape = arg.record({ ...move.args, ...move.moreArgs?.(fields) });
  const prepared = authorise(fight, user, shape, arg.read(shape, fields));
  insist(checkCreatures(prepared.named, move));
  if (!user.isGM && !move.serves) insist(checkUnplaced(Object.values(prepared.named).flat(), user));
  return prepared;
}

/** The refusal that this user would get for this request now, if any. */
export function judge(fight: FightState, move: Move, fields: object): Verdict {
  try {
    const json = JSON.stringify(fields, (_key, value: unknown) => idIfCreature(value));
    const sent = JSON.parse(json) as Record<string, unknown>;
    return move.check(fight, prepare(fight, game.user, move, sent).args);
  } catch (error) {
    if (error instanceof Refused) return error.refusal;
    throw error;
  }
}
