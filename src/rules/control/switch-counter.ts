import { canAct, canBeSeized, isIncapacitated, type Creature } from "../creatures/creature";
import { need } from "../refusal";
import type { Move, Ring } from "../ring";
import { applyCounter, type Counter, type Countering } from "./counter";
import { addControl, controlOn, tellTier } from "./holds";

/** The creature's last counter-grapple, as long as its result still stands. */
export function switchable(ring: Ring, creature: Creature): (Countering & { counter: Counter }) | undefined {
  const counter = ring.counter(creature);
  const holder = counter && ring.creature(counter.holder);
  const captive = counter && ring.creature(counter.captive);
  if (!counter || !holder || !captive || isIncapacitated(holder)) return undefined;
  const placed = controlOn(ring, creature, holder) >= counter.cp - counter.removed;
  const stands = placed && (counter.removed > 0 || controlOn(ring, holder, captive) > 0);
  return stands ? { creature, holder, captive, counter } : undefined;
}

export const switchCounter: Move<{ creature: Creature }> = {
  check(ring, { creature }) {
    const last = switchable(ring, creature);
    if (!last) return need(false, "nothingToSwitch", { creature });
    return canAct(ring, creature) ?? (last.counter.removed ? canBeSeized(ring, last.holder) : undefined);
  },

  play(bout, { creature }) {
    const last = switchable(bout, creature);
    if (!last) return;
    const { holder, captive, counter } = last;
    addControl(bout, creature, holder, counter.removed - counter.cp);
    addControl(bout, holder, captive, counter.removed);
    bout.tell(counter.removed ? "switchToGrab" : "switchToFree", { creature });
    applyCounter(bout, last, counter.removed ? "grab" : "free", counter.cp);
    if (counter.removed) tellTier(bout, captive);
    else if (controlOn(bout, creature, holder) === 0) tellTier(bout, holder);
  },
};
