/** The Fights window's list of holds. */

import { tierOf, totalControl } from "../../../rules/control/tiers";
import { canMeet } from "../../../rules/geometry/placed";
import type { Creature } from "../../../rules/records";
import { isMine } from "../../../world/documents";
import { t, tierName } from "../../../world/text/text";
import type { ButtonState } from "../../buttons/state";
import { describeKind, type FightView } from "../../fight-view";
import { numberRow, type Row } from "./rows";
import { creatureSection, type Section } from "./sections";

/** For a player who is in no more holds than this, the holds' rows start unfolded. */
const FEW_HOLDS = 2;

interface HoldRow {
  key: string;
  title: string;
  token: string;
  tier?: string;
  kind?: string;
  row: Row;
  sections: Section[];
}

/**
 * A row for each hold that the user has a part in, grouped by victim. An unfolded row has the moves of the user's
 * creatures.
 */
export function holdRows(fight: FightView, scene: string, state: ButtonState): HoldRow[] {
  const { folded } = state;
  const isHere = (each: Creature): boolean => canMeet(each, { scene });
  const holds = fight
    .affectedOn(undefined)
    .flatMap(({ actorState }) => actorState.conditions.holds)
    .flatMap((hold) => {
      const [creature, target] = [fight.creature(hold.holder), fight.creature(hold.target)];
      return creature && target && [creature, target].every(isHere) && [creature, target].some(isMine)
        ? [{ creature, target, cp: hold.cp, kind: describeKind(fight, hold) }]
        : [];
    });
  return holds.map(({ creature, target, cp, kind }, index) => {
    const key = `hold ${creature.id} ${target.id}`;
    const isMutual = holds
      .slice(0, index)
      .some((other) => other.creature === target && other.target === creature);
    if (!folded.has(key)) folded.set(key, game.user.isGM || holds.length > FEW_HOLDS || isMutual);
    const tier = tierOf(fight, target);
    const [name, victim] = [fight.nameOf(creature), fight.nameOf(target)];
    const sides = folded.get(key) ? [] : [creature, target].filter(isMine);
    return {
      key,
      title: t("Start.pairing", { creature: name, target: victim }),
      token: creature.id,
      kind,
      tier: tier && t("Effect.holds", { tier: tierName(tier), cp: totalControl(target) }),
      row: numberRow(t("Fights.heldBy", { name }), cp, "setControl", "cp", {
        creature: creature.id,
        target: target.id,
      }),
      sections: sides.map((each) =>
        creatureSection(fight, state, each, each === creature ? target : creature),
      ),
    };
  });
}
