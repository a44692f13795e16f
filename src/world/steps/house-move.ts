/** The step that keeps a stunt as a house move. */

import type { HouseMove } from "../../rules/api-values";
import { withMove } from "../../rules/house-moves/house-move";
import { need, refuse, type Verdict } from "../../rules/refusal";
import { patiently } from "../failure";
import { same } from "../storage/compare";
import { saveHouseMoves, storedHouseMoves } from "../storage/house-moves";
import type { StepKind } from "./step";

export interface HouseMoveStep {
  kind: "houseMove";
  id: string;
  before: HouseMove | null;
  after: HouseMove | null;
}

function storedMove(id: string, moves = storedHouseMoves().moves): HouseMove | null {
  return moves.find((move) => move.id === id) ?? null;
}

export function planKeep(move: HouseMove): HouseMoveStep[] {
  return stepsBetween([storedMove(move.id) ?? []].flat(), [move]);
}

/** The steps that turn one list of house moves into another. */
export function stepsBetween(first: HouseMove[], second: HouseMove[]): HouseMoveStep[] {
  return [...new Set([...first, ...second].map(({ id }) => id))].flatMap((id) => {
    const [before, after] = [storedMove(id, first), storedMove(id, second)];
    return same(before, after) ? [] : { kind: "houseMove", id, before, after };
  });
}

/** Says why this tab cannot store a house move, if it cannot. An assistant GM may lack the permission. */
export function checkKeeping(): Verdict {
  if (storedHouseMoves().isDamaged) return refuse("invalid", "damagedHouseMoves");
  return need(game.user.can("SETTINGS_MODIFY"), "cannotKeep", { user: game.user.name });
}

export const houseMoveStep: StepKind<HouseMoveStep, HouseMoveStep> = {
  touches: ({ id }) => `Setting.houseMoves ${id}`,

  call({ id, after }, stamp) {
    const { moves, unreadable } = storedHouseMoves();
    return patiently(saveHouseMoves(withMove(moves, id, after), unreadable, stamp));
  },

  isWritten: ({ id, after }) => same(storedMove(id), after),

  /** A move that the GM has edited since stays as edited, and a move that the GM has deleted stays deleted. */
  reverse({ id, before, after }, leave) {
    const now = storedMove(id);
    if (same(now, after)) return [{ kind: "houseMove", id, before: now, after: before }];
    if (now && !same(now, before)) leave("houseMove");
    return [];
  },
};
