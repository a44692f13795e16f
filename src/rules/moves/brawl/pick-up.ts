import { creaturesIn, foesOf, seatOf } from "../../brawl/brawl";
import { fillHand, hasFreeLimb, inHand } from "../../brawl/hands";
import { partnersOf } from "../../control/holds";
import { mayAct } from "../../creatures/acting";
import { gearOf, onTheGround, tickPresumed } from "../../creatures/gear";
import type { FightState, GroundItem } from "../../fight-state";
import { distanceToItem, itemInReach } from "../../geometry/reach";
import { say } from "../../phrases";
import type { Creature } from "../../records";
import { need } from "../../refusal";
import * as arg from "../args";
import type { ButtonSpec } from "../buttons";
import { defineMove } from "../define";

interface PickingUp {
  creature: Creature;
  item: string;
  /**
   * The key of the actor that owns the item. The id alone is not enough, because unlinked tokens of one actor
   * have items with the same ids.
   */
  owner?: string;
}

function find(fight: FightState, { creature, item: id, owner: key }: PickingUp): GroundItem | undefined {
  const far = ({ owner, item }: GroundItem): number =>
    owner.actorState === creature.actorState ? -1 : distanceToItem(creature, item);
  return onTheGround(fight, creature.scene)
    .filter(
      ({ owner, item }) =>
        [item.id, item.stack].includes(id) && owner.actorState.key === (key ?? owner.actorState.key),
    )
    .sort((a, b) => far(a) - far(b))[0];
}

function buttonFor(creature: Creature, { owner, item }: GroundItem): ButtonSpec<PickingUp, never> {
  return {
    args: { creature, item: item.id, owner: owner.actorState.key },
    key: `pickUp ${owner.actorState.key} ${item.id}`,
    label: say("Button.pickUp", { item: item.name }),
  };
}

/**
 * The Pick up buttons for a creature's own dropped items and for items in reach. There are none while a foe
 * is still spending points, so that an item is not offered back straight after a Disarm. A creature or an item
 * that is on no scene would reach across the whole world, so there the item must come from the creature's own fight.
 */
function buttonsNear(
  fight: FightState,
  { creature, among }: { creature: Creature; among: Creature[] },
): ButtonSpec<PickingUp, never>[] {
  const brawl = seatOf(fight, creature)?.brawl;
  if (brawl?.points && foesOf(fight, creature).some(({ id }) => id === brawl.winner)) return [];
  const isInFight = ({ actorState }: Creature): boolean =>
    [...among, ...(brawl ? creaturesIn(fight, brawl) : []), ...partnersOf(fight, creature)].some(
      (other) => other.actorState === actorState,
    );
  const isNear = ({ owner, item }: GroundItem): boolean =>
    creature.scene && item.scene ? itemInReach(fight, creature, item) : isInFight(owner);
  return onTheGround(fight, creature.scene)
    .filter((found) => found.owner.actorState === creature.actorState || isNear(found))
    .map((found) => buttonFor(creature, found));
}

export const pickUp = defineMove({
  id: "pickUp",
  args: { creature: arg.acting, item: arg.groundItem, owner: arg.optional(arg.actorKey) },
  call: ["creature", "item"],
  card: "brawl",
  position: 10,

  check(fight, args) {
    const { creature } = args;
    return (
      need(find(fight, args), "notOnGround") ??
      mayAct(fight, creature, "handle") ??
      (seatOf(fight, creature) && hasFreeLimb(fight, creature))
    );
  },

  play(action, args) {
    const { creature } = args;
    const found = find(action, args);
    if (!found) return;
    const { owner, item } = found;
    const own = owner.actorState === creature.actorState;
    const stack = own ? gearOf(creature, item.stack) : undefined;
    const as = stack?.id ?? (own ? item.id : action.newId());

    owner.actorState.fallen = owner.actorState.fallen.filter((other) => other !== item);
    tickPresumed(action, creature);
    if (!stack)
      creature.actorState.stats.gear.push({
        id: as,
        name: item.name,
        equipped: true,
        quantity: 1,
        filled: false,
      });
    if (as === item.id) action.cause({ kind: "equip", creature: creature.id, item: as });
    else action.cause({ kind: "transfer", creature: owner.id, item: item.id, to: creature.id, as });
    if (!inHand(action, creature).includes(as)) fillHand(action, creature, as);

    if (!itemInReach(action, creature, item)) action.tell("itemOutOfReach", { creature, item: item.name });
    action.tell("picksUp", { creature, item: item.name });
  },

  buttons: {
    free: buttonsNear,
    afterFight: buttonsNear,
    groundItem: (_fight, { creature, find: found }) => ({
      ...buttonFor(creature, found),
      note: say("Button.named", { creature }),
    }),
  },
});
