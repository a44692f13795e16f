/** A button on a card or in the Fights window, made from a move's description of that button. */

import type { Result } from "../../public";
import { explain } from "../../referee/transport/client";
import type { FormField, Label } from "../../rules/moves/buttons";
import type { MoveFace } from "../../rules/moves/define";
import type { Pair } from "../../rules/records";
import { each, refuse, type Verdict } from "../../rules/refusal";
import { plainName } from "../../world/text/plain-name";
import { lookUp, render, t } from "../../world/text/text";
import type { Values } from "../drawing/drawing";
import type { Icon } from "../drawing/icons";
import type { FightView } from "../fight-view";
import { typedNumber } from "../table-options";

export interface Button {
  /** A name that is unique among the buttons of the same panel or menu. */
  key: string;
  /** The key of the panel that the button belongs to, if the button is drawn in another panel to save room. */
  home?: string;
  label: string;
  icon?: Icon;
  /** The move's rule in one line, for the tooltip. */
  rule?: string;
  price?: string | number;
  unit?: string;
  /** Says what a given price buys, such as "3 damage". */
  buys?: (price: number) => string;
  /** The key of the button in whose drawer this button is folded away. */
  under?: string;
  /** The button is unavailable for now, as when the creature has too few points, and is listed under "Not yet". */
  isDear?: boolean;
  /** The chance to hit, if this user may know it. */
  odds?: number;
  note?: string;
  /** Why the button is unavailable. An available button has no `why`. */
  why?: string;
  wide?: boolean;
  primary?: boolean;
  /** Whether a press rolls a d20. */
  rolls?: boolean;
  /** What a press does. If there is no `run`, a press opens the choices or the form. */
  run?: () => Promise<unknown>;
  choices?: Button[];
  form?: {
    fields: ShownField[];
    /** The label of the submit button, if that is not the button's own. */
    submit?: string;
    /** The label of a second submit button, whose press `aims` on the map first. */
    aiming?: string;
    run(values: Values, aims?: true): Promise<Result | null>;
  };
}

export type ShownField = FormField & { label: string };

/** A group of buttons, usually one creature's, under an optional title. */
export interface Panel {
  key: string;
  title?: string;
  /** The two creatures, if the panel has one's Control Point moves against the other. */
  pair?: Pair;
  /** The token to highlight on the map while the pointer is over the title. */
  token?: string;
  /** Short text beside the title, such as the points left. */
  badge?: string;
  /** Text for onlookers, who get no buttons. */
  text?: string;
  /** Whether the panel starts folded. If this is undefined, the panel cannot be folded. */
  folded?: boolean;
  /** The foes that the user can pick a target from. */
  targets?: { id: string; name: string; chosen: boolean }[];
  /** The GM's form for a stunt: its starting points, and the rest of what the partial `clinch-ruling` draws. */
  ruling?: { starts: Button[] } & Record<string, object>;
  buttons: Button[];
}

export type Face = Pick<Button, "key" | "label" | "rule" | "icon">;

export function labelText(fight: FightView, label: Label): string {
  if (Array.isArray(label)) return label.map((each) => labelText(fight, each)).join(", ");
  return typeof label === "string"
    ? plainName(label)
    : render(label.key, label, (id) => fight.nameOf({ id }));
}

export function whyNot(fight: FightView, verdict: Verdict): string | undefined {
  return verdict && explain(verdict, (id) => fight.nameOf({ id }));
}

/** A button's face is its label, rule and icon. `name` selects the texts in lang/, and `file` the image in icons/. */
export function faceOf(name: MoveFace, file: string): Face {
  return { key: name, icon: { name, file }, label: lookUp(`Move.${name}`), rule: t(`Rule.${name}`) };
}

export function checkForm(fields: ShownField[], values: Values): Verdict {
  return each(fields, ({ name, label: field, range }) => {
    const value = typedNumber(values[name]);
    if (!range) return undefined;
    if (value === undefined) return refuse("invalid", "empty", { field });
    const fits = Number.isInteger(value) && Number(value) >= range.min && Number(value) <= range.max;
    return fits ? undefined : refuse("invalid", "badWhole", { field, value, ...range });
  });
}
