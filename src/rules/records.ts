/** The records that a fight is made of: creatures, brawls, locks and offers. */

import type { Limb, Unit } from "./api-values";
import type { Conditions, Status } from "./conditions/conditions";
import type { Clock, Slack } from "./conditions/values";
import type { Overrides, Profile } from "./creatures/profile";
import type { StatBlock } from "./creatures/stat-block";
import type { Place, Point } from "./geometry/shapes";
import type { Refusal } from "./refusal";

/** An item on the ground. An item that an unplaced creature dropped has no `x` or `y`. */
export interface DroppedItem extends Partial<Point> {
  id: string;
  name: string;
  scene: string;
  /** The id of the stack that the item fell from, if it was one of several. */
  stack?: string;
}

/** What the rules know of an actor. All linked tokens of one actor share one `ActorState`. */
export interface ActorState {
  key: string;
  /**
   * The numbers on the actor's sheet. `stats.gear` leaves out items that lie on the ground, which are in
   * `fallen`.
   */
  readonly stats: StatBlock;
  readonly profile: Profile;
  overrides: Overrides;
  conditions: Conditions;
  fallen: DroppedItem[];
  /** Statuses that something other than Clinch applied. */
  readonly statuses: Status[];
  /** The ids of the actor's Grappled effects that something other than Clinch applied. */
  readonly grappledBy: string[];
  /** Whether the actor has conditions that end with their token, such as a stun, and has no token left. */
  readonly hasLostToken: boolean;
  /** Why the actor cannot fight, or undefined if it can. */
  readonly problem: Refusal | undefined;
  /** Some of the actor's stored data cannot be read, so the rules leave the actor unchanged. */
  frozen: boolean;
}

/** A token, or an actor without one. */
export interface Creature {
  id: string;
  /** The id of the token's scene, or "" for an actor without a token. */
  scene: string;
  /** Absent for an unplaced creature: see `geometry/placed.ts`. */
  place?: Place;
  /** The creature's size, as the width of its token in grid spaces. */
  squares: number;
  actorState: ActorState;
}

export type Pair = {
  creature: Creature;
  target: Creature;
};

export interface Lock {
  holder: string;
  target: string;
  limb: Limb;
  /** For a locked arm, the id of the item that the arm holds and cannot use. */
  item: string | null;
  /** A GM made this lock beyond the number that its holder may keep, so `trimLocks` never ends it. */
  forced: boolean;
}

export interface Brawler extends Slack {
  id: string;
  /** 0 for the closers, who started the brawl, and 1 for the defenders. */
  side: 0 | 1;
  hands: string[];
  /** Brawl Points carried over to the brawler's next win. */
  banked: number;
  /** The tackle bonus with which the brawler joined. The brawler's first exchange uses it up. */
  tackle?: number;
}

export interface Brawl {
  id: string;
  /** The scene of the brawlers' tokens, or "" if no brawler has a token. */
  scene: string;
  brawlers: Brawler[];
  /** The locks, oldest first. */
  locks: Lock[];
  /**
   * The brawler who won the last exchange (one opposed roll of the two sides). The winner stays set with no
   * points left, because a Shove is free.
   */
  winner: string | null;
  points: number;
  shanks: number;
  /** A pending Disarm, for which the winner has asked the GM to pick the item. */
  asked: { target: string; keep: boolean } | null;
  exchanges: number;
  /** The combat round that the brawl has reached, and how far that round's exchange has come. */
  clock: Clock | null;
  exchange: "waiting" | "offered" | "rolled";
  /**
   * The state at the end of the last round in which anything happened, kept in case the GM rewinds the combat
   * to that round.
   */
  earlier?: { round: number; exchange: Brawl["exchange"]; winner: string | null; points: number };
  /** The brawl was last played under a private roll mode, with no player's creature in it. */
  private?: boolean;
}

export interface OfferOrigin {
  id: string;
  scene: string;
  creature: string;
  /** The round in which the offer was made, or null outside combat. */
  clock: Clock | null;
}

/**
 * An offer to surrender. The offer covers the brawl and the holds that the creature is in when it taps out,
 * and no later ones.
 */
export interface TapOut extends OfferOrigin {
  kind: "tapOut";
  brawl: string | null;
  partners: string[];
}

/**
 * A counter-grapple (Break free or Grab back) that hit, kept so that its CP can be switched to the other of
 * those two uses.
 */
export interface Counter extends OfferOrigin, Slack {
  kind: "counter";
  holder: string;
  /** The holder's victim: the countering creature itself, or the friend that the creature was freeing. */
  captive: string;
  cp: number;
  /**
   * The CP that the counter took off the captive; 0 means that it was a Grab back. `gained` is the CP that it
   * put on the holder.
   */
  removed: number;
  gained: number;
  /** The CP just after the counter: the holder's on the captive, and the creature's on the holder. */
  left: [number, number];
}

/** A stunt that waits for the GM's ruling. */
export interface OpenStunt extends OfferOrigin {
  kind: "stunt";
  target: string;
  /** What the creature tries, in its player's words. */
  text: string;
  unit: Unit;
  /** The points that are offered. */
  points: number;
  /** The two creatures were brawling or in a hold, so the stunt lapses when they no longer are. */
  engaged: boolean;
  aim?: Aim;
}

/** The way in which a creature wants to push its target, as a distant point, and the feet that it has in mind. */
export interface Aim {
  toward: Point;
  feet: number;
}

export type OpenOffer = TapOut | Counter | OpenStunt;
