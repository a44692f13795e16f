/** The start dialog's offer to make a scene a backdrop, which stands beside the notice that a foe is out of reach. */

import { sharedScene } from "../../../rules/geometry/placed";
import { isBackdrop } from "../../../world/map/backdrop";
import { notify, t } from "../../../world/text/text";
import { act } from "../../requests";
import type { Lineup } from "../../starting/groups";

/** Only a GM gets the offer. A scene with walls is surely a map, and gets none. */
export function offersBackdrop({ closers, defenders }: Lineup): boolean {
  const scene = game.scenes.get(sharedScene(closers));
  if (!game.user.isGM || !scene || scene.walls.size || isBackdrop(scene)) return false;
  return sharedScene(defenders) === scene.id;
}

/** Gives the refusal's text, or false if there was none. */
export async function makeBackdrop({ closers }: Lineup): Promise<string | false> {
  const result = await act("setMapless", { scene: sharedScene(closers), on: true });
  if (!result.ok) return result.message;
  notify("info", t("Notice.backdrop"));
  return false;
}
