/** The start dialog's row for a stunt, which has the same form as a card's Stunt button. */

import { decline } from "../../../referee/transport/client";
import { type Button, checkForm } from "../../buttons/button";
import { buttonsAt } from "../../buttons/from-spec";
import type { Values } from "../../drawing/drawing";
import type { FightView } from "../../fight-view";
import type { Lineup } from "../../starting/groups";

/** The values of the row's two buttons. The second aims a push first. */
export const STUNT_BUTTONS = ["stunt", "stuntAimed"];

/** A stunt is one creature's, on one other. */
function formFor(fight: FightView, { closers, defenders }: Lineup): Button["form"] {
  const [[creature], [target]] = [closers, defenders];
  if (!creature || !target || closers.length + defenders.length > 2) return undefined;
  return buttonsAt(fight, "improvising", { creature, target }).find(({ why }) => !why)?.form;
}

/** The offer and the aim stay out of sight until something has been typed. */
export function viewStunt(fight: FightView, lineup: Lineup, values: Values): object | undefined {
  const form = formFor(fight, lineup);
  const [text, offer] = form?.fields ?? [];
  return form && { text, ...(values.text ? { offer, aiming: form.aiming } : {}) };
}

/** Resolves to true once the stunt is asked for, to a refusal's text, or to false if the aim was cancelled. */
export async function askStunt(
  fight: FightView,
  lineup: Lineup,
  values: Values,
  button: string,
): Promise<boolean | string> {
  const form = formFor(fight, lineup);
  const filled = { offer: "0", ...values };
  const refusal = checkForm(form?.fields ?? [], filled);
  const result = refusal ? decline(refusal) : await form?.run(filled, button === "stuntAimed" || undefined);
  return result ? result.ok || result.message : false;
}
