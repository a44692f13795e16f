/** Turns a move's data into a definition like any built-in move's. */

import type { HouseMove } from "../api-values";
import { holdOn } from "../control/holds";
import { oddsFor } from "../control/odds";
import { noteReach } from "../dice/attack";
import type { ActionContext, FightState } from "../fight-state";
import * as arg from "../moves/args";
import type { ButtonSpec } from "../moves/buttons";
import { defineMove } from "../moves/define";
import { definePurchase } from "../moves/purchases/define";
import { areEngaged } from "../offers/offers";
import { say } from "../phrases";
import type { Pair } from "../records";
import { applyEffects, checkEffects, describeEffects } from "../stunts/effects";
import { checkTerms, playTerms } from "../stunts/terms";

interface MoveData extends Omit<HouseMove, "unit"> {
  /** The tooltip, in place of the list of effects. */
  hint?: string;
  /** Another module has added the move, which is therefore not drawn as a stunt. */
  isCustom?: true;
}

/** After Clinch's purchases that cost points, and before Shove. */
const AFTER_OURS = 900;

const aim = { toward: arg.optional(arg.point) };

function looks(
  fight: FightState,
  pair: Pair,
  { label, hint, attack, effects }: MoveData,
): Omit<ButtonSpec, "args" | "face" | "form" | "choices"> {
  const described = describeEffects(effects);
  return {
    label,
    rule: hint ?? (attack ? [say("House.attack"), ...described] : described),
    buys: () => described,
    rolls: attack,
    aims: effects.push ? { feet: effects.push } : undefined,
    odds: attack ? oddsFor(fight, pair) : undefined,
  };
}

/** The line has the label and not the id, so that the card still reads the same once the move is edited or deleted. */
function announce(action: ActionContext, { creature, target }: Pair, { label, isCustom }: MoveData): void {
  action.tell(isCustom ? "custom" : "houseMove", { creature, target, move: label });
}

/** The purchase for a house move that costs Brawl Points, or for a move that another module has added. */
export function purchaseFrom(move: MoveData) {
  const { id, price, attack, effects } = move;
  return definePurchase({
    id,
    args: aim,
    icon: move.isCustom ? "clinch" : "stunt",
    position: AFTER_OURS,
    price: () => price,
    // A miss costs nothing, so `playTerms` pays once the attack has hit.
    defers: () => attack,
    check: (fight) => checkEffects(fight, effects),
    async play(action, order) {
      announce(action, order, move);
      if (attack) await playTerms(action, order, { ...move, unit: "bp" }, order.toward);
      else await applyEffects(action, order, effects, order.toward);
    },
    buttons: (fight, order) => ({ ...looks(fight, order, move), args: {} }),
  });
}

/** The move for a house move that costs Control Points. A move that is free needs no hold, as its stunt needed none. */
export function holdMoveFrom(move: HouseMove) {
  const { id, price } = move;
  const button = (fight: FightState, pair: Pair) =>
    ({ ...looks(fight, pair, move), key: id, price, unit: "cp", args: { ...pair, id } }) as const;
  return defineMove({
    id,
    args: { ...arg.pair, ...aim, id: arg.optional(arg.id) },
    card: "pair",
    check: (fight, pair) => checkTerms(fight, pair, move),
    async play(action, args) {
      noteReach(action, args.creature, args.target);
      announce(action, args, move);
      await playTerms(action, args, move, args.toward);
    },
    buttons: {
      pair: (fight, pair) =>
        (price ? holdOn(fight, pair.creature, pair.target) : areEngaged(fight, pair)) && button(fight, pair),
      unengaged: (fight, pair) => !price && !areEngaged(fight, pair) && button(fight, pair),
    },
  });
}
