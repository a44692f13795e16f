/** A backdrop is a scene that is only a picture. Its tokens are unplaced: see `rules/geometry/placed.ts`. */

import type { Place } from "../../rules/geometry/shapes";
import { rawFlag, type SceneDoc, type TokenDoc } from "../documents";
import { placeOf } from "./terrain";

export function isBackdrop(scene: SceneDoc | null | undefined): boolean {
  return Boolean(rawFlag(scene, "mapless"));
}

/** The place that the rules give a token: none, on a backdrop. */
export function placeOnMap(token: TokenDoc): Place | undefined {
  return isBackdrop(token.parent) ? undefined : placeOf(token);
}
