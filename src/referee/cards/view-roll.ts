import type { Rolled } from "../../rules/ring";
import { currentAdapter } from "../../world/system";
import { t } from "../../world/text";

function withMinus(value: number): string {
  return String(value).replace("-", "−");
}

/** What the roll had to reach. Where AC descends a total says little, so it is also given as the AC that it hits. */
function describeTarget({ by, total, against }: Rolled, knows: (id: string) => boolean): string {
  if (!against) return "";
  if (against.kind === "save")
    return knows(against.of) ? t("Card.againstSave", { value: against.value }) : "";
  const shown = (ac: number): number => currentAdapter()?.showAc(ac) ?? ac;
  const descends = shown(1) < shown(0);
  return [
    descends && knows(by) && t("Card.reachesAc", { value: withMinus(shown(total)) }),
    knows(against.of) && t("Card.againstAc", { value: withMinus(shown(against.value)) }),
  ]
    .filter(Boolean)
    .join(" · ");
}

/** Everyone who sees a roll sees its faces. The rest is for those who know the creature that it belongs to. */
export function viewRoll(roll: Rolled, knows: (id: string) => boolean, bestOfSide: boolean): object {
  const { by, dice, formula, total } = roll;
  const hasChoice = bestOfSide || dice.some(({ kept }) => !kept);
  const bonus = total - dice.reduce((sum, { result, kept }) => sum + (kept ? result : 0), 0);
  const added = bonus && !/[*/]/.test(formula) ? `${bonus > 0 ? "+" : ""}${withMinus(bonus)}` : "";
  const needsSum = total !== dice[0]?.result || dice.filter(({ kept }) => kept).length !== 1;
  return {
    dice: dice.map((die) => ({ ...die, best: hasChoice && die.kept })),
    sum: knows(by) && needsSum && { formula, bonus: added, total: withMinus(total) },
    against: describeTarget(roll, knows),
  };
}
