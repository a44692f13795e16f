/**
 * The house rules editor: the table of tiers (the penalties for being held ever more firmly), the Brawl Point prices
 * and the house moves.
 */

import { explain } from "../../referee/transport/client";
import { PENALTY_KINDS } from "../../rules/creatures/penalties";
import { parseNumber } from "../../rules/dice/formula";
import {
  badPrices,
  checkTiers,
  DEFAULT_TIERS,
  GRAPPLED,
  mergeTables,
  type Tables,
  type Tier,
} from "../../rules/house-rules";
import type { PurchaseFace } from "../../rules/moves/purchases/define";
import { DEFAULT_PRICES } from "../../rules/moves/purchases/registry";
import { same } from "../../world/storage/compare";
import { houseRules, saveTables } from "../../world/storage/settings";
import { tierStatus } from "../../world/system";
import { namedStatuses } from "../../world/text/statuses";
import { t, tierName } from "../../world/text/text";
import type { Values } from "../drawing/drawing";
import { HouseMovesEditor } from "./house-moves/editor";
import type { WindowSpec } from "./window";

const COLUMNS = ["name", "above", ...PENALTY_KINDS] as const;
const TICKS = ["canWalk", "stopsSpells"] as const;
const PRICE_NAMES = Object.keys(DEFAULT_PRICES);
const MAX_DENOMINATOR = 1000;
const FRACTIONS: Record<string, string> = { "¼": "1/4", "½": "1/2", "¾": "3/4" };

/** The form as typed, so that adding a row or being refused loses nothing. */
interface TableForm {
  rows: (Record<(typeof COLUMNS)[number], string> & Pick<Tier, "id" | "status" | (typeof TICKS)[number]>)[];
  prices: Record<string, string>;
}

/**
 * Writes a share as a percentage, or as a fraction if no percentage is exact. `share` reads either back as the same
 * number.
 */
function shareText(above: number): string {
  const percent = String(+(above * 100).toFixed(4));
  if (share(percent) === above) return percent;
  const bottom = Array.from({ length: MAX_DENOMINATOR }, (_, index) => index + 1).find(
    (each) => Math.round(above * each) / each === above,
  );
  return bottom ? `${Math.round(above * bottom)}/${bottom}` : `${above}/1`;
}

function toForm({ tiers, prices }: Tables): TableForm {
  return {
    rows: tiers.map((tier) => ({
      ...tier,
      name: tierName(tier),
      above: shareText(tier.above),
      attack: String(tier.attack),
      damage: String(tier.damage),
      ac: String(tier.ac),
    })),
    prices: Object.fromEntries(PRICE_NAMES.map((move) => [move, String(prices[move])])),
  };
}

function readForm({ rows }: TableForm, values: Values): TableForm {
  return {
    rows: rows.map((row, index) => ({
      ...row,
      ...Object.fromEntries(COLUMNS.map((column) => [column, String(values[`${column}-${index}`])])),
      status: String(values[`status-${index}`]),
      ...Object.fromEntries(TICKS.map((column) => [column, values[`${column}-${index}`] === true])),
    })),
    prices: Object.fromEntries(PRICE_NAMES.map((move) => [move, String(values[`price-${move}`])])),
  };
}

/** Reads a percentage, with or without the % sign, or a fraction. */
function share(typed: string): number {
  const text = typed.replace("%", "").trim();
  const [top, bottom = "100", ...extra] = (FRACTIONS[text] ?? text).split("/");
  return extra.length ? NaN : (parseNumber(top) ?? NaN) / (parseNumber(bottom) ?? NaN);
}

/** People write a penalty as 2 or as −2. */
function penalty(typed: string): number {
  return typed.trim() ? Math.abs(parseNumber(typed) ?? NaN) : 0;
}

function toTables({ rows, prices }: TableForm): Tables {
  const tiers = rows.map((row): Tier => {
    const name = row.name.trim();
    // A built-in row that keeps its name goes on being translated.
    const builtIn = DEFAULT_TIERS.some((tier) => tier.id === row.id && tierName(tier) === name);
    return {
      ...row,
      name: builtIn ? "" : name,
      above: share(row.above),
      attack: penalty(row.attack),
      damage: penalty(row.damage),
      ac: penalty(row.ac),
    };
  });
  const numbers = { ...DEFAULT_PRICES };
  for (const move of PRICE_NAMES) numbers[move] = parseNumber(prices[move]) ?? NaN;
  return { tiers, prices: numbers };
}

