import { need } from "../../refusal";
import * as arg from "../args";
import { defineMove } from "../define";

/**
 * Makes a scene a backdrop, whose tokens are unplaced, or a map again. The referee settles the scene's fights
 * when it hears of the change, as it does when a door shuts.
 */
export const setMapless = defineMove({
  id: "setMapless",
  gm: true,
  args: { scene: arg.scene, on: arg.flag },
  call: ["scene", "on"],
  card: "none",
  check: (_fight, { scene }) => need(scene, "noScene"),
  play: (action, { scene, on }) => action.setBackdrop(scene, on),
});
