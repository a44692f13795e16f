import type { HouseMove } from "./api-values";
import type { Clock } from "./conditions/values";
import type { Corrections } from "./creatures/profile";
import type { Advantage } from "./dice/d20";
import type { Placed } from "./geometry/placed";
import type { Point } from "./geometry/shapes";
import type { Terrain } from "./geometry/terrain";
import type { HouseRules } from "./house-rules";
import type { LogKey, ParamsFor, Phrase } from "./phrases";
import type { Brawl, Creature, DroppedItem, OpenOffer } from "./records";

/** Where a combat stands for one creature. */
export interface CombatPosition extends Clock {
  /** Where the creature's turn is in this round, or "none" if the creature is not in the tracker. */
  turn: "coming" | "now" | "over" | "none";
  /** The rounds in which re-sorting the tracker skipped the creature, so that it had no turn. */
  missed?: number[];
  /** Whether the creature has acted in this round. Only the acts of the GM's creatures are recorded. */
  acted?: boolean;
}

/**
 * A working copy of every fight. The rules change the copy freely, and the referee stores the difference.
 * Actor states are compared by identity, so a `Creature` from one copy must not be used with another.
 */
export interface FightState {
  rules: HouseRules;
  force: boolean;
  /** The situational modifier of the acting creatures' attack rolls. */
  modifier: number;
  advantage: Advantage;
  brawls: Brawl[];
  offers: OpenOffer[];
  /** The creature with this id, or undefined once its token or its actor is gone. */
  creature(id: string): Creature | undefined;
  /**
   * One creature for each affected actor (an actor with a dropped item, or with one of Clinch's own effects),
   * and for every other actor that this copy has read.
   */
  affected(): Creature[];
  /**
   * The affected creatures on a scene, each as its token there, or all of them if no scene is given. A
   * creature that fights without a token is on every scene, and the scene "" has no others.
   * `lasting` adds creatures that are only prone, unconscious or dead.
   */
  affectedOn(scene: string | undefined, lasting?: boolean): Creature[];
  /** The actor behind an unlinked token. */
  baseOf(creature: Creature): Creature | undefined;
  /** The id of the combat that is running on a scene. */
  combatOn(scene: string): string | undefined;
  isRunning(combat: string): boolean;
  /** Whether any of the brawls or offers stored on a scene cannot be read. */
  isDamaged(scene: string): boolean;
  /** Whether the game system announces rests. */
  hasRests: boolean;
  /** Whether the game system drops a creature that is in the air, and deals the damage. */
  systemDealsWithFalls: boolean;
  /** Whether the game system has a status with this id. */
  hasStatus(id: string): boolean;
  /**
   * The creature's position in the `kept` combat if that combat is running, or else in the creature's own
   * combat or its scene's. Null outside combat.
   */
  now(creature: Creature, kept?: string): CombatPosition | null;
  terrain(creature: Placed): Terrain;
  /**
   * Whether a token has just moved or been replaced, and its followers (such as a dragged victim) have not
   * yet been brought after it.
   */
  isInTransit(id: string): boolean;
  /** Whether the requester (the user who asks) may know this creature's numbers and unequipped inventory. */
  knows(creature: Creature): boolean;
  /** Whether the requester may act for this creature. */
  owns(creature: Creature): boolean;
  /** Whether any player owns this creature. */
  isPlayers(creature: Creature): boolean;
  isGm: boolean;
}

export interface Die {
  faces: number;
  result: number;
  kept: boolean;
}

export interface Rolled {
  by: string;
  formula: string;
  total: number;
  dice: Die[];
  /** The amount that was used, if the total was rounded down or brought within its limits. */
  amount?: number;
  /**
   * The ascending AC or save number that the roll had to reach. `of` is the creature whose secret that number
   * is.
   */
  against?: { kind: "ac" | "save"; value: number; of: string };
}

/** One line of a card's log. */
export interface LogEntry extends Phrase {
  roll?: Rolled;
  /** The line is about a private fight. The referee sets this flag after the rules have added the line. */
  gmOnly?: boolean;
}

/**
 * A change that an action makes to the world beyond Clinch's own records. Creatures and items are given as
 * ids.
 */
export type Consequence =
  | { kind: "damage"; creature: string; amount: number; type?: string; properties?: string[] }
  | { kind: "hp"; creature: string; value?: number; max?: number }
  | { kind: "profile"; creature: string; fields: Corrections }
  | { kind: "inherit"; creature: string; hp: { value?: number; max?: number }; fields: string[] }
  | { kind: "trustTicks" | "forgetTicks" | "disown" | "reset"; creature: string }
  | { kind: "defeat"; creature: string }
  | { kind: "acted"; creature: string; clock: Clock }
  | { kind: "status"; creature: string; status: string }
  | {
      kind: "move";
      creature: string;
      to: Point;
      /** The new elevation in feet. Present only if the elevation or the level changes. */ elevation?: number;
      level?: string;
    }
  | { kind: "equip"; creature: string; item: string }
  | { kind: "drop"; creature: string; item: string }
  | { kind: "forget"; creature: string; item: string }
  | { kind: "return"; creature: string; item: string }
  | { kind: "transfer"; creature: string; item: string; to: string; as: string };

/**
 * The state of the fights while an action is being played, with the means to roll dice, add lines to the
 * card's log (`tell`) and change the world (`cause`).
 */
export interface ActionContext extends FightState {
  /** Returns the situational modifier for a roll. The card shows the modifier only if a roll has used it. */
  useModifier(): number;
  useAdvantage(): Advantage;
  roll(by: Creature, formula: string): Promise<Rolled>;
  /**
   * Runs work that the requester did not ask for. Rolls in that work do not use up the results of real dice
   * that the requester typed.
   */
  withoutTypedDice(work: () => Promise<void>): Promise<void>;
  tell<Key extends LogKey>(key: Key, ...line: [...ParamsFor<`Fact.${Key}`>, roll?: Rolled]): void;
  cause(consequence: Consequence): void;
  /** The HP that this damage would cost the creature, after resistances and temporary HP. */
  loss(creature: Creature, amount: number, type?: string, properties?: string[]): number;
  /** Removes the brawls and offers stored on a scene that cannot be read. */
  resetScene(scene: string): void;
  setBackdrop(scene: string, on: boolean): void;
  /** Adds a house move, or replaces the one with the same id. */
  storeHouseMove(move: HouseMove): void;
  newId(): string;
}

/** An item on the ground, with the creature that still owns it. */
export interface GroundItem {
  owner: Creature;
  item: DroppedItem;
}
