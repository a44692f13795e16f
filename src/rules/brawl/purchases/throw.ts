import { inflict, rollDamage } from "../../creatures/harm";
import { withBonus } from "../../dice/formula";
import { landing, straightAway } from "../../geometry/landing";
import { partHolds, relocate } from "../../movement";
import type { Purchase } from "../purchase";

export const throwFoe: Purchase = {
  removes: "target",
  price: (ring) => ring.rules.prices.throw,

  async play(bout, { creature, target, toward }) {
    const field = bout.field(target);
    const from = target.place;
    const to = landing(field, from, toward ?? straightAway(field, creature.place, from));
    bout.tell("hurls", { creature, target, feet: Math.round(field.feet(from, to)) });
    relocate(bout, target, to);
    await rollDamage(bout, creature, target, withBonus("1d12", creature.body.profile.strength));
    inflict(bout, target, "prone");
    partHolds(bout, target, new Map([[target.id, from]]));
  },
};
