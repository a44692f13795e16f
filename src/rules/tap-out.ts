import { areFoes, foesOf, withdraw } from "./brawl/brawl";
import { partnersOf, setControl, type Pair } from "./control/holds";
import { canAct, type Creature } from "./creatures/creature";
import { need, rule } from "./refusal";
import type { Move, Ring } from "./ring";

export function opponentsOf(ring: Ring, creature: Creature): Creature[] {
  return [...new Set([...foesOf(ring, creature), ...partnersOf(ring, creature)])];
}

/** It only announces surrender. */
export const tapOut: Move<{ creature: Creature }> = {
  check: (ring, { creature }) =>
    need(opponentsOf(ring, creature).length, "notFighting", { creature }) ?? canAct(ring, creature),
  play: (bout, { creature }) => bout.tell("tapsOut", { creature }),
};

/** `target` is the one that tapped out. */
export const acceptTapOut: Move<Pair> = {
  check(ring, { creature, target }) {
    const opposed = opponentsOf(ring, target).some(({ body }) => body === creature.body);
    return (
      need(opposed, "notFoe", { creature, target }) ??
      rule(ring, ring.tapped(target), "notTapped", { target })
    );
  },

  play(bout, { creature, target }) {
    bout.tell("acceptsTap", { creature, target });
    setControl(bout, creature, target, 0);
    setControl(bout, target, creature, 0);
    if (areFoes(bout, creature, target)) withdraw(bout, target);
  },
};
