import { checkTakeable, gearOf, knockDown, knownGear, onTheGround } from "../creatures/gear";
import { canAct, type Creature } from "../creatures/creature";
import { pointInReach } from "../geometry/reach";
import { distance } from "../geometry/shapes";
import { need, rule } from "../refusal";
import type { Find, Move, Ring } from "../ring";
import { seatOf } from "./brawl";
import { emptyHand, fillHand, hasFreeLimb, inHand } from "./hands";

export const drop: Move<{ creature: Creature; item: string }> = {
  check(ring, { creature, item }) {
    const held = seatOf(ring, creature)
      ? inHand(ring, creature).includes(item)
      : gearOf(creature, item)?.equipped;
    return (
      checkTakeable(ring, creature, item) ??
      canAct(ring, creature) ??
      rule(ring, held, "notInHand", { creature })
    );
  },

  play(bout, { creature, item: id }) {
    const item = knownGear(creature, id);
    emptyHand(bout, creature, id);
    knockDown(bout, creature, item);
    bout.tell("drops", { creature, item: item.name });
  },
};

export interface PickingUp {
  creature: Creature;
  item: string;
  /** The key of the body that owns it. Unlinked tokens of one actor have items with the same id. */
  owner?: string;
}

function find(ring: Ring, { creature, item: id, owner: key }: PickingUp): Find | undefined {
  const far = ({ owner, item }: Find): number =>
    owner.body === creature.body ? -1 : distance(creature.place, item);
  return onTheGround(ring, creature.scene)
    .filter(
      ({ owner, item }) => [item.id, item.stack].includes(id) && owner.body.key === (key ?? owner.body.key),
    )
    .sort((a, b) => far(a) - far(b))[0];
}

export const pickUp: Move<PickingUp> = {
  check(ring, args) {
    const { creature } = args;
    return (
      need(find(ring, args), "notOnGround") ??
      canAct(ring, creature) ??
      (seatOf(ring, creature) && hasFreeLimb(ring, creature))
    );
  },

  play(bout, args) {
    const { creature } = args;
    const found = find(bout, args);
    if (!found) return;
    const { owner, item } = found;
    const own = owner.body === creature.body;
    const stack = own ? gearOf(creature, item.stack) : undefined;
    const as = stack?.id ?? (own ? item.id : bout.newId());

    owner.body.fallen = owner.body.fallen.filter((other) => other !== item);
    if (!stack)
      creature.body.sheet.gear.push({ id: as, name: item.name, equipped: true, quantity: 1, filled: false });
    if (as === item.id) bout.cause({ kind: "equip", creature: creature.id, item: as });
    else bout.cause({ kind: "transfer", creature: owner.id, item: item.id, to: creature.id, as });
    if (!inHand(bout, creature).includes(as)) fillHand(bout, creature, as);

    if (!pointInReach(bout, creature, item)) bout.tell("itemOutOfReach", { creature, item: item.name });
    bout.tell("picksUp", { creature, item: item.name });
  },
};
