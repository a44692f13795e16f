import { placedPair } from "../../geometry/placed";
import { push } from "../../movement/push";
import { say } from "../../phrases";
import { definePurchase } from "./define";

const PUSH_FEET = 5;

export const shove = definePurchase({
  id: "shove",
  args: {},
  prices: { shove: 0 },
  position: 1000,

  untargeted: true,
  removes: "creature",

  play(action, { creature, target }) {
    action.tell("shove", { creature });
    if (action.rules.shovePushes && placedPair({ creature, target }))
      push(action, { creature, target }, PUSH_FEET);
  },

  buttons: ({ rules }, order) => ({
    args: {},
    rule: rules.shovePushes && placedPair(order) ? say("Button.shovePushes", { feet: PUSH_FEET }) : undefined,
  }),
});
