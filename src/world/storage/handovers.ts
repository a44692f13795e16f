/**
 * A *handover* passes an unplaced creature's fights to the token that its actor has been given. That takes several
 * writes, so the token's scene lists the handover until the last is stored, and any referee can finish it.
 */

import * as v from "valibot";
import { rawFlag, type SceneDoc } from "../documents";
import { format } from "./read-stored";

const handoverSchema = v.object({
  v: format,
  /** The actor's UUID. */
  from: v.string(),
  /** The token's UUID. */
  to: v.string(),
  /** What the actor had to begin with. The world shows none of these halfway through. */
  had: v.object({ prone: v.boolean(), unconscious: v.boolean(), items: v.array(v.string()) }),
});

export type Handover = v.InferOutput<typeof handoverSchema>;

export function handoversOn(scene: SceneDoc): Handover[] {
  const list = rawFlag(scene, "handovers");
  return Array.isArray(list) ? list.filter((entry) => v.is(handoverSchema, entry)) : [];
}

export function unfinishedHandovers(): Handover[] {
  return game.scenes.contents.flatMap(handoversOn);
}
