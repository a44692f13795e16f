/** Rounds and turns. Each timer and brawl notes the last round that it counted, so none runs twice. */

import { clockOf } from "../../rules/brawl/brawl";
import { partnersOf } from "../../rules/control/holds";
import { isIncapacitated } from "../../rules/creatures/creature";
import { countCombat, offerExchange } from "../../rules/rounds";
import type { CombatDoc } from "../../world/combat";
import { owns } from "../../world/documents";
import { openBout } from "../bout";
import { ledger } from "../cards/ledger";
import { onBrawlCard, onTurnCard } from "../cards/placement";
import { commit } from "../commit";
import { openRing } from "../reads";
import { tidy } from "./tidy";

/** The turn that each combat last opened, in case its card is deleted. */
const opened = new WeakMap<CombatDoc, Set<string>>();

function countTimers(combat: CombatDoc): Promise<void> {
  return tidy([], {
    play(bout) {
      for (const creature of bout.marked()) {
        if (!creature.body.frozen && bout.now(creature)?.combat === combat.id) countCombat(bout, creature);
      }
    },
  });
}

async function offerExchanges(combat: CombatDoc): Promise<void> {
  const ring = openRing();
  for (const { id } of ring.brawls.filter((brawl) => clockOf(ring, brawl)?.combat === combat.id)) {
    const bout = openBout();
    const brawl = bout.brawls.find((each) => each.id === id);
    if (!brawl) continue;
    offerExchange(bout, brawl);
    const due = bout.facts.some(({ key }) => key === "due");
    await commit(bout, {
      name: "round",
      named: [],
      place: () => onBrawlCard(brawl, due ? "never" : "always"),
    });
  }
}

async function openTurn(combat: CombatDoc): Promise<void> {
  const { combatant, round } = combat;
  const bout = openBout();
  const creature = bout.creature(combatant?.token?.uuid ?? "");
  if (!creature || creature.body.problem || isIncapacitated(creature) || !partnersOf(bout, creature).length)
    return;
  const once = `turn ${combatant?.uuid} ${round}`;
  const seen = opened.get(combat) ?? new Set();
  if (seen.has(once) || ledger().byRequest.has(once)) return;
  opened.set(combat, seen.add(once));

  bout.tell("turn", { creature });
  const whisper = game.users.filter((user) => owns(user, creature.id)).map(({ id }) => id);
  await commit(bout, { name: "turn", once, named: [], place: () => onTurnCard(creature, "turn", whisper) });
}

export async function passTime(combat: CombatDoc): Promise<void> {
  await countTimers(combat);
  await offerExchanges(combat);
  await openTurn(combat);
}
