import { refuse, rule } from "../../refusal";
import { freeLimbs, locksBy } from "../hands";
import { applyLock, canBeLocked } from "../locks";
import type { Purchase } from "../purchase";

export const lock: Purchase = {
  price: (ring) => ring.rules.prices.lock,

  check(ring, { creature, target, limb, item }) {
    if (!limb) return refuse("invalid", "missing", { field: "limb" });
    const kept = locksBy(ring, creature).filter(({ forced }) => !forced).length;
    return (
      rule(ring, kept < freeLimbs(ring, creature), "lockCap", { creature }) ??
      canBeLocked(ring, target, limb, item)
    );
  },

  play(bout, { creature, target, limb, item }) {
    if (limb) applyLock(bout, { creature, target, limb, item }, bout.force);
  },
};
