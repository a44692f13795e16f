import { need, rule, type Verdict } from "../refusal";
import type { Move, Ring } from "../ring";
import { holdOn, type Pair } from "./holds";
import { exceeds, totalControl } from "./tiers";

/** "Restrained or worse": that row's threshold, or its usual half of HP in a table without it. */
function isRestrained(ring: Ring, { target }: Pair): boolean {
  const above = ring.rules.tiers.find(({ id }) => id === "restrained")?.above ?? 0.5;
  return exceeds(ring, target, totalControl(target), above);
}

export function canDrag(ring: Ring, pair: Pair): Verdict {
  const { creature, target } = pair;
  return (
    rule(ring, target.body.marks.holds.length === 1, "dragShared", { target }) ??
    rule(ring, isRestrained(ring, pair), "dragLoose", { target }) ??
    rule(ring, target.place.squares <= creature.place.squares * 2, "dragBig", { target })
  );
}

export const drag: Move<Pair & { on: boolean }> = {
  check(ring, { creature, target, on }) {
    return (
      need(holdOn(ring, creature, target), "notHolding", { creature, target }) ??
      (on ? canDrag(ring, { creature, target }) : undefined)
    );
  },

  play(bout, { creature, target, on }) {
    const hold = holdOn(bout, creature, target);
    if (hold) hold.dragging = on && (bout.force ? "forced" : true);
    bout.tell(on ? "dragOn" : "dragOff", { creature, target });
  },
};
