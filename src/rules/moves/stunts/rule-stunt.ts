import type { Terms } from "../../api-values";
import type { FightState } from "../../fight-state";
import { labelArg } from "../../house-moves/house-move";
import { canKeep, keepMove } from "../../house-moves/keep";
import { lapse, openOffer } from "../../offers/offers";
import type { Creature, OpenStunt, Pair } from "../../records";
import { need, refuse } from "../../refusal";
import { effectsArg } from "../../stunts/effects";
import { checkTerms, playTerms } from "../../stunts/terms";
import * as arg from "../args";
import { defineMove } from "../define";

/** The creature's open stunt, with the two tokens that the stunt names. */
export function openStunt(fight: FightState, asking: Creature): (Pair & { stunt: OpenStunt }) | undefined {
  const stunt = openOffer(fight, asking, "stunt");
  const [creature, target] = [stunt?.creature, stunt?.target].map((id) => fight.creature(id ?? ""));
  return stunt && creature && target && { creature, target, stunt };
}

/** The terms of a ruling. Whatever the GM leaves out follows from the stunt. */
export function termsFor({ unit, points }: OpenStunt, ruled: Partial<Omit<Terms, "unit">> = {}): Terms {
  const { price = points, attack = unit === "cp", effects = {} } = ruled;
  return { unit, price, attack, effects };
}

export const ruleStunt = defineMove({
  id: "ruleStunt",
  args: {
    creature: arg.acting,
    allow: arg.optional(arg.flag),
    price: arg.optional(arg.atLeast(0, "Stunt.price")),
    effects: arg.optional(effectsArg),
    attack: arg.optional(arg.flag),
    keep: arg.optional(arg.flag),
    /** The name of the house move that `keep` makes. Defaults to the stunt's text. */
    label: arg.optional(labelArg),
    toward: arg.optional(arg.point),
    /** The id of the stunt that the GM has read, so that a stunt that has replaced it is not ruled unseen. */
    stunt: arg.optional(arg.id),
  },
  call: ["creature"],
  gm: true,
  card: "stunt",
  extra: "stunts",
  icon: "stunt",
  lines: ["stuntAllowed"],

  check(fight, { creature, allow = true, stunt: meant, ...ruled }) {
    const open = openStunt(fight, creature);
    if (!open) return need(false, "noStunt", { creature });
    if ((meant ?? open.stunt.id) !== open.stunt.id) return refuse("stale", "stale");
    if (!allow) return undefined;
    const terms = termsFor(open.stunt, ruled);
    return (
      open.target.actorState.problem ??
      checkTerms(fight, open, terms) ??
      (ruled.keep ? canKeep(fight, open.stunt, ruled.label) : undefined)
    );
  },

  async play(action, { allow = true, toward, ...ruled }) {
    const open = openStunt(action, ruled.creature);
    if (!open) return;
    const { creature, target, stunt } = open;
    lapse(action, [stunt]);
    action.tell(allow ? "stuntAllowed" : "stuntRefused", { creature, target });
    if (!allow) return;
    const terms = termsFor(stunt, ruled);
    await playTerms(action, open, terms, toward ?? stunt.aim?.toward);
    if (ruled.keep) keepMove(action, open, terms, ruled.label);
  },

  buttons: {
    gmStunt: (fight, { creature }) => ({
      args: { creature, allow: false, stunt: openOffer(fight, creature, "stunt")?.id },
      face: "refuseStunt",
      icon: "refuse",
      timeless: true,
      ends: true,
    }),
  },
});
