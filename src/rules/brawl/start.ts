import { attack, attackBonus, noteReach } from "../attack";
import { canAct, canBeSeized, isIncapacitated, type Creature } from "../creatures/creature";
import { equip, gearOf } from "../creatures/gear";
import { rollDamage } from "../creatures/harm";
import type { Attack } from "../creatures/sheet";
import { each, need, refuse, type Verdict } from "../refusal";
import type { Bout, Move, Ring } from "../ring";
import { settle } from "../settle";
import { brawlIsOn, MAX_BRAWLERS, newBrawl, seatOf } from "./brawl";
import { rollExchange } from "./exchange";
import { checkHands, guessHands, naturalWeapons, weaponsAmong } from "./hands";
import { chosenHands, seatAll, tackleBonus, type Start } from "./lineup";

export function canEnter(ring: Ring, creature: Creature): Verdict {
  return canAct(ring, creature) ?? need(!seatOf(ring, creature), "alreadyBrawling", { creature });
}

function checkHolding(ring: Ring, start: Start): Verdict {
  const { closers, holding = [] } = start;
  const stray = holding.flat().some((id) => !closers.some((closer) => gearOf(closer, id)));
  if (stray) return refuse("invalid", "noSuchItem", { creature: closers[0] ?? "" });
  return each(closers, (closer) => checkHands(ring, closer, chosenHands(start, closer)));
}

/** What a defender meets a closer with, if it is armed. */
export function openingWeapon(defender: Creature): Attack | undefined {
  return weaponsAmong(defender, guessHands(defender))[0] ?? naturalWeapons(defender)[0];
}

async function openingAttacks(bout: Bout, { closers, defenders }: Start): Promise<void> {
  for (const defender of defenders) {
    const weapon = openingWeapon(defender);
    const closer = closers.find((each) => !isIncapacitated(each));
    if (!weapon?.damage || !closer || isIncapacitated(defender)) continue;
    if (await attack(bout, "opening", defender, closer, attackBonus(bout, defender, weapon.bonus))) {
      await rollDamage(bout, defender, closer, weapon.damage, weapon.damageType);
      settle(bout, [closer]);
    }
  }
}

export const start: Move<Start> = {
  check(ring, args) {
    const everyone = [...args.closers, ...args.defenders];
    if (everyone.length > MAX_BRAWLERS) return refuse("invalid", "crowded", { max: MAX_BRAWLERS });
    return (
      brawlIsOn(ring) ??
      each(everyone, (creature) => canEnter(ring, creature)) ??
      each(args.defenders, (defender) => canBeSeized(ring, defender)) ??
      checkHolding(ring, args)
    );
  },

  async play(bout, args) {
    const [target] = args.defenders;
    if (!target) return;
    for (const creature of args.closers) {
      bout.tell("closes", { creature, target });
      noteReach(bout, creature, ...args.defenders);
      equip(bout, creature, chosenHands(args, creature));
    }
    for (const other of args.defenders.slice(1))
      bout.tell("closes", { creature: args.closers[0] ?? "", target: other });
    const tackle = tackleBonus(bout, args);
    if (tackle) bout.tell("tackle", { bonus: tackle });
    if (args.surprise) bout.tell("surprise");
    else await openingAttacks(bout, args);

    const dropped = args.closers.filter(isIncapacitated);
    for (const creature of dropped) bout.tell("cutDown", { creature });
    if (dropped.length === args.closers.length) return;
    const brawlers = seatAll(args).filter((brawler) => !dropped.some(({ id }) => id === brawler.id));
    await rollExchange(bout, newBrawl(bout, target.scene, brawlers), args.closers, tackle);
  },
};
