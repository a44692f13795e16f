/** The Foundry hooks that the interface listens to. */

import { cardIndex, cardOf } from "../referee/cards/card-index";
import { drawContentWith } from "../referee/cards/post";
import { onRefusal } from "../referee/transport/client";
import type { Refusal } from "../rules/refusal";
import { fighters, fightersOf, isAmong } from "../world/actors/fighters";
import { keepPenaltiesOut } from "../world/actors/penalised-values";
import {
  type ActorDoc,
  type EffectDoc,
  type ItemDoc,
  keyOf,
  ownerOf,
  rawFlag,
  type TokenDoc,
  tokensOf,
} from "../world/documents";
import { showError } from "../world/failure";
import { CONDITION_FLAG } from "../world/module";
import { stampOn } from "../world/steps/writes";
import { refuseBlankNumber } from "../world/storage/settings";
import { isUnplacedSetting } from "../world/storage/unplaced";
import { adapter, currentAdapter } from "../world/system";
import { fill } from "../world/text/templates";
import { forgetTargets } from "./buttons/state";
import { onCardUpdated, registerChatLog } from "./cards/chat-log";
import { floatFinishers } from "./cards/finisher-text";
import { onCardDeleted, onRenderCard } from "./cards/render";
import { onRenderRoll } from "./cards/sheet-rolls";
import { onMessageMenu } from "./cards/system-chat";
import { viewCard } from "./cards/view";
import { onCombatEnded, onEndingCombat } from "./combat/combat-end";
import { onRenderTracker, onTrackerMenu } from "./combat/tracker";
import { redrawAfresh, redrawSoon } from "./drawing/live";
import { watchLinks } from "./map/links";
import { askBeforeStep } from "./map/steps";
import { watchSelfChecks } from "./self-check/leftovers";
import { lockPenalisedFields } from "./sheets/penalised-fields";
import { watchSpells } from "./sheets/spells";
import { onRenderHud, onSceneControls, onSheetHeader, registerEntryPoints } from "./starting/entry-points";
import { hint, hintWithNoMap, onRenderWelcome, welcome } from "./welcome";
import { offerReset, showProfile } from "./windows/profile";
import { showSystemSetup } from "./windows/system-setup";
import { isShowing } from "./windows/window";

/** Whether a window is open that may list creatures that are in no fight. */
function isListing(): boolean {
  return isShowing("start") || isShowing("pick");
}

/** A creature that is in no fight may still be in the start dialog, or be offered another grapple. */
function onActor(actor: ActorDoc | null): void {
  if (actor && (isListing() || fightersOf(actor).length || cardIndex().byActor.has(keyOf(actor))))
    redrawSoon();
}

/** Foundry's ownership dialog replaces the whole field, which v13 may send under the key `==ownership`. */
function changesOwnership(changed: object | null | undefined): boolean {
  return Object.keys(changed ?? {}).some((key) => key.endsWith("ownership"));
}

/** Who may know a token's numbers depends on which actor the token has, and on that actor's ownership. */
function onToken(token: TokenDoc, changed: TokenDocument.UpdateData): void {
  if ("actorId" in changed || "actorLink" in changed || changesOwnership(changed.delta))
    return redrawAfresh();
  const key = token.actorLink ? `Actor.${token.actorId}` : token.uuid;
  if (isListing() || isAmong(fighters(), token) || cardIndex().byActor.has(key)) redrawSoon();
}

/**
 * An actor that has just lost one of Clinch's effects may no longer count as a fighter, so such a change always
 * redraws.
 */
function onEmbedded(document: EffectDoc | ItemDoc): void {
  if (rawFlag(document, CONDITION_FLAG) ?? rawFlag(document, "ground")) redrawSoon();
  else onActor(ownerOf(document));
}

function onCardChanged(message: ChatMessage.Implementation): void {
  if (!cardOf(message.id ?? "")) return;
  redrawSoon();
  onCardUpdated(message);
  floatFinishers(message);
}

function onTarget(user: User.Implementation, _token: unknown, targeted: boolean): void {
  if (!user.isSelf) return;
  if (targeted) forgetTargets();
  redrawSoon();
}

function onUpdatingActor(actor: ActorDoc, changed: object, options: object): void {
  if (!stampOn(options, game.user.id)) keepPenaltiesOut(actor, changed);
  else if (currentAdapter()?.hush && tokensOf(actor).some(({ hidden }) => hidden)) adapter().hush?.(options);
}

