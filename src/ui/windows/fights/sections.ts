/** The boxes of the Fights window: one for each brawl, each busy creature, and the items on the ground. */

import { participantAt } from "../../../referee/cards/participants";
import { requestAction } from "../../../referee/transport/client";
import { creaturesIn, knownSeat, seatOf } from "../../../rules/brawl/brawl";
import { isSet, NUMBERED_CONDITIONS, TICKED_CONDITIONS } from "../../../rules/conditions/conditions";
import { holdsOf } from "../../../rules/control/holds";
import { tierOf, totalControl } from "../../../rules/control/tiers";
import { onTheGround } from "../../../rules/creatures/gear";
import { canMeet } from "../../../rules/geometry/placed";
import { opponentsOf, surrendersTo } from "../../../rules/offers/surrender";
import type { Brawl, Creature } from "../../../rules/records";
import { fighters } from "../../../world/actors/fighters";
import { actorByKey, isMine, tokensOf } from "../../../world/documents";
import { t, tierName } from "../../../world/text/text";
import { brawlPanel, brawlTitle } from "../../buttons/brawl";
import { type Button, faceOf, type Panel } from "../../buttons/button";
import { controlPanel, pairsOf, restraintPanel } from "../../buttons/control";
import { moreButton } from "../../buttons/free-actions";
import { buttonsAt } from "../../buttons/from-spec";
import { savePanel } from "../../buttons/saves";
import type { ButtonState } from "../../buttons/state";
import type { FightView } from "../../fight-view";
import { selectedIds } from "../../starting/selection";
import { showProfile } from "../profile";
import { conditionRows, handRows, ifGm, numberRow, restraintRows, type Row, tickRows } from "./rows";

export interface Section {
  title: string;
  img?: string;
  token?: string;
  badge?: string;
  /** The heading folds the section, under this key. */
  fold?: { key: string; expanded: string };
  rows: Row[];
  panels: Panel[];
}

/** Whether the creature has more to show than its holds, and so gets a section of its own. */
function isBusy(fight: FightView, creature: Creature): boolean {
  const shown = [...NUMBERED_CONDITIONS, ...TICKED_CONDITIONS, "restraints" as const, "saving" as const];
  return (
    shown.some((id) => isSet(creature.actorState.conditions[id])) ||
    (game.user.isGM && creature.actorState.conditions.lifted?.falling === true) ||
    seatOf(fight, creature) !== undefined
  );
}

/**
 * A creature's numbers and buttons. Under a hold's row, the section also has the moves against `partner`. A GM's
 * section starts folded down to the conditions that are set and the answers that are due.
 */
export function creatureSection(
  fight: FightView,
  { folded }: ButtonState,
  creature: Creature,
  partner?: Creature,
): Section {
  const { id, actorState } = creature;
  const tier = tierOf(fight, creature);
  const heading = {
    title: fight.nameOf(creature),
    token: id,
    img: participantAt(id)?.img,
    badge: tier && t("Effect.holds", { tier: tierName(tier), cp: totalControl(creature) }),
  };
  const moves = pairsOf(fight, creature)
    .filter(({ target }) => target.actorState === partner?.actorState)
    .map((pair) => ({ ...controlPanel(fight, pair), title: undefined }));
  // A busy creature has the rest in a section of its own.
  if (partner && isBusy(fight, creature)) return { ...heading, rows: [], panels: moves };

  const key = `creature ${id}`;
  const isOpen = !game.user.isGM || folded.get(key) === false;
  const rulings = (): Button[] => [
    ...buttonsAt(fight, "gmCreature", { creature }),
    { ...faceOf("profile", "clinch"), run: () => showProfile(id) },
  ];
  const accepts = opponentsOf(fight, creature)
    .filter((foe) => surrendersTo(fight, foe).some((taker) => taker.actorState === actorState))
    .flatMap((target) => buttonsAt(fight, "surrender", { creature, target }));
  const rows = [
    ...restraintRows(creature),
    ...conditionRows(creature),
    ...tickRows(fight, creature),
    ...(seatOf(fight, creature) ? handRows(fight, creature) : []),
  ];
  const due = [
    ...accepts,
    ...ifGm(["gmDeath", "gmFall"] as const).flatMap((slot) => buttonsAt(fight, slot, { creature })),
  ];
  const others = (): Button[] => [
    ...restraintPanel(fight, creature).flatMap(({ buttons }) => buttons),
    ...moreButton(fight, [creature]),
    ...(game.user.isGM ? rulings() : []),
  ];
  return {
    ...heading,
    fold: game.user.isGM ? { key, expanded: String(isOpen) } : undefined,
    rows: rows.filter(({ isSpare }) => isOpen || !isSpare),
    panels: [
      ...savePanel(fight, creature),
      ...moves,
      { key: id, buttons: [...due, ...(isOpen ? others() : [])] },
    ],
  };
}

