import { brawlIsOn, MAX_BRAWLERS, newBrawl } from "../../brawl/brawl";
import { rollExchange } from "../../brawl/exchange";
import { checkHands } from "../../brawl/hands";
import { canEnter, chosenHands, openingWeapon, seatAll, type Start, tackleBonus } from "../../brawl/lineup";
import { mayAct } from "../../creatures/acting";
import { canBeSeized, isIncapacitated } from "../../creatures/creature";
import { equip, gearOf } from "../../creatures/gear";
import { rollDamage } from "../../creatures/harm";
import { attack, noteReach } from "../../dice/attack";
import type { ActionContext, FightState } from "../../fight-state";
import { LIMITS } from "../../limits";
import { each, refuse, unforced, type Verdict } from "../../refusal";
import { settle } from "../../settle";
import * as arg from "../args";
import { defineMove } from "../define";
import { applyCorrections, asCorrected, type Correction, corrections, limbCount } from "./corrections";

/** The closers' items: one list for all, or a list for each. */
export const holdingArg = arg.either(
  (input) => Array.isArray(input) && Array.isArray(input[0]),
  arg.listOf(arg.items, 0, MAX_BRAWLERS),
  arg.items,
);

/** True for the usual tackle bonus, or a number, which only a GM may give. */
export const tackleArg = arg.either(
  (input) => typeof input === "number",
  arg.onlyFromGm(arg.whole(0, LIMITS.modifier)),
  arg.flag,
);

/** All of a request's corrections. The `limbs` argument is a correction for every closer. */
function correctionsOf({
  closers,
  limbs,
  corrections: given = [],
}: Start & { limbs?: number; corrections?: Correction[] }): Correction[] {
  return [...given, ...(limbs === undefined ? [] : closers.map((creature) => ({ creature, limbs })))];
}

function checkHolding(fight: FightState, start: Start): Verdict {
  const { closers, holding = [] } = start;
  const stray = holding.flat().some((id) => !closers.some((closer) => gearOf(closer, id)));
  if (stray) return refuse("invalid", "noSuchItem", { creature: closers[0] ?? "" });
  return each(closers, (closer) => checkHands(fight, closer, chosenHands(start, closer)));
}

async function openingAttacks(action: ActionContext, { closers, defenders }: Start): Promise<void> {
  for (const defender of defenders) {
    const weapon = openingWeapon(defender);
    const closer = closers.find((each) => !isIncapacitated(each));
    if (!weapon?.damage || !closer || mayAct(unforced(action), defender, "handle", closer)) continue;
    if (await attack(action, "opening", defender, closer, { base: weapon.bonus, unasked: true })) {
      await rollDamage(action, defender, closer, weapon.damage, weapon);
      settle(action, [closer]);
    }
  }
}

export const startBrawl = defineMove({
  id: "brawl",
  args: {
    closers: arg.side("acting", MAX_BRAWLERS),
    defenders: arg.side("other", MAX_BRAWLERS),
    surprise: arg.optional(arg.flag),
    tackle: arg.optional(tackleArg),
    holding: arg.optional(holdingArg),
    limbs: arg.optional(limbCount),
    corrections,
  },
  call: ["closers", "defenders"],
  card: "exchange",
  lines: ["closes", "closesMany", "versus"],

  check(fight, args) {
    const everyone = [...args.closers, ...args.defenders];
    if (everyone.length > MAX_BRAWLERS) return refuse("invalid", "crowded", { max: MAX_BRAWLERS });
    return (
      brawlIsOn(fight) ??
      each(everyone, (creature) => canEnter(fight, creature, everyone)) ??
      each(args.defenders, (defender) => canBeSeized(fight, defender)) ??
      checkHolding(fight, {
        ...args,
        closers: args.closers.map((closer) => asCorrected(closer, correctionsOf(args))),
      })
    );
  },

  async play(action, args) {
    const [target] = args.defenders;
    if (!target) return;
    applyCorrections(action, correctionsOf(args));
    for (const creature of args.closers) {
      action.tell("closes", { creature, target });
      noteReach(action, creature, ...args.defenders);
      equip(action, creature, chosenHands(args, creature));
    }
    for (const other of args.defenders.slice(1))
      action.tell("closes", { creature: args.closers[0] ?? "", target: other });
    const tackle = tackleBonus(action, args);
    if (tackle) action.tell("tackle", { bonus: tackle });
    if (args.surprise) action.tell("surprise");
    else await openingAttacks(action, args);

    const dropped = args.closers.filter(isIncapacitated);
    for (const creature of dropped) action.tell("cutDown", { creature });
    if (dropped.length === args.closers.length) return;
    const brawlers = seatAll(args).filter((brawler) => !dropped.some(({ id }) => id === brawler.id));
    await rollExchange(action, newBrawl(action, brawlers), args.closers, tackle);
  },
});
