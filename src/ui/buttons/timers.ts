import { TIMED_CONDITIONS } from "../../rules/conditions/conditions";
import { isSqueezed } from "../../rules/control/squeeze";
import type { Creature } from "../../rules/records";
import type { FightView } from "../fight-view";
import type { Button } from "./button";
import { buttonsAt } from "./from-spec";

/** Outside combat no rounds pass, so the GM gets a button that advances timed conditions and squeezes. */
export function timerButtons(fight: FightView, creatures: Creature[]): Button[] {
  const waiting = creatures.find(
    (creature) =>
      isSqueezed(fight, creature) ||
      TIMED_CONDITIONS.some((each) => creature.actorState.conditions[each]?.rounds),
  );
  return waiting && !fight.combatOn(waiting.scene)
    ? buttonsAt(fight, "gmTimers", { scene: waiting.scene })
    : [];
}
