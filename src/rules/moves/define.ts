/**
 * The one definition of a move or a GM's ruling. The move's request, API call, published type, icon and
 * buttons all derive from that definition.
 */

import type { ActionContext, FightState } from "../fight-state";
import type { KeyIn } from "../phrases";
import type { Verdict } from "../refusal";
import type { Extra } from "../settings";
import type { Args, ArgValues, SentArgs } from "./args";
import type { Appearance, Buttons, Slots } from "./buttons";

export type MoveFace = KeyIn<"Move"> & KeyIn<"Rule">;

/** How an action is asked for. */
export interface Signature<
  Id extends string = string,
  A extends Args = Args,
  Call = readonly string[],
  Gm = boolean,
> {
  id: Id;
  args: A;
  /**
   * The arguments that the API call takes by position. The other arguments are options. An action without
   * `call` has no API call.
   */
  call?: Call;
  /** Only a GM may ask for the action, and its API call is under `api.gm`. */
  gm?: Gm;
}

/**
 * The card that an action goes on:
 * - "pair": a new card for the two creatures. "samePair": the pair's last card.
 * - "brawl": the brawl's present card. "exchange": a new exchange's card.
 * - "creature": a card about the acting creature. "group": a card about all the acting creatures.
 * - "crowd": a card about the acting creatures and their foes.
 * - "save": the finisher's card while that is the newest card, or else a card about the acting creature.
 * - "stunt": the card of the two creatures' brawl, or else of the pair. A buried card is not joined.
 * - "plain": a card for everyone, about no fight. "private": the same, for GMs only.
 * - "none": no card, and so no undo. This suits a switch that the same call turns back.
 */
export type CardChoice =
  | "pair"
  | "samePair"
  | "brawl"
  | "exchange"
  | "creature"
  | "group"
  | "crowd"
  | "save"
  | "stunt"
  | "plain"
  | "private"
  | "none";

export interface Behaviour<Id extends string, A extends Args> extends Appearance {
  card: CardChoice;
  /**
   * The extra that the move is part of. While that extra is off, the move has no button and is never
   * suggested, but its API call still works.
   */
  extra?: Extra;
  /**
   * By default, a move accepts only creatures that can fight. "anyone" also accepts any other creature.
   * "damaged" even accepts an actor whose data cannot be read.
   */
  serves?: "anyone" | "damaged";
  /** The acting creature rolls a d20, so advantage is offered beside the move's buttons. */
  rolls?: true;
  /** The move is forced on the creature, so the move neither uses up its turn nor takes back its surrender. */
  passive?: true;
  /**
   * Says why the move cannot be made, if it cannot. Buttons and the referee both call `check`, so it must
   * change nothing.
   */
  check?(this: void, fight: FightState, args: ArgValues<A>): Verdict;
  /**
   * Makes the move, once `check` has passed. The move can be undone as long as `play` changes things only
   * through `action`.
   */
  play(this: void, action: ActionContext, args: ArgValues<A>): Promise<void> | void;
  /** Further arguments, which depend on the arguments given. */
  moreArgs?(this: void, given: Record<string, unknown>): Args;
  /**
   * The button that the move's card offers for the same try again. Only a move whose ordinary button would send other
   * arguments needs this. The button replaces an ordinary button that has the same key. `missed` says that no attack
   * of the last try hit.
   */
  again?(
    this: void,
    fight: FightState,
    args: ArgValues<A>,
    missed: boolean,
  ): Buttons<Id, MoveFace, SentArgs<A>>;
  buttons?: {
    [Slot in keyof Slots]?: (fight: FightState, subject: Slots[Slot]) => Buttons<Id, MoveFace, SentArgs<A>>;
  };
}

export interface Move<
  Id extends string = string,
  A extends Args = Args,
  Call = readonly string[],
  Gm = boolean,
>
  extends Signature<Id, A, Call, Gm>, Behaviour<Id, A> {
  check(this: void, fight: FightState, args: ArgValues<A>): Verdict;
}

/** Whether the table plays with this move: the move is no extra, or its extra is on. */
export function isOffered({ rules }: FightState, { extra }: { extra?: Extra }): boolean {
  return !extra || rules[extra];
}

export function defineMove<
  const Id extends string,
  A extends Args,
  const Call extends readonly (keyof A | "...")[] = never,
  Gm extends boolean = false,
>(definition: Signature<Id, A, Call, Gm> & NoInfer<Behaviour<Id, A>>): Move<Id, A, Call, Gm> {
  return { check: () => undefined, ...definition };
}

/** Defines an action that the referee carries out itself, outside the rules. */
export function defineSignature<
  const Id extends string,
  A extends Args,
  const Call extends readonly (keyof A)[],
  Gm extends boolean,
>(signature: Signature<Id, A, Call, Gm>): Signature<Id, A, Call, Gm> {
  return signature;
}
