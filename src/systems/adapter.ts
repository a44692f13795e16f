import type { Status } from "../rules/conditions/conditions";
import type { Penalties, PenaltyKind } from "../rules/creatures/penalties";
import type { StatBlock } from "../rules/creatures/stat-block";
import type { Advantage } from "../rules/dice/d20";

/** An additive change for an active effect. The key starts with `system.`. */
export interface Addition {
  key: string;
  value: number;
}

/** How Clinch's penalties reach a system's own rolls. */
export interface PenaltyRoute {
  changes: Addition[];
  /** The penalties that no change can apply to this actor, and that the players must apply by hand. */
  byHand: PenaltyKind[];
}

export interface Blow {
  amount: number;
  /** The system's name for the kind of damage. Bare-handed damage has none. */
  type?: string;
  /** The system's names for what lets a weapon past resistances, such as silver or magic. */
  properties?: string[];
  /** The amount is the sum of several blows, and resistances have been taken off each of them already. */
  resisted?: true;
}

/** Where a system stores hit points, as update paths that start with `system.`. */
export interface HpPaths {
  value: string;
  max: string;
  temp?: string;
}

/** The state that an item should be put in. A field that is left out stays as it is. */
export interface ItemState {
  equipped?: boolean;
  quantity?: number;
  /** The item leaves its owner, so it is in no container and attuned to nobody. */
  loose?: true;
}

/** Everything that Clinch knows of one game system. */
export interface SystemAdapter {
  /** The `game.system.id` that the adapter serves. */
  id: string;
  /**
   * The first release, within that major version of the system, that leaves Clinch's effects alone. A GM with an
   * earlier release is warned.
   */
  leastRelease?: string;
  /**
   * The actor's numbers as they would be without Clinch's effects, or null for a type that cannot fight. `applied`
   * holds the penalties of Clinch's effects on the actor now, and is all zeros if there are none.
   */
  read(actor: Actor.Implementation, applied: Penalties): StatBlock | null;
  /**
   * Whether this version of the system keeps the actor's numbers elsewhere. If so, the GM is offered the set-up
   * window.
   */
  isUnreadable?: (actor: Actor.Implementation) => boolean;
  route(actor: Actor.Implementation, penalties: Penalties): PenaltyRoute;
  hp(actor: Actor.Implementation): HpPaths;
  /** The damage of a blow after resistances. An adapter that has this must not resist a `resisted` blow again. */
  afterResistance?: (actor: Actor.Implementation, blow: Blow) => number;
  /** The HP that a blow would cost, after resistances and temporary HP. Writes nothing. */
  loss(actor: Actor.Implementation, blow: Blow): number;
  /** Deals the blow in the system's own way, and resolves once the HP are stored. */
  damage(actor: Actor.Implementation, blow: Blow): Promise<void>;
  /**
   * Removes from an actor update's options whatever makes the system show the change on everyone's map. Called for
   * an actor with a hidden token.
   */
  hush?: (options: object) => void;
  /** The update, in dotted paths, that puts an item in `state`. Empty if the system stores none of that state. */
  itemUpdate(item: Item.Implementation, state: ItemState): Record<string, unknown>;
  /** The system's id for each of Clinch's statuses that the system has. */
  statuses: Partial<Record<Status, string>>;
  /** The id of the status that an effect stands for, in a system whose effects bear no statuses. */
  statusOf?: (effect: ActiveEffect.Implementation) => string | undefined;
  /** Converts an ascending AC to the form that this world shows. */
  showAc(ac: number): number;
  /** Whether all of an NPC's weapons count as equipped while its sheet marks none as equipped. */
  presumesWeapons?: boolean;
  /** The name of a hook whose first argument is an actor that has just rested. */
  restHook?: string;
  /** Whether the system, as this world has set it up, drops a creature that is in the air and deals the damage. */
  dealsWithFalls?: () => boolean;
  /**
   * The names of hooks that decide which tokens are in a moving token's way. Each is given a grid space, the moving
   * token, options, and the set of blocking tokens, which a listener may change.
   */
  obstacleHooks?: string[];
  /** The advantage or disadvantage that the keys held during a click ask for, if the system has such keys. */
  advantageIn?: (event: MouseEvent) => Advantage;
  /**
   * A hook that fires on the caster's client before a spell, and a function that finds the caster in its first
   * argument.
   */
  casting?: { hook: string; casterIn(subject: unknown): unknown };
}
