import { refuse, rule } from "../../refusal";
import { applyLock, canBeLocked, isAtLockCap } from "../locks";
import type { Purchase } from "../purchase";

export const lock: Purchase = {
  price: (ring) => ring.rules.prices.lock,

  check(ring, { creature, target, limb, item }) {
    if (!limb) return refuse("invalid", "missing", { field: "limb" });
    return (
      rule(ring, !isAtLockCap(ring, creature), "lockCap", { creature }) ??
      canBeLocked(ring, target, limb, item)
    );
  },

  play(bout, { creature, target, limb, item }) {
    if (limb) applyLock(bout, { creature, target, limb, item });
  },
};
