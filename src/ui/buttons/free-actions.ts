/** The minor moves that anyone in a fight can make, whoever is winning. */

import type { Card } from "../../referee/cards/record";
import { readSteps } from "../../referee/writing/journal";
import { isIncapacitated } from "../../rules/creatures/creature";
import { pickUp } from "../../rules/moves/brawl/pick-up";
import { tapOut } from "../../rules/moves/tap-out";
import { openOffer } from "../../rules/offers/offers";
import { surrendersTo } from "../../rules/offers/surrender";
import type { Creature } from "../../rules/records";
import { isMine } from "../../world/documents";
import { t } from "../../world/text/text";
import type { FightView } from "../fight-view";
import { isPlayers } from "../starting/groups";
import type { Button } from "./button";
import { buttonsAt } from "./from-spec";

/** The More menu, shared by all of `creatures` that the user owns. The creatures in `done` have left the fight. */
export function moreButton(fight: FightView, creatures: Creature[], done: Creature[] = []): Button[] {
  const among = [...creatures, ...done];
  const menus = among.filter(isMine).flatMap((creature) => {
    const buttons = buttonsAt(fight, done.includes(creature) ? "afterFight" : "free", { creature, among });
    return buttons.length && !isIncapacitated(creature) ? [{ creature, buttons }] : [];
  });
  const choices = menus.flatMap(({ creature, buttons }) =>
    buttons.map((button) => ({
      ...button,
      key: `${creature.id} ${button.key}`,
      note: menus.length > 1 ? fight.nameOf(creature) : undefined,
    })),
  );
  // A single choice is shown without its menu, except that a GM keeps the menu if the choice is a player's to make.
  if (choices.length === 1 && !(game.user.isGM && menus.some(({ creature }) => isPlayers(creature))))
    return choices.map((choice) => ({
      ...choice,
      note: game.user.isGM ? fight.nameOf(menus[0]?.creature ?? { id: "" }) : undefined,
    }));
  const label = t(
    choices.some(({ icon }) => icon?.name === pickUp.id) ? "Button.moreWithItems" : "Button.more",
  );
  return choices.length ? [{ key: "more", label, choices }] : [];
}

/**
 * The buttons that answer a tap-out (an offer to surrender). The card that announced the offer has them while that
 * offer stands.
 */
export function surrenderButtons(fight: FightView, { sides, actions }: Card): Button[] {
  const steps = actions.flatMap((record) => (record.name === tapOut.id && readSteps(record)) || []);
  const target = steps.length ? fight.creature(sides[0]?.[0] ?? "") : undefined;
  const offer = target && openOffer(fight, target, "tapOut");
  if (!offer || !steps.some((step) => step.kind === "offer" && step.id === offer.id && step.after)) return [];
  return [
    ...surrendersTo(fight, target)
      .filter(isMine)
      .flatMap((creature) => buttonsAt(fight, "surrender", { creature, target })),
    ...(isMine(target) ? buttonsAt(fight, "surrendering", { creature: target }) : []),
  ];
}
