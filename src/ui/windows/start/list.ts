/** A list of creatures to pick from, for a user who has targeted none or has no map to target on. */
import { participantAt } from "../../../referee/cards/participants";
import { isPlaced } from "../../../rules/geometry/placed";
import { gap } from "../../../rules/geometry/reach";
import { tokenAt } from "../../../world/documents";
import { placeOf } from "../../../world/map/terrain";
import { t } from "../../../world/text/text";
import type { Values } from "../../drawing/drawing";
import type { FightView } from "../../fight-view";
import { containing, withNames } from "../../starting/by-name";
import { inTracker, isOffMap } from "../../starting/candidates";

const MAX_LISTED = 60;
/** With no map, a list of more creatures than this gets a search field. */
const MAX_UNSEARCHED = 12;

/** A sentence for a creature that several of the tracker's rows stand for, or else undefined. */
export function sharedActorNote(id: string, name: string, rows = inTracker()): string | undefined {
  const count = tokenAt(id) ? 0 : rows.filter((each) => each === id).length;
  return count > 1 ? t("Start.oneCreature", { name, count }) : undefined;
}

/** Distance is measured between the nearest squares, so that a large neighbour is one square away. */
function distanceFrom(fight: FightView, viewer = ""): (id: string) => number | undefined {
  const from = fight.creature(viewer);
  if (!from || !isPlaced(from)) return () => undefined;
  const terrain = fight.terrain(from);
  return (id) => {
    const token = tokenAt(id);
    return token && Math.round((gap(terrain, from.place, placeOf(token)) + 1) * terrain.feetPerCell);
  };
}

/**
 * The data of the `candidates` template. The creatures nearest to `viewer` come first. Only the listed creatures' sheets
 * are read, since a world may have hundreds of actors.
 */
export function viewCandidates(fight: FightView, ids: string[], values: Values, viewer?: string): object {
  // Each question has its own field, so that the search for who acts does not narrow the list of foes.
  const field = viewer ? "foe" : "creature";
  // On a map, a text field with the focus would swallow the T that targets a foe.
  const isSearched = ids.length > MAX_UNSEARCHED && isOffMap(viewer ? [viewer] : []);
  const typed = isSearched ? String(values[field] ?? "") : "";
  const away = distanceFrom(fight, viewer);
  const found = containing(typed, ids).toSorted((a, b) => (away(a) ?? 0) - (away(b) ?? 0));
  const listed = found
    .slice(0, MAX_LISTED)
    .filter((id) => fight.creature(id)?.actorState.problem?.key !== "notCreature");
  const rows = inTracker();
  const creatures = withNames(listed).map(({ id, label }) => {
    const feet = away(id);
    return {
      id,
      name: label,
      img: participantAt(id)?.img,
      feet: feet !== undefined && t("Start.feet", { feet }),
      shared: sharedActorNote(id, label, rows),
    };
  });
  const nobody = viewer && !tokenAt(viewer) && !game.user.isGM ? "Start.noFoe" : "Start.nobody";
  return {
    creatures,
    search: isSearched && { field, first: creatures[0]?.id ?? "none" },
    none: t(typed.trim() ? "Start.noMatch" : nobody),
    more:
      isSearched && found.length > MAX_LISTED && t("Start.unlisted", { count: found.length - MAX_LISTED }),
  };
}
