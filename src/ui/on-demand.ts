/** Ways into the windows and commands, whose code is loaded when first wanted. */

import type { Commands } from "../public";
import { fighters } from "../world/fighters";
import { decline } from "../referee/transport/client";
import type { TokenDoc } from "../world/documents";
import { sidesOf, whatIsMissing } from "./selection";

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

function command(name: keyof Commands): Commands[keyof Commands] {
  return async (scope) => (await import("./commands")).commands[name](scope);
}

export const commands: Commands = {
  grapple: command("grapple"),
  brawl: command("brawl"),
  letGo: command("letGo"),
  setControl: command("setControl"),
  setPoints: command("setPoints"),
  release: command("release"),
  nextRound: command("nextRound"),
  undo: command("undo"),
  clearAll: command("clearAll"),
};
