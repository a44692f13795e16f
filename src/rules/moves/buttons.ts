/**
 * A move describes its buttons as plain data. The interface works out whether each button is available, and
 * sends the button's request.
 */

import type { GroundItem } from "../fight-state";
import type { LogKey, Phrase, TextKey } from "../phrases";
import type { Creature, Pair } from "../records";
import type { Refusal } from "../refusal";

/** A text of lang/, or a user's own text, such as an item's name. Several texts are shown as a list. */
export type Label = Phrase<TextKey> | Phrase<TextKey>[] | string;

/**
 * A slot is a place where buttons are drawn. Each slot's type is what a move is given to make its buttons for
 * that slot.
 */
export interface Slots {
  /** One creature's moves against a partner in a hold. */
  pair: Pair;
  /**
   * What a creature can do with a target that may be helpless or bound, whether or not the creature holds the
   * target.
   */
  prisoner: Pair;
  /** What a creature can do about a restraint on itself. */
  restrained: { creature: Creature };
  /** The GM's buttons for a monster whose own attack may have hit. */
  gmGrip: Pair;
  /**
   * The free actions, under More…. `afterFight` has the free actions that are still offered once a fight is
   * over. `among` lists the creatures of the card, which may have left the fight since.
   */
  free: { creature: Creature; among: Creature[] };
  afterFight: { creature: Creature; among: Creature[] };
  /** The buttons for an item on the ground, in the Fights window. */
  groundItem: { creature: Creature; find: GroundItem };
  /** The buttons above a brawl's purchases, for any brawler. `winner` has the buttons below the purchases. */
  brawler: { creature: Creature };
  winner: { creature: Creature };
  /**
   * The buttons for the opponent of a creature that has tapped out. `surrendering` has the buttons for that
   * creature.
   */
  surrender: Pair;
  surrendering: { creature: Creature };
  /** What a creature can try on anyone. A card has this slot once, whatever else the card offers. */
  improvising: Pair;
  /** What a creature can do to a target with which it shares no hold and no brawl, besides starting one. */
  unengaged: Pair;
  /** The buttons for a creature whose stunt waits for a ruling. `gmStunt` has the GM's buttons. */
  stunting: { creature: Creature };
  gmStunt: { creature: Creature };
  /** The buttons for a creature whose save against a finisher is open. */
  saving: { creature: Creature };
  /**
   * The GM's buttons, in this order: for a creature, for a dying creature, for a falling creature, for a
   * brawl, for a scene's timers, at the top of the Fights window, and in that window's menu for ending fights.
   */
  gmCreature: { creature: Creature };
  gmDeath: { creature: Creature };
  gmFall: { creature: Creature };
  gmBrawl: { creature: Creature };
  gmTimers: { scene: string };
  gmScene: { scene: string };
  gmClearing: { scene: string };
}

export interface FormField<Name extends string = string> {
  /** The argument that the field fills in. */
  name: Name;
  label: Label;
  value?: number;
  /** The field takes a sentence, so it gets a row of its own under its label. */
  long?: boolean;
  checkbox?: boolean;
  checked?: boolean;
  /** The allowed range, for a field that takes a whole number. Only multiples of `step` buy anything. */
  range?: { min: number; max: number; step?: number };
}

export interface ButtonSpec<Sent = Record<string, unknown>, Face extends string = string> {
  /** The arguments that a press sends. */
  args: Sent;
  /** The key of the button's label and rule text in lang/. Defaults to the move's id. */
  face?: Face;
  /** The button's file in icons/. Defaults to the move's icon. */
  icon?: string;
  /** Distinguishes the button from neighbours that have the same `face`. */
  key?: string;
  label?: Label;
  rule?: Label;
  note?: Label;
  price?: number | string;
  /** The price's unit: Control Points or Brawl Points. A price that is a dice formula has no unit. */
  unit?: "cp" | "bp";
  /**
   * Makes the text beside the label that says what the price buys. If the button has a form, the number typed
   * there is used as the price.
   */
  buys?(this: void, price: number): Label;
  /** The chance to hit, if the viewer may know it. */
  odds?: number;
  /** The press rolls a d20, though the move's other buttons may not. */
  rolls?: boolean;
  /** The key of a neighbouring button. This button is a variant of that one, and is folded into its drawer. */
  under?: string;
  wide?: boolean;
  primary?: boolean;
  /**
   * The button makes sense whatever has happened since it was drawn, so its request is never refused as
   * stale.
   */
  timeless?: boolean;
  /** The button ends something that is running, so the button is drawn even while its move's `extra` is off. */
  ends?: boolean;
  /** A question that the user must answer with Yes before the request is sent. */
  confirm?: Label;
  /** Other ways to make the move. Each choice adds to `args`. */
  choices?: ChoiceSpec<Sent>[];
  /** Input fields whose values are added to `args`. */
  form?: FormField<keyof Sent & string>[];
  /** A press only opens the choices or the form. If there is no choice to offer, `empty` says why. */
  opens?: boolean;
  empty?: Refusal;
  /** The labels of the form's submit button, and of a second one that `aims`, in place of the button's own label. */
  submit?: { label: Label; aiming?: Label };
  /** A press first asks where the target is to land, within a throw's range or `feet`, and sends that point as `toward`. */
  aims?: boolean | { feet: number };
}

export type ChoiceSpec<Sent> = Pick<ButtonSpec, "rule" | "note" | "price"> & {
  key: string;
  label: Label;
  args: Partial<Sent>;
};

/** Requires a `face` on the buttons of a move that has no texts under its own id. */
type Faced<Id extends string, Faces extends string> = string extends Id
  ? unknown
  : Id extends Faces
    ? unknown
    : { face: Faces };

export type Buttons<Id extends string, Faces extends string, Sent> =
  | (ButtonSpec<Sent, Faces> & Faced<Id, Faces>)
  | (ButtonSpec<Sent, Faces> & Faced<Id, Faces>)[]
  | false
  | undefined;

/** What the definitions of moves and of purchases share. */
export interface Appearance {
  /** The move's file in icons/. Defaults to the move's id in kebab-case. */
  icon?: string;
  /**
   * The log lines that show the move's icon, or that show another icon named beside the line. Defaults to the
   * line whose key is the move's id.
   */
  lines?: (LogKey | [LogKey, icon: string])[];
  /** Where the move's buttons come among their neighbours, lowest first. Defaults to last. */
  position?: number;
}

export function inOrder<T extends Appearance>(definitions: T[]): T[] {
  return definitions.toSorted((a, b) => (a.position ?? Number.MAX_VALUE) - (b.position ?? Number.MAX_VALUE));
}
