/** The numbers and checkboxes of the Fights window. */

import { report, requestAction, submit } from "../../../referee/transport/client";
import { inHand } from "../../../rules/brawl/hands";
import {
  type ConditionId,
  definitionOf,
  isSet,
  NUMBERED_CONDITIONS,
  numberIn,
  TICKED_CONDITIONS,
  TIMED_CONDITIONS,
} from "../../../rules/conditions/conditions";
import { holdable } from "../../../rules/creatures/gear";
import type { ActionId, FieldsOf } from "../../../rules/moves/registry";
import type { Creature } from "../../../rules/records";
import { restraintName, t } from "../../../world/text/text";
import type { FightView } from "../../fight-view";
import type { Edit } from "./edits";

/** A labelled number or checkbox. A row with no `save` is read-only. */
export interface Row extends Omit<Edit, "save">, Partial<Pick<Edit, "save">> {
  key: string;
  /** The row has nothing to report, and shows only in an unfolded section, for the GM to fill in. */
  isSpare?: boolean;
}

/** Editing a number is a correction and not a move, so it neither takes nor uses up the table options. */
export function numberRow<Id extends ActionId, Key extends keyof FieldsOf<Id>>(
  label: string,
  value: number,
  action: Id,
  field: Key,
  fields: Omit<FieldsOf<Id>, Key>,
): Row {
  const save = (typed: unknown): Promise<unknown> =>
    submit(action, { ...fields, [field]: typed }).then(report);
  return { key: JSON.stringify([action, fields]), label, value, save };
}

export function ifGm<T>(things: readonly T[]): T[] {
  return game.user.isGM ? [...things] : [];
}

export function handRows(fight: FightView, creature: Creature): Row[] {
  const held = inHand(fight, creature);
  const offered = ifGm(holdable(creature));
  const gear = creature.actorState.stats.gear.filter(
    (item) => held.includes(item.id) || offered.includes(item),
  );
  return gear.map(({ id, name }) => ({
    key: `${creature.id} ${id}`,
    label: t("Fights.inHand", { item: name }),
    value: held.includes(id),
    isSpare: true,
    save: (on) =>
      requestAction("setHands", {
        creature,
        items: on ? [...held, id] : held.filter((other) => other !== id),
      }),
  }));
}

/** The conditions that a GM can start by typing a number. A choke also counts, while its lock is on. */
const STARTED_BY_HAND: ConditionId[] = ["nonlethal", "stunned"];

/** A row for each condition that has a number, and for a GM, each that can be started. */
export function conditionRows({ id: creature, actorState: { conditions } }: Creature): Row[] {
  return NUMBERED_CONDITIONS.flatMap((id) => {
    const [label, value = 0] = [t(`Fights.${id}`), numberIn(conditions[id])];
    const isSpare = !isSet(conditions[id]);
    const mayStart =
      STARTED_BY_HAND.includes(id) || conditions.locks.some((limb) => limb === definitionOf(id).lock);
    if (isSpare && !(mayStart && game.user.isGM)) return [];
    if (id === "nonlethal")
      return { ...numberRow(label, value, "setNonlethal", "amount", { creature }), isSpare };
    const condition = TIMED_CONDITIONS.find((timed) => timed === id);
    return condition
      ? { ...numberRow(label, value, "setTimer", "rounds", { creature, condition }), isSpare }
      : { key: id, label, value };
  });
}

export function restraintRows({ id: creature, actorState }: Creature): Row[] {
  return actorState.conditions.restraints.flatMap((restraint) => {
    const [name, fields] = [restraintName(restraint), { creature, id: restraint.id }];
    return [
      numberRow(t("Fights.heldBy", { name }), restraint.cp, "setRestraint", "cp", fields),
      {
        ...numberRow(t("Fights.acOf", { name }), restraint.ac, "setRestraint", "ac", fields),
        key: `${restraint.id} ac`,
      },
    ];
  });
}

/** A checkbox for each on-or-off condition that is on. A GM also gets Gagged for any creature in a restraint. */
export function tickRows(fight: FightView, { id: creature, actorState: { conditions } }: Creature): Row[] {
  const mayGag = game.user.isGM && fight.rules.prisoners && conditions.restraints.length > 0;
  return TICKED_CONDITIONS.filter((id) => conditions[id] || (id === "gagged" && mayGag)).map((condition) => ({
    key: `${creature} ${condition}`,
    label: t(`Effect.${condition}`),
    value: conditions[condition],
    isSpare: !conditions[condition],
    save: (on) => requestAction("setCondition", { creature, condition, on: on === true }),
  }));
}
