/**
 * Keeps a creature's fights and conditions when its token is *relinked* to another actor, or *replaced* by a new
 * token, as on a change of scene or a polymorph. Fights name tokens but conditions are stored on actors, so either
 * change would otherwise part the two.
 */
import {
  CONDITION_IDS,
  type Conditions,
  isSet,
  type LastingCondition,
  noConditions,
  takeOff,
} from "../../rules/conditions/conditions";
import type { Hold } from "../../rules/conditions/values";
import { afterReplacements } from "../../rules/movement/replacement";
import { get, textOf } from "../../systems/reading/values";
import { fighters, isAmong } from "../../world/actors/fighters";
import { affectedKeys, tokenBearsOurs } from "../../world/actors/roster";
import { actorAt, actorByKey, owns, tokenAt, type TokenDoc } from "../../world/documents";
import { conditionsInDelta, lastingInDelta, readConditions } from "../../world/effects/flag";
import { isInTransit, TOGETHER, type Transit, transits } from "../../world/map/transit";
import { planEffectDeletion } from "../../world/steps/existence";
import { pause } from "../../world/timers";
import type { LiveAction } from "../action";
import { participantOf } from "../cards/participants";
import type { Participant } from "../cards/record";
import { upkeep } from "../transport/queue";
import { countOwedRounds } from "./rounds";
import { tidy, tidyAll } from "./tidy";

/** Gives the token's actor these conditions. Holds on the actor's other tokens stay. */
function takeOn(action: LiveAction, token: string, conditions: Partial<Conditions>): void {
  const actorState = action.creature(token)?.actorState;
  if (!actorState || actorState.frozen) return;
  const others = actorState.conditions.holds.filter(({ target }) => target !== token && actorAt(target));
  for (const [id, value] of Object.entries(structuredClone(conditions)))
    if (isSet(value)) Object.assign(actorState.conditions, { [id]: value });
  actorState.conditions.holds = [...others, ...structuredClone(conditions.holds ?? [])];
}

/** Clears the token's conditions, except death, to make way for those that come from its former token or actor. */
function wipe(action: LiveAction, token: string): void {
  const actorState = action.creature(token)?.actorState;
  if (actorState && !actorState.frozen)
    takeOff(
      actorState.conditions,
      CONDITION_IDS.filter((id) => id !== "dead"),
    );
}

/** The linked actor that the token has just left, if that actor still has the token's conditions. */
function formerActor(token: TokenDoc): [key: string, Conditions] | undefined {
  const keys = affectedKeys().filter((key) => key.startsWith("Actor.") && key !== token.actor?.uuid);
  for (const key of keys) {
    const actor = actorByKey(key);
    const { effects, conditions } = actor ? readConditions(actor) : {};
    const named = [...(effects?.values() ?? [])].map(({ flag }) => flag.token);
    if (conditions && [...named, ...conditions.holds.map(({ target }) => target)].includes(token.uuid))
      return [key, conditions];
  }
  return undefined;
}

/**
 * Moves the conditions of a relinked token to its new actor. The former actor is read at once, not in the queued job,
 * because a game system may delete the polymorphed form that a token has just left.
 */
export function onRelinked(token: TokenDoc, changed: object): void {
  const [key, former] = formerActor(token) ?? [];
  const toggled = "actorLink" in changed;
  const conditions = former ?? (toggled && token.actorLink ? conditionsInDelta(token) : {});
  if (!fighters().length && !Object.keys(conditions).length) return;

  // A hold on another token of the former actor stays with that token.
  const stays = ({ target }: Hold): boolean => target !== token.uuid && tokenAt(target)?.actor?.uuid === key;
  const holds = conditions.holds?.filter((hold) => !key || !stays(hold));

  function leave(action: LiveAction): void {
    const left = action.byKey(key ?? "")?.actorState;
    if (!left || left.frozen) return;
    const { dead, holds } = left.conditions;
    left.conditions = { ...noConditions(), dead, holds: holds.filter(stays) };
  }
  function arrive(action: LiveAction): void {
    if (toggled && !token.actorLink) wipe(action, token.uuid);
    if (Object.keys(conditions).length) takeOn(action, token.uuid, { ...conditions, holds, dead: false });
  }
  void upkeep(async () => {
    // An unlinked token inherits its base actor's effects, so the former actor's are removed first.
    if (key && !token.actorLink) await tidy([key], { play: leave });
    await tidyAll({
      play(action) {
        leave(action);
        arrive(action);
      },
    });
  });
}

