/** A button on a card or in the Fights window. */

import type { Result } from "../../public";
import { revisionOf } from "../../referee/reads";
import { explain, send } from "../../referee/transport/client";
import type { Creature } from "../../rules/creatures/creature";
import type { Verdict } from "../../rules/refusal";
import type { Move, Ring } from "../../rules/ring";
import { nameFor } from "../../world/secrecy";
import { lookUp, type TextKey } from "../../world/text";
import { clearTableOptions, tableOptions, typedOptions } from "./table-options";

export type Values = Record<string, string | boolean>;

export interface Field {
  name: string;
  label: string;
  value?: string | number;
  checkbox?: boolean;
  numeric?: boolean;
}

export interface Offer {
  /** Unique among its siblings. */
  key: string;
  label: string;
  icon?: string;
  /** Its one-line rule. */
  rule?: string;
  price?: string | number;
  /** The chance to hit, for those who may know it. */
  odds?: number;
  note?: string;
  /** Why it is not available. */
  why?: string;
  wide?: boolean;
  primary?: boolean;
  /** What one press does. Without it, a press opens the choices or the form. */
  run?: () => Promise<unknown>;
  choices?: Offer[];
  form?: { fields: Field[]; run(values: Values): Promise<unknown> };
}

/** One creature's buttons. */
export interface Panel {
  key: string;
  title?: string;
  /** What stands beside the title, such as the points left. */
  badge?: string;
  /** For onlookers, who get no buttons. */
  text?: string;
  /** Folded away until asked for. */
  folded?: boolean;
  /** Foes to pick among. */
  targets?: { id: string; name: string; chosen: boolean }[];
  offers: Offer[];
}

type MoveName = TextKey extends infer Key ? (Key extends `Move.${infer Name}` ? Name : never) : never;

export function nameOf({ id }: { id: string }): string {
  return nameFor(game.user, id);
}

export function why(verdict: Verdict): string | undefined {
  return verdict && explain(verdict);
}

/** A brawl's Throw has its texts under `hurl`, since `throw` is the Control Point move's. */
export function purchaseName(move: string): string {
  return lookUp(`Move.${move === "throw" ? "hurl" : move}`);
}

/** The label, rule and icon of a move. Icons are named after moves. */
export function face(name: MoveName, values?: Record<string, string | number>): Offer {
  return { key: name, icon: name, label: lookUp(`Move.${name}`, values), rule: lookUp(`Rule.${name}`) };
}

/** Sends rules' arguments as a request. With a ring, it carries the revision that its button was drawn for. */
export function request(
  action: string,
  args: { creature?: Creature; [field: string]: unknown },
  drawnFor?: Ring,
): () => Promise<Result> {
  const fields = Object.entries(args).map(([name, value]: [string, unknown]): [string, unknown] => [
    name,
    value instanceof Object && "body" in value && "id" in value ? value.id : value,
  ]);
  const revision = drawnFor && args.creature && revisionOf(drawnFor, args.creature);
  return async () => {
    const result = await send(action, {
      ...typedOptions(tableOptions),
      ...Object.fromEntries(fields),
      revision,
    });
    if (result.ok) clearTableOptions();
    return result;
  };
}

/** A button asks the same check as the referee. */
export function moveOffer<Args extends { creature: Creature }>(
  ring: Ring,
  action: MoveName,
  move: Move<Args>,
  args: NoInfer<Args>,
  more: Partial<Offer> = {},
): Offer {
  return {
    ...face(action),
    why: why(move.check(ring, args)),
    run: request(action, { ...(args as { creature: Creature }) }, ring),
    ...more,
  };
}

/** One choice needs no menu. With none available, the first one's reason is the menu's. */
export function menu(offer: Offer, choices: Offer[], empty?: string): Offer {
  const open = choices.filter((choice) => !choice.why);
  if (!open.length) return { ...offer, why: offer.why ?? choices[0]?.why ?? empty };
  const [only] = choices;
  return choices.length === 1 && only?.run
    ? { ...offer, note: only.label, run: only.run }
    : { ...offer, choices };
}
