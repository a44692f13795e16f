import { checkTakeable, handOver, knockDown, knownGear } from "../../creatures/gear";
import { refuse } from "../../refusal";
import { emptyHand, fillHand, hasFreeLimb } from "../hands";
import type { Purchase } from "../purchase";

/** Leaving the item to the GM costs nothing until the GM has picked it. */
export const disarm: Purchase = {
  price: ({ rules }, { keep }) => (keep ? rules.prices.keep : rules.prices.disarm),

  check(ring, { creature, target, item, keep, askGm }) {
    const free = keep ? hasFreeLimb(ring, creature) : undefined;
    if (askGm) return free;
    return (
      free ?? (item ? checkTakeable(ring, target, item) : refuse("invalid", "missing", { field: "item" }))
    );
  },

  play(bout, { creature, target, brawl, item: id, keep = false, askGm }) {
    brawl.asked = askGm ? { target: target.id, keep } : null;
    if (askGm) return bout.tell("asksGm", { creature, target });
    const item = knownGear(target, id);
    emptyHand(bout, target, item.id);
    if (keep) fillHand(bout, creature, handOver(bout, target, item, creature));
    else knockDown(bout, target, item);
    bout.tell(keep ? "takes" : "disarm", { creature, target, item: item.name });
  },
};
