import { canDrag, canLayHands, putDown, setKind } from "../../control/dragging";
import { kindOfHold } from "../../control/hold-kinds";
import { holdOn } from "../../control/holds";
import { placedPair } from "../../geometry/placed";
import { closeUp } from "../../movement/followers";
import { say } from "../../phrases";
import { need } from "../../refusal";
import * as arg from "../args";
import { defineMove } from "../define";

export const drag = defineMove({
  id: "drag",
  args: { ...arg.pair, on: arg.flag },
  call: ["creature", "target", "on"],
  card: "samePair",
  extra: "dragging",
  position: 70,

  check: (fight, { on, ...pair }) =>
    need(holdOn(fight, pair.creature, pair.target), "notHolding", pair) ??
    (on ? (canDrag(fight, pair) ?? canLayHands(fight, pair)) : undefined),

  play(action, { on, ...pair }) {
    const hold = holdOn(action, pair.creature, pair.target);
    if (!hold) return;
    if (!on)
      return kindOfHold(action, hold).inside ? action.tell("dragOff", pair) : putDown(action, pair, hold);
    setKind(hold, hold.kind === "carried" ? "carried" : "dragged", action.force);
    action.tell("dragOn", pair);
    closeUp(action, hold);
  },

  buttons: {
    pair(fight, pair) {
      const hold = holdOn(fight, pair.creature, pair.target);
      if (!hold || kindOfHold(fight, hold).inside) return undefined;
      const rule = fight.rules.dragTier === "any" ? say("Button.dragAny") : undefined;
      if (hold.kind === "held") return placedPair(pair) && { args: { ...pair, on: true }, rule };
      return { args: { ...pair, on: false }, label: say("Button.stopDragging"), ends: true };
    },
  },
});
