import type { Creature } from "../../creatures/creature";
import { isSmall } from "../../creatures/gear";
import { rollDamage } from "../../creatures/harm";
import type { Attack } from "../../creatures/sheet";
import { need } from "../../refusal";
import type { Ring } from "../../ring";
import { shankPrice } from "../brawl";
import { naturalWeapons, usableItems, weaponsAmong } from "../hands";
import type { Order, Purchase } from "../purchase";

/** Small weapons in an arm that is not locked, then claws and teeth. */
export function shankWeapons(ring: Ring, creature: Creature): Attack[] {
  const held = weaponsAmong(creature, usableItems(ring, creature));
  return [...held.filter((attack) => isSmall(creature, attack)), ...naturalWeapons(creature)];
}

function chosenWeapon(ring: Ring, { creature, item }: Order): Attack | undefined {
  const forced = ring.force ? creature.body.sheet.attacks : [];
  return [...shankWeapons(ring, creature), ...forced].find(({ id, damage }) => damage && id === (item ?? id));
}

export const shank: Purchase = {
  price: (ring, { brawl }) => shankPrice(ring, brawl),
  check: (ring, order) => need(chosenWeapon(ring, order), "noSmallWeapon", { creature: order.creature }),

  async play(bout, order) {
    const { creature, target, brawl } = order;
    const weapon = chosenWeapon(bout, order);
    if (!weapon?.damage) return;
    brawl.shanks += 1;
    bout.tell(weapon.name ? "shankWith" : "shank", { creature, target, item: weapon.name });
    await rollDamage(bout, creature, target, weapon.damage, weapon.damageType);
  },
};
