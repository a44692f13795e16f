/** Chooses the steps that lead to the landmarks that an evening still wants. */

import { LEADS, MAP_AGAIN } from "../landmarks.js";
import { chooseOffer, liveKind, offersTo } from "./appetite.js";
import { pressOffer } from "./offers.js";

/** The share of steps that are left to chance, in case every lead is stuck. */
const DRIFT = 0.08;

/** How a user can follow a lead, if at all: by the step of that name, or by a button of that kind. */
function wayToFollow(evening, seat, lead, steps) {
  const step = steps.find(({ play }) => play.name === lead);
  if (step) return step.weigh(evening, seat) > 0 && step.play;
  const press = () => pressOffer(evening, seat, chooseOffer(evening, seat, liveKind(lead)));
  return offersTo(seat).some(liveKind(lead)) && press;
}

/**
 * Returns a user and a step, or undefined to leave both to chance. Of a landmark's leads, the later are favoured, and
 * each try of one makes that one less likely.
 */
export function followLead(evening, seats, steps) {
  const { chance, truth, wanted, tries } = evening;
  // Many landmarks need a map, so a backdrop is always undone.
  const goals = truth.isBackdrop ? new Set([...wanted, MAP_AGAIN]) : wanted;
  const options = [...goals].flatMap((landmark) =>
    (LEADS[landmark] ?? []).flatMap((lead, index, all) => {
      const ways = seats.map((seat) => ({ seat, play: wayToFollow(evening, seat, lead, steps) }));
      const way = chance.pick(ways, ({ play }) => Boolean(play));
      const weight = 0.25 ** (all.length - 1 - index) / (1 + (tries.get(landmark + lead) ?? 0)) ** 2;
      return way ? { ...way, lead, weight } : [];
    }),
  );
  const chosen = !chance.maybe(DRIFT) && chance.pick(options, ({ weight }) => weight);
  if (!chosen) return undefined;
  for (const landmark of wanted)
    tries.set(landmark + chosen.lead, (tries.get(landmark + chosen.lead) ?? 0) + 1);
  return chosen;
}
