/** The file in which house moves travel between worlds. */

import * as v from "valibot";
import type { HouseMove } from "../../../rules/api-values";
import { parseNumber } from "../../../rules/dice/formula";
import { HOUSE_MOVE_ID, isNamesake } from "../../../rules/house-moves/house-move";
import { LIMITS } from "../../../rules/limits";
import { FORMAT, MODULE } from "../../../world/module";
import { isRecord } from "../../../world/steps/reverse-value";
import { same } from "../../../world/storage/compare";
import { findStatus, namedStatuses } from "../../../world/text/statuses";
import { t } from "../../../world/text/text";
import { readMove } from "./form";

const MAX_BYTES = 1_000_000;

export interface Imported {
  added: HouseMove[];
  /** What to tell the GM, a sentence to a line. */
  report: string[];
}

/** A bare list is what `api.houseMoves()` gives. */
const fileSchema = v.union([
  v.array(v.unknown()),
  v.pipe(
    v.object({ moves: v.array(v.unknown()) }),
    v.transform(({ moves }) => moves),
  ),
]);

export function exportMoves(moves: HouseMove[]): void {
  const json = JSON.stringify({ v: FORMAT, moves }, null, 2);
  foundry.utils.saveDataToFile(json, "application/json", `${MODULE}-house-moves.json`);
}

/** The file's entries, or the reason why it has none. */
function entriesIn(text: string, name: string): unknown[] | string {
  if (text.includes("\ufffd")) return t("House.notUtf8", { name });
  const json = v.safeParse(v.pipe(v.string(), v.parseJson()), text);
  if (!json.success) return t("House.notJson", { name, error: json.issues[0].received });
  if (v.is(v.object({ v: v.pipe(v.number(), v.gtValue(FORMAT)) }), json.output))
    return t("Notice.newer", { name });
  const list = v.safeParse(fileSchema, json.output);
  if (!list.success || !list.output.length) return t("House.noMoves", { name });
  const [count, max] = [list.output.length, LIMITS.houseMoves];
  return count > max ? t("House.tooMany", { name, count, max }) : list.output;
}

/** The id of the status that has this id or name, whatever its capitals. Anything else is left as given. */
function statusFor(given: unknown): unknown {
  if (typeof given !== "string" || findStatus(given)) return given;
  const wanted = given.normalize("NFKC").trim().toLowerCase();
  const found = namedStatuses().find(({ id, name }) =>
    [id, name].some((each) => each.toLowerCase() === wanted),
  );
  return found?.id ?? given;
}

/** An entry as a person may have written it: with numbers in quotes, a unit in capitals, or fields left out. */
function completed({
  unit: given,
  price,
  attack,
  effects,
  ...rest
}: Record<string, unknown>): Record<string, unknown> {
  const unit = typeof given === "string" ? given.trim().toLowerCase() : given;
  const tidied =
    isRecord(effects) &&
    Object.entries(effects)
      .map(
        ([name, value]) =>
          [name, name === "status" ? statusFor(value) : (parseNumber(value) ?? value)] as const,
      )
      .filter(([, value]) => value);
  return {
    ...rest,
    unit,
    price: parseNumber(price) ?? price,
    attack: attack ?? unit === "cp",
    effects: tidied ? Object.fromEntries(tidied) : (effects ?? {}),
  };
}

/** An imported move keeps its id if that is free, so that macros which name the move work in both worlds. */
function idFor(given: unknown, taken: HouseMove[]): string {
  const isFree =
    typeof given === "string" && HOUSE_MOVE_ID.test(given) && !taken.some(({ id }) => id === given);
  return isFree ? given : foundry.utils.randomID();
}

/** The moves of a file that are not among the `present` moves. A bad move is left out, and the report says why. */
function movesIn(text: string, name: string, present: HouseMove[]): Imported {
  const entries = entriesIn(text, name);
  if (typeof entries === "string") return { added: [], report: [entries] };
  const added: HouseMove[] = [];
  const faults: string[] = [];
  for (const [index, entry] of entries.entries()) {
    const known = [...present, ...added];
    const given = isRecord(entry) ? entry : {};
    const move = readMove({ ...completed(given), id: idFor(given.id, known) }, index);
    if (typeof move === "string") faults.push(t("House.leftOut", { fault: move }));
    else if (
      !known.some((each) => isNamesake(each, move) && same({ ...move, id: each.id, label: each.label }, each))
    )
      added.push(move);
  }
  const listed = entries.length - added.length - faults.length;
  const summary = t("House.imported", { count: added.length, total: entries.length, listed });
  return { added, report: [summary, ...faults] };
}

export async function importMoves(file: File, present: () => HouseMove[]): Promise<Imported> {
  const { name, size } = file;
  if (size > MAX_BYTES) return { added: [], report: [t("House.tooBig", { name })] };
  const text = await foundry.utils.readTextFromFile(file).catch(() => undefined);
  if (text === undefined) return { added: [], report: [t("House.unread", { name })] };
  return movesIn(text, name, present());
}

/** Opens the browser's file chooser. `use` is never called if the user dismisses the chooser. */
export function chooseFile(use: (file: File) => void): void {
  const input = Object.assign(document.createElement("input"), { type: "file", accept: ".json,.txt" });
  input.addEventListener("change", () => [...(input.files ?? [])].forEach(use));
  input.click();
}
