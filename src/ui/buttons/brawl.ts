import { creaturesIn, foesOf } from "../../rules/brawl/brawl";
import { maybe } from "../../rules/maybe";
import { finisher } from "../../rules/moves/purchases/finisher";
import { pummel } from "../../rules/moves/purchases/pummel";
import type { Brawl, Creature } from "../../rules/records";
import { isMine } from "../../world/documents";
import { t } from "../../world/text/text";
import type { FightView } from "../fight-view";
import { isPlayers } from "../starting/groups";
import { targetedIds } from "../starting/selection";
import type { Panel } from "./button";
import { buttonsAt } from "./from-spec";
import { withLikely } from "./layout";
import { askedButton, priceList, purchaseButtons, suggestedButton } from "./purchases";

function winnerPanel(fight: FightView, brawl: Brawl, creature: Creature, chosen: string | undefined): Panel {
  const foes = foesOf(fight, creature);
  const wanted = [chosen, ...targetedIds().reverse()];
  const target = wanted.flatMap((id) => foes.find((foe) => foe.id === id) ?? [])[0] ?? foes[0] ?? creature;
  const pair = { creature, target };
  const { points } = brawl;
  const panel: Omit<Panel, "buttons"> = {
    key: `${brawl.id} ${creature.id}`,
    ...maybe(points && { title: fight.nameOf(creature), badge: t("Card.pointsLeft", { points }) }),
  };
  if (!isMine(creature)) return { ...panel, text: points ? priceList(fight, pair) : undefined, buttons: [] };
  return {
    ...panel,
    targets:
      points && foes.length > 1
        ? foes.map((foe) => ({ id: foe.id, name: fight.nameOf(foe), chosen: foe === target }))
        : undefined,
    // The suggested spend depends on the foe's HP, which may be secret, so a player's likely move goes by price alone.
    buttons: withLikely(
      [
        ...askedButton(fight, pair),
        ...(game.user.isGM && !isPlayers(creature) ? suggestedButton(fight, pair) : []),
        ...purchaseButtons(fight, pair),
        ...buttonsAt(fight, "winner", { creature }),
      ],
      [finisher.id, pummel.id],
    ),
  };
}

/** A brawl's buttons: the winner's purchases, and once those are done, the next exchange for any participant. */
export function brawlPanel(fight: FightView, brawl: Brawl, chosenTarget?: string): Panel {
  const winner = fight.creature(brawl.winner ?? "");
  const panel = winner ? winnerPanel(fight, brawl, winner, chosenTarget) : { key: brawl.id, buttons: [] };
  const creature = creaturesIn(fight, brawl).find(isMine);
  if (creature) panel.buttons.unshift(...buttonsAt(fight, "brawler", { creature }));
  return panel;
}

export function brawlTitle(fight: FightView, brawl: Brawl): string {
  const [creature = "", target = ""] = [0, 1].map((side) =>
    creaturesIn(fight, brawl, side).map(fight.nameOf).join(", "),
  );
  return t("Card.versus", { creature, target });
}
