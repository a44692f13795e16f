/** The small things that anyone in a fight can do, whoever has won. */

import { foesOf, seatOf } from "../../rules/brawl/brawl";
import { drop, pickUp } from "../../rules/brawl/ground";
import { inHand, locksBy } from "../../rules/brawl/hands";
import { releaseLock } from "../../rules/brawl/locks";
import { isIncapacitated, type Creature } from "../../rules/creatures/creature";
import { gearOf, onTheGround } from "../../rules/creatures/gear";
import { pointInReach } from "../../rules/geometry/reach";
import type { Find, Ring } from "../../rules/ring";
import { acceptTapOut, opponentsOf, tapOut } from "../../rules/tap-out";
import { t } from "../../world/text";
import { isMine } from "./brawl";
import { moveOffer, nameOf, type Offer } from "./offer";

export function pickUpOffer(ring: Ring, creature: Creature, { owner, item }: Find): Offer {
  const args = { creature, item: item.id, owner: owner.body.key };
  const label = t("Button.pickUp", { item: item.name });
  return moveOffer(ring, "pickUp", pickUp, args, { key: `pickUp ${owner.body.key} ${item.id}`, label });
}

function asidesOf(ring: Ring, creature: Creature): Offer[] {
  // What a Disarm has just knocked down is not offered back while its buyer is still spending.
  const brawl = seatOf(ring, creature)?.brawl;
  const waits = Boolean(brawl?.points) && foesOf(ring, creature).some(({ id }) => id === brawl?.winner);
  const near = ({ owner, item }: Find): boolean =>
    !waits && (owner.body === creature.body || pointInReach(ring, creature, item));
  const locks = locksBy(ring, creature).flatMap(({ limb, target: id }, index) => {
    const target = ring.creature(id);
    const label = t("Button.releaseLock", { limb: t(`Limb.${limb}`), target: nameOf({ id }) });
    return target
      ? [
          moveOffer(
            ring,
            "releaseLock",
            releaseLock,
            { creature, target, limb },
            { key: `lock${index}`, label },
          ),
        ]
      : [];
  });
  return [
    ...onTheGround(ring, creature.scene)
      .filter(near)
      .map((find) => pickUpOffer(ring, creature, find)),
    ...inHand(ring, creature).map((item) =>
      moveOffer(
        ring,
        "drop",
        drop,
        { creature, item },
        { key: item, label: t("Button.drop", { item: gearOf(creature, item)?.name ?? "" }) },
      ),
    ),
    ...locks,
    ...(opponentsOf(ring, creature).length ? [moveOffer(ring, "tapOut", tapOut, { creature })] : []),
  ];
}

/** One menu for all of these creatures that the user owns. */
export function asidesOffer(ring: Ring, creatures: Creature[]): Offer[] {
  const mine = creatures.filter((creature) => isMine(creature) && !isIncapacitated(creature));
  const choices = mine.flatMap((creature) =>
    asidesOf(ring, creature).map((offer) => ({
      ...offer,
      key: `${creature.id} ${offer.key}`,
      note: mine.length > 1 ? nameOf(creature) : undefined,
    })),
  );
  const label = t(choices.some(({ icon }) => icon === "pickUp") ? "Button.moreWithItems" : "Button.more");
  return choices.length ? [{ key: "more", label, choices }] : [];
}

/** For each opponent of a creature that has tapped out. */
export function acceptOffers(ring: Ring, target: Creature): Offer[] {
  return (ring.tapped(target) ? opponentsOf(ring, target) : [])
    .filter(isMine)
    .map((creature) =>
      moveOffer(
        ring,
        "acceptTapOut",
        acceptTapOut,
        { creature, target },
        { key: `accept ${creature.id}`, note: nameOf(creature), wide: true, primary: true },
      ),
    );
}
