/** `stunt` with an `id` plays a house move. These functions hand such a request to that move's own definition. */

import type { ActionContext, FightState } from "../../fight-state";
import type { Point } from "../../geometry/shapes";
import { holdMoveFrom } from "../../house-moves/definitions";
import { findHouseMove } from "../../house-moves/house-move";
import type { Pair } from "../../records";
import { refuse, type Verdict } from "../../refusal";
import { spend } from "../brawl/spend";

type Request = Pair & { id: string; toward?: Point };

export function checkHouseMove(fight: FightState, request: Request): Verdict {
  const move = findHouseMove(fight, request.id);
  if (!move) return refuse("invalid", "noHouseMove");
  return move.unit === "bp"
    ? spend.check(fight, { ...request, move: move.id })
    : holdMoveFrom(move).check(fight, request);
}

export async function playHouseMove(action: ActionContext, request: Request): Promise<void> {
  const move = findHouseMove(action, request.id);
  if (move?.unit === "bp") await spend.play(action, { ...request, move: move.id });
  else if (move) await holdMoveFrom(move).play(action, request);
}

/** The buttons of the house moves that cost Control Points. Those that cost Brawl Points are among the purchases. */
export function houseMoveButtons(fight: FightState, slot: "pair" | "unengaged", pair: Pair) {
  return fight.rules.houseMoves
    .filter(({ unit }) => unit === "cp")
    .flatMap((move) => holdMoveFrom(move).buttons?.[slot]?.(fight, pair) || []);
}
