/** The start dialog's list of creatures, for a user who has targeted none or has no map to target on. */
import { participantOf } from "../../../referee/cards/participants";
import { isPlaced } from "../../../rules/geometry/placed";
import { gap } from "../../../rules/geometry/reach";
import type { TokenDoc } from "../../../world/documents";
import { placeOf } from "../../../world/map/terrain";
import { numberAmong, numbered } from "../../../world/text/names";
import { t } from "../../../world/text/text";
import type { FightView } from "../../fight-view";
import { tokensInSight } from "../../starting/selection";

const MAX_LISTED = 60;

/**
 * The creatures that the first selected token can see, nearest first. With no token selected, the user's own creatures.
 */
export function listCreatures(fight: FightView, closers: TokenDoc[]): object[] {
  const [viewer] = closers;
  const first = fight.creature(viewer?.uuid ?? "");
  const from = first && isPlaced(first) ? first : undefined;
  const terrain = from && fight.terrain(from);
  // Distance is measured between the nearest squares, so that a large neighbour is one square away.
  const away = (token: TokenDoc): number =>
    terrain ? Math.round((gap(terrain, from.place, placeOf(token)) + 1) * terrain.feetPerCell) : 0;
  return tokensInSight(closers)
    .sort((a, b) => away(a) - away(b))
    .slice(0, MAX_LISTED)
    .filter(({ uuid }) => fight.creature(uuid)?.actorState.problem?.key !== "notCreature")
    .map((token, _index, all) => ({
      ...participantOf(token),
      name: numbered(token.name, numberAmong(token, all)),
      feet: from && t("Start.feet", { feet: away(token) }),
    }));
}
