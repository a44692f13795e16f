/** The one definition of a purchase: something that the winner of an exchange buys with Brawl Points. */

import type { ActionContext, FightState } from "../../fight-state";
import type { KeyIn } from "../../phrases";
import type { Brawl, Pair } from "../../records";
import type { Verdict } from "../../refusal";
import type { Args, ArgValues, SentArgs } from "../args";
import type { Appearance, Buttons } from "../buttons";

export type PurchaseFace = KeyIn<"Purchase"> & KeyIn<"PurchaseRule">;

/**
 * Who a purchase is between: the winner (`creature`) and the foe (`target`), as the tokens that are in the
 * brawl.
 */
export type Order = Pair & { brawl: Brawl };

export interface PurchaseDefinition<Id extends string = string, A extends Args = Args> extends Appearance {
  id: Id;
  /** The purchase's arguments besides the winner and the target. */
  args: A;
  /** The default prices, under the names by which the GM can change them. */
  prices?: Partial<Record<PurchaseFace, number>>;
  /** What this order costs. Defaults to the price that is named by the purchase's id. */
  price?(this: void, fight: FightState, order: Order & ArgValues<A>): number;
  /** Whether the order is only recorded for now, so that nothing is paid yet. */
  defers?(this: void, order: ArgValues<A>): boolean;
  /** The purchase is not aimed at a foe, so it needs no target even when there are several foes. */
  untargeted?: boolean;
  /** The creature that the purchase takes out of the brawl, which may end the brawl. */
  removes?: "creature" | "target";
  check?(this: void, fight: FightState, order: Order & ArgValues<A>): Verdict;
  /** Carries out the purchase, after the price has been paid. */
  play(this: void, action: ActionContext, order: Order & ArgValues<A>): Promise<void> | void;
  /** The purchase's buttons. Defaults to one button that sends no arguments. */
  buttons?(this: void, fight: FightState, order: Order): Buttons<Id, PurchaseFace, Partial<SentArgs<A>>>;
}

/** A built-in purchase needs texts under its id. A purchase that is made from data brings its own. */
export function definePurchase<const Id extends string, A extends Args>(
  definition: PurchaseDefinition<Id, A> & { id: string extends Id ? string : PurchaseFace },
): PurchaseDefinition<Id, A> {
  return definition;
}
