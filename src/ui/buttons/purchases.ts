/** Purchases: the moves that the winner of a brawl's exchange can buy with Brawl Points. */

import { revisionOf } from "../../referee/reads";
import { isLastOfSide, knownSeat } from "../../rules/brawl/brawl";
import { gearOf } from "../../rules/creatures/gear";
import { spend, toOrder } from "../../rules/moves/brawl/spend";
import type { ButtonSpec } from "../../rules/moves/buttons";
import type { PurchaseDefinition } from "../../rules/moves/purchases/define";
import { disarm, disarmButton } from "../../rules/moves/purchases/disarm";
import { costOf, findPurchase, offeredPurchases } from "../../rules/moves/purchases/registry";
import { suggest, type Suggestion } from "../../rules/moves/purchases/suggest";
import { knownMove } from "../../rules/moves/registry";
import { say } from "../../rules/phrases";
import type { Pair } from "../../rules/records";
import { plainName } from "../../world/text/plain-name";
import { lookUp, t } from "../../world/text/text";
import { iconOf } from "../drawing/icons";
import type { FightView } from "../fight-view";
import { perform, type MoveRequest } from "../requests";
import { faceOf, labelText, type Button, type Face } from "./button";
import { buttonFrom, specsOf } from "./from-spec";
import { withHouseMovesFolded } from "./house-moves";

type PurchaseSpec = ButtonSpec<Record<string, unknown>>;

/** The texts are looked up unchecked, since a purchase that another module has added brings its own. */
function purchaseFace(purchase: PurchaseDefinition, spec: PurchaseSpec): Face {
  const name = spec.face ?? purchase.id;
  const icon = { name, file: spec.icon ?? iconOf(purchase).file };
  return { key: name, icon, label: lookUp(`Purchase.${name}`), rule: lookUp(`PurchaseRule.${name}`) };
}

/** Adds the price to a purchase's spec, and gives it the arguments of a `spend` request. */
function priced(
  fight: FightView,
  pair: Pair,
  purchase: PurchaseDefinition,
  spec: PurchaseSpec,
): PurchaseSpec {
  const order = toOrder(fight, pair);
  const leaver = purchase.removes && order[purchase.removes];
  return {
    note: leaver && isLastOfSide(fight, leaver) ? say("Card.endsBrawl") : undefined,
    ...spec,
    unit: "bp",
    price: costOf(fight, purchase, { ...order, ...spec.args }),
    args: { ...spec.args, ...pair, move: purchase.id },
  };
}

function buttonToBuy(fight: FightView, purchase: PurchaseDefinition, spec: PurchaseSpec): Button {
  return buttonFrom(fight, knownMove(spend.id), spec, purchaseFace(purchase, spec));
}

/** The purchases on offer. With no points left, only those that take the buyer out of the brawl remain. */
function onSale(fight: FightView, pair: Pair): [PurchaseDefinition, PurchaseSpec][] {
  const order = toOrder(fight, pair);
  return offeredPurchases(fight)
    .filter(({ removes }) => order.brawl.points || fight.force || removes === "creature")
    .flatMap((purchase) =>
      specsOf<PurchaseSpec>(purchase.buttons ? purchase.buttons(fight, order) : { args: {} }).map(
        (spec): [PurchaseDefinition, PurchaseSpec] => [purchase, priced(fight, pair, purchase, spec)],
      ),
    );
}

/** Whatever keeps a purchase out of reach, the purchase goes under "Not yet", so the price list has only what can be had. */
export function purchaseButtons(fight: FightView, pair: Pair): Button[] {
  const buttons = onSale(fight, pair)
    .map(([purchase, spec]) => buttonToBuy(fight, purchase, spec))
    .map((button) => ({ ...button, isDear: Boolean(button.why) }));
  return withHouseMovesFolded(fight, buttons);
}

/** The onlookers' price list gives no reasons, since why a move is unavailable may be the winner's secret. */
export function priceList(fight: FightView, pair: Pair): string {
  const { points } = toOrder(fight, pair).brawl;
  const entries = onSale(fight, pair).map(([purchase, { price, ...spec }]): Button => {
    const { key, label } = purchaseFace(purchase, spec);
    return { key, label: labelText(fight, spec.label ?? label), price, isDear: Number(price) > points };
  });
  return withHouseMovesFolded(fight, entries)
    .map(({ label, price }) => (price === undefined ? label : `${label}\u00a0${price}`))
    .join(" · ");
}

function describe({ move, points, limb, item, target }: Suggestion): string {
  const detail = points ?? (limb ? t(`Limb.${limb}`) : target && gearOf(target, item)?.name);
  const label = lookUp(`Purchase.${move}`);
  return detail ? `${label} (${plainName(String(detail))})` : label;
}

export function suggestedButton(fight: FightView, { creature }: Pair): Button[] {
  const plan = suggest(fight, creature);
  const target = plan.at(-1)?.target;
  if (!target) return [];
  const requests = plan.map((spending, index): MoveRequest => ({
    action: "spend",
    fields: { ...spending, revision: index ? undefined : revisionOf(fight, creature) },
  }));
  const note = t("Card.suggestion", { target: fight.nameOf(target), moves: plan.map(describe).join(", ") });
  return [
    {
      ...faceOf("suggest", "suggest"),
      note,
      wide: true,
      primary: true,
      run: () => perform({ requests, chained: true }),
    },
  ];
}

/** The GM's button for choosing the item of a Disarm, when a player has left that choice to the GM. */
export function askedButton(fight: FightView, { creature }: Pair): Button[] {
  const { asked } = knownSeat(fight, creature).brawl;
  const target = asked && fight.creature(asked.target);
  const purchase = findPurchase(fight, disarm.id);
  if (!target || !purchase || !game.user.isGM) return [];
  const spec = {
    ...disarmButton(fight, target, asked.keep),
    key: "asked",
    label: say("Button.chooseItem", { target }),
    wide: true,
  };
  return [
    { ...buttonToBuy(fight, purchase, priced(fight, { creature, target }, purchase, spec)), primary: true },
  ];
}
