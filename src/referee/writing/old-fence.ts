/**
 * An earlier release kept a Setting, `clinch.fence`, in every v14 world. Nothing reads that Setting now, so it is
 * deleted.
 */

import { worldSettings } from "../../world/documents";
import { MODULE } from "../../world/module";
import { removal } from "../../world/steps/writes";
import { send } from "./send";

export function oldFences(): Setting.Implementation[] {
  // An assistant GM may lack the permission, and then leaves the Setting for a GM who has it.
  return game.user.can("SETTINGS_MODIFY")
    ? worldSettings().filter(({ key }) => key === `${MODULE}.fence`)
    : [];
}

/** A Setting that cannot be deleted does no harm, so a refusal is ignored. */
export async function deleteOldFences(): Promise<void> {
  await send(oldFences().map(removal));
}
