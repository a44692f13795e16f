/**
 * Purchases that other modules add with `api.registerMove`. Such a purchase is defined as a house move is, and may also
 * run the module's own code. That code changes only the action's snapshot, so the purchase can be undone like any other.
 */

import type { CustomMove, MoveContext, MoveSubjects } from "../public";
import type { Effects } from "../rules/api-values";
import { gainControl } from "../rules/control/holds";
import { rollAmount } from "../rules/creatures/harm";
import { parseNumber, tidyFormula } from "../rules/dice/formula";
import type { ActionContext } from "../rules/fight-state";
import { purchaseFrom } from "../rules/house-moves/definitions";
import { readPlain, shown } from "../rules/moves/args";
import type { Order } from "../rules/moves/purchases/define";
import { addPurchase, OWN_PURCHASES } from "../rules/moves/purchases/registry";
import type { Creature } from "../rules/records";
import { insist, refuse, Refused, rule } from "../rules/refusal";
import { applyEffects, checkEffects, effectsArg } from "../rules/stunts/effects";
import { appearanceOfDocument } from "../world/actors/appearance";
import { actorAt, tokenAt, type TokenDoc } from "../world/documents";
import { showError } from "../world/failure";
import { t } from "../world/text/text";

/** A move that was written for tokens gets an unplaced creature as a linked token that is never stored. */
function tokenFor({ id }: Creature): TokenDoc {
  const [token, actor] = [tokenAt(id), actorAt(id)];
  if (token) return token;
  if (!actor) throw new Refused(refuse("invalid", "noToken"));
  const { name, hidden } = appearanceOfDocument(actor);
  const { width, height } = actor.prototypeToken;
  return new TokenDocument.implementation({
    width,
    height,
    name,
    hidden,
    actorId: actor.id,
    actorLink: true,
  });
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

function amountOrDice(value: unknown): number | string {
  return typeof value === "string" && parseNumber(value) === null ? diceOf(value) : amountOf(value);
}

function diceOf(text: unknown): string {
  const formula = typeof text === "string" && tidyFormula(text);
  if (!formula) throw new Refused(refuse("invalid", "badFormula", { field: "formula", value: shown(text) }));
  return formula;
}

/** Runs the module's `play`. The module need not await an effect that rolls dice, so its calls are carried out in turn. */
async function runOwnCode(action: ActionContext, order: Order, move: CustomMove): Promise<void> {
  const { creature } = order;
  let last: Promise<unknown> = Promise.resolve();
  function inTurn<T>(work: () => T | Promise<T>): Promise<T> {
    const next = last.then(work);
    // A failure is thrown once, when `last` is awaited.
    next.catch(() => undefined);
    return (last = next);
  }
  function apply(effects: Effects): void {
    insist(checkEffects(action, effects));
    void inTurn(() => applyEffects(action, order, effects));
  }
  const context: MoveContext = {
    ...subjectsOf(order),
    async roll(text) {
      const formula = diceOf(text);
      return inTurn(async () => {
        const { amount, roll } = await rollAmount(action, creature, formula);
        action.tell("rolls", { creature }, roll);
        return amount;
      });
    },
    damage: (amount) => apply({ damage: amountOrDice(amount) }),
    nonlethal: (amount) => apply({ nonlethal: amountOrDice(amount) }),
    prone: () => apply({ prone: true }),
    stun: (turns) => apply({ stun: amountOf(turns) }),
    status: (status) => apply({ status: String(status) }),
    push: (feet) => apply(readPlain(effectsArg, { push: amountOf(feet) || undefined })),
    frees: () => apply({ frees: true }),
    ejects: () => apply({ ejects: true }),
    control(given) {
      const cp = amountOf(given);
      void inTurn(() => gainControl(action, order, cp));
    },
    say: (text) => void inTurn(() => action.tell("text", { text: game.i18n.localize(text) })),
  };
  await move.play?.(context);
  await last;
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

function effectsOf({ effects = {} }: CustomMove): Effects {
  try {
    return readPlain(effectsArg, effects);
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    const { field, value = "" } = error.refusal.data ?? {};
    throw new TypeError(`A move needs valid "effects". Check "${field}" ${value}`.trim(), { cause: error });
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
    play: typeof move?.play === "function" || (move?.play === undefined && move?.effects !== undefined),
  };
  const field = Object.entries(valid).find(([, ok]) => !ok)?.[0];
  if (field) throw new TypeError(`A move needs a valid "${field}".`);

  const purchase = purchaseFrom({
    id: move.id,
    // A move may be registered before Foundry has loaded its translations.
    get label() {
      return game.i18n.localize(move.label);
    },
    get hint() {
      return move.hint && game.i18n.localize(move.hint);
    },
    isCustom: true,
    price: move.cost,
    attack: false,
    effects: effectsOf(move),
  });
  addPurchase({
    ...purchase,
    price: () => move.cost,
    check(fight, order) {
      const text = objection(move, order);
      return purchase.check?.(fight, order) ?? rule(fight, text === undefined, "text", { text: text ?? "" });
    },
    async play(action, order) {
      await purchase.play(action, order);
      await runOwnCode(action, order, move);
    },
  });
}
