/** Everything on screen that follows the fights: each copy of a card, the tracker and the Fights window. */

import { openRing } from "../referee/reads";
import type { Draft } from "../world/draft";
import { logError } from "../world/module";
import { tableOptions } from "./offers/table-options";

export interface Surface {
  element: HTMLElement;
  /** Draws it again, and says whether it still shows anything that an ordinary change can outdate. */
  draw(ring: () => Draft): boolean;
}

/** Foundry hands over an element before it is in the page, and on loading it draws a whole batch first. */
const TIME_TO_ATTACH = 120_000;

/** `since` is 0 once the element has been seen in the page, so that it is dropped as soon as it leaves. */
const surfaces = new Map<Surface, { live: boolean; since: number }>();
let due: "live" | "all" | undefined;

function lazyRing(): () => Draft {
  let ring: Draft | undefined;
  // With "Ignore the rules" ticked, a GM's buttons offer what the referee will then allow.
  return () => (ring ??= Object.assign(openRing(), { force: tableOptions.force }));
}

export function show(surface: Surface): void {
  const since = surface.element.isConnected ? 0 : Date.now();
  surfaces.set(surface, { live: surface.draw(lazyRing()), since });
}

function redraw(): void {
  const all = due === "all";
  due = undefined;
  const ring = lazyRing();
  for (const [surface, state] of surfaces) {
    if (surface.element.isConnected) state.since = 0;
    else if (!state.live || Date.now() - state.since > TIME_TO_ATTACH) {
      surfaces.delete(surface);
      continue;
    }
    try {
      if (all || state.live) state.live = surface.draw(ring);
    } catch (error) {
      logError(error);
    }
  }
}

/** An undo or a setting can bring an old card back to life, which is what "all" is for. */
export function redrawSoon(which: "live" | "all" = "all"): void {
  if (!due) setTimeout(redraw);
  if (due !== "all") due = which;
}
