import { attack } from "../attack";
import { bruise, hurt } from "../creatures/harm";
import { need, refuse, rule } from "../refusal";
import type { Move, Ring } from "../ring";
import { addControl, canUseHold, controlOn, tellTier, type Pair } from "./holds";

/** Two CP make one damage, so an odd one is left over. */
export function convertible(ring: Ring, { creature, target }: Pair): number {
  const held = controlOn(ring, creature, target);
  return held - (held % 2);
}

export const injure: Move<Pair & { cp?: number; nonlethal?: boolean }> = {
  check(ring, args) {
    const most = convertible(ring, args);
    const { cp = most } = args;
    if (cp % 2) return refuse("invalid", "oddCp", { cp });
    return (
      canUseHold(ring, args) ??
      need(cp > 0, "needsCp", { cp: 2 }) ??
      rule(ring, cp <= most, "needsCp", { cp })
    );
  },

  async play(bout, args) {
    const { creature, target, cp = convertible(bout, args), nonlethal } = args;
    if (!(await attack(bout, "injure", creature, target))) return;
    addControl(bout, creature, target, -cp);
    bout.tell("pays", { creature, cp });
    (nonlethal ? bruise : hurt)(bout, target, cp / 2);
    tellTier(bout, target);
  },
};
