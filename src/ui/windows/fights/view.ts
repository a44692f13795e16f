/** Gathers the Fights window's tools, holds and sections into the data that its template draws. */

import { cardIndex } from "../../../referee/cards/card-index";
import { canMeet } from "../../../rules/geometry/placed";
import { isMine } from "../../../world/documents";
import { t } from "../../../world/text/text";
import type { ButtonPresenter } from "../../buttons/presenter";
import type { FightView } from "../../fight-view";
import { stuntSections } from "../../stunts/open-stunts";
import type { Edit } from "./edits";
import { holdRows } from "./holds";
import type { Row } from "./rows";
import {
  brawlSection,
  creatureSection,
  fightersOn,
  groundSections,
  type Section,
  selectedBystander,
} from "./sections";
import { backdropRow, toolsPanel, viewOptions } from "./tools";

/** A player's brawler with nothing to report or press needs no box. */
function hasContent({ fold, rows, panels }: Section): boolean {
  return Boolean(fold) || rows.length > 0 || panels.some(({ buttons }) => buttons.length);
}

/** Also refills `edits` with what each editable field saves. */
export function viewFights(
  fight: FightView,
  scene: string,
  presenter: ButtonPresenter,
  edits: Map<string, Edit>,
): object {
  const brawls = fight.brawls.filter((brawl) => canMeet(brawl, { scene }) && brawl.brawlers.some(isMine));
  const holds = holdRows(fight, scene, presenter.state);
  const sections = [
    ...stuntSections(fight, presenter.state, scene),
    ...brawls.map((brawl) => brawlSection(fight, brawl, presenter.state.target)),
    ...fightersOn(fight, scene)
      .map((creature) => creatureSection(fight, presenter.state, creature))
      .filter(hasContent),
    ...groundSections(fight, scene),
  ];
  const bystanders = selectedBystander(fight, presenter.state).map((creature) =>
    creatureSection(fight, presenter.state, creature),
  );

  function viewRow(row: Row): object {
    const { key, label, value, save } = row;
    if (save && game.user.isGM) edits.set(key, { label, value, save });
    return { ...row, checkbox: typeof value === "boolean", editable: edits.has(key) };
  }
  const viewSection = (section: Section): object => ({
    ...section,
    rows: section.rows.map(viewRow),
    panels: section.panels
      .filter(({ buttons, title }) => buttons.length || title)
      .map((panel) => presenter.viewPanel(panel)),
  });

  edits.clear();
  presenter.reset();
  const view = {
    isGm: game.user.isGM,
    options: viewOptions(presenter.state),
    tools: game.user.isGM && presenter.viewPanel(toolsPanel(fight, scene, presenter.state)),
    quiet: !holds.length && !sections.length && t(scene ? "Fights.none" : "Fights.noneAnywhere"),
    backdrop: backdropRow(scene).map(viewRow)[0],
    holds: holds.map((hold) => ({
      ...hold,
      row: viewRow(hold.row),
      expanded: String(hold.sections.length > 0),
      sections: hold.sections.map(viewSection),
    })),
    sections: [...sections, ...bystanders].map(viewSection),
  };
  if (!cardIndex().pending.size) presenter.closeIfGone();
  return view;
}
