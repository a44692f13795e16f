import type { Point } from "../../rules/geometry/shapes";
import { createPile, pileId } from "../companions";
import type { TokenDoc } from "../documents";
import type { StepKind } from "./step";

/** An empty Item Piles pile. If that module fails to make one, the item lies on the ground as it would without it. */
export interface PileStep {
  kind: "pile";
  scene: string;
  id: string;
  position: Point;
}

export function findPile({ scene, id }: PileStep): TokenDoc | undefined {
  return game.scenes.get(scene)?.tokens.find((token) => pileId(token) === id);
}

export const pileStep: StepKind<PileStep> = {
  async apply({ scene, id, position }) {
    const found = game.scenes.get(scene);
    if (found) await createPile(found, position, id);
  },

  /** One that somebody has put more into stays. */
  async revert(step) {
    const pile = findPile(step);
    if (!pile || pile.actor?.items.size) return;
    await pile.delete().catch((error: unknown) => {
      // Item Piles may have been quicker to delete an empty pile.
      if (findPile(step)) throw error;
    });
  },
};
