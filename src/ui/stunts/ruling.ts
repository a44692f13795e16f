/** The GM's form for ruling on an open stunt. */

import type { Effects } from "../../rules/api-values";
import { oddsFor } from "../../rules/control/odds";
import { parseNumber } from "../../rules/dice/formula";
import { labelFor } from "../../rules/house-moves/keep";
import { maybe } from "../../rules/maybe";
import { termsFor } from "../../rules/moves/stunts/rule-stunt";
import type { KeyIn } from "../../rules/phrases";
import type { OpenStunt, Pair } from "../../rules/records";
import { describeEffects } from "../../rules/stunts/effects";
import { pointsFor } from "../../rules/stunts/terms";
import { t } from "../../world/text/text";
import { type Button, faceOf, labelText, type Panel } from "../buttons/button";
import type { Typed, Values } from "../drawing/drawing";
import { effectFields, effectValues, readEffects } from "../drawing/effect-fields";
import type { FightView } from "../fight-view";
import { act } from "../requests";
import { typedNumber } from "../table-options";

/** The starting points. A press on one fills in the effects, which the GM may then change. */
const STARTS: Record<KeyIn<"StuntStart">, Effects> = {
  smash: { damage: "1d6" },
  trip: { prone: true },
  push: { push: 10 },
  haul: { frees: true, ejects: true },
  daze: { stun: 1 },
};

const FIELD = "ruling ";

/** The key under which a field's entry is kept. The stunt's id keeps one stunt's entries from the next stunt. */
function keyOf({ id }: OpenStunt, name: string): string {
  return `${FIELD}${id} ${name}`;
}

/** Drops what was entered for stunts that are no longer open. */
export function forgetRulings(fight: FightView, typed: Typed): void {
  for (const key of typed.keys())
    if (key.startsWith(FIELD) && !fight.offers.some(({ id }) => key.startsWith(FIELD + id)))
      typed.delete(key);
}

function valuesIn(typed: Typed, stunt: OpenStunt): Values {
  const { price, attack } = termsFor(stunt);
  const blank: Values = {
    price: String(price),
    attack,
    keep: false,
    label: labelFor(stunt),
    ...effectValues({ push: stunt.aim?.feet }),
  };
  return Object.fromEntries(
    Object.entries(blank).map(([name, value]) => [name, typed.get(keyOf(stunt, name)) ?? value]),
  );
}

/** A stunt that its player has aimed keeps that push, whichever starting point is picked. */
function startButtons(fight: FightView, typed: Typed, stunt: OpenStunt): Button[] {
  return Object.entries(STARTS).map(([key, start]) => {
    const effects = { ...start, push: stunt.aim?.feet ?? start.push };
    return {
      key: `start ${key}`,
      label: t(`StuntStart.${key as keyof typeof STARTS}`),
      rule: labelText(fight, describeEffects(effects)),
      run() {
        for (const [name, value] of Object.entries(effectValues(effects)))
          typed.set(keyOf(stunt, name), value);
        return Promise.resolve();
      },
    };
  });
}

/** The button stays available whatever has been typed, and a press then says what is wrong. */
function allowButton(fight: FightView, typed: Typed, stunt: OpenStunt, pair: Pair): Button {
  const { price, attack } = valuesIn(typed, stunt);
  return {
    ...faceOf("ruleStunt", "stunt"),
    primary: true,
    price: parseNumber(price) || undefined,
    unit: t(`Unit.${stunt.unit}`),
    rolls: attack === true,
    odds: attack ? oddsFor(fight, pair) : undefined,
    run() {
      const values = valuesIn(typed, stunt);
      return act("ruleStunt", {
        creature: pair.creature,
        stunt: stunt.id,
        allow: true,
        price: typedNumber(values.price) ?? 0,
        attack: values.attack === true,
        keep: values.keep === true,
        label: values.keep ? String(values.label) : undefined,
        effects: readEffects(values),
      });
    },
  };
}

export function rulingForm(
  fight: FightView,
  typed: Typed,
  stunt: OpenStunt,
  pair: Pair,
): Pick<Panel, "ruling" | "buttons"> {
  const values = valuesIn(typed, stunt);
  const field = (name: string): object => ({ focus: keyOf(stunt, name), value: values[name] });
  const price = { ...field("price"), label: t("Stunt.priceIn", { unit: t(`Unit.${stunt.unit}`) }) };
  const hasPrice =
    pointsFor(fight, pair, stunt.unit) > 0 || stunt.points > 0 || typed.has(keyOf(stunt, "price"));
  return {
    ruling: {
      starts: startButtons(fight, typed, stunt),
      effects: effectFields(values, "", (name) => keyOf(stunt, name)),
      ...maybe(hasPrice && { price }),
      attack: field("attack"),
      keep: field("keep"),
      ...maybe(values.keep === true && { naming: field("label") }),
    },
    buttons: [allowButton(fight, typed, stunt, pair)],
  };
}
