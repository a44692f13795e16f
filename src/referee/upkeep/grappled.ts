/**
 * When a user or another module gives a creature the game system's own Grappled status, this file offers the GM a
 * card that turns the status into a hold.
 */
import { adoptStatus, hasGrip, looseStatuses } from "../../rules/control/grips";
import { holdOn } from "../../rules/control/holds";
import { isIncapacitated } from "../../rules/creatures/creature";
import { canMeet } from "../../rules/geometry/placed";
import { inReach } from "../../rules/geometry/reach";
import { distance } from "../../rules/geometry/shapes";
import type { Creature } from "../../rules/records";
import { fightsUnplaced } from "../../world/actors/fighters";
import { combatantsFor, fighterOf } from "../../world/actors/identity";
import {
  actorAt,
  actorByKey,
  type ActorDoc,
  type EffectDoc,
  gmIds,
  keyOf,
  tokenAt,
  tokensOf,
} from "../../world/documents";
import type { WorldSnapshot } from "../../world/snapshot";
import { houseRules } from "../../world/storage/settings";
import { currentAdapter, givesGrappled } from "../../world/system";
import { openAction } from "../action";
import { cardIndex } from "../cards/card-index";
import { onPlainCard, type Placement } from "../cards/placement";
import { commit } from "../commit";
import { upkeep } from "../transport/queue";

/** The `name` of the record that makes the offer. */
export const GRAPPLED_OFFER = "grappled";

const MAX_SUSPECTS = 4;

/** The creatures through which an actor may fight: its tokens, or the actor itself if it is unplaced or has none. */
function idsOf(actor: ActorDoc): string[] {
  const tokens = fightsUnplaced(actor) ? [] : tokensOf(actor);
  return (tokens.length ? tokens : [actor]).map(({ uuid }) => uuid);
}

/** The tokens on a creature's scene, or for an unplaced creature, everyone in its combats. */
function company({ id, scene }: Creature): string[] {
  if (scene) return game.scenes.get(scene)?.tokens.map(({ uuid }) => uuid) ?? [];
  const rows = combatantsFor(id).flatMap(({ parent }) => parent?.turns ?? []);
  return [...new Set(rows.flatMap((row) => fighterOf(row) ?? []))];
}

/**
 * The creatures that may be holding the target, likeliest first: those of the actor that the effect came from, or, if
 * the effect names no such actor, any creature within reach.
 */
function suspects(fight: WorldSnapshot, target: Creature, origin: string): Creature[] {
  const source = actorAt(/^(Scene\.\w+\.Token|Actor)\.\w+/.exec(origin)?.[0] ?? "");
  // An effect on a token may name the actor behind unlinked tokens, which is itself no suspect unless it is in combat.
  const isSuspect = (id: string): boolean => !target.scene || Boolean(tokenAt(id) ?? combatantsFor(id)[0]);
  const named = source && source !== actorAt(target.id) ? idsOf(source).filter(isSuspect) : [];
  const away = ({ place }: Creature): number => (place && target.place ? distance(place, target.place) : 0);
  return (named.length ? named : company(target))
    .flatMap((id) => fight.creature(id) ?? [])
    .filter((creature) => canMeet(creature, target) && creature.actorState !== target.actorState)
    .filter((creature) => !creature.actorState.problem && !isIncapacitated(creature))
    .filter((creature) => named.length > 0 || inReach(fight, creature, target))
    .sort((a, b) => +hasGrip(b) - +hasGrip(a) || away(a) - away(b))
    .slice(0, MAX_SUSPECTS);
}

async function offerHold(key: string, effect: string, origin: string, once: string): Promise<void> {
  const action = openAction();
  const actor = actorByKey(key);
  const creatures = (actor ? idsOf(actor) : []).flatMap((id) => action.creature(id) ?? []);
  const [[target, holders = []] = []] = creatures
    .map((each) => [each, suspects(action, each, origin)] as const)
    .filter(([, found]) => found.length)
    .sort(([a], [b]) => +(b.scene === game.scenes.active?.id) - +(a.scene === game.scenes.active?.id));
  if (!target || target.actorState.problem || !looseStatuses(target).includes(effect)) return;
  if (cardIndex().byRequest.has(once)) return;

  // If a suspect already holds the target, the status becomes part of that hold, and nothing is offered.
  const creature = holders.find((each) => holdOn(action, each, target));
  if (creature) adoptStatus(action, { creature, target });
  else action.tell("grappled", { target });
  const sides = [holders.map(({ id }) => id), [target.id]];
  const place = (): Placement => ({
    ...onPlainCard("ruling", gmIds()),
    subject: `${GRAPPLED_OFFER} ${key}`,
    sides,
  });
  await commit(action, { name: GRAPPLED_OFFER, once, named: [], place });
}

/** Call this for an effect that is new, or has been switched on again. */
export function onEffectGained(effect: EffectDoc): void {
  const { parent, id, origin, uuid, _stats } = effect;
  if (!game.user.isGM || !(parent instanceof Actor) || parent.pack || !givesGrappled(effect)) return;
  const { adoptGrappled, controlPoints } = houseRules();
  if (!adoptGrappled || !controlPoints || !currentAdapter()) return;
  const once = `${GRAPPLED_OFFER} ${uuid} ${_stats.modifiedTime}`;
  void upkeep(() => offerHold(keyOf(parent), id ?? "", origin ?? "", once));
}
