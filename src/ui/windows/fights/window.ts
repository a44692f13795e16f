/**
 * The Fights window, which lists every fight on the viewed scene, and those with no map. A player sees their own fights, and a GM can edit any
 * number.
 */

import { t } from "../../../world/text/text";
import { attachButtons } from "../../buttons/attach";
import type { ButtonPresenter } from "../../buttons/presenter";
import { forgetState, stateFor } from "../../buttons/state";
import { viewedScene } from "../../starting/selection";
import { shareOptions } from "../options";
import { type Edit, saveEdits } from "./edits";
import { OPTIONS_FOLD } from "./tools";
import { viewFights } from "./view";
import { isShowing, showWindow, type WindowSpec } from "../window";

const SCOPE = "fights";

function fightsWindow(): WindowSpec {
  const edits = new Map<string, Edit>();
  let presenter: ButtonPresenter | undefined;
  return {
    name: "fights",
    title: t("Button.fights"),
    width: 450,
    corner: { top: 60, left: 110 },
    onCreate(drawing) {
      presenter = attachButtons(drawing, SCOPE);
      shareOptions(drawing);
      saveEdits(drawing, edits);
    },
    context(fight) {
      if (!presenter) return {};
      const shown = [...edits.keys()];
      const fights = viewFights(fight(), viewedScene()?.id ?? "", presenter, edits);
      for (const key of shown) if (!edits.has(key)) presenter.state.typed.delete(key);
      return fights;
    },
    onClose() {
      // A GM who types real dice for every move should not have to unfold the options each time.
      const optionsFolded = stateFor(SCOPE).folded.get(OPTIONS_FOLD) ?? true;
      forgetState(SCOPE);
      stateFor(SCOPE).folded.set(OPTIONS_FOLD, optionsFolded);
    },
  };
}

/** If the window is already open, it is only brought forward, so that nothing typed in it is lost. */
export async function showFights(): Promise<void> {
  const open = isShowing("fights") && foundry.applications.instances.get("clinch-fights");
  await (open ? open.render({ force: true }) : showWindow(fightsWindow()));
}
