/** The GM's own buttons. */

import type { ActionRecord } from "../../referee/cards/record";
import { stateOf } from "../../referee/cards/view";
import { send } from "../../referee/transport/client";
import type { Creature } from "../../rules/creatures/creature";
import { TIMED_CONDITIONS } from "../../rules/vocabulary";
import { combatOn } from "../../world/combat";
import { bodyAt } from "../../world/documents";
import { face, nameOf, type Offer } from "./offer";

export function nextRoundOffer(scene: string): Offer {
  return { ...face("nextRound"), run: () => send("nextRound", { scene }) };
}

/** Outside combat, timers wait for the GM. */
export function timerOffers(creatures: Creature[]): Offer[] {
  const waiting = creatures.find(
    ({ scene, body }) => scene && TIMED_CONDITIONS.some((each) => body.marks[each]?.rounds),
  );
  return waiting && !combatOn(waiting.scene) ? [nextRoundOffer(waiting.scene)] : [];
}

export function deathOffers(creature: Creature): Offer[] {
  if (!creature.body.marks.dying) return [];
  return [true, false].map((dies) => ({
    ...face(dies ? "confirmDeath" : "spare"),
    key: `${creature.id} ${dies}`,
    note: nameOf(creature),
    run: () => send("settleDeath", { creature: creature.id, dies }),
  }));
}

export function recoveryOffers(record: ActionRecord): Offer[] {
  if (stateOf(record) !== "interrupted") return [];
  return (["restore", "keep"] as const).map((choice) => ({
    ...face(choice === "keep" ? "keepAsIs" : choice),
    key: `${record.id} ${choice}`,
    run: () => send("recover", { actionId: record.id, choice }),
  }));
}

export function undoOffer(record: ActionRecord): Offer | undefined {
  const finished = record.state === "done" || record.state === "kept";
  const worthwhile = !record.auto || (record.journal !== "[]" && !record.sealed);
  if (!finished || !worthwhile || !record.bodies.every(bodyAt)) return undefined;
  return { ...face("undo"), key: `undo ${record.id}`, run: () => send("undo", { actionId: record.id }) };
}