/** For a GM, the winner's purchases start folded, since the brawl's card has them too. */
export function brawlSection(fight: FightView, brawl: Brawl, chosen?: string): Section {
  const locks = brawl.locks.map(({ holder, target, limb }, index) => ({
    key: `${holder} ${target} ${limb} ${index}`,
    label: t("Fights.lock", {
      creature: fight.nameOf({ id: holder }),
      target: fight.nameOf({ id: target }),
      limb: t(`Limb.${limb}`),
    }),
    value: true,
    save: () => requestAction("unlock", { creature: holder, target, limb }),
  }));
  const brawlers = ifGm(creaturesIn(fight, brawl));
  const points = brawlers.map((each) => {
    const held = brawl.winner === knownSeat(fight, each).brawler.id ? brawl.points : 0;
    return numberRow(t("Fights.points", { name: fight.nameOf(each) }), held, "setPoints", "points", {
      creature: each.id,
    });
  });
  const rulings = brawlers[0] ? buttonsAt(fight, "gmBrawl", { creature: brawlers[0] }) : [];
  const panel = brawlPanel(fight, brawl, chosen);
  return {
    title: brawlTitle(fight, brawl),
    badge: t("Title.brawl"),
    rows: [...points, ...locks],
    panels:
      game.user.isGM && panel.title
        ? [
            { ...panel, title: t("Fights.movesOf", { name: panel.title }), folded: !brawl.asked },
            { key: brawl.id, buttons: rulings },
          ]
        : [
            {
              ...panel,
              buttons: [...panel.buttons, ...rulings.map((button) => ({ ...button, home: brawl.id }))],
            },
          ],
  };
}

/** Dropped items. The selected token picks an item up, or with nothing selected, the item's owner does. */
export function groundSections(fight: FightView, scene: string): Section[] {
  const finds = onTheGround(fight, scene).filter(
    ({ owner }) => isMine(owner) || !participantAt(owner.id)?.hidden,
  );
  const selected = fight.creature(selectedIds()[0] ?? "");
  const buttons = finds.flatMap((find): Button[] => {
    const taker = selected ?? (isMine(find.owner) && !find.owner.actorState.problem ? find.owner : undefined);
    const label = t("Button.pickUp", { item: find.item.name });
    return taker
      ? buttonsAt(fight, "groundItem", { creature: taker, find })
      : [{ key: find.item.id, label, why: t("Refusal.selectToken") }];
  });
  return buttons.length
    ? [{ title: t("Fights.ground"), rows: [], panels: [{ key: "ground", buttons }] }]
    : [];
}

/** The GM's one selected or picked creature, if Fights would not list it otherwise, so that it can be stunned or corrected. */
export function selectedBystander(fight: FightView, { picked }: ButtonState): Creature[] {
  const [id = picked, second] = ifGm(selectedIds());
  const creature = id && !second && fight.creature(id);
  const isIdle = creature && !creature.actorState.problem && !isBusy(fight, creature);
  return isIdle && !holdsOf(fight, creature).length ? [creature] : [];
}

export function fightersOn(fight: FightView, scene: string): Creature[] {
  const ids = fighters().flatMap((id) => {
    const actor = actorByKey(id);
    const tokens = actor ? tokensOf(actor).filter((token) => token.parent?.id === scene) : [];
    return tokens.length ? tokens.map(({ uuid }) => uuid) : [fight.byKey(id)?.id ?? id];
  });
  const creatures = ids
    .flatMap((id) => fight.creature(id) ?? [])
    .filter((each) => canMeet(each, { scene }) && isMine(each));
  return creatures.filter(
    (each, index) =>
      creatures.findIndex(({ actorState }) => actorState === each.actorState) === index &&
      isBusy(fight, each),
  );
}
