/**
 * What a user has opened, typed, folded or picked among the buttons. The state is kept by scope: a name that all cards
 * of one fight share, as do their copies in the pop-out log and in pop-ups. The Fights window has a scope of its own.
 */

import type { Typed, Values } from "../drawing/drawing";
import type { Button } from "./button";

export interface ButtonState {
  /** The path of the button whose drawer is open. A drawer holds choices, a form, or why the button is unavailable. */
  open?: string;
  /** The path of the button whose request has not been answered yet. */
  pending?: string;
  /** The pending button as it was last drawn, on whichever of the fight's cards. */
  pressed?: Button;
  /** The foe that the user has picked, in a brawl with several foes. */
  target?: string;
  /** In Fights, the creature that a GM with no map has picked to correct. */
  picked?: string;
  /** Whether each panel is folded, by its key. */
  folded: Map<string, boolean>;
  typed: Typed;
}

const states = new Map<string, ButtonState>();

/** By brawl id, the state of the card that last showed that brawl's buttons. */
const hosts = new Map<string, ButtonState>();

export function stateFor(scope: string): ButtonState {
  const state = states.get(scope) ?? { folded: new Map(), typed: new Map() };
  states.set(scope, state);
  return state;
}

export function forgetState(scope: string): void {
  states.delete(scope);
}

/** Forgets the foes picked on cards, so that a newer target on the map counts instead. */
export function forgetTargets(): void {
  for (const state of states.values()) delete state.target;
}

const FIELD = "field ";

export function fieldKey(path: string, name: string): string {
  return `${FIELD}${path} ${name}`;
}

/** What a button's form holds: what the user has typed, or else each field's default. */
export function formValues(state: ButtonState, path: string, { form }: Button): Values {
  return Object.fromEntries(
    (form?.fields ?? []).map(({ name, value = "", checkbox, checked = false }) => [
      name,
      state.typed.get(fieldKey(path, name)) ?? (checkbox ? checked : String(value)),
    ]),
  );
}

/** Opens one button's drawer, or closes the open one. What was typed in the previous drawer is dropped. */
export function setOpen(state: ButtonState, path: string | undefined): void {
  state.open = path;
  for (const key of state.typed.keys()) if (key.startsWith(FIELD)) state.typed.delete(key);
}

/**
 * Notes that the card with this state now shows a brawl's buttons. The buttons move between the brawl's own cards and
 * a round's or a crowd's card, and the open drawer, the typing and the picked foe move with them.
 */
export function hostBrawl(state: ButtonState, brawl: string): void {
  const last = hosts.get(brawl) ?? state;
  hosts.set(brawl, state);
  if (last === state) return;
  state.target = last.target ?? state.target;
  if (last.pending ?? !last.open?.startsWith(brawl)) return;
  setOpen(state, last.open);
  for (const [key, value] of last.typed) if (key.startsWith(FIELD)) state.typed.set(key, value);
  setOpen(last, undefined);
}
