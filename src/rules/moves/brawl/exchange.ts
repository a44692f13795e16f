import { creaturesIn, isBrawling, knownSeat, seatOf } from "../../brawl/brawl";
import { rollExchange } from "../../brawl/exchange";
import { awaitedRound, followCombat } from "../../brawl/schedule";
import { mayAct } from "../../creatures/acting";
import type { FightState } from "../../fight-state";
import type { Brawl, Creature } from "../../records";
import { rule } from "../../refusal";
import { settle } from "../../settle";
import { brawlRound } from "../../time/clocks";
import { countRound } from "../../time/rounds";
import { roundFor } from "../../time/turns";
import * as arg from "../args";
import { defineMove } from "../define";

/**
 * The creatures for which an exchange outside combat counts as a round: the brawlers, and everyone on the
 * scene, or on no scene and in no combat, who is in no brawl.
 */
function timedBy(fight: FightState, brawl: Brawl): Creature[] {
  const bystanders = fight
    .affected()
    .filter(
      (each) => (each.scene ? each.scene === brawl.scene : !roundFor(fight, each)) && !seatOf(fight, each),
    );
  return [...creaturesIn(fight, brawl), ...bystanders].filter(({ actorState }) => !actorState.frozen);
}

export const exchange = defineMove({
  id: "exchange",
  args: { creature: arg.acting },
  call: ["creature"],
  card: "exchange",
  lines: ["due"],
  rolls: true,

  check(fight, { creature }) {
    const refusal = isBrawling(fight, creature) ?? mayAct(fight, creature, "struggle");
    if (refusal) return refusal;
    const { brawl } = knownSeat(fight, creature);
    const round = awaitedRound(fight, brawl);
    return (
      rule(fight, !brawl.points, "unspent", { creature: { id: brawl.winner ?? "" } }) ??
      rule(fight, !round, "alreadyRolled", { round: round ?? 0 })
    );
  },

  async play(action, { creature }) {
    const { brawl } = knownSeat(action, creature);
    const clock = brawlRound(action, brawl);
    if (clock) followCombat(action, brawl, clock);
    // Outside combat, a round passes with each new exchange, unless the GM's Next round has counted that
    // round already.
    else if (brawl.exchange === "rolled")
      await action.withoutTypedDice(async () => {
        for (const each of timedBy(action, brawl)) await countRound(action, each);
      });
    settle(action, [], [brawl]);
    if (action.brawls.includes(brawl)) await rollExchange(action, brawl, [creature]);
  },

  buttons: {
    brawler: (fight, { creature }) =>
      !knownSeat(fight, creature).brawl.points && { args: { creature }, wide: true, primary: true },
  },
});
