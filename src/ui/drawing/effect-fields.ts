/** The form fields for a stunt's effects, which the partial `clinch-effects` draws. */

import type { Effects } from "../../rules/api-values";
import { namedStatuses } from "../../world/text/statuses";
import { t } from "../../world/text/text";
import { typedNumber } from "../table-options";
import type { Values } from "./drawing";

const KINDS = {
  damage: "dice",
  nonlethal: "dice",
  stun: "number",
  push: "number",
  status: "status",
  prone: "tick",
  frees: "tick",
  ejects: "tick",
} as const satisfies Record<keyof Effects, string>;

const NAMES = Object.keys(KINDS) as (keyof Effects)[];

/** What the fields hold for these effects. A window that edits several moves gives each move's fields a `prefix`. */
export function effectValues(effects: Effects, prefix = ""): Values {
  return Object.fromEntries(
    NAMES.map((name) => [
      prefix + name,
      KINDS[name] === "tick" ? Boolean(effects[name]) : String(effects[name] ?? ""),
    ]),
  );
}

/** A status that the system lacks, as in an imported move, stays in the list so that saving can name it. */
function statusOptions(chosen: string): object[] {
  const known = [{ id: "", name: t("Setup.none") }, ...namedStatuses()];
  const all = known.some(({ id }) => id === chosen) ? known : [...known, { id: chosen, name: chosen }];
  return all.map((status) => ({ ...status, selected: status.id === chosen }));
}

/** The partial's context. `focusOf` gives each field the key under which `Drawing` keeps what is typed in it. */
export function effectFields(values: Values, prefix = "", focusOf = (name: string) => name): object {
  const fields = NAMES.map((effect) => {
    const [name, kind] = [prefix + effect, KINDS[effect]];
    return {
      name,
      focus: focusOf(name),
      label: t(`Stunt.${effect}`),
      value: values[name],
      checkbox: kind === "tick",
      checked: values[name] === true,
      numeric: kind === "number",
      options: kind === "status" && statusOptions(String(values[name] ?? "")),
    };
  });
  return { fields };
}

/**
 * The effects that the fields ask for, still to be read by `effectsArg`. An empty field or a 0 is no effect, and text
 * that is no number is passed on as typed, so that the refusal can quote it.
 */
export function readEffects(values: Values, prefix = ""): Record<string, unknown> {
  const entries = NAMES.map((name) => {
    const value = values[prefix + name];
    return [name, KINDS[name] === "tick" || KINDS[name] === "status" ? value : typedNumber(value)] as const;
  });
  return Object.fromEntries(entries.filter(([, value]) => value));
}
