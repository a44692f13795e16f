/** Reads and saves the world's house moves. A stored move that cannot be read is left untouched, and stops no other. */

import * as v from "valibot";
import type { HouseMove } from "../../rules/api-values";
import { houseMoveArg } from "../../rules/house-moves/house-move";
import { Blocked } from "../failure";
import { FORMAT, MODULE } from "../module";
import { t } from "../text/text";
import { same } from "./compare";
import { format, readStored } from "./read-stored";
import { newSetting, settingDocument } from "./setting-documents";

interface StoredMoves {
  moves: HouseMove[];
  /** The entries that cannot be read, as they are stored. */
  unreadable: unknown[];
  /** The setting as a whole is damaged, or from a later release. */
  isDamaged: boolean;
}

const listSchema = v.object({ v: format, moves: v.array(v.unknown()) });

function parse(raw: object | null): StoredMoves {
  const where = { uuid: "houseMoves", name: t("Setting.houseMoves") };
  const list = raw && Object.keys(raw).length ? readStored(listSchema, raw, where) : { moves: [] };
  const stored: StoredMoves = { moves: [], unreadable: [], isDamaged: !list };
  for (const entry of list?.moves ?? []) {
    const move = readStored(houseMoveArg.schema, entry, where) as HouseMove | undefined;
    if (move && !stored.moves.some(({ id }) => id === move.id)) stored.moves.push(move);
    else stored.unreadable.push(entry);
  }
  return stored;
}

/** Every snapshot reads the house moves, so the setting is parsed only when its text has changed. */
let cached: { json: string; stored: StoredMoves } | undefined;

export function storedHouseMoves(): StoredMoves {
  const raw = game.settings.get(MODULE, "houseMoves");
  const json = JSON.stringify(raw);
  if (cached?.json !== json) cached = { json, stored: parse(raw) };
  return cached.stored;
}

/**
 * Stores `moves` in place of the readable moves, and throws if another module vetoes the write. `options` are the
 * options of Foundry's write.
 */
export async function saveHouseMoves(
  moves: HouseMove[],
  unreadable = storedHouseMoves().unreadable,
  options: object = {},
): Promise<void> {
  const entries = [...moves, ...unreadable];
  const value = entries.length ? { v: FORMAT, moves: entries } : {};
  const isStored = (): boolean => same(game.settings.get(MODULE, "houseMoves"), value);
  if (isStored()) return;
  if (settingDocument("houseMoves")) await game.settings.set(MODULE, "houseMoves", value, options);
  else
    await CONFIG.Setting.documentClass.create(newSetting("houseMoves", JSON.stringify(value)), {
      ...options,
      keepId: true,
    });
  if (!isStored()) throw new Blocked(t("Setting.houseMoves"));
}
