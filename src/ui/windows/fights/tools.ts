/** The top of the Fights window: the options for the next move, and the GM's buttons for the whole scene. */

import { isBackdrop } from "../../../world/map/backdrop";
import { t } from "../../../world/text/text";
import type { Button, Panel } from "../../buttons/button";
import { playForInFights } from "../../buttons/crowds";
import { buttonsAt } from "../../buttons/from-spec";
import type { ButtonState } from "../../buttons/state";
import { undoNewestButton } from "../../buttons/undo";
import type { FightView } from "../../fight-view";
import { act } from "../../requests";
import { isOffMap } from "../../starting/candidates";
import { tableOptions, type TableOptions } from "../../table-options";
import { pickCreature } from "../pick";
import { restrainButton } from "../restrain";
import type { Row } from "./rows";

export const OPTIONS_FOLD = "options";

/** A GM has five options, which start folded. The fold's heading names those that are set. */
export function viewOptions({ folded }: ButtonState): object {
  const set = (Object.keys(tableOptions) as (keyof TableOptions)[]).filter((name) => tableOptions[name]);
  const isOpen = !game.user.isGM || folded.get(OPTIONS_FOLD) === false;
  const describe = (name: keyof TableOptions): string =>
    tableOptions[name] === true ? t(`Field.${name}`) : `${t(`Field.${name}`)} ${tableOptions[name]}`;
  return {
    ...tableOptions,
    isOpen,
    fold: game.user.isGM && { key: OPTIONS_FOLD, expanded: String(isOpen) },
    summary: !isOpen && set.map(describe).join(" · "),
  };
}

/** With no token to select, the GM picks from a list the creature to stun or correct. */
function pickButton(state: ButtonState): Button[] {
  async function run(): Promise<void> {
    state.picked = (await pickCreature({ question: t("Start.which") })) ?? state.picked;
    state.folded.set(`creature ${state.picked}`, false);
  }
  const icon = { name: "pick", file: "clinch" };
  return isOffMap() ? [{ key: "pick", icon, label: t("Fights.pick"), run }] : [];
}

/** The GM's tick that makes the viewed scene a backdrop. */
export function backdropRow(id: string): Row[] {
  const scene = game.scenes.get(id);
  if (!scene || !game.user.isGM) return [];
  const save = (on: unknown): Promise<unknown> => act("setMapless", { scene: id, on: on === true });
  return [{ key: `backdrop ${id}`, label: t("Fights.backdrop"), value: isBackdrop(scene), save }];
}

export function toolsPanel(fight: FightView, scene: string, state: ButtonState): Panel {
  const clearing: Button = {
    key: "end",
    icon: { name: "end", file: "clear-all" },
    label: t("Fights.end"),
    choices: buttonsAt(fight, "gmClearing", { scene }),
  };
  return {
    key: "tools",
    buttons: [
      undoNewestButton(fight),
      ...buttonsAt(fight, "gmScene", { scene }),
      ...restrainButton(fight),
      ...pickButton(state),
      clearing,
      ...playForInFights(fight, scene),
    ],
  };
}
