import type { Move } from "../ring";
import { isHolding, setControl, tellTier, type Pair } from "./holds";

export const letGo: Move<Pair> = {
  check: isHolding,

  play(bout, { creature, target }) {
    setControl(bout, creature, target, 0);
    bout.tell("letGo", { creature, target });
    tellTier(bout, target);
  },
};
