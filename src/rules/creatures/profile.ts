import { withBonus } from "../dice/formula";
import { THROW_FEET } from "../movement/landing";
import { guessAnatomy } from "./guess";
import type { GripItem, StatBlock } from "./stat-block";

/**
 * The numbers that a creature fights with: its sheet, Clinch's guesses and any corrections, before any Clinch
 * penalty. AC is ascending, and reach is in feet.
 */
export interface Profile {
  canFight: boolean;
  hp: { value: number; max: number };
  ac: number;
  attack: number;
  strength: number;
  limbs: number;
  controlDice: string;
  reach: number;
  /** How far the creature can throw someone in a brawl, in feet. */
  throwRange: number;
  naturalWeapon: boolean;
  breathes: boolean;
  finisherImmune: boolean;
  /** The creature rolls 1d6 + Strength for Control Points, instead of an attack's damage. */
  humanoid: boolean;
  /** The id of the item that the creature grabs with. */
  gripAttack: string | null;
  /** The damage formula for each victim that the creature holds, dealt as a round begins. */
  squeeze: string | null;
  /** The creature attaches itself to its victim, and rides along. */
  clings: true | null;
  /**
   * The damage formula for a swallowed victim, dealt each round. A creature without this formula cannot
   * swallow.
   */
  swallow: string | null;
}

export const GRIP_FIELDS = ["gripAttack", "squeeze", "clings", "swallow"] as const;

type GripField = (typeof GRIP_FIELDS)[number];

/**
 * The corrections that users have made to a profile. `smallWeapons` replaces the guess with a list of item
 * ids. The value false in a grip field switches that ability off.
 */
export type Overrides = Partial<
  Omit<Profile, "hp" | GripField> & { smallWeapons: string[] } & {
    [Field in GripField]: NonNullable<Profile[Field]> | false;
  }
>;

/** Changes to the overrides. Null removes an override. */
export type Corrections = { [Key in keyof Overrides]?: Overrides[Key] | null };

export const DEFAULT_REACH = 5;

export const BLANK_STATS: StatBlock = {
  kind: "monster",
  name: "",
  creatureType: "",
  hp: { value: null, max: null },
  ac: null,
  attack: null,
  strength: 0,
  save: null,
  attacks: [],
  gear: [],
  immune: [],
};

export type Gap = "hpMax" | "hpValue" | "ac" | "attack";

function hpOf({ hp, hpGuess, unrolled }: StatBlock): StatBlock["hp"] {
  return unrolled && hpGuess ? { value: hpGuess, max: hpGuess } : hp;
}

/** The first number that a fight needs and that neither the sheet nor the GM has given. */
export function findGap(stats: StatBlock, overrides: Overrides): Gap | undefined {
  const { value, max } = hpOf(stats);
  if (!max || max < 0) return "hpMax";
  if (value === null) return "hpValue";
  if ((overrides.ac ?? stats.ac) === null) return "ac";
  if ((overrides.attack ?? stats.attack) === null) return "attack";
  return undefined;
}

export function gripItemsOf({ attacks, gripItems = [] }: StatBlock): GripItem[] {
  return [...attacks, ...gripItems];
}

export function buildProfile(stats: StatBlock, overrides: Overrides): Profile {
  const guess = guessAnatomy(stats);
  const strength = overrides.strength ?? stats.strength;
  const humanoid = overrides.humanoid ?? stats.kind !== "monster";
  const { grip = {} } = stats;
  const gripId = overrides.gripAttack ?? grip.item?.id;
  const gripItem = gripId ? gripItemsOf(stats).find(({ id }) => id === gripId) : undefined;
  const ownDamage = (gripItem ?? (humanoid ? null : stats.attacks.find(({ damage }) => damage)))?.damage;
  const hp = hpOf(stats);
  return {
    canFight: overrides.canFight !== false && !findGap(stats, overrides),
    hp: { value: hp.value ?? 0, max: hp.max ?? 0 },
    ac: overrides.ac ?? stats.ac ?? 10,
    attack: overrides.attack ?? stats.attack ?? 0,
    strength,
    limbs: overrides.limbs ?? guess.limbs,
    controlDice: overrides.controlDice ?? ownDamage ?? withBonus("1d6", strength),
    reach: overrides.reach ?? gripItem?.reach ?? DEFAULT_REACH,
    throwRange: overrides.throwRange ?? THROW_FEET,
    naturalWeapon: overrides.naturalWeapon ?? guess.naturalWeapon,
    breathes: overrides.breathes ?? guess.breathes,
    finisherImmune: overrides.finisherImmune ?? false,
    humanoid,
    gripAttack: gripItem?.id ?? null,
    squeeze: (overrides.squeeze ?? grip.squeeze?.formula) || null,
    clings: (overrides.clings ?? grip.clings) || null,
    swallow: (overrides.swallow ?? grip.swallow?.formula) || null,
  };
}
