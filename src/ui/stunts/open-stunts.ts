/** The panel of a stunt that waits for its ruling: the GM's form, or its player's way to withdraw it. */

import type { Card } from "../../referee/cards/record";
import { readSteps } from "../../referee/writing/journal";
import { canMeet } from "../../rules/geometry/placed";
import { openStunt } from "../../rules/moves/stunts/rule-stunt";
import type { OpenStunt, Pair } from "../../rules/records";
import { isMine } from "../../world/documents";
import { t } from "../../world/text/text";
import type { Panel } from "../buttons/button";
import { buttonsAt } from "../buttons/from-spec";
import type { ButtonState } from "../buttons/state";
import type { FightView } from "../fight-view";
import type { Section } from "../windows/fights/sections";
import { forgetRulings, rulingForm } from "./ruling";

type Waiting = Pair & { stunt: OpenStunt };

/** The open stunts of this user's creatures. */
function waitingIn(fight: FightView, { typed }: ButtonState): Waiting[] {
  forgetRulings(fight, typed);
  return fight.offers.flatMap((offer) => {
    const creature = offer.kind === "stunt" && fight.creature(offer.creature);
    const open = creature && isMine(creature) && openStunt(fight, creature);
    return open && open.stunt === offer ? open : [];
  });
}

/** While stunts are switched off, an open one can only be refused or withdrawn. */
function panelFor(fight: FightView, { typed }: ButtonState, { stunt, ...pair }: Waiting): Panel {
  const [key, { creature }] = [`stunt ${stunt.id}`, pair];
  if (!game.user.isGM)
    return { key, text: t("Stunt.waiting"), buttons: buttonsAt(fight, "stunting", { creature }) };
  const form = fight.rules.stunts ? rulingForm(fight, typed, stunt, pair) : { buttons: [] };
  return { key, ...form, buttons: [...form.buttons, ...buttonsAt(fight, "gmStunt", { creature })] };
}

function pairing(fight: FightView, { creature, target }: Pair): string {
  return t("Start.pairing", { creature: fight.nameOf(creature), target: fight.nameOf(target) });
}

/** The panels of the open stunts that this card announced. A panel says whose it is, unless its stunt is just above it. */
export function stuntPanels(fight: FightView, state: ButtonState, { actions }: Card): Panel[] {
  return waitingIn(fight, state).flatMap((waiting) => {
    const record = actions.find(
      (each) =>
        each.name === "stunt" &&
        readSteps(each)?.some((step) => step.kind === "offer" && step.id === waiting.stunt.id && step.after),
    );
    const title = record === actions.at(-1) ? undefined : pairing(fight, waiting);
    return record ? { ...panelFor(fight, state, waiting), title } : [];
  });
}

/** The Fights window has every open stunt too, since a stunt's card may have been deleted. */
export function stuntSections(fight: FightView, state: ButtonState, scene: string): Section[] {
  return waitingIn(fight, state)
    .filter(({ stunt }) => canMeet(stunt, { scene }))
    .map((waiting) => ({
      title: pairing(fight, waiting),
      badge: t("Move.stunt"),
      rows: [],
      panels: [{ ...panelFor(fight, state, waiting), text: t("Fact.text", { text: waiting.stunt.text }) }],
    }));
}