/**
 * Makes a new token's lasting conditions (prone, unconscious and dead) match those `present` on the token that it
 * replaced. The two can differ if the new token was made from older data, as when dnd5e reverts a polymorph.
 */
function matchLasting(action: LiveAction, token: string, present: LastingCondition[]): void {
  const [actorState, heir] = [action.creature(token)?.actorState, tokenAt(token)];
  if (!actorState || actorState.frozen || !heir) return;
  const { actor, conditions, statuses } = actorState;
  for (const [kind, id] of lastingInDelta(heir)) {
    const effect = actor.effects.get(id);
    if (effect && !present.includes(kind)) action.extraSteps.push(planEffectDeletion(actor, effect));
  }
  for (const kind of present) if (!statuses.includes(kind)) conditions[kind] = true;
}

/** A token that has been replaced, as it was when it was deleted. */
interface Departure extends Transit {
  to: string;
  was: Participant;
  changesScene: boolean;
  /** The conditions that an unlinked token had. A linked token's conditions stay on its actor. */
  bore?: { conditions: Partial<Conditions>; lasting: LastingCondition[] };
}

const departures = new Map<string, Departure>();

/**
 * By old id, the new ids of tokens that have just been replaced and seem to be in no fight. Such a token may still be
 * a holder, if its hold was stored on an unlinked victim's token that is being replaced at the same time.
 */
const bystanders = new Map<string, string>();
const BYSTANDERS_KEPT = 10_000;

function forget(token: string): void {
  const departure = departures.get(token);
  if (departure) transits.delete(departure);
  departures.delete(token);
}

async function followDepartures(): Promise<void> {
  if (!departures.size) return;
  await pause(TOGETHER.teleports);
  const all = [...departures];
  await tidyAll({
    departed: all.map(([, { was }]) => was),
    replaced: new Map(all.map(([from, { to }]) => [from, to])),
    play(action) {
      action.isInTransit = (id) =>
        isInTransit(
          id,
          all.map(([, departure]) => departure),
        );
      for (const [from, { to, bore, changesScene }] of all) {
        if (bore) {
          wipe(action, to);
          takeOn(action, to, bore.conditions);
          matchLasting(action, to, bore.lasting);
        }
        // The level from which a creature was lifted belongs to the scene that the creature has left.
        const lifted = action.creature(to)?.actorState.conditions.lifted;
        if (changesScene && lifted?.token === from) lifted.level = null;
      }
      afterReplacements(
        action,
        new Map([...bystanders, ...all.map(([from, { to }]) => [from, to] as const)]),
      );
    },
  });
  for (const [from] of all) forget(from);
  // The old token's combatant is deleted with it, which can end a stun's turn, or begin a round in mid-transit.
  await countOwedRounds();
}

/**
 * Call this when a token is deleted. Returns true if a token of the same actor has replaced it and will take over its
 * fights.
 */
export function onReplaced(token: TokenDoc, options: object, userId: string): boolean {
  const heir = tokenAt(textOf(get(options, `replacements.${token.id}`)));
  const user = game.users.get(userId);
  if (!game.user.isGM || !user || heir?.actorId !== token.actorId || !owns(user, heir.uuid)) return false;
  // The new token is checked too, since one made from older data may have conditions that had ended on the old token.
  if (![token, heir].some((each) => tokenBearsOurs(each, true)) && !isAmong(fighters(), token)) {
    bystanders.set(token.uuid, heir.uuid);
    setTimeout(() => bystanders.delete(token.uuid), BYSTANDERS_KEPT);
    return false;
  }
  const bore = token.actorLink
    ? undefined
    : { conditions: conditionsInDelta(token), lasting: [...lastingInDelta(token).keys()] };
  const departure = {
    tokens: [token.uuid, heir.uuid],
    to: heir.uuid,
    bore,
    was: participantOf(token),
    changesScene: heir.parent !== token.parent,
  };
  departures.set(token.uuid, departure);
  transits.add(departure);
  void upkeep(followDepartures).then(() => forget(token.uuid));
  return true;
}
