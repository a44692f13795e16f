/** Draws panels of offers, and answers their buttons. Every copy of a card shares one state. */

import { logError } from "../../world/module";
import { redrawSoon } from "../live";
import type { Offer, Panel, Values } from "./offer";

export interface BoardState {
  /** The offer whose choices, form or reason are showing. */
  open?: string;
  /** The offer whose request is on its way. */
  pending?: string;
  /** The foe picked in a dogpile. */
  target?: string;
  /** The panels that the user has folded or unfolded. */
  toggled?: string[];
  /** What to focus once Foundry has replaced the card under a keyboard user. */
  refocus?: string;
}

const states = new Map<string, BoardState>();

export function stateFor(scope: string): BoardState {
  return states.get(scope) ?? {};
}

export function forgetState(scope: string): void {
  states.delete(scope);
}

export function readValues(root: ParentNode): Values {
  const inputs = [...root.querySelectorAll<HTMLInputElement>("input[name], select[name]")];
  return Object.fromEntries(
    inputs.map((input) => [input.name, input.type === "checkbox" ? input.checked : input.value]),
  );
}

export class Board {
  private offers = new Map<string, Offer>();
  private html = "";

  constructor(
    private readonly root: HTMLElement,
    private readonly scope: string,
  ) {
    root.addEventListener("click", (event) => this.onClick(event));
    root.addEventListener("keydown", (event) => this.onKey(event));
  }

  /** Call it before viewing each drawing's offers. */
  reset(): void {
    this.offers.clear();
  }

  viewOffer(offer: Offer, parent = ""): object {
    const path = `${parent}/${offer.key}`;
    const { open, pending } = stateFor(this.scope);
    const { why, run, choices, form, odds, rule } = offer;
    const hasMore = !why && Boolean(choices ?? form);
    this.offers.set(path, offer);
    return {
      ...offer,
      path,
      hasPrice: offer.price !== undefined,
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
          fields: why ? [] : form?.fields,
          choices: why
            ? []
            : choices?.map((each) => this.viewOffer({ ...each, note: each.why ?? each.note }, path)),
        },
    };
  }

  viewPanel(panel: Panel): object {
    const folded = Boolean(panel.folded) !== Boolean(stateFor(this.scope).toggled?.includes(panel.key));
    const offers = folded ? [] : panel.offers.map((offer) => this.viewOffer(offer, panel.key));
    return { ...panel, foldable: panel.folded !== undefined, expanded: String(!folded), offers };
  }

  /** Unchanged markup is left alone, so that nothing typed or focused is lost to a redraw. */
  paint(html: string): void {
    const page = this.root.ownerDocument;
    const focused = this.root.contains(page.activeElement)
      ? (page.activeElement as HTMLElement).dataset.focus
      : undefined;
    if (html !== this.html) this.replace(html);
    const state = stateFor(this.scope);
    const lost = page.activeElement === page.body && this.root.isConnected;
    const wanted = state.refocus ?? focused;
    if (!lost || !wanted) return;
    const targets = [...this.root.querySelectorAll<HTMLElement>("[data-focus]")];
    (targets.find(({ dataset }) => dataset.focus === wanted) ?? targets.at(-1))?.focus({
      preventScroll: true,
    });
    if (!state.pending) delete state.refocus;
  }

  private replace(html: string): void {
    const fields = (): HTMLInputElement[] => [...this.root.querySelectorAll<HTMLInputElement>("input[name]")];
    const typed = fields().filter((old) => old.value !== old.defaultValue || old.checked);
    this.root.innerHTML = this.html = html;
    for (const field of fields()) {
      const old = typed.find(({ name }) => name === field.name);
      if (old) Object.assign(field, { value: old.value, checked: old.checked });
    }
  }

  private change(changes: BoardState): void {
    states.set(this.scope, { ...stateFor(this.scope), ...changes });
    redrawSoon("live");
  }

  private async perform(path: string, run: () => Promise<unknown>, byKeyboard: boolean): Promise<void> {
    this.change({ pending: path, refocus: byKeyboard ? path : undefined });
    this.root.querySelector(`[data-offer="${CSS.escape(path)}"]`)?.setAttribute("aria-busy", "true");
    const result = await run().catch(logError);
    // After a refusal the form stays open, with what was typed.
    const refused = result instanceof Object && "ok" in result && !result.ok;
    this.change({ pending: undefined, ...(!refused && { open: undefined }) });
  }

  private onClick(event: MouseEvent): void {
    const button = (event.target as Element).closest<HTMLElement>("button[data-focus]");
    const state = stateFor(this.scope);
    if (!button || state.pending) return;
    const { offer: path = "", role, target, fold } = button.dataset;
    if (target) return this.change({ target });
    if (fold) {
      const toggled = state.toggled ?? [];
      return this.change({
        toggled: toggled.includes(fold) ? toggled.filter((key) => key !== fold) : [...toggled, fold],
      });
    }
    const offer = this.offers.get(path);
    // The second click of a double click would land on a card that has already moved on.
    if (!offer || event.detail > 1) return;
    const { form, run, why } = offer;
    const values = readValues(button.parentElement ?? button);
    const act =
      role === "submit" ? form && (() => form.run(values)) : role === "more" || why ? undefined : run;
    if (act) void this.perform(path, act, event.detail === 0);
    else if (state.open === path) this.change({ open: undefined });
    else if (!path.startsWith(`${state.open}/`)) {
      const first = why ? undefined : form?.fields[0];
      this.change({ open: path, refocus: first && `field ${first.name}` });
    }
  }

  private onKey(event: KeyboardEvent): void {
    const target = event.target as HTMLElement;
    const submit = target.closest(".clinch-drawer")?.querySelector<HTMLElement>("[data-role=submit]");
    if (event.key === "Enter" && target.matches("input") && submit) {
      event.preventDefault();
      submit.click();
    }
    // Foundry binds these keys to the canvas, and would take them from a focused button.
    if (["Enter", " ", "Tab"].includes(event.key)) event.stopPropagation();
  }
}
