/** The editor for the effect table and the Brawl Point prices. */

import { explain } from "../../referee/transport/client";
import { PENALTY_KINDS } from "../../rules/creatures/sheet";
import { parseNumber } from "../../rules/dice/formula";
import {
  badPrices,
  checkTiers,
  DEFAULT_PRICES,
  DEFAULT_TIERS,
  type Prices,
  type Tier,
} from "../../rules/house-rules";
import { same } from "../../world/module";
import { houseRules, saveTables, type Tables } from "../../world/settings";
import { t, tierName } from "../../world/text";
import { purchaseName, type Values } from "../offers/offer";
import { showWindow } from "./window";

const COLUMNS = ["name", "above", ...PENALTY_KINDS] as const;
const MOVES = Object.keys(DEFAULT_PRICES) as (keyof Prices)[];
const FRACTIONS: Record<string, string> = { "¼": "1/4", "½": "1/2", "¾": "3/4" };

/** The form as typed, so that adding a row or being refused loses nothing. */
interface Typed {
  rows: (Record<(typeof COLUMNS)[number], string> & { id: string })[];
  prices: Record<string, string>;
}

function toTyped({ tiers, prices }: Tables): Typed {
  return {
    rows: tiers.map((tier) => ({
      id: tier.id,
      name: tierName(tier),
      above: String(+(tier.above * 100).toFixed(4)),
      attack: String(tier.attack),
      damage: String(tier.damage),
      ac: String(tier.ac),
    })),
    prices: Object.fromEntries(MOVES.map((move) => [move, String(prices[move])])),
  };
}

function readTyped({ rows }: Typed, values: Values): Typed {
  return {
    rows: rows.map((row, index) => ({
      ...row,
      ...Object.fromEntries(COLUMNS.map((column) => [column, String(values[`${column}-${index}`])])),
    })),
    prices: Object.fromEntries(MOVES.map((move) => [move, String(values[`price-${move}`])])),
  };
}

/** A percentage with or without its sign, or a fraction. */
function share(typed: string): number {
  const text = typed.replace("%", "").trim();
  const [top, bottom = "100", ...extra] = (FRACTIONS[text] ?? text).split("/");
  return extra.length ? NaN : (parseNumber(top) ?? NaN) / (parseNumber(bottom) ?? NaN);
}

/** People write a penalty as 2 or as −2. */
function penalty(typed: string): number {
  return typed.trim() ? Math.abs(parseNumber(typed) ?? NaN) : 0;
}

function toTables({ rows, prices }: Typed): Tables {
  const tiers = rows.map((row): Tier => {
    const name = row.name.trim();
    // A built-in row that keeps its name goes on being translated.
    const builtIn = DEFAULT_TIERS.some((tier) => tier.id === row.id && tierName(tier) === name);
    return {
      id: row.id,
      name: builtIn ? "" : name,
      above: share(row.above),
      attack: penalty(row.attack),
      damage: penalty(row.damage),
      ac: penalty(row.ac),
    };
  });
  const numbers = { ...DEFAULT_PRICES };
  for (const move of MOVES) numbers[move] = parseNumber(prices[move]) ?? NaN;
  return { tiers, prices: numbers };
}

function faultIn(typed: Typed, tables: Tables): string | undefined {
  const refusal = checkTiers(tables.tiers);
  const name = typed.rows[Number(refusal?.data?.row) - 1]?.name ?? "";
  if (refusal) return explain({ ...refusal, data: { ...refusal.data, name } });
  const [move] = badPrices(tables.prices);
  return move && t("Refusal.badPrice", { move: purchaseName(move) });
}

export async function showHouseRules(): Promise<void> {
  const defaults = { tiers: DEFAULT_TIERS, prices: DEFAULT_PRICES };
  let typed = toTyped(houseRules());

  await showWindow({
    name: "house-rules",
    title: t("Setting.houseRules"),
    width: 560,
    context: () => ({
      columns: COLUMNS.map((column) => t(`Table.${column}`)),
      rows: typed.rows.map((row, index) => ({
        index,
        remove: t("Table.remove", { row: index + 1 }),
        cells: COLUMNS.map((column) => ({
          name: `${column}-${index}`,
          value: row[column],
          label: t("Table.cell", { column: t(`Table.${column}`), row: index + 1 }),
        })),
      })),
      prices: MOVES.map((move) => ({ move, label: purchaseName(move), value: typed.prices[move] })),
    }),
    async onSubmit(values, button, window) {
      typed = readTyped(typed, values);
      if (button === "save") {
        const tables = toTables(typed);
        const fault = faultIn(typed, tables);
        if (fault) return window.showError(fault);
        await saveTables(same(tables, defaults) ? undefined : tables);
        return true;
      }
      if (button === "reset") typed = toTyped(defaults);
      else if (button === "add")
        typed.rows.push({
          id: foundry.utils.randomID(),
          name: "",
          above: "",
          attack: "",
          damage: "",
          ac: "",
        });
      else typed.rows.splice(Number(button), 1);
      await window.render();
      return false;
    },
  });
}
