import { menuEntry } from "../../core";
import { visibilityIn } from "../../referee/cards/private-fights";
import { decline } from "../../referee/transport/client";
import { seatOf } from "../../rules/brawl/brawl";
import { holdsBy } from "../../rules/control/holds";
import { totalControl } from "../../rules/control/tiers";
import type { FightState } from "../../rules/fight-state";
import type { Creature } from "../../rules/records";
import { fighters } from "../../world/actors/fighters";
import { fighterOf, standInFor } from "../../world/actors/identity";
import type { CombatantDoc } from "../../world/combat/combat";
import { actorAt, isMine } from "../../world/documents";
import { t } from "../../world/text/text";
import { iconHtml } from "../drawing/icons";
import { show } from "../drawing/live";
import { controlledIds, isListed, sidesOf, targetedIds, viewedScene } from "../starting/selection";
import { showStart } from "../windows/start/window";

const BADGES = { held: "grapple", holding: "drag", brawling: "brawl" };

function combatantOf(row: HTMLElement): CombatantDoc | undefined {
  const id = row.dataset.combatantId ?? "";
  return game.combats.find((combat) => combat.combatants.has(id))?.combatants.get(id);
}

function badgesOf(fight: FightState, creature: Creature): (keyof typeof BADGES)[] {
  const state = {
    held: totalControl(creature),
    holding: holdsBy(fight, creature).length,
    brawling: seatOf(fight, creature),
  };
  return (["held", "holding", "brawling"] as const).filter((badge) => state[badge]);
}

export function onRenderTracker(_tracker: unknown, element: HTMLElement): void {
  // The redraws are tied to a row, so that they stop at the tracker's next render. A render replaces the rows, but
  // keeps the tracker's own element.
  const firstRow = element.querySelector<HTMLElement>("[data-combatant-id]");
  if (!firstRow) return;
  show({
    element: firstRow,
    draw(fight) {
      for (const old of element.querySelectorAll(".clinch-badges")) old.remove();
      const fighting = fighters();
      const visible = fighting.length ? visibilityIn(fight()) : undefined;
      for (const row of element.querySelectorAll<HTMLElement>("[data-combatant-id]")) {
        const combatant = combatantOf(row);
        const id = combatant && fighting.length > 0 && fighterOf(combatant);
        const creature = id && isListed(fighting, id) && fight().creature(id);
        const badges = creature && visible?.anyFightOf(creature.id) ? badgesOf(fight(), creature) : [];
        const html = badges.map((badge) => `<span>${iconHtml(BADGES[badge])}${t(`Tracker.${badge}`)}</span>`);
        const place = row.querySelector(".token-name") ?? row;
        if (badges.length)
          place.insertAdjacentHTML("beforeend", `<div class="clinch clinch-badges">${html.join(" ")}</div>`);
      }
    },
  });
}

/**
 * Whether the row's creature acts, and is not the foe. The user's own creature acts against the user's targets, or if
 * no token is selected. For a GM with no target, a player's creature is always the foe.
 */
function acts(id: string): boolean {
  if (!isMine({ id })) return false;
  if (targetedIds().some((target) => target !== id)) return true;
  return !controlledIds().length && !(game.user.isGM && actorAt(id)?.hasPlayerOwner);
}

const menus = new WeakSet<object[]>();

/** Sources name two different hooks for the tracker's menu. This listener is on both, and adds its entry only once. */
export function onTrackerMenu(_tracker: unknown, entries: object[]): void {
  if (menus.has(entries)) return;
  menus.add(entries);
  function act(row: HTMLElement): void {
    const combatant = combatantOf(row);
    const found = combatant && standInFor(combatant, viewedScene());
    if (typeof found === "string")
      void showStart(acts(found) ? sidesOf([found]) : sidesOf(undefined, [found]));
    else if (found) decline(found);
  }
  entries.push(
    menuEntry(
      "CLINCH.Button.engage",
      "fa-solid fa-hand-fist",
      (row) => Boolean(combatantOf(row)?.actor),
      act,
    ),
  );
}
