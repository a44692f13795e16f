/**
 * Removes the documents that a Self-check made. Each run flags its own documents, so that two GMs who check at once do
 * not delete each other's.
 */

import { requestAction } from "../../referee/transport/client";
import { emit, onSignal } from "../../referee/transport/socket";
import { get } from "../../systems/reading/values";
import { rawFlag } from "../../world/documents";
import { showError } from "../../world/failure";
import { pause } from "../../world/timers";
import { answerSelfChecks } from "./probes/players";
import { removeScratchSetting } from "./probes/settings";

/** How many milliseconds another tab has to answer that its check is still running. */
const PATIENCE = 2000;

/** The ids of the runs in this tab. `elsewhere` has the runs that other tabs say they are running. */
export const ownRuns = new Set<unknown>();
const elsewhere = new Set<unknown>();

/** Actors that a player owns are left out, since a player could put the flag on her own actor. */
function scratchActors(): Actor.Implementation[] {
  return game.actors.filter((actor) => rawFlag(actor, "scratch") !== undefined && !actor.hasPlayerOwner);
}

function runsInWorld(): unknown[] {
  const flags = [...game.scenes, ...scratchActors()].flatMap(
    (document) => rawFlag(document, "scratch") ?? [],
  );
  return [...new Set(flags.map((flag) => get(flag, "run")))];
}

export async function removeScratchScene(run: unknown): Promise<void> {
  const isOfRun = (document: object): boolean => {
    const flag = rawFlag(document, "scratch");
    return Boolean(flag) && get(flag, "run") === run;
  };
  const [scenes, actors] = [game.scenes.filter(isOfRun), scratchActors().filter(isOfRun)];
  // The fights are cleared first, so that the deletions post no card. Clearing a whole scene would also clear every
  // creature in the world that has no token.
  const creatures = [...scenes.flatMap(({ tokens }) => tokens.contents), ...actors].map(({ uuid }) => uuid);
  const result = await requestAction("clearFights", { creatures, rollMode: "self" });
  const cleared = result.ok && result.messageId;
  const names = (card: unknown): boolean =>
    [...scenes, ...actors].some(({ uuid }) => JSON.stringify(card ?? "").includes(uuid));
  const cards = game.messages.filter((message) => message.id === cleared || names(rawFlag(message, "card")));
  if (cards.length) await ChatMessage.implementation.deleteDocuments(cards.map(({ id }) => id));
  await removeScratchSetting(run);
  const combats = game.combats.filter(({ scene }) => scenes.some(({ id }) => id === scene?.id));
  for (const document of [...combats, ...scenes, ...actors]) await document.delete();
}

/**
 * Removes the documents of checks that were cut short. Other tabs are asked first, so that a running check keeps its
 * scene.
 */
async function removeLeftovers(): Promise<void> {
  const suspects = runsInWorld().filter((run) => !ownRuns.has(run));
  if (!suspects.length) return;
  elsewhere.clear();
  emit({ type: "whoChecks" });
  await pause(PATIENCE);
  for (const run of suspects) if (!elsewhere.has(run)) await removeScratchScene(run);
}

export function watchSelfChecks(): void {
  answerSelfChecks();
  if (!game.user.isGM) return;
  onSignal("checking", ({ run }) => elsewhere.add(run));
  onSignal("whoChecks", () => ownRuns.forEach((run) => emit({ type: "checking", run: String(run) })));
  removeLeftovers().catch(showError);
}
