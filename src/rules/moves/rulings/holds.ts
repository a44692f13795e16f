/** The GM's rulings on holds. */

import { endConditions } from "../../conditions/conditions";
import { STORED_HOLD_KINDS } from "../../conditions/values";
import { setKind } from "../../control/dragging";
import { holdOn, setHold, tellTier } from "../../control/holds";
import { mayAct } from "../../creatures/acting";
import { closeUp } from "../../movement/followers";
import { unforced } from "../../refusal";
import { freeFromAll } from "../../settle";
import * as arg from "../args";
import { defineMove } from "../define";

export const setControl = defineMove({
  id: "setControl",
  gm: true,
  args: { ...arg.pair, cp: arg.atLeast(0, "Field.cp") },
  call: ["creature", "target", "cp"],
  card: "pair",
  serves: "anyone",

  // `settle` would at once take the CP from a holder that cannot fight, so the ruling is refused instead of
  // seeming to work.
  check: (fight, { creature, target, cp }) =>
    cp
      ? (creature.actorState.problem ??
        target.actorState.problem ??
        mayAct(unforced(fight), creature, "struggle"))
      : undefined,

  play(action, { creature, target, cp }) {
    setHold(action, creature, target, cp);
    action.tell("setControl", { creature, target, cp });
    tellTier(action, target);
  },
});

/**
 * Restores a hold after the GM has brought a left-behind captive to its holder, on the same scene or on
 * another.
 */
export const resumeHold = defineMove({
  id: "resumeHold",
  gm: true,
  args: { ...setControl.args, how: arg.oneOf(STORED_HOLD_KINDS) },
  card: "pair",
  check: setControl.check,

  play(action, { creature, target, cp, how }) {
    setHold(action, creature, target, cp);
    const hold = holdOn(action, creature, target);
    if (!hold) return;
    setKind(hold, how);
    action.tell("brought", { creature, target });
    closeUp(action, hold, { landed: true });
  },
});

export const release = defineMove({
  id: "release",
  gm: true,
  args: { creature: arg.acting },
  call: ["creature"],
  card: "plain",
  serves: "anyone",
  position: 20,

  play(action, { creature }) {
    action.tell("released", { creature });
    // The log line for an ended hold says what still binds the victim, so the restraints are removed first.
    endConditions(creature.actorState.conditions, "release");
    freeFromAll(action, creature);
  },

  buttons: { gmCreature: (_fight, args) => ({ args, timeless: true }) },
});
