/**
 * Starts the referee, and connects it to Foundry's hooks. The referee is the one GM's tab that plays requests and
 * writes to the world. The referee also does *upkeep*: the jobs that nobody requests, such as counting a round or
 * towing a captive.
 */

import { hasUpkeep } from "../world/actors/fighters";
import { watchOrder } from "../world/combat/turn-order";
import { type ActorDoc, keyOf } from "../world/documents";
import { readConditions } from "../world/effects/flag";
import { onMove } from "../world/map/token-moves";
import { stampOn } from "../world/steps/writes";
import { currentAdapter, onSystemHook } from "../world/system";
import { forgetMessage, noteMessage, pendingRecords } from "./cards/card-index";
import { adoptCardsOfFormerGms, gmsHaveChanged } from "./cards/former-gms";
import { requestAction, startClient } from "./transport/client";
import { startClocks } from "./transport/clocks";
import { upkeep } from "./transport/queue";
import { startServer } from "./transport/server";
import { listen } from "./transport/socket";
import { startThisTab, thisTab } from "./transport/this-tab";
import * as documents from "./upkeep/documents";
import { onEffectGained } from "./upkeep/grappled";
import { onMoved } from "./upkeep/movement";
import { adoptOldOffers, oldOffers } from "./upkeep/old-offers";
import { deleteOldWalks, tokensWithOldWalks } from "./upkeep/old-walks";
import { rememberEffects } from "./upkeep/player-edits";
import { catchUp, isBeginning } from "./upkeep/rounds";
import { tidyAll } from "./upkeep/tidy";
import { onReplaced } from "./upkeep/tokens";
import { onCombatantChanged, onCombatantDeleted, onTokenGiven } from "./upkeep/unplaced";
import { letFollowersPass, mayMove } from "./upkeep/walking";
import { watchLateWrites } from "./writing/late-writes";
import { deleteOldFences, oldFences } from "./writing/old-fence";

/** Brings every fight and its effects up to date, as after a change of house rules. */
export function refreshFights(): void {
  if (game.ready && game.user.isGM && (hasUpkeep() || pendingRecords().length)) void upkeep(catchUp);
}

function followGms(): void {
  if (game.user.isGM && gmsHaveChanged()) void upkeep(adoptCardsOfFormerGms);
}

/** A tab that has just become the referee catches up on whatever happened while there was none. */
function catchUpIfServing(): void {
  if (!thisTab.isServing()) return;
  followGms();
  if (oldOffers().length) void upkeep(adoptOldOffers);
  if (tokensWithOldWalks().length) void upkeep(deleteOldWalks);
  refreshFights();
  if (oldFences().length) void upkeep(deleteOldFences);
}

function watchRests(): void {
  const hook = currentAdapter()?.restHook;
  if (hook)
    onSystemHook<[ActorDoc]>(
      hook,
      (actor) =>
        void (
          readConditions(actor).conditions.nonlethal && requestAction("rest", { creature: keyOf(actor) })
        ),
    );
}

/** Call this during `init`, so that cards are indexed before the chat log draws them. */
export function watchCards(): void {
  Hooks.on("createChatMessage", noteMessage);
  Hooks.on("updateChatMessage", noteMessage);
  Hooks.on("deleteChatMessage", (message) => forgetMessage(message.id ?? ""));
}

export function startReferee(): void {
  if (game.user.isGM) {
    rememberEffects();
    watchLateWrites(() => upkeep(tidyAll));
    thisTab.onClaim(catchUpIfServing);
  }
  startThisTab();
  startServer();
  startClient();
  listen();
  startClocks();
  watchRests();

  Hooks.on("createUser", followGms);
  Hooks.on("updateUser", (_user, changed) => void ("role" in changed && followGms()));
  Hooks.on("deleteUser", followGms);
  Hooks.on("createActor", documents.onActorChanged);
  Hooks.on("updateActor", (actor, _changed, options, userId) =>
    documents.onActorChanged(actor, options, userId),
  );
  Hooks.on("deleteActor", (actor) => documents.onDeleted([actor]));
  Hooks.on("createActiveEffect", documents.onEmbeddedChanged);
  Hooks.on("updateActiveEffect", (effect, _changed, options, userId) =>
    documents.onEmbeddedChanged(effect, options, userId),
  );
  Hooks.on(
    "createActiveEffect",
    (effect, options, userId) => void (stampOn(options, userId) ?? onEffectGained(effect)),
  );
  Hooks.on(
    "updateActiveEffect",
    (effect, { disabled }) => void (disabled === false && onEffectGained(effect)),
  );
  Hooks.on("deleteActiveEffect", documents.onEffectDeleted);
  Hooks.on("createItem", documents.onEmbeddedChanged);
  Hooks.on("updateItem", documents.onItemUpdated);
  Hooks.on("deleteItem", documents.onEmbeddedChanged);
  Hooks.on("createToken", onTokenGiven);
  Hooks.on("createToken", (token) => documents.onTokensCreated([token]));
  Hooks.on("updateToken", documents.onTokenUpdated);
  Hooks.on("deleteToken", (token, options, userId) => {
    if (!onReplaced(token, options, userId)) documents.onDeleted([token]);
  });
  Hooks.on("createScene", documents.onSceneCreated);
  Hooks.on("deleteScene", (scene) => documents.onDeleted(scene.tokens.contents));
  Hooks.on("updateScene", documents.onSceneUpdated);
  game.scenes.forEach(documents.noteBackdrop);
  for (const hook of ["createWall", "updateWall", "deleteWall"] as const)
    Hooks.on(hook, ({ parent }: WallDocument.Implementation) => documents.onMapChanged(parent));
  Hooks.on("preMoveToken", mayMove);
  letFollowersPass();
  onMove(onMoved);
  for (const combat of game.combats) {
    watchOrder(combat);
    isBeginning(combat);
  }
  Hooks.on("createCombatant", onCombatantChanged);
  Hooks.on("updateCombatant", (combatant, changed) => {
    if (["name", "img", "hidden", "actorId"].some((key) => key in changed)) onCombatantChanged(combatant);
  });
  Hooks.on("deleteCombatant", onCombatantDeleted);
  Hooks.on("updateCombatant", documents.onInitiativeChanged);
  Hooks.on("updateCombatantGroup", documents.onInitiativeChanged);
  Hooks.on("deleteCombat", documents.onCombatStopped);
  Hooks.on("createCombat", documents.onTurnChanged);
  Hooks.on("updateCombat", documents.onCombatUpdated);
  // Removing a combatant can start the next one's turn without any update of the combat.
  Hooks.on("combatTurnChange", documents.onTurnChanged);
}
