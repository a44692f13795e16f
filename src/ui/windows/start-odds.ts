/** The start dialog's charts, for those who may know everyone's numbers. */

import { openRing } from "../../referee/reads";
import { parseNumber } from "../../rules/dice/formula";
import { MAX_LIMBS } from "../../rules/creatures/profile";
import { brawlOdds } from "../../rules/brawl/odds";
import { grappleOdds } from "../../rules/control/odds";
import { fill } from "../../world/templates";
import { t, tierName } from "../../world/text";
import type { Values } from "../offers/offer";
import { brawlFields, type Lineup } from "./start-form";

function bar(label: string, chance: number, minor = false): object {
  const text = chance.toLocaleString(game.i18n.lang, { style: "percent", maximumFractionDigits: 1 });
  return {
    label,
    minor,
    text: chance > 0 && chance < 0.0005 ? t("Odds.tiny") : text,
    width: (chance * 100).toFixed(1),
  };
}

export function drawOdds(root: HTMLElement, lineup: Lineup, values: Values): void {
  // A ring of its own, in which the typed appendages can be tried out.
  const ring = openRing();
  const [closers = [], defenders = []] = [lineup.closers, lineup.defenders].map((side) =>
    side.flatMap(({ id }) => ring.creature(id) ?? []),
  );
  const [creature, target] = [closers[0], defenders[0]];
  const everyone = [...closers, ...defenders];
  if (!creature || !target || !everyone.every((each) => ring.knows(each))) return;
  everyone.forEach(({ body }, index) => {
    const limbs = parseNumber(values[`limbs-${index}`]);
    if (limbs !== null && Number.isInteger(limbs) && limbs >= 0 && limbs <= MAX_LIMBS)
      body.profile.limbs = limbs;
  });

  const modifier = parseNumber(values.modifier) ?? 0;
  const { hit, tiers } = grappleOdds(ring, { creature, target, attack: String(values.attack) }, modifier);
  const { win, tie, lose, afford } = brawlOdds(
    ring,
    { closers, defenders, ...brawlFields(values, lineup) },
    modifier,
  );
  const moves = { disarm: afford.disarm, lock: afford.lock, hurl: afford.throw, finisher: afford.finisher };
  const charts = {
    control: [
      bar(t("Odds.hit"), hit),
      ...tiers.filter(({ chance }) => chance).map(({ tier, chance }) => bar(tierName(tier), chance, true)),
    ],
    brawl: [
      bar(t("Odds.win"), win),
      ...(["disarm", "lock", "hurl", "finisher"] as const).map((move) =>
        bar(t(`Move.${move}`), moves[move] ?? 0, true),
      ),
      bar(t("Odds.tie"), tie),
      bar(t("Odds.lose"), lose),
    ],
  };
  for (const [name, bars] of Object.entries(charts)) {
    const place = root.querySelector(`[data-odds=${name}]`);
    if (place) place.innerHTML = fill("odds", { bars });
  }
}
