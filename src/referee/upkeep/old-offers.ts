/**
 * The first release kept offers, which are tap-outs and switches, only in the chat log. This file moves any that is
 * still open to its scene's flags, where offers are stored now.
 */

import { controlOn } from "../../rules/control/holds";
import { inReach } from "../../rules/geometry/reach";
import { originOf, settleOffers } from "../../rules/offers/offers";
import { offerSurrender } from "../../rules/offers/surrender";
import { recordSteps } from "../../world/steps/scene-record";
import { checkStorage } from "../../world/steps/steps";
import { storedOffers } from "../../world/storage/scene-records";
import { openAction, type LiveAction } from "../action";
import { cardIndex } from "../cards/card-index";
import type { ActionRecord } from "../cards/record";
import { readSteps } from "../writing/journal";
import { Writing } from "../writing/writing";

/** The first release's tap-outs and switches that are still the latest action of all their creatures. */
export function oldOffers(): ActionRecord[] {
  const { byActor } = cardIndex();
  return [...new Set([...byActor.values()].map(({ record }) => record))].filter(
    (record) =>
      record.state === "done" &&
      (record.counter ?? (record.name === "tapOut" && record.journal === "[]")) &&
      record.actorKeys.every((key) => byActor.get(key)?.record === record),
  );
}

function remake(action: LiveAction, { counter, log }: ActionRecord): void {
  const creature = action.creature(counter?.roller ?? log[0]?.who?.creature ?? "");
  if (!creature?.scene) return;
  if (!counter) return offerSurrender(action, creature);

  const [holder, captive] = [action.creature(counter.holder), action.creature(counter.captive)];
  if (!holder || !captive) return;
  const { cp, removed } = counter;
  const left: [number, number] = [controlOn(action, holder, captive), controlOn(action, creature, holder)];
  const gained = cp - removed;
  const stands = left[1] >= gained && (left[0] > 0 || (removed > 0 && inReach(action, holder, captive)));
  if (!stands) return;
  action.offers.push({
    kind: "counter",
    ...originOf(action, creature),
    holder: holder.id,
    captive: captive.id,
    cp,
    removed,
    gained,
    left,
  });
}

/**
 * Stores each open offer on its scene. The step is added to the old action's journal, so that an undo removes the
 * offer and `oldOffers` does not find the action again.
 */
export async function adoptOldOffers(): Promise<void> {
  for (const old of oldOffers()) {
    const action = openAction();
    remake(action, old);
    settleOffers(action);
    const [step] = recordSteps("offer", storedOffers, action.offers).filter(({ before }) => !before);
    const steps = readSteps(old);
    if (!step || !steps || checkStorage([step])) continue;
    const { counter, ...record } = old;
    const writing = new Writing([{ record, steps: [...steps, step] }]);
    await writing.write([step], action, "done");
    await writing.close("done");
  }
}
