/** Keeping fights true to a world that changes around them. */

import type { Ring } from "../../rules/ring";
import { creaturesFor } from "../../world/draft";
import { fighters } from "../../world/fighters";
import { currentAdapter } from "../../world/system";
import { openBout, type LiveBout } from "../bout";
import { onPlainCard } from "../cards/placement";
import type { CastMember } from "../cards/record";
import { commit } from "../commit";

export interface Chore {
  name?: string;
  /** What happened, done to the draft before it is settled. */
  play?(bout: LiveBout): void;
  /** Also looks over these brawls, whose participants may be gone. */
  brawls?(ring: Ring): Ring["brawls"];
  departed?: CastMember[];
  whisper?: string[];
}

/** Settles these creatures, and posts a card if anything comes of it. Call it from the queue. */
export async function tidy(ids: string[], chore: Chore = {}): Promise<void> {
  if (!currentAdapter()) return;
  const bout = openBout();
  const named = creaturesFor(bout, ids);
  chore.play?.(bout);
  const place = { ...onPlainCard("news", chore.whisper), departed: chore.departed };
  await commit(bout, {
    name: chore.name ?? "upkeep",
    named,
    brawls: chore.brawls?.(bout),
    place: () => place,
  });
}

export function tidyAll(chore: Chore = {}): Promise<void> {
  return tidy(fighters(), { ...chore, brawls: (ring) => ring.brawls });
}
