/** House moves, as a world stores them. */

import { setSetting } from "./fight.js";

/** A move that costs 1 Brawl Point, and is called "Move" and its number. */
export function houseMove(number, fields) {
  const id = `move${String(number).padStart(12, "0")}`;
  return {
    id,
    label: `Move ${number}`,
    unit: "bp",
    price: 1,
    effects: { prone: true },
    attack: false,
    ...fields,
  };
}

export const CHAIR = houseMove(100, {
  label: "Chair smash",
  price: 4,
  effects: { damage: "1d6", prone: true },
});

export function storeMoves(gm, moves) {
  return setSetting(gm, "houseMoves", { v: 1, moves });
}
