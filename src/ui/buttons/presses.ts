/** Answers clicks and keys on the buttons of a card or a window. */

import { decline } from "../../referee/transport/client";
import { showError } from "../../world/failure";
import { resultRevealer } from "../cards/chat-log";
import { redrawNow, redrawSoon } from "../drawing/live";
import { isEnter, isEscape } from "../drawing/repeats";
import { ownRequests } from "../requests";
import { advantageKeys, setTableOptions, tableOptions } from "../table-options";
import { type Button, checkForm } from "./button";
import type { ButtonPresenter } from "./presenter";
import { fieldKey, formValues, setOpen } from "./state";

export function answerPresses(root: HTMLElement, presenter: ButtonPresenter): void {
  const { state } = presenter;

  async function perform(path: string, submits: boolean, aims?: true): Promise<void> {
    const reveal = resultRevealer(root);
    state.pending = path;
    state.pressed = presenter.buttonAt(path);
    // The button is drawn as busy after its request has left, so that the drawing does not delay the dice.
    setTimeout(redrawSoon);
    await ownRequests();
    // Redrawing refreshes `state.pressed`, so the request carries the revision that those answers left.
    redrawNow();
    const button = state.pressed;
    const result = await (submits && button ? submitForm(path, button, aims) : button?.run?.())?.catch(
      showError,
    );
    // After a refusal, or an aim that was cancelled, the form stays open with what was typed.
    const refused = result instanceof Object && "ok" in result && !result.ok;
    if (!refused && !(submits && result === null)) setOpen(state, undefined);
    state.pending = state.pressed = undefined;
    redrawSoon();
    if (refused || !(result instanceof Object && "actionId" in result)) return;
    redrawNow();
    reveal(String(result.actionId));
  }

  async function submitForm(path: string, button: Button, aims?: true): Promise<unknown> {
    const values = formValues(state, path, button);
    const refusal = checkForm(button.form?.fields ?? [], values);
    return refusal ? decline(refusal) : button.form?.run(values, aims);
  }

  function toggle(path: string, { form, why }: Button): void {
    const opens = state.open !== path;
    setOpen(state, opens ? path : undefined);
    redrawSoon();
    const first = opens && !why ? form?.fields[0] : undefined;
    if (!first) return;
    redrawNow();
    const selector = `[data-focus="${CSS.escape(fieldKey(path, first.name))}"]`;
    const field = root.querySelector<HTMLInputElement>(selector);
    field?.focus();
    field?.select();
  }

  function togglePanel(key: string, unfolded: boolean): void {
    const { folded, open } = state;
    if (unfolded && open?.startsWith(`${key}/`)) setOpen(state, undefined);
    folded.set(key, unfolded);
    redrawSoon();
  }

  function onClick(event: MouseEvent): void {
    const element = (event.target as Element).closest<HTMLElement>("button[data-focus]");
    if (!element || state.pending) return;
    const { path = "", role, target, fold, option } = element.dataset;
    if (option === "advantage" || option === "disadvantage") {
      setTableOptions({ advantage: false, disadvantage: false, [option]: !tableOptions[option] });
      return redrawSoon();
    }
    if (fold) return togglePanel(fold, element.ariaExpanded === "true");
    if (target) {
      state.target = target;
      return redrawSoon();
    }
    const button = presenter.buttonAt(path);
    if (!button) return;
    const { form, run, why } = button;
    const presses = role !== "more" && !why && Boolean(run);
    const submits = role === "submit" || role === "aim" || (presses && state.open === path && Boolean(form));
    if ((submits || presses) && button.rolls) setTableOptions(advantageKeys(event));
    if (submits || presses) void perform(path, submits, role === "aim" || undefined);
    else if (!path.startsWith(`${state.open}/`)) toggle(path, button);
  }

  function onKey(event: KeyboardEvent): void {
    const target = event.target as HTMLElement;
    const submit = target
      .closest(".clinch-drawer, .clinch-panel")
      ?.querySelector<HTMLElement>("[data-role=submit], .clinch-primary > button");
    if (!submit || !target.matches("input") || !(isEnter(event) || isEscape(event))) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.key === "Enter") return submit.click();
    setOpen(state, undefined);
    redrawSoon();
  }

  root.addEventListener("click", onClick);
  root.addEventListener("keydown", onKey);
}
