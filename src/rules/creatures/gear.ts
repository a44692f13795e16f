import type { ActionContext, FightState, GroundItem } from "../fight-state";
import { canMeet } from "../geometry/placed";
import type { Creature } from "../records";
import { need, refuse, rule, type Verdict } from "../refusal";
import type { Attack, Gear } from "./stat-block";

export function gearOf({ actorState }: Creature, id: string | undefined): Gear | undefined {
  return actorState.stats.gear.find((item) => item.id === id);
}

/** The item, for a move's `play` whose `check` has already made sure that the item exists. */
export function knownGear(creature: Creature, id: string | undefined): Gear {
  const item = gearOf(creature, id);
  if (!item) throw new Error(`Unchecked item ${id}`);
  return item;
}

/** The manufactured melee weapons that the creature has equipped. */
export function wieldedWeapons(creature: Creature): Attack[] {
  return creature.actorState.stats.attacks.filter(
    ({ id, natural, damage }) => !natural && damage && gearOf(creature, id)?.equipped,
  );
}

/** The items to offer when a user picks what a creature holds: whatever is equipped, and every weapon. */
export function holdable({ actorState: { stats } }: Creature): Gear[] {
  return stats.gear.filter(
    ({ id, equipped }) => equipped || stats.attacks.some((attack) => attack.id === id),
  );
}

export function isSmall({ actorState }: Creature, attack: Attack): boolean {
  return actorState.overrides.smallWeapons?.includes(attack.id) ?? attack.small;
}

/** The items that the requester can see the creature carry. */
export function visibleGear(fight: FightState, creature: Creature): Gear[] {
  return creature.actorState.stats.gear.filter(({ equipped }) => equipped || fight.knows(creature));
}

/**
 * Checks that the creature carries an item. A hidden item gets the same refusal as a missing item, so that
 * the refusal gives nothing away.
 */
export function checkCarried(fight: FightState, creature: Creature, id: string | undefined): Verdict {
  const carried = visibleGear(fight, creature).some((item) => item.id === id);
  return carried ? undefined : refuse("invalid", "noSuchItem", { creature });
}

export function checkTakeable(
  fight: FightState,
  owner: Creature,
  id: string | undefined,
  equipped = false,
): Verdict {
  const item = gearOf(owner, id);
  return (
    checkCarried(fight, owner, id) ??
    rule(fight, !equipped || item?.equipped, "notEquipped", { creature: owner }) ??
    need(!item?.filled, "container", { item: item?.name ?? "" })
  );
}

/**
 * Equips an NPC's `presumed` weapons on its sheet. Weapons are presumed ready only while the sheet has none
 * ticked as equipped, so ticking a single item would put the rest away.
 */
export function tickPresumed(action: ActionContext, { id, actorState }: Creature): void {
  for (const item of actorState.stats.gear.filter(({ presumed, equipped }) => presumed && equipped)) {
    delete item.presumed;
    action.cause({ kind: "equip", creature: id, item: item.id });
  }
}

/** Equips the items that come into a creature's hands, so that foes can see them and take them. */
export function equip(action: ActionContext, creature: Creature, ids: string[]): void {
  for (const item of creature.actorState.stats.gear) {
    if (item.equipped || !ids.includes(item.id)) continue;
    tickPresumed(action, creature);
    delete item.presumed;
    item.equipped = true;
    action.cause({ kind: "equip", creature: creature.id, item: item.id });
  }
}

/**
 * When an NPC loses its last equipped weapon, records that the sheet's ticks are still to be trusted.
 * Otherwise the NPC's packed weapons would be presumed ready, as on a sheet that never ticked any.
 */
function keepTrustingTicks(action: ActionContext, owner: Creature, lost: Gear): void {
  const { kind, gear, attacks } = owner.actorState.stats;
  const isWeapon = ({ id }: Gear): boolean => attacks.some((attack) => attack.id === id);
  const others = gear.filter(isWeapon);
  if (kind === "character" || !lost.equipped || !isWeapon(lost) || !others.length) return;
  if (others.every(({ equipped }) => !equipped)) action.cause({ kind: "trustTicks", creature: owner.id });
}

/** Removes one item from a stack, or the whole item if there is only one. */
function takeOne(action: ActionContext, owner: Creature, item: Gear): void {
  const { stats } = owner.actorState;
  if (item.quantity > 1) item.quantity -= 1;
  else stats.gear = stats.gear.filter((other) => other !== item);
  keepTrustingTicks(action, owner, item);
}

export function knockDown(action: ActionContext, owner: Creature, item: Gear): void {
  takeOne(action, owner, item);
  action.cause({ kind: "drop", creature: owner.id, item: item.id });
}

/** Moves an item to the taker, and returns the item's new id. */
export function handOver(action: ActionContext, owner: Creature, item: Gear, taker: Creature): string {
  const as = action.newId();
  takeOne(action, owner, item);
  tickPresumed(action, taker);
  taker.actorState.stats.gear.push({ ...item, presumed: undefined, id: as, quantity: 1, equipped: true });
  action.cause({ kind: "transfer", creature: owner.id, item: item.id, to: taker.id, as });
  return as;
}

export function onTheGround(fight: FightState, scene: string): GroundItem[] {
  return fight
    .affected()
    .filter(({ actorState }) => !actorState.frozen)
    .flatMap((owner) =>
      owner.actorState.fallen.filter((item) => canMeet(item, { scene })).map((item) => ({ owner, item })),
    );
}
