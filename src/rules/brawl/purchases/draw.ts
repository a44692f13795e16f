import { checkCarried, equip, knownGear } from "../../creatures/gear";
import { need, refuse } from "../../refusal";
import { fillHand, hasFreeLimb, inHand } from "../hands";
import type { Purchase } from "../purchase";

export const draw: Purchase = {
  untargeted: true,
  price: (ring) => ring.rules.prices.draw,

  check(ring, { creature, item }) {
    if (!item) return refuse("invalid", "missing", { field: "item" });
    return (
      checkCarried(ring, creature, item) ??
      need(!inHand(ring, creature).includes(item), "alreadyInHand") ??
      hasFreeLimb(ring, creature)
    );
  },

  play(bout, { creature, item: id }) {
    const item = knownGear(creature, id);
    fillHand(bout, creature, item.id);
    equip(bout, creature, [item.id]);
    bout.tell("draw", { creature, item: item.name });
  },
};
