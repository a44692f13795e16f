import { bruise } from "../../creatures/harm";
import { refuse } from "../../refusal";
import type { Purchase } from "../purchase";

/** It is no roll, so the Control Point penalty does not touch it. */
export const pummel: Purchase = {
  price: (_ring, { points = 0 }) => points,
  check: (_ring, { points }) => (points ? undefined : refuse("invalid", "missing", { field: "points" })),

  play(bout, { creature, target, points = 0 }) {
    bout.tell("pummel", { creature, target });
    bruise(bout, target, points);
  },
};
