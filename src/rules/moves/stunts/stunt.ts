import type { Unit } from "../../api-values";
import { isSpendingAgainst } from "../../brawl/brawl";
import { mayAct } from "../../creatures/acting";
import { noteReach } from "../../dice/attack";
import type { FightState } from "../../fight-state";
import { placedPair } from "../../geometry/placed";
import { LIMITS } from "../../limits";
import { maybe } from "../../maybe";
import { aimThrough } from "../../movement/push";
import { areEngaged, lapse, openOffer, originOf } from "../../offers/offers";
import { say } from "../../phrases";
import type { OpenStunt, Pair } from "../../records";
import { need, refuse, unforced } from "../../refusal";
import { canPay, pointsFor } from "../../stunts/terms";
import * as arg from "../args";
import { defineMove } from "../define";
import { checkHouseMove, houseMoveButtons, playHouseMove } from "./house";

function unitFor(fight: FightState, pair: Pair): Unit {
  return isSpendingAgainst(fight, pair) ? "bp" : "cp";
}

/** A stunt needs no hold and no brawl, since a creature with no points may still offer none. */
export const stunt = defineMove({
  id: "stunt",
  args: {
    ...arg.pair,
    text: arg.optional(arg.name("Stunt.text")),
    /** A house move, which is played at once, in place of `text` and `offer`. */
    id: arg.optional(arg.id),
    offer: arg.optional(arg.atLeast(0, "Stunt.offer")),
    toward: arg.optional(arg.point),
  },
  call: ["creature", "target"],
  card: "stunt",
  extra: "stunts",
  lines: ["stunt", "houseMove"],

  check(fight, { id, text, offer = 0, ...pair }) {
    if (id && (text || offer)) return refuse("invalid", "houseMoveTerms");
    if (id) return checkHouseMove(fight, { ...pair, id });
    if (!arg.oneLine(text ?? "")) return refuse("invalid", "noStuntText");
    return (
      // The stunt of an incapacitated creature would lapse at once, so not even a GM may make one.
      mayAct(unforced(fight), pair.creature, "struggle") ??
      mayAct(fight, pair.creature, "struggle", pair.target) ??
      canPay(fight, pair, { unit: unitFor(fight, pair), price: offer })
    );
  },

  async play(action, { id, text = "", offer: points = 0, toward, ...pair }) {
    if (id) return playHouseMove(action, { ...pair, id, toward });
    const { creature, target } = pair;
    const unit = unitFor(action, pair);
    const aim = toward && aimThrough(action, target, toward);
    const open: OpenStunt = {
      kind: "stunt",
      ...originOf(action, creature),
      target: target.id,
      text,
      unit,
      points,
      engaged: areEngaged(action, pair),
      ...maybe(aim && { aim }),
    };
    action.offers.push(open);
    action.tell("stunt", { creature, target, text });
    if (points) action.tell("stuntOffer", { points, unit });
    if (aim) action.tell("stuntAim", { feet: aim.feet });
    noteReach(action, creature, target);
  },

  buttons: {
    pair: (fight, pair) => houseMoveButtons(fight, "pair", pair),
    unengaged: (fight, pair) => houseMoveButtons(fight, "unengaged", pair),
    improvising(fight, pair) {
      const unit = unitFor(fight, pair);
      const points = pointsFor(fight, pair, unit);
      const offer = {
        name: "offer",
        label: say("Stunt.offerOf", { points, unit }),
        // Unspent Brawl Points are lost anyway, but a holder that spent all its Control Points would let go.
        value: unit === "bp" ? points : Math.floor(points / 2),
        range: { min: 0, max: fight.force ? LIMITS.amount : points },
      } as const;
      return {
        // The form replaces this text, which only lets the button be judged.
        args: { ...pair, text: "…" },
        opens: true,
        timeless: true,
        form: [{ name: "text", label: say("Stunt.question", pair), long: true }, ...(points ? [offer] : [])],
        submit: { label: say("Stunt.ask"), aiming: placedPair(pair) && say("Stunt.aim") },
      };
    },
  },
});

export const withdrawStunt = defineMove({
  id: "withdrawStunt",
  args: { creature: arg.acting },
  call: ["creature"],
  card: "stunt",
  extra: "stunts",
  icon: "stunt",
  lines: [],

  check: (fight, { creature }) => need(openOffer(fight, creature, "stunt"), "noStunt", { creature }),

  play(action, { creature }) {
    const open = openOffer(action, creature, "stunt");
    if (!open) return;
    lapse(action, [open]);
    action.tell("stuntWithdrawn", { creature, target: { id: open.target } });
  },

  buttons: { stunting: (_fight, { creature }) => ({ args: { creature }, timeless: true, ends: true }) },
});
