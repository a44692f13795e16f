import type { Creature } from "../creatures/creature";
import type { Bout, Rolled } from "../ring";
import { addControl, controlOn, gainControl, tellTier } from "./holds";

/** A counter-grapple that hit, kept so that its CP can be put to the other use. */
export interface Counter {
  roller: string;
  holder: string;
  /** The roller, or the friend that it was freeing. */
  captive: string;
  cp: number;
  /** The CP taken off the captive. None means Grab back. */
  removed: number;
}

export interface Countering {
  creature: Creature;
  holder: Creature;
  captive: Creature;
}

export function applyCounter(
  bout: Bout,
  { creature, holder, captive }: Countering,
  use: "grab" | "free",
  cp: number,
  roll?: Rolled,
): void {
  const removed = use === "free" ? Math.min(cp, controlOn(bout, holder, captive)) : 0;
  if (removed) {
    addControl(bout, holder, captive, -removed);
    bout.tell("loosen", { creature, holder, cp: removed }, roll);
    tellTier(bout, captive);
  }
  if (cp > removed) gainControl(bout, { creature, target: holder }, cp - removed, removed ? undefined : roll);
  bout.remember({ roller: creature.id, holder: holder.id, captive: captive.id, cp, removed });
}
