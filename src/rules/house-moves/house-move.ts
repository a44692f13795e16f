/** Reads, finds and compares house moves: the stunts that the GM has kept. */

import * as v from "valibot";
import { type HouseMove, UNITS } from "../api-values";
import type { FightState } from "../fight-state";
import { LIMITS } from "../limits";
import * as arg from "../moves/args";
import { effectsArg } from "../stunts/effects";

/** A house move's id has the form of Foundry's ids, so that a built-in purchase never has the same one. */
export const HOUSE_MOVE_ID = /^[A-Za-z0-9]{16}$/;

export const labelArg = arg.line(LIMITS.label, "House.label");

export const houseMoveArg: arg.Arg<HouseMove, HouseMove> = arg.record({
  id: { ...arg.id, schema: v.pipe(v.string(), v.regex(HOUSE_MOVE_ID)) },
  label: labelArg,
  unit: arg.oneOf(UNITS),
  price: arg.whole(0, LIMITS.amount, "Stunt.price"),
  effects: effectsArg,
  attack: arg.flag,
});

export function findHouseMove({ rules }: FightState, id: unknown): HouseMove | undefined {
  return rules.houseMoves.find((move) => move.id === id);
}

type Named = Pick<HouseMove, "label" | "unit">;

/** Whether two moves would have the same name on one card. A Brawl Point move and a Control Point move never meet. */
export function isNamesake(first: Named, second: Named): boolean {
  return first.unit === second.unit && first.label.toLowerCase() === second.label.toLowerCase();
}

/** The list with the move of this id replaced, added at the end, or with null removed. */
export function withMove(moves: HouseMove[], id: string, move: HouseMove | null): HouseMove[] {
  const index = moves.findIndex((each) => each.id === id);
  return moves.toSpliced(index < 0 ? moves.length : index, 1, ...(move ? [move] : []));
}
