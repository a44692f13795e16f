/**
 * Purchases that other modules add with `api.registerMove`. Such a purchase changes only the action's snapshot, so it
 * can be undone like any other.
 */

import type { CustomMove, MoveContext, MoveSubjects } from "../public";
import { applyCondition } from "../rules/conditions/apply";
import { gainControl } from "../rules/control/holds";
import { hurt, rollAmount } from "../rules/creatures/harm";
import { parseNumber, tidyFormula } from "../rules/dice/formula";
import type { ActionContext } from "../rules/fight-state";
import { shown } from "../rules/moves/args";
import type { Order } from "../rules/moves/purchases/define";
import { addPurchase, OWN_PURCHASES } from "../rules/moves/purchases/registry";
import type { Creature } from "../rules/records";
import { refuse, Refused, rule } from "../rules/refusal";
import { appearanceOfDocument } from "../world/actors/appearance";
import { actorAt, tokenAt, type TokenDoc } from "../world/documents";
import { showError } from "../world/failure";
import { isKnownStatus } from "../world/system";
import { t } from "../world/text/text";

/** The position of a custom purchase's button: after Clinch's purchases that cost points, and before Shove. */
const AFTER_OURS = 900;

/** A move that was written for tokens gets an unplaced creature as a linked token that is never stored. */
function tokenFor({ id }: Creature): TokenDoc {
  const [token, actor] = [tokenAt(id), actorAt(id)];
  if (token) return token;
  if (!actor) throw new Refused(refuse("invalid", "noToken"));
  const { name, hidden } = appearanceOfDocument(actor);
  return new TokenDocument.implementation({ name, hidden, actorId: actor.id, actorLink: true });
}

function subjectsOf({ creature, target }: Order): MoveSubjects {
  return { winner: tokenFor(creature), target: tokenFor(target) };
}

function amountOf(value: unknown): number {
  const amount = parseNumber(value);
  if (amount === null || amount < 0)
    throw new Refused(refuse("invalid", "badValue", { field: "amount", value: shown(value) }));
  return Math.floor(amount);
}

function contextFor(action: ActionContext, order: Order): MoveContext {
  const { creature, target } = order;
  return {
    ...subjectsOf(order),
    async roll(text) {
      const formula = typeof text === "string" && tidyFormula(text);
      if (!formula)
        throw new Refused(refuse("invalid", "badFormula", { field: "formula", value: shown(text) }));
      const { amount, roll } = await rollAmount(action, creature, formula);
      action.tell("rolls", { creature }, roll);
      return amount;
    },
    damage: (amount) => hurt(action, target, amountOf(amount)),
    nonlethal: (amount) => applyCondition(action, target, "nonlethal", { amount: amountOf(amount) }),
    control: (cp) => gainControl(action, order, amountOf(cp)),
    prone: () => applyCondition(action, target, "prone"),
    stun: (turns) => applyCondition(action, target, "stunned", { amount: amountOf(turns) }),
    status(status) {
      if (!isKnownStatus(status))
        throw new Refused(refuse("invalid", "badValue", { field: "status", value: shown(status) }));
      action.cause({ kind: "status", creature: target.id, status });
    },
    say: (text) => action.tell("text", { text: game.i18n.localize(text) }),
  };
}

/**
 * The reason why the custom move cannot be bought now, if there is one. `available` is called while cards are drawn,
 * so an error in it must disable only that move's button.
 */
function objection(move: CustomMove, order: Order): string | undefined {
  try {
    const answer = move.available?.(subjectsOf(order)) ?? true;
    return answer === true ? undefined : game.i18n.localize(answer || "CLINCH.Refusal.notNow");
  } catch (error) {
    showError(error);
    return t("Refusal.notNow");
  }
}

export function registerMove(move: CustomMove): void {
  const valid = {
    id:
      typeof move?.id === "string" &&
      /^[\w.-]{1,60}$/.test(move.id) &&
      !OWN_PURCHASES.some(({ id }) => id === move.id),
    label: typeof move?.label === "string" && move.label !== "",
    cost: Number.isInteger(move?.cost) && move.cost >= 0,
    play: typeof move?.play === "function",
  };
  const field = Object.entries(valid).find(([, ok]) => !ok)?.[0];
  if (field) throw new TypeError(`A move needs a valid "${field}".`);

  const { id, label, hint = "" } = move;
  addPurchase({
    id,
    args: {},
    icon: "clinch",
    position: AFTER_OURS,
    buttons: () => ({ args: {}, label: game.i18n.localize(label), rule: game.i18n.localize(hint) }),
    price: () => move.cost,
    check(fight, order) {
      const text = objection(move, order);
      return rule(fight, text === undefined, "text", { text: text ?? "" });
    },
    async play(action, order) {
      action.tell("custom", {
        creature: order.creature,
        target: order.target,
        move: game.i18n.localize(move.label),
      });
      await move.play(contextFor(action, order));
    },
  });
}
