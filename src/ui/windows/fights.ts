/** Every fight on the viewed scene. A player sees their own; a GM edits any number in place. */

import { send } from "../../referee/transport/client";
import { templatePath } from "../../world/module";
import { t } from "../../world/text";
import { redrawSoon, show } from "../live";
import { Board, forgetState, readValues } from "../offers/board";
import { clearTableOptions, tableOptions, typedNumber } from "../offers/table-options";
import { viewedScene } from "../selection";
import { viewFights, type Edit } from "./fights-view";
import { showWindow } from "./window";

const SCOPE = "fights";

function bindOptions(bar: HTMLElement): void {
  bar.addEventListener("input", () => {
    Object.assign(tableOptions, readValues(bar));
    redrawSoon("live");
  });
}

/** They are used up by the next move, from here or from a card. */
function showOptions(bar: HTMLElement): void {
  for (const input of bar.querySelectorAll("input")) {
    const value = tableOptions[input.name as keyof typeof tableOptions];
    if (typeof value === "boolean") input.checked = value;
    else if (input.value !== value) input.value = value;
  }
}

export async function showFights(): Promise<void> {
  const template = await foundry.applications.handlebars.getTemplate(templatePath("fights-list"));

  function onRender(root: HTMLElement): void {
    const [bar, list] = [".clinch-options", ".clinch-list"].map((selector) =>
      root.querySelector<HTMLElement>(selector),
    );
    if (!bar || !list) return;
    const board = new Board(list, SCOPE);
    const edits = new Map<string, Edit>();
    bindOptions(bar);

    list.addEventListener("change", ({ target }) => {
      const input = target as HTMLInputElement;
      const edit = edits.get(input.dataset.focus ?? "");
      if (edit)
        void send(
          edit.action,
          edit.fields(input.type === "checkbox" ? input.checked : (typedNumber(input.value) ?? 0)),
        );
    });
    show({
      element: list,
      draw(ring) {
        showOptions(bar);
        board.reset();
        edits.clear();
        board.paint(template(viewFights(ring(), viewedScene()?.id ?? "", board, edits, SCOPE)));
        return true;
      },
    });
  }

  await showWindow({
    name: "fights",
    title: t("Button.fights"),
    width: 450,
    corner: { top: 60, left: 110 },
    context: () => ({ isGm: game.user.isGM }),
    onRender,
    onClose() {
      clearTableOptions();
      forgetState(SCOPE);
      redrawSoon("live");
    },
  });
}
