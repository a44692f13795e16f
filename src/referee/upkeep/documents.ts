/**
 * Handlers for Foundry's document hooks. Each handler decides whether a change to an actor, item, effect, token,
 * scene or combat concerns a fight, and queues upkeep only if it does.
 */

import { gatherCaptives } from "../../rules/movement/followers";
import { resumeCounting } from "../../rules/time/rounds";
import { fighters, fightersOf, hasUpkeep } from "../../world/actors/fighters";
import { bearsOurs, enrol, tokenBearsOurs } from "../../world/actors/roster";
import type { CombatDoc } from "../../world/combat/combat";
import { noteJump, watchOrder } from "../../world/combat/turn-order";
import {
  type ActorDoc,
  type EffectDoc,
  type ItemDoc,
  keyOf,
  ownerOf,
  rawFlag,
  type SceneDoc,
  type TokenDoc,
} from "../../world/documents";
import { conditionFlagOn } from "../../world/effects/flag";
import { isBackdrop } from "../../world/map/backdrop";
import { creaturesFor } from "../../world/snapshot";
import { stampOn } from "../../world/steps/writes";
import { storedBrawls, storedOffers } from "../../world/storage/scene-records";
import { currentAdapter } from "../../world/system";
import type { LiveAction } from "../action";
import { participantOf } from "../cards/participants";
import { upkeep } from "../transport/queue";
import { thisTab } from "../transport/this-tab";
import { afterEffectDeleted, afterReequip } from "./outside-changes";
import { noteEdits } from "./player-edits";
import { isBeginning, leaveStoppedCombats, noteMisses, passTime } from "./rounds";
import { tidy, tidyAll } from "./tidy";
import { onRelinked } from "./tokens";

/** The creatures of the `tidySoon` job that is queued but has not begun. */
let untidy: Set<string> | undefined;

/** Queues a job that settles these creatures. A single change can fire many hooks, which all share one job. */
function tidySoon(ids: string[]): void {
  if (!ids.length) return;
  // Only the referee lets several changes share one job. A standby tab drops its job once the referee has caught up, so
  // if the referee then closed, a change that had joined that job in the meantime would be handled by neither tab.
  if (untidy && thisTab.isServing()) return ids.forEach((id) => untidy?.add(id));
  const batch = new Set(ids);
  if (thisTab.isServing()) untidy = batch;
  function close(): void {
    if (untidy === batch) untidy = undefined;
  }
  void upkeep(() => {
    close();
    return tidy([...batch]);
  }).finally(close);
}

function playerNamed(userId: string): string | undefined {
  const user = game.users.get(userId);
  return user?.isGM ? undefined : user?.name;
}

export function onActorChanged(actor: ActorDoc, options: object, userId: string): void {
  if (actor.pack) return;
  if (bearsOurs(actor)) enrol(keyOf(actor));
  if (!game.user.isGM) return;
  noteEdits(actor, playerNamed(userId));
  if (!stampOn(options, userId)) tidySoon(fightersOf(actor));
}

export function onEmbeddedChanged(document: EffectDoc | ItemDoc, options: object, userId: string): void {
  const actor = ownerOf(document);
  if (actor) onActorChanged(actor, options, userId);
}

export function onItemUpdated(item: ItemDoc, changed: object, options: object, userId: string): void {
  onEmbeddedChanged(item, options, userId);
  if (!item.parent || stampOn(options, userId) || rawFlag(item, "ground") === undefined) return;
  const equipping = Object.entries(currentAdapter()?.itemUpdate(item, { equipped: true }) ?? {});
  if (!equipping.some(([path, value]) => foundry.utils.getProperty(changed, path) === value)) return;
  const owner = keyOf(item.parent);
  void upkeep(() => afterReequip(owner, item.id ?? ""));
}

export function onEffectDeleted(effect: EffectDoc, options: object, userId: string): void {
  const actor = ownerOf(effect);
  const flag = conditionFlagOn(effect);
  if (!actor || !flag || stampOn(options, userId) || flag.actorKey !== keyOf(actor))
    return onEmbeddedChanged(effect, options, userId);
  if (game.user.isGM) noteEdits(actor);
  void upkeep(() => afterEffectDeleted(flag, effect.name, game.users.get(userId)));
}

/**
 * Whether a new token is a deleted one brought back. Clinch's effects name the token that they were made for, so a
 * restored token's effects name that token, and a copy's name the original.
 */
function isRestored({ actor, uuid }: TokenDoc): boolean {
  return Boolean(actor?.effects.some((effect) => conditionFlagOn(effect)?.token === uuid));
}