function faultIn({ tiers, prices }: Tables): string | undefined {
  // A built-in row's name is stored as "", so duplicate names can be found only here, where the translation is known.
  const shown = (tier: Tier): string =>
    tier.name || DEFAULT_TIERS.some(({ id }) => id === tier.id) ? tierName(tier) : "";
  const refusal = checkTiers(tiers.map((tier) => ({ ...tier, name: shown(tier).toLocaleLowerCase() })));
  const row = tiers[Number(refusal?.data?.row) - 1];
  if (refusal) return explain({ ...refusal, data: { ...refusal.data, name: (row && shown(row)) || "…" } });
  const [move] = badPrices(prices);
  return move && t("Refusal.badPrice", { move: t(`Purchase.${move as PurchaseFace}`) });
}

function cellOf(column: Exclude<keyof Tier, "id">, row: TableForm["rows"][number], index: number): object {
  return {
    name: `${column}-${index}`,
    focus: `${row.id} ${column}`,
    value: row[column],
    label: t("Table.cell", { column: t(`Table.${column}`), row: index + 1 }),
  };
}

/** The system's statuses, sorted by name. If the system has no Grappled status, that default is shown as none. */
function statusOptions(chosen: string): object[] {
  const own = tierStatus(GRAPPLED);
  const statuses = namedStatuses().map(({ id, name }) => ({ id: id === own ? GRAPPLED : id, name }));
  const none = { id: statuses.some(({ id }) => id === chosen) ? "" : chosen, name: t("Setup.none") };
  return [none, ...statuses].map((status) => ({ ...status, selected: status.id === chosen }));
}

function contextFor({ rows, prices }: TableForm): object {
  return {
    columns: [...COLUMNS, "status" as const, ...TICKS].map((column) => t(`Table.${column}`)),
    rows: rows.map((row, index) => ({
      index,
      id: row.id,
      insert: t("Table.insert", { row: index + 1 }),
      remove: t("Table.remove", { row: index + 1 }),
      cells: COLUMNS.map((column) => cellOf(column, row, index)),
      status: { ...cellOf("status", row, index), options: statusOptions(row.status) },
      ticks: TICKS.map((column) => cellOf(column, row, index)),
    })),
    prices: PRICE_NAMES.map((move) => ({
      move,
      label: t(`Purchase.${move as PurchaseFace}`),
      value: prices[move],
    })),
  };
}

function savedTables(): Tables {
  const { tiers, prices } = houseRules();
  return { tiers, prices };
}

export function houseRulesWindow(): WindowSpec {
  const defaults = { tiers: DEFAULT_TIERS, prices: DEFAULT_PRICES };
  let opened = savedTables();
  let typed = toForm(opened);
  const moves = new HouseMovesEditor();

  async function save(): Promise<boolean | string> {
    const mine = toTables(typed);
    const tables = mergeTables(opened, mine, savedTables());
    const fault = faultIn(mine) ?? faultIn(tables);
    if (fault ?? !moves.check()) return fault ?? false;
    await saveTables(same(tables, defaults) ? undefined : tables);
    return moves.save();
  }

  return {
    name: "house-rules",
    title: t("Setting.houseRules"),
    width: 760,
    context: () => ({ ...contextFor(typed), moves: moves.context() }),
    onCreate: (drawing) => moves.watch(drawing),
    onSubmit(values, button, drawing) {
      typed = readForm(typed, values);
      drawing.typed.clear();
      if (button === "save") return save();
      const [part, ...pressed] = button.split(" ");
      if (part === "moves") {
        moves.press(...pressed);
        return false;
      }
      const [verb, above = typed.rows.length] = button.split("-");
      const blank = {
        id: foundry.utils.randomID(),
        name: "",
        above: "",
        attack: "",
        damage: "",
        ac: "",
        status: GRAPPLED,
        canWalk: false,
        stopsSpells: false,
      };
      if (verb === "reset") [opened, typed] = [savedTables(), toForm(defaults)];
      else if (verb === "add") typed.rows.splice(Number(above), 0, blank);
      else typed.rows.splice(Number(button), 1);
      return false;
    },
  };
}
