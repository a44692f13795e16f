/** What is typed at the top of the Fights window, for the next move made from any button. */

import { parseNumber } from "../../rules/dice/formula";

export const tableOptions = { modifier: "", dice: "", force: false };

/** What cannot be read is passed on as typed, so that the referee's refusal names it. */
export function typedNumber(text: string | boolean | undefined): number | string | undefined {
  const typed = String(text ?? "").trim();
  return typed ? (parseNumber(typed) ?? typed) : undefined;
}

export function typedOptions({ modifier, dice, force }: Record<string, string | boolean>): object {
  const faces = String(dice ?? "")
    .split(/[\s,;+]+/)
    .filter(Boolean)
    .map(typedNumber);
  return {
    modifier: typedNumber(modifier),
    dice: faces.length ? faces : undefined,
    force: force === true || undefined,
  };
}

export function clearTableOptions(): void {
  Object.assign(tableOptions, { modifier: "", dice: "", force: false });
}
