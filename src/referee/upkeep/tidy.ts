/** Keeping fights true to a world that changes around them. */

import type { Creature } from "../../rules/creatures/creature";
import type { Ring } from "../../rules/ring";
import { storedBrawls } from "../../world/brawl-store";
import { actorAt, bodyAt, keyOf } from "../../world/documents";
import { readMarks } from "../../world/marks/flag";
import { roster } from "../../world/roster";
import { currentAdapter } from "../../world/system";
import { openBout, type LiveBout } from "../bout";
import { onPlainCard } from "../cards/placement";
import type { CastMember } from "../cards/record";
import { commit } from "../commit";

/** Every token or body that a fight names. It reads only the roster and the scenes' flags. */
export function fighters(): string[] {
  const holds = [...roster()].flatMap((key) => {
    const actor = bodyAt(key);
    return actor ? readMarks(actor).marks.holds : [];
  });
  const brawlers = game.scenes.contents.flatMap((scene) =>
    storedBrawls(scene).flatMap((brawl) => brawl.brawlers),
  );
  return [
    ...roster(),
    ...holds.flatMap(({ holder, target }) => [holder, target]),
    ...brawlers.map(({ id }) => id),
  ];
}

/** The fighters that a change to this actor concerns: its own tokens, and those based on it. */
export function fightersOf(actor: Actor.Implementation): string[] {
  const key = keyOf(actor);
  return fighters().filter((id) => {
    const other = actorAt(id);
    return other && (keyOf(other) === key || other.token?.baseActor?.uuid === key);
  });
}

export function creaturesFor(ring: LiveBout, ids: string[]): Creature[] {
  return [...new Set(ids)].flatMap((id) => ring.body(id) ?? ring.creature(id) ?? []);
}

export interface Chore {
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
  await commit(bout, { name: "upkeep", named, brawls: chore.brawls?.(bout), place: () => place });
}

export function tidyAll(chore: Chore = {}): Promise<void> {
  return tidy(fighters(), { ...chore, brawls: (ring) => ring.brawls });
}
