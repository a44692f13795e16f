import type { FightState } from "../../fight-state";
import { purchaseFrom } from "../../house-moves/definitions";
import { findHouseMove } from "../../house-moves/house-move";
import type { Prices } from "../../house-rules";
import { inOrder, type Appearance } from "../buttons";
import type { Order, PurchaseDefinition } from "./define";
import * as own from "./list";

export type OwnPurchase = (typeof own)[keyof typeof own];

/**
 * The built-in purchases. The type assertion is safe because `definePurchase` has checked each purchase
 * against its own arguments, which a single list type cannot express.
 */
export const OWN_PURCHASES = inOrder<Appearance>(Object.values(own)) as PurchaseDefinition[];

/** The default prices, cheapest first, which is the order in the GM's editor. */
export const DEFAULT_PRICES: Prices = Object.fromEntries(
  OWN_PURCHASES.toSorted((a, b) => cheapest(a) - cheapest(b)).flatMap(({ prices = {} }) =>
    Object.entries(prices),
  ),
);

function cheapest({ prices = {} }: PurchaseDefinition): number {
  return Math.min(Number.MAX_VALUE, ...Object.values(prices));
}

const purchases = new Map(OWN_PURCHASES.map((purchase) => [purchase.id, purchase]));

/** Registers a purchase that another module adds. */
export function addPurchase(purchase: PurchaseDefinition): void {
  purchases.set(purchase.id, purchase);
}

export function findPurchase(fight: FightState, id: unknown): PurchaseDefinition | undefined {
  const house = findHouseMove(fight, id);
  return house?.unit === "bp" ? purchaseFrom(house) : purchases.get(id as string);
}

/** The purchases that the table plays with. House moves are among them while stunts are on. */
export function offeredPurchases({ rules }: FightState): PurchaseDefinition[] {
  const house = rules.houseMoves.filter(({ unit }) => rules.stunts && unit === "bp");
  return inOrder<PurchaseDefinition>([...purchases.values(), ...house.map(purchaseFrom)]);
}

export function costOf(fight: FightState, { id, price }: PurchaseDefinition, order: Order): number {
  return price?.(fight, order) ?? fight.rules.prices[id] ?? 0;
}
