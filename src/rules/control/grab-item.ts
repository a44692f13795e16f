import { attack } from "../attack";
import { emptyHand, fillHand, inHand } from "../brawl/hands";
import type { Creature } from "../creatures/creature";
import { checkTakeable, handOver, knownGear, wieldedWeapons } from "../creatures/gear";
import type { Gear } from "../creatures/sheet";
import { need, rule } from "../refusal";
import type { Move, Ring } from "../ring";
import { canUseHold, controlOn, type Pair } from "./holds";

/** Equipped items, with what is in hand first and weapons next. */
export function grabbable(ring: Ring, target: Creature): Gear[] {
  const first = [...inHand(ring, target), ...wieldedWeapons(target).map(({ id }) => id)];
  const rank = ({ id }: Gear): number => (first.includes(id) ? first.indexOf(id) : first.length);
  return target.body.sheet.gear
    .filter(({ equipped, filled }) => equipped && !filled)
    .sort((a, b) => rank(a) - rank(b));
}

/** It asks for CP but spends none, and always measures them against current HP. */
export const grabItem: Move<Pair & { item?: string }> = {
  check(ring, { creature, target, item = grabbable(ring, target)[0]?.id }) {
    const enough = controlOn(ring, creature, target) > target.body.profile.hp.value / 2;
    return (
      canUseHold(ring, { creature, target }) ??
      rule(ring, enough, "needsOverHalfHp", { target }) ??
      need(item, "nothingToTake", { target }) ??
      checkTakeable(ring, target, item, true)
    );
  },

  async play(bout, { creature, target, item: id = grabbable(bout, target)[0]?.id }) {
    if (!(await attack(bout, "grabItem", creature, target))) return;
    const item = knownGear(target, id);
    emptyHand(bout, target, item.id);
    fillHand(bout, creature, handOver(bout, target, item, creature));
    bout.tell("takes", { creature, target, item: item.name });
  },
};
