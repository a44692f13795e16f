/** The editor's form fields for a house move. Each field's name begins with the move's id. */

import { explain } from "../../../referee/transport/client";
import { type HouseMove, UNITS } from "../../../rules/api-values";
import { houseMoveArg } from "../../../rules/house-moves/house-move";
import { readPlain } from "../../../rules/moves/args";
import { type Refusal, Refused } from "../../../rules/refusal";
import { t } from "../../../world/text/text";
import type { Values } from "../../drawing/drawing";
import { effectFields, effectValues, readEffects } from "../../drawing/effect-fields";
import { typedNumber } from "../../table-options";

export function prefixOf(id: string): string {
  return `${id}-`;
}

export function valuesOf({ id, label, unit, price, attack, effects }: HouseMove): Values {
  const own = Object.entries({ label, unit, price: String(price), attack });
  return {
    ...Object.fromEntries(own.map(([name, value]) => [prefixOf(id) + name, value])),
    ...effectValues(effects, prefixOf(id)),
  };
}

/** The move that the fields describe, still to be read by `readMove`. */
export function enteredMove(id: string, values: Values): Record<keyof HouseMove, unknown> {
  const field = (name: string): Values[string] | undefined => values[prefixOf(id) + name];
  return {
    id,
    label: field("label"),
    unit: field("unit"),
    price: typedNumber(field("price")),
    attack: field("attack"),
    effects: readEffects(values, prefixOf(id)),
  };
}

/** A refusal in words that name the move, by its place in the list and by any label that it has. */
export function faultOf(refusal: Refusal, label: unknown, index: number): string {
  const move = (typeof label === "string" && label.trim()) || "…";
  return t("House.fault", { row: index + 1, move, why: explain(refusal) });
}

/** The move, or the text that says what is wrong with it. */
export function readMove(given: Record<string, unknown>, index: number): HouseMove | string {
  // A field that is undefined is dropped, so that the refusal calls the field missing.
  const fields = Object.fromEntries(Object.entries(given).filter(([, value]) => value !== undefined));
  try {
    return readPlain(houseMoveArg, fields);
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    const { refusal } = error;
    const key = refusal.key === "unknownField" ? "houseMoveField" : refusal.key;
    return faultOf({ ...refusal, key }, given.label, index);
  }
}

export function fieldsFor(id: string, values: Values): object {
  const prefix = prefixOf(id);
  const { label, attack, unit } = enteredMove(id, values);
  return {
    prefix,
    label,
    attack,
    price: values[`${prefix}price`],
    units: UNITS.map((each) => ({ id: each, name: t(`Unit.${each}`), selected: each === unit })),
    effects: effectFields(values, prefix),
  };
}
