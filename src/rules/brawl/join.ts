import { noteReach } from "../attack";
import type { Creature } from "../creatures/creature";
import { equip } from "../creatures/gear";
import { refuse } from "../refusal";
import type { Move } from "../ring";
import { brawlIsOn, foesOf, isBrawling, knownSeat, MAX_BRAWLERS, seatOf } from "./brawl";
import { checkHands, guessHands } from "./hands";
import { canEnter } from "./start";

/** Joining provokes nothing, and the newcomer rolls from the next exchange on. */
export const join: Move<{ creature: Creature; ally: Creature; holding?: string[] }> = {
  check(ring, { creature, ally, holding = [] }) {
    const brawl = seatOf(ring, ally)?.brawl;
    if (brawl && brawl.brawlers.length >= MAX_BRAWLERS)
      return refuse("invalid", "crowded", { max: MAX_BRAWLERS });
    // A linked ally may be brawling through a token on another scene.
    if (brawl && brawl.scene !== creature.scene) return refuse("invalid", "otherScene", { creature: ally });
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
    equip(bout, creature, holding);
    noteReach(bout, creature, ...foesOf(bout, creature));
  },
};
