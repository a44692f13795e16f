import type { HouseMove } from "./api-values";
import type { Penalties } from "./creatures/penalties";
import { refuse, type Verdict } from "./refusal";
import type { SettingValues } from "./settings";

/** A row of the effect table: the penalties that a creature suffers for the Control Points (CP) on it. */
export interface Tier extends Penalties {
  id: string;
  /** The GM's name for the row. A built-in row leaves this empty, and shows its translated name. */
  name: string;
  /** The tier applies when the total CP on a creature are more than this share of the creature's HP. */
  above: number;
  /**
   * The id of a status that the tier gives, or empty for none. `GRAPPLED` stands for the game system's own
   * Grappled status, if the system has one.
   */
  status: string;
  canWalk: boolean;
  stopsSpells: boolean;
}

export const GRAPPLED = "grappled";

/** The default share of HP above which a creature is Restrained, and the share above which it is Pinned. */
export const THRESHOLDS = { restrained: 0.5, pinned: 1 };

/**
 * Fills in the default status, walking and spell columns, for built-in rows and for rows that were saved
 * without those columns.
 */
export function withUsualEffects(
  row: Omit<Tier, "status" | "canWalk" | "stopsSpells">,
  from = THRESHOLDS.restrained,
): Tier {
  return { status: GRAPPLED, canWalk: false, stopsSpells: row.above >= from, ...row };
}

export const DEFAULT_TIERS: Tier[] = [
  { id: "grabbed", name: "", above: 0, attack: 1, damage: 0, ac: 1 },
  { id: "held", name: "", above: 0.25, attack: 2, damage: 1, ac: 2 },
  { id: "restrained", name: "", above: THRESHOLDS.restrained, attack: 4, damage: 2, ac: 4 },
  { id: "pinned", name: "", above: THRESHOLDS.pinned, attack: 6, damage: 3, ac: 6 },
].map((row) => withUsualEffects(row));

/** The price of each purchase in Brawl Points, under the name that the purchase's `prices` gives it. */
export type Prices = Record<string, number>;

export interface Tables {
  tiers: Tier[];
  prices: Prices;
}

export type HouseRules = SettingValues & Tables & { houseMoves: HouseMove[] };

const MAX_TIERS = 12;
const MAX_NAME = 200;
const MAX_NUMBER = 100;

function isWhole(value: number): boolean {
  return Number.isInteger(value) && value >= 0 && value <= MAX_NUMBER;
}

export function checkTiers(tiers: Tier[]): Verdict {
  if (!tiers.length || tiers.length > MAX_TIERS) return refuse("invalid", "tableSize", { max: MAX_TIERS });
  for (const [index, tier] of tiers.entries()) {
    const params = { row: index + 1, name: tier.name, max: MAX_NUMBER };
    const earlier = tiers.slice(0, index);
    const named = tier.name ? tier.name.length <= MAX_NAME : DEFAULT_TIERS.some(({ id }) => id === tier.id);
    const repeated = earlier.some(({ id, name }) => id === tier.id || (name && name === tier.name));
    if (!named || repeated) return refuse("invalid", "rowName", params);
    if (!Number.isFinite(tier.above) || tier.above < 0) return refuse("invalid", "rowThreshold", params);
    if (earlier.some(({ above }) => above >= tier.above)) return refuse("invalid", "rowOrder", params);
    if (![tier.attack, tier.damage, tier.ac].every(isWhole)) return refuse("invalid", "rowPenalty", params);
  }
  return undefined;
}

/** The names of the prices that are not whole numbers within the allowed range. */
export function badPrices(prices: Prices): string[] {
  return Object.entries(prices).flatMap(([move, price]) => (isWhole(price) ? [] : [move]));
}

function mergeFields<Row extends object>(opened: Row, mine: Row, saved: Row): Row {
  const changed = Object.entries(mine).filter(([key, value]) => value !== opened[key as keyof Row]);
  return { ...saved, ...Object.fromEntries(changed) };
}

/**
 * Applies one GM's edits (from `opened` to `mine`) to the tables as they are `saved` now, so that saving does
 * not overwrite what another GM has changed in the meantime.
 */
export function mergeTables(opened: Tables, mine: Tables, saved: Tables): Tables {
  const rowIn = ({ tiers }: Tables, { id }: Tier): Tier | undefined => tiers.find((tier) => tier.id === id);
  const kept = mine.tiers.flatMap((row) => {
    const [before, now] = [rowIn(opened, row), rowIn(saved, row)];
    return before ? (now ? mergeFields(before, row, now) : []) : row;
  });
  const added = saved.tiers.filter((row) => !rowIn(opened, row) && !rowIn(mine, row));
  return {
    tiers: [...kept, ...added].sort((a, b) => a.above - b.above),
    prices: mergeFields(opened.prices, mine.prices, saved.prices),
  };
}
