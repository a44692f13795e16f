/** Turns buttons and panels into the data that their templates draw, and remembers which buttons were drawn. */

import { parseNumber } from "../../rules/dice/formula";
import { type Button, checkForm, type Panel } from "./button";
import { layOut } from "./layout";
import { type ButtonState, fieldKey, formValues, setOpen } from "./state";

export class ButtonPresenter {
  /** The buttons of the latest drawing, by path: the keys of the panel and of the button, joined by slashes. */
  private buttons = new Map<string, Button>();

  constructor(readonly state: ButtonState) {}

  buttonAt(path: string): Button | undefined {
    return this.buttons.get(path);
  }

  /** Forgets the previous drawing's buttons. Call this before the first `viewButton` or `viewPanel` of a drawing. */
  reset(): void {
    this.buttons.clear();
  }

  /**
   * Closes the drawer of a button that is gone, or the drawer would reopen in the next exchange. Call this after
   * viewing every button.
   */
  closeIfGone(): void {
    if (this.state.open !== undefined && !this.buttons.has(this.state.open)) setOpen(this.state, undefined);
  }

  /** Whether any available button of this drawing would roll a d20. */
  get rolls(): boolean {
    return [...this.buttons.values()].some(({ rolls, why }) => rolls && !why);
  }

  /**
   * While its form is open, a press submits the form, so the button shows the form's price and ticked option. A
   * number that would be refused buys nothing, and the button then shows only the move's name.
   */
  private asFilledIn(path: string, button: Button): Partial<Button> {
    const values = formValues(this.state, path, button);
    const fields = button.form?.fields ?? [];
    const amount = fields.find(({ range }) => range);
    const boxes = fields.filter(({ checkbox }) => checkbox);
    const note = boxes.length ? boxes.find(({ name }) => values[name] === true)?.label : button.note;
    if (!amount || !button.unit) return { note };
    const price = parseNumber(values[amount.name]) ?? 0;
    if (checkForm(fields, values) ?? price % (amount.range?.step ?? 1)) return { note, price: undefined };
    return { note, price };
  }

  viewButton(button: Button, parent = ""): object {
    const path = `${parent}/${button.key}`;
    const { open, pending } = this.state;
    const { why, run, choices, form, odds, rule } = button;
    const hasMore = !why && Boolean(choices ?? form);
    this.buttons.set(path, button);
    if (pending === path) this.state.pressed = button;
    const shown = { ...button, ...(open === path && hasMore && this.asFilledIn(path, button)) };
    const paid = parseNumber(shown.price);
    return {
      ...shown,
      gets: paid && !why && button.buys?.(paid),
      path,
      hasPrice: shown.price !== undefined,
      percent: odds === undefined || why ? undefined : String(Math.round(odds * 100)),
      tip: [why, rule].filter(Boolean).join(" "),
      split: hasMore && Boolean(run),
      opens: hasMore && !run,
      expanded: String(open === path),
      pending: pending === path,
      frozen: pending !== undefined,
      drawer: open === path &&
        (why ?? hasMore) && {
          why,
          fields: why ? [] : form?.fields.map((field) => ({ ...field, focus: fieldKey(path, field.name) })),
          choices: why
            ? []
            : choices?.map((each) => this.viewButton({ ...each, note: each.why ?? each.note }, path)),
        },
    };
  }

  viewPanel(panel: Panel): object {
    // A panel with an open drawer stays unfolded, even if the arrival of another panel would fold it.
    const inUse = this.state.open?.startsWith(`${panel.key}/`);
    const foldable = panel.folded !== undefined;
    const folded = foldable && !inUse && (this.state.folded.get(panel.key) ?? panel.folded);
    const groups = Object.entries(layOut(folded ? [] : panel.buttons))
      .filter(([, buttons]) => buttons.length)
      .map(([name, buttons]) => ({
        name,
        buttons: buttons.map((button) => this.viewButton(button, button.home ?? panel.key)),
      }));
    const targets = folded ? undefined : panel.targets;
    const ruling = panel.ruling && {
      ...panel.ruling,
      starts: panel.ruling.starts.map((button) => this.viewButton(button, panel.key)),
    };
    return {
      ...panel,
      ruling,
      targets,
      foldable,
      expanded: String(!folded),
      pair: undefined,
      buttons: undefined,
      groups,
    };
  }
}
