import { noteReach } from "../attack";
import type { Creature } from "../creatures/creature";
import { inReach } from "../geometry/reach";
import { refuse } from "../refusal";
import type { Move } from "../ring";
import { brawlIsOn, foesOf, isBrawling, knownSeat, MAX_BRAWLERS, seatOf } from "./brawl";
import { checkHands, guessHands } from "./hands";
import { canEnter } from "./start";

/** Joining provokes nothing, and the newcomer rolls from the next exchange on. */
export const join: Move<{ creature: Creature; ally: Creature; holding?: string[] }> = {
  check(ring, { creature, ally, holding = [] }) {
    if ((seatOf(ring, ally)?.brawl.brawlers.length ?? 0) >= MAX_BRAWLERS) {
      return refuse("invalid", "crowded", { max: MAX_BRAWLERS });
    }
    return (
      brawlIsOn(ring) ??
      isBrawling(ring, ally) ??
      canEnter(ring, creature) ??
      checkHands(ring, creature, holding)
    );
  },

  play(bout, { creature, ally, holding = guessHands(creature) }) {
    const { brawl, brawler } = knownSeat(bout, ally);
    brawl.brawlers.push({ id: creature.id, side: brawler.side, hands: [...new Set(holding)], banked: 0 });
    bout.tell("joins", { creature, ally });
    const foes = foesOf(bout, creature);
    const nearest = foes.find((foe) => inReach(bout, creature, foe)) ?? foes[0];
    if (nearest) noteReach(bout, creature, nearest);
  },
};
