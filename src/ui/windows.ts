/** Ways into the windows, whose code is loaded when one is first opened. */

import { fighters } from "../referee/upkeep/tidy";
import { decline } from "../referee/transport/client";
import { refuse, type Verdict } from "../rules/refusal";
import type { TokenDoc } from "../world/documents";
import { selectedTokens, targetedTokens } from "./selection";

export interface Sides {
  closers: TokenDoc[];
  defenders: TokenDoc[];
}

/** A GM often has the target selected too, and then it is only the target. */
export function sidesOf(selected = selectedTokens(), defenders = targetedTokens()): Sides {
  const others = selected.filter((token) => !defenders.includes(token));
  return others.length
    ? { closers: others, defenders }
    : { closers: selected, defenders: defenders.filter((token) => !selected.includes(token)) };
}

export function whatIsMissing({ closers, defenders }: Sides): Verdict {
  if (!closers.length) return refuse("invalid", "selectToken");
  return defenders.length ? undefined : refuse("invalid", "targetFoe");
}

export async function openFights(): Promise<void> {
  await (await import("./windows/fights")).showFights();
}

export async function openProfile(id: string): Promise<void> {
  await (await import("./windows/profile")).showProfile(id);
}

export async function openSystemSetup(): Promise<void> {
  await (await import("./windows/system-setup")).showSystemSetup();
}

/** The start dialog. A creature that is in a fight and has no target gets its moves instead. */
export async function engage(selected?: TokenDoc[], targets?: TokenDoc[]): Promise<void> {
  const sides = sidesOf(selected, targets);
  const missing = whatIsMissing(sides);
  if (!missing) return (await import("./windows/start")).showStart(sides);
  const fighting = fighters();
  if (sides.closers.some(({ uuid }) => fighting.includes(uuid))) return openFights();
  decline(missing);
}