/** After a refusal, opens the window in which a GM can fix its cause. */
function offerCure({ key, who }: Refusal): void {
  if (!game.user.isGM) return;
  if (key === "noSystem" || key === "unreadable") void showSystemSetup();
  if (key === "gap" && who?.creature) void showProfile(who.creature);
  if (key === "damaged" && who?.creature) void offerReset(who.creature);
}

export function registerInterface(): void {
  registerEntryPoints();
  registerChatLog();
  drawContentWith((card) => fill("card", viewCard(card, null)));
  Hooks.on("renderChatMessageHTML", onRenderCard);
  Hooks.on("renderChatMessageHTML", onRenderRoll);
  Hooks.on("renderChatMessageHTML", onRenderWelcome);
  Hooks.on("getChatMessageContextOptions", onMessageMenu);
  Hooks.on("renderApplication", lockPenalisedFields);
  Hooks.on("renderApplicationV2", lockPenalisedFields);
  Hooks.on("preUpdateActor", onUpdatingActor);
  Hooks.on("renderTokenHUD", onRenderHud);
  Hooks.on("renderCombatTracker", onRenderTracker);
  Hooks.on("getCombatTrackerContextOptions", onTrackerMenu);
  Hooks.on("getCombatantContextOptions", onTrackerMenu);
  Hooks.on("getActorSheetHeaderButtons", onSheetHeader);
  // The v13 types say that this hook gets one entry, but the documentation says that it gets the list.
  Hooks.on("getHeaderControlsActorSheetV2", (sheet, controls) => {
    if (Array.isArray(controls)) onSheetHeader(sheet, controls);
  });
  Hooks.on("getSceneControlButtons", onSceneControls);
}

export function startInterface(): void {
  Hooks.on("createChatMessage", onCardChanged);
  Hooks.on("updateChatMessage", onCardChanged);
  Hooks.on("deleteChatMessage", onCardDeleted);
  for (const hook of [
    "createActiveEffect",
    "updateActiveEffect",
    "deleteActiveEffect",
    "createItem",
    "updateItem",
    "deleteItem",
  ] as const) {
    Hooks.on(hook, onEmbedded);
  }
  Hooks.on("updateActor", (actor, changed) => (changesOwnership(changed) ? redrawAfresh() : onActor(actor)));
  Hooks.on("updateToken", onToken);
  Hooks.on("preMoveToken", askBeforeStep);
  // A wall or a door decides whether undo can restore a hold that ended out of reach.
  for (const hook of ["createWall", "updateWall", "deleteWall"] as const)
    Hooks.on(hook, () => void (game.user.isGM && cardIndex().byId.size && redrawSoon()));
  Hooks.on("updateScene", (_scene, changed) => void ("flags" in changed && redrawSoon()));
  for (const hook of ["createSetting", "updateSetting"] as const)
    Hooks.on(hook, (setting: Setting.Implementation) => void (isUnplacedSetting(setting) && redrawSoon()));
  Hooks.on("updateUser", (_user, changed) => void (rawFlag(changed, "server") && redrawSoon()));
  for (const hook of ["deleteToken", "deleteActor", "deleteScene"] as const) Hooks.on(hook, redrawAfresh);
  for (const hook of [
    "createActor",
    "createCombat",
    "updateCombat",
    "createCombatant",
    "updateCombatant",
    "deleteCombatant",
    "deleteCombat",
    "canvasReady",
    "userConnected",
    "controlToken",
  ] as const)
    Hooks.on(hook, redrawSoon);
  Hooks.on("targetToken", onTarget);
  Hooks.on("controlToken", hint);
  Hooks.on("createCombatant", hintWithNoMap);
  Hooks.on("preDeleteCombat", onEndingCombat);
  Hooks.on("deleteCombat", (combat) => void onCombatEnded(combat));
  Hooks.on("preCreateSetting", (setting) => refuseBlankNumber(setting.key, setting._source.value));
  Hooks.on("preUpdateSetting", (setting, changed) => refuseBlankNumber(setting.key, changed.value));

  onRefusal(offerCure);
  watchSelfChecks();
  watchSpells();
  watchLinks();
  redrawAfresh();
  welcome().catch(showError);
}