/** A new token may come with Clinch's effects, if it is a copy or a deleted token that has been restored. */
export function onTokensCreated(tokens: TokenDoc[]): void {
  const bearers = tokens.filter((token) => tokenBearsOurs(token));
  const ids = bearers.map(({ uuid }) => uuid);
  ids.forEach(enrol);
  const restored = game.user.isGM ? bearers.filter(isRestored).map(({ uuid }) => uuid) : [];
  const play = (action: LiveAction): void =>
    creaturesFor(action, restored).forEach((creature) => resumeCounting(action, creature));
  if (restored.length) void upkeep(() => tidy(restored, { play }));
  tidySoon(ids);
}

/** Whether each scene was a backdrop when last looked at. An update's hook does not say what a flag was before. */
const wasBackdrop = new WeakMap<SceneDoc, boolean>();

export function noteBackdrop(scene: SceneDoc): void {
  wasBackdrop.set(scene, isBackdrop(scene));
}

export function onSceneCreated(scene: SceneDoc): void {
  noteBackdrop(scene);
  onTokensCreated(scene.tokens.contents);
  if ([storedBrawls, storedOffers].some((list) => list.on(scene.id ?? "").length))
    void upkeep(() => tidy([]));
}

function fightersOnScene(scene: SceneDoc): string[] {
  return fighters().filter((id) => id.startsWith(`${scene.uuid}.`));
}

/** A door, a wall or a new grid can part creatures that have not moved. */
export function onMapChanged(scene: SceneDoc | null): void {
  if (game.user.isGM && scene) tidySoon(fightersOnScene(scene));
}

/**
 * When a scene becomes a backdrop, settling forgets each fight's slack. When the scene becomes a map again, captives
 * rejoin their holders, and settling measures the slack afresh. So neither change ends a fight.
 */
export function onSceneUpdated(scene: SceneDoc, changed: object): void {
  if ("grid" in changed) onMapChanged(scene);
  if (wasBackdrop.get(scene) === isBackdrop(scene)) return;
  noteBackdrop(scene);
  const ids = game.user.isGM ? fightersOnScene(scene) : [];
  const play = (action: LiveAction): void =>
    ids.flatMap((id) => action.creature(id) ?? []).forEach((creature) => gatherCaptives(action, creature));
  if (ids.length) void upkeep(() => tidy(ids, { play }));
}

export function onTokenUpdated(token: TokenDoc, changed: object, _options: object, userId: string): void {
  const relinked = "actorLink" in changed || "actorId" in changed;
  if (!relinked && !["delta", "name", "hidden", "width"].some((key) => key in changed)) return;
  if (tokenBearsOurs(token)) enrol(token.uuid);
  if (game.user.isGM && "delta" in changed && token.actor) noteEdits(token.actor, playerNamed(userId));
  if (!game.user.isGM) return;
  if (relinked) return onRelinked(token, changed);
  const all = fighters();
  if (all.includes(token.uuid)) tidySoon("delta" in changed ? [token.uuid] : all);
}

/** Settles every fight after a deletion, since Foundry fires no hooks for the documents inside a deleted document. */
export function onDeleted(creatures: (TokenDoc | ActorDoc)[]): void {
  if (!game.user.isGM || !hasUpkeep()) return;
  const all = fighters();
  const departed = creatures.filter(({ uuid }) => all.includes(uuid)).map(participantOf);
  void upkeep(() => tidyAll({ departed }));
}

/** The combatant whose turn it was when each combat was last looked at. */
const current = new WeakMap<CombatDoc, string | null | undefined>();

/** Whether the turn has gone to another combatant since the last call. */
function hasTurnMoved(combat: CombatDoc): boolean {
  const last = current.get(combat);
  current.set(combat, combat.combatant?.id);
  return last !== combat.combatant?.id;
}

/**
 * Re-sorting the tracker can keep the turn's index and so give the turn to another combatant, and no hook reports
 * that.
 */
function onResorted(combat: CombatDoc): void {
  const hasMisses = watchOrder(combat).has(combat.round);
  if (combat.started && hasTurnMoved(combat)) onTurnChanged(combat);
  else if (hasMisses && game.user.isGM && fighters().length) void upkeep(() => noteMisses(combat));
}

/**
 * Handles an update of a combatant or a group of them. Foundry sorts the tracker and moves the turn only after this
 * hook has run, hence the timeout.
 */
export function onInitiativeChanged({ parent }: { parent: CombatDoc | null }): void {
  if (parent) setTimeout(() => onResorted(parent));
}

export function onCombatStopped(): void {
  if (game.user.isGM && fighters().length) void upkeep(leaveStoppedCombats);
}

export function onTurnChanged(combat: CombatDoc): void {
  watchOrder(combat);
  hasTurnMoved(combat);
  const begins = isBeginning(combat);
  if (combat.started && game.user.isGM && fighters().length) void upkeep(() => passTime(combat, begins));
}

export function onCombatUpdated(combat: CombatDoc, changed: object, options: object): void {
  if ("turn" in changed && !("direction" in options)) noteJump(combat);
  if ("round" in changed && !combat.started) onCombatStopped();
  if ("round" in changed || "turn" in changed) onTurnChanged(combat);
}
