import {
  brawlIsOn,
  creaturesIn,
  foesOf,
  isBrawling,
  knownSeat,
  MAX_BRAWLERS,
  seatOf,
} from "../../brawl/brawl";
import { checkHands, guessHands } from "../../brawl/hands";
import { canEnter, tackleBonus } from "../../brawl/lineup";
import { equip } from "../../creatures/gear";
import { noteReach } from "../../dice/attack";
import { canMeet } from "../../geometry/placed";
import { maybe } from "../../maybe";
import { refuse } from "../../refusal";
import * as arg from "../args";
import { defineMove } from "../define";
import { applyCorrections, asCorrected, corrections } from "./corrections";
import { tackleArg } from "./start";

/**
 * Joins a brawl on an ally's side. Joining provokes no opening attack, and the newcomer rolls from the next
 * exchange on.
 */
export const join = defineMove({
  id: "join",
  args: {
    creature: arg.acting,
    ally: arg.other,
    holding: arg.optional(arg.items),
    tackle: arg.optional(tackleArg),
    corrections,
  },
  call: ["creature", "ally"],
  card: "brawl",
  lines: ["joins"],

  check(fight, { creature, ally, holding = [], corrections: given }) {
    const brawl = seatOf(fight, ally)?.brawl;
    if (brawl && brawl.brawlers.length >= MAX_BRAWLERS)
      return refuse("invalid", "crowded", { max: MAX_BRAWLERS });
    // A linked ally may be brawling through a token on another scene.
    if (brawl && !canMeet(brawl, creature)) return refuse("invalid", "otherScene", { creature: ally });
    return (
      brawlIsOn(fight) ??
      isBrawling(fight, ally) ??
      canEnter(fight, creature, brawl && creaturesIn(fight, brawl)) ??
      checkHands(fight, asCorrected(creature, given), holding)
    );
  },

  play(action, args) {
    applyCorrections(action, args.corrections);
    const { creature, ally, holding = guessHands(creature) } = args;
    const { brawl, brawler } = knownSeat(action, ally);
    const tackle = tackleBonus(action, args);
    const hands = [...new Set(holding)];
    brawl.brawlers.push({
      id: creature.id,
      side: brawler.side,
      hands,
      banked: 0,
      ...maybe(tackle && { tackle }),
    });
    action.tell("joins", { creature, ally });
    if (tackle) action.tell("willTackle", { bonus: tackle });
    equip(action, creature, holding);
    noteReach(action, creature, ...foesOf(action, creature));
  },
});
