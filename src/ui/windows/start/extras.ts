/** The start dialog's extra moves, for monsters that grab, for prisoners, and free house moves. Each is shown only when it applies. */
import { judge } from "../../../referee/requests/prepare";
import { playsGrip } from "../../../rules/control/grips";
import { gripItemsOf } from "../../../rules/creatures/profile";
import type { MoveFace } from "../../../rules/moves/define";
import { MOVES } from "../../../rules/moves/registry";
import type { Creature, Pair } from "../../../rules/records";
import { t } from "../../../world/text/text";
import { faceOf, labelText, whyNot } from "../../buttons/button";
import { specsAt } from "../../buttons/from-spec";
import { type Icon, iconOf } from "../../drawing/icons";
import type { FightView } from "../../fight-view";
import type { MoveRequest, Plan } from "../../requests";
import { type Lineup, pairUp } from "../../starting/groups";

/** A button of the start dialog. The `plan` decides both whether the button is available and what it sends. */
export interface Choice {
  value: string;
  label: string;
  icon: Icon;
  tip?: string;
  plan: Plan;
}

function choicesAt(
  fight: FightView,
  slot: "prisoner" | "gmGrip" | "unengaged",
  pair: Pair,
  named: boolean,
): Choice[] {
  return MOVES.flatMap((move) =>
    specsAt(fight, move, slot, pair).flatMap((spec) => {
      const face = faceOf(spec.face ?? (move.id as MoveFace), spec.icon ?? iconOf(move).file);
      const own = labelText(fight, spec.label ?? face.label);
      const note = slot === "prisoner" && spec.note ? ` (${labelText(fight, spec.note)})` : "";
      const others = slot === "prisoner" ? (spec.choices ?? []) : [];
      return [{ key: spec.key ?? face.key, label: own + note, args: {} }, ...others].map(
        ({ key, label, args }) => {
          const fields = { ...spec.args, ...args };
          const why = whyNot(fight, judge(fight, move, fields));
          const text = labelText(fight, label);
          return {
            value: `${key} ${pair.creature.id} ${pair.target.id}`,
            label: named
              ? `${text}: ${t("Start.pairing", { creature: fight.nameOf(pair.creature), target: fight.nameOf(pair.target) })}`
              : text,
            icon: face.icon ?? iconOf(move),
            tip: why ?? labelText(fight, spec.rule ?? face.rule ?? ""),
            plan: { requests: why ? [] : [{ action: move.id, fields } as MoveRequest] },
          };
        },
      );
    }),
  );
}

export function extraChoices(fight: FightView, { closers, defenders }: Lineup): Choice[] {
  const [only] = closers;
  const pairs =
    only && closers.length === 1
      ? defenders.map((target) => ({ creature: only, target }))
      : pairUp(closers, defenders, []);
  const maySeize = ({ creature }: Pair): boolean => game.user.isGM && playsGrip(fight, creature);
  return pairs.flatMap((pair) => [
    ...(maySeize(pair) ? choicesAt(fight, "gmGrip", pair, pairs.length > 1) : []),
    ...choicesAt(fight, "prisoner", pair, pairs.length > 1),
    ...(pairs.length === 1 ? choicesAt(fight, "unengaged", pair, false) : []),
  ]);
}

/**
 * Describes the creature's grip (an attack that holds on a hit). Gives "" if the creature plays none, or this user may
 * not know.
 */
export function describeGrip(fight: FightView, creature: Creature): string {
  const { profile, stats } = creature.actorState;
  if (!playsGrip(fight, creature) || !fight.knows(creature)) return "";
  const name = gripItemsOf(stats).find(({ id }) => id === profile.gripAttack)?.name;
  return [
    name && t("Start.grip", { name, feet: profile.reach }),
    profile.squeeze && t("Start.squeeze", { dice: profile.squeeze }),
    profile.clings && t("Stat.clings"),
    profile.swallow && t("Start.swallow", { dice: profile.swallow }),
  ]
    .filter(Boolean)
    .join(" · ");
}
