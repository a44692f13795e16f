/** One tab of one GM serves. Both tabs of the active GM pass `isActiveGM`, so a tab claims the role by its user's flag. */

import { loosely, rawFlag } from "../../world/documents";
import { FORMAT, logError, MODULE, pause } from "../../world/module";
import { emit, onSignal } from "./socket";

export const TAB = foundry.utils.randomID();

/** How long a standby tab waits to hear from the serving one. */
const PATIENCE = 1500;

let acks = 0;
let claiming: Promise<void> | undefined;

export function servingTab(): unknown {
  return (rawFlag(game.users.activeGM, "server") as { tab?: unknown } | undefined)?.tab;
}

export function isServing(): boolean {
  return game.user.isActiveGM && servingTab() === TAB;
}

export function claim(): Promise<void> {
  return (claiming ??= loosely(game.user)
    .update({ [`flags.${MODULE}.server`]: { v: FORMAT, tab: TAB } })
    .then(() => undefined, logError)
    .finally(() => (claiming = undefined)));
}

/** Whether another tab answers within that time. */
export async function anotherAnswers(milliseconds: number): Promise<boolean> {
  const heard = acks;
  emit({ type: "ping" });
  await pause(milliseconds);
  return acks > heard;
}

let standingBy: Promise<void> | undefined;

/** Resolves to whether this tab should do some work, having taken over if the serving tab is silent. */
export async function standBy(): Promise<boolean> {
  await claiming;
  if (game.user.isActiveGM && !isServing()) {
    await (standingBy ??= anotherAnswers(PATIENCE)
      .then((alive) => (alive || !game.user.isActiveGM ? undefined : claim()))
      .finally(() => (standingBy = undefined)));
  }
  return isServing();
}

export function watchElection(): void {
  onSignal("ack", () => (acks += 1));
}
