/**
 * The house moves' part of the House rules window. The editor holds only this GM's changes, and lays them over the list
 * as it is stored now. Saving therefore keeps whatever another GM has kept or edited in the meantime.
 */

import type { HouseMove } from "../../../rules/api-values";
import { isNamesake } from "../../../rules/house-moves/house-move";
import { LIMITS } from "../../../rules/limits";
import { refuse } from "../../../rules/refusal";
import { checkEffects, describeEffects } from "../../../rules/stunts/effects";
import { showError } from "../../../world/failure";
import { same } from "../../../world/storage/compare";
import { saveHouseMoves, storedHouseMoves } from "../../../world/storage/house-moves";
import { isKnownStatus } from "../../../world/system";
import { plainName } from "../../../world/text/plain-name";
import { render, t } from "../../../world/text/text";
import type { Drawing, Typed, Values } from "../../drawing/drawing";
import { redrawNow, redrawSoon } from "../../drawing/live";
import { chooseFile, exportMoves, importMoves } from "./file";
import { enteredMove, faultOf, fieldsFor, prefixOf, readMove, valuesOf } from "./form";

interface Row {
  id: string;
  values: Values;
  /** The move as edited, or what is wrong with its fields. */
  move: HouseMove | string;
  isChanged: boolean;
}

interface Fault {
  text: string;
  id?: string;
}

function movesOf(rows: Row[]): HouseMove[] {
  return rows.flatMap(({ move }) => (typeof move === "string" ? [] : move));
}

/** A move that this GM has not touched never stops a save, even if its status has since left the system. */
function faultIn(rows: Row[]): Fault | undefined {
  const moves = movesOf(rows);
  for (const [index, { id, move, isChanged }] of rows.entries()) {
    if (typeof move === "string") return { id, text: move };
    if (!isChanged) continue;
    const isRepeated = moves.some((other) => other !== move && isNamesake(other, move));
    const refusal = isRepeated
      ? refuse("invalid", "houseMoveName")
      : checkEffects({ hasStatus: isKnownStatus }, move.effects);
    if (refusal) return { id, text: faultOf(refusal, move.label, index) };
  }
  const max = LIMITS.houseMoves;
  const isOver = rows.length > Math.max(max, storedHouseMoves().moves.length);
  return isOver ? { text: t("Refusal.tooManyHouseMoves", { max }) } : undefined;
}

function summaryOf({ price, unit, attack, effects }: HouseMove): string {
  const described = describeEffects(effects).map((phrase) => render(phrase.key, phrase, String));
  return [`${price} ${t(`Unit.${unit}`)}`, ...(attack ? [t("House.attack")] : []), ...described].join(", ");
}

export class HouseMovesEditor {
  private readonly added: HouseMove[] = [];
  private readonly deleted = new Set<string>();
  private readonly typed: Typed = new Map();
  /** The id of the one move whose fields are drawn. */
  private open?: string;
  /** A save or an export was refused, so the fault is shown until it has been corrected. */
  private isRefused = false;
  private report: string[] = [];
  private root?: HTMLElement;

  /** What the GM types is copied at once, since it must outlast the fields of a move that is folded. */
  watch({ root, typed }: Drawing): void {
    this.root = root;
    root.addEventListener("input", () => typed.forEach((value, name) => this.typed.set(name, value)));
  }

  /** Draws a move's fields, and brings them into view. */
  private unfold(id: string): void {
    this.open = id;
    redrawSoon();
    redrawNow();
    const name = this.root?.querySelector<HTMLElement>(`[name="${prefixOf(id)}label"]`);
    name?.focus({ preventScroll: true });
    name?.closest("[role=group]")?.scrollIntoView({ block: "nearest" });
  }

  private rows(): Row[] {
    const stored = storedHouseMoves().moves;
    const added = this.added.filter(({ id }) => !stored.some((move) => move.id === id));
    return [...stored, ...added]
      .filter(({ id }) => !this.deleted.has(id))
      .map((base, index) => {
        const { id } = base;
        const before = valuesOf(base);
        const values = Object.fromEntries(
          Object.entries(before).map(([name, value]) => [name, this.typed.get(name) ?? value]),
        );
        const isChanged = added.includes(base) || !same(values, before);
        return { id, values, isChanged, move: isChanged ? readMove(enteredMove(id, values), index) : base };
      });
  }

  private get discardsUnreadable(): boolean {
    return this.typed.get("discard") === true;
  }

  private fault(rows: Row[]): Fault | undefined {
    const wouldOverwrite = storedHouseMoves().isDamaged && rows.length > 0 && !this.discardsUnreadable;
    return wouldOverwrite ? { text: t("Refusal.damagedHouseMoves") } : faultIn(rows);
  }

  /** Whether the moves can be saved. If not, the editor says why, and opens the move that is at fault. */
  check(): boolean {
    const fault = this.fault(this.rows());
    this.isRefused = Boolean(fault);
    if (fault?.id) this.unfold(fault.id);
    return !fault;
  }

  /** Call `check` first. Resolves to false, after telling the GM why, if the moves were not stored. */
  async save(): Promise<boolean> {
    const { moves: stored, unreadable } = storedHouseMoves();
    const moves = movesOf(this.rows());
    try {
      if (this.discardsUnreadable || !same(moves, stored))
        await saveHouseMoves(moves, this.discardsUnreadable ? [] : unreadable);
      return true;
    } catch (error) {
      showError(error);
      return false;
    }
  }

  private add(): void {
    const id = foundry.utils.randomID();
    this.added.push({ id, label: "", unit: "bp", price: 1, attack: false, effects: {} });
    this.unfold(id);
  }

  private async import(file: File): Promise<void> {
    const { added, report } = await importMoves(file, () => movesOf(this.rows()));
    // A deleted move's id is not free until the deletion has been saved.
    const taken = [...this.deleted, ...this.rows().map(({ id }) => id)];
    this.added.push(
      ...added.map((move) => (taken.includes(move.id) ? { ...move, id: foundry.utils.randomID() } : move)),
    );
    this.report = report;
    redrawSoon();
  }

  /** Answers one of the editor's buttons. `id` is the move that the button belongs to, if any. */
  press(verb = "", id = ""): void {
    if (verb === "edit" && this.open === id) this.open = undefined;
    else if (verb === "edit") this.unfold(id);
    else if (verb === "delete") this.deleted.add(id);
    else if (verb === "add") this.add();
    else if (verb === "import") chooseFile((file) => void this.import(file).catch(showError));
    else if (verb === "export" && this.check()) exportMoves(movesOf(this.rows()));
  }

  context(): object {
    const rows = this.rows();
    const fault = this.isRefused ? this.fault(rows) : undefined;
    this.isRefused = Boolean(fault);
    const { unreadable, isDamaged } = storedHouseMoves();
    return {
      fault: fault?.text,
      report: this.report,
      hasUnreadable: isDamaged || unreadable.length > 0,
      discards: this.discardsUnreadable,
      rows: rows.map(({ id, values, move }) => {
        const name = plainName(String(enteredMove(id, values).label)).trim() || "…";
        return {
          id,
          name,
          summary: typeof move === "string" ? "" : summaryOf(move),
          remove: t("House.delete", { move: name }),
          expanded: String(id === this.open),
          form: id === this.open && fieldsFor(id, values),
        };
      }),
    };
  }
}
