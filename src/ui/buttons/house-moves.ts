/** Keeps a card short at a table that has many house moves. */

import { findHouseMove } from "../../rules/house-moves/house-move";
import { t } from "../../world/text/text";
import type { FightView } from "../fight-view";
import type { Button } from "./button";

const MAX_ROWS = 3;

/**
 * Leaves the newest house moves that can be had where they are, and gathers the rest into one button's drawer. That
 * button takes a row itself, so a single move is never gathered.
 */
export function withHouseMovesFolded(fight: FightView, buttons: Button[]): Button[] {
  const house = buttons.filter(({ key }) => findHouseMove(fight, key));
  if (house.length <= MAX_ROWS + 1) return buttons;
  const shown = house.filter(({ why, isDear }) => !why && !isDear).slice(-MAX_ROWS);
  const choices = house
    .filter((button) => !shown.includes(button))
    .sort((a, b) => Number(Boolean(a.why)) - Number(Boolean(b.why)) || a.label.localeCompare(b.label));
  const more = { key: "houseMoves", label: t("House.more", { count: choices.length }), choices };
  return [...buttons.filter((button) => !choices.includes(button)), more];
}
