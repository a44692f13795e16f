/** The types of `game.modules.get("clinch").api` and of Clinch's hooks. */

import type { Effects, HouseMove, Limb, Reason, RollMode, Unit } from "./rules/api-values";
import type { BrawlOdds } from "./rules/brawl/odds";
import type { ReportedCondition } from "./rules/conditions/conditions";
import type { Profile } from "./rules/creatures/profile";
import type { Penalties } from "./rules/creatures/penalties";
import type { Args, GivenArgs, WithRefs } from "./rules/moves/args";
import { startBrawl } from "./rules/moves/brawl/start";
import type { Signature } from "./rules/moves/define";
import type { OwnPurchase } from "./rules/moves/purchases/registry";
import type { ListedAction } from "./rules/moves/registry";
import { restrain } from "./rules/moves/rulings/restraints";
import type { PresetName } from "./rules/settings";
import type { SystemAdapter } from "./systems/adapter";
import type { SystemTable } from "./systems/system-table";

export type {
  Effects,
  HouseMove,
  Unit,
  Limb,
  PresetName,
  Profile,
  Reason,
  RollMode,
  SystemAdapter,
  SystemTable,
};
export type Condition = ReportedCondition;
export type Odds = BrawlOdds;

/**
 * A Token, a TokenDocument, an Actor, a Combatant, or the UUID of one. An actor's only token on the caller's scene
 * stands for the actor. With none there, the actor fights unplaced, and its own UUID names it wherever a token's would.
 */
export type CreatureRef = foundry.canvas.placeables.Token | TokenDocument | Actor | Combatant | string;

/** An Item or its id. */
export type ItemRef = Item | string;

/**
 * What a call resolves to. If an action was cut short, the reason is `failed`, and the ids name the card that offers
 * Restore and Keep. A GM's ruling that changes nothing succeeds with no card, and its ids are empty.
 */
export type Result =
  | { ok: true; actionId: string; messageId: string }
  | { ok: false; reason: Reason; message: string; actionId?: string; messageId?: string };

export interface Options {
  /** A bonus to the acting creature's attack rolls, or to its `save`. A player may give from −10 to +10. */
  modifier?: number;
  /** The acting creature rolls one more d20, and leaves out the lowest. Advantage and disadvantage cancel. */
  advantage?: boolean;
  /** The acting creature rolls one more d20, and leaves out the highest. */
  disadvantage?: boolean;
  rollMode?: RollMode;
  /** The acting creature's `status().revision` as the caller saw it. The call is refused if that has changed. */
  revision?: number;
  /** A second call with the same id plays nothing, and gets the first call's result. */
  requestId?: string;
  /** GM only: the results of real dice, used in order instead of rolling. */
  dice?: number[];
  /** GM only: play the move even where the rules forbid it. */
  force?: boolean;
}

interface Documents {
  creature: CreatureRef;
  actor: CreatureRef;
  item: ItemRef;
  scene: Scene | string;
}

type Published<A extends Args> = WithRefs<GivenArgs<A>, Documents>;

export interface BrawlOptions
  extends Options, Omit<Published<typeof startBrawl.args>, "closers" | "defenders"> {}

type OwnOrder<Each = OwnPurchase> = Each extends { id: infer Id; args: infer A extends Args }
  ? { move: Id } & Published<A>
  : never;

/** What to buy with Brawl Points. `move` is the id of one of Clinch's purchases, or of one added by `registerMove`. */
export type Purchase = { target?: CreatureRef } & (OwnOrder | { move: string & {} });

/** A call's arguments in order, and then its options. */
type InOrder<Given, Names, Rest> = Names extends readonly [infer Name, ...infer Later]
  ? Name extends keyof Given
    ? undefined extends Given[Name]
      ? [Given[Name]?, ...InOrder<Given, Later, Rest>]
      : [Given[Name], ...InOrder<Given, Later, Rest>]
    : [Purchase, Options?]
  : [(Options & Rest)?];

type CallOf<Action> =
  Action extends Signature<string, infer A, infer Names extends readonly unknown[], boolean>
    ? (...args: InOrder<Published<A>, Names, Omit<Published<A>, Names[number] & string>>) => Promise<Result>
    : never;

/**
 * The API's functions for the moves that have one: the GM's rulings if `Gm` is true, and otherwise the players'
 * moves.
 */
export type Calls<Gm extends boolean> = {
  [
    Action in ListedAction as [NonNullable<Action["call"]>] extends [never]
      ? never
      : NonNullable<Action["gm"]> extends Gm
        ? Action["id"]
        : never
  ]: CallOf<Action>;
};

export interface CreatureStatus {
  control: {
    total: number;
    tier: string | null;
    penalties: Penalties;
    heldBy: { token: string; cp: number }[];
    holding: { token: string; cp: number }[];
    /** Ropes, nets and the like, whose Control Points are included in `total`. */
    restraints: { id: string; name: string; cp: number; ac: number }[];
  };
  brawl: null | {
    sides: [string[], string[]];
    spender: string | null;
    points: number;
    shankCost: number;
    locks: { holder: string; target: string; limb: Limb }[];
  };
  /** The save that a finisher with `ask` has left open. `by` is the token that landed the finisher. */
  save: null | { by: string };
  /** The stunt that waits for the GM's ruling, if there is one, with the points that it offers. */
  stunt?: { target: string; text: string; unit: Unit; offer: number };
  nonlethal: number;
  conditions: Condition[];
  /** A number that changes whenever the creature's holds or brawl do. */
  revision: number;
}

/** An unplaced creature is given as a token that is on no scene, which has the creature's `name` and `actor`. */
export interface MoveSubjects {
  winner: TokenDocument;
  target: TokenDocument;
}

/** What a custom move can do to its target. Whatever these functions do is told on the card, and can be undone. */
export interface MoveContext extends MoveSubjects {
  /** Rolls damage for the winner. The roll takes the winner's Control Point penalty, and is at least 1. */
  roll(formula: string): Promise<number>;
  /** `amount` is a number, or dice. */
  damage(amount: number | string): void;
  nonlethal(amount: number | string): void;
  /** Adds to the winner's Control Points on the target. */
  control(cp: number): void;
  prone(): void;
  stun(turns: number): void;
  /** Switches on any status of `CONFIG.statusEffects`. */
  status(id: string): void;
  /** Pushes the target straight away from the winner. The target stops where a thrown creature would. */
  push(feet: number): void;
  /** Ends the target's holds and locks on others. */
  frees(): void;
  /** Takes the target out of the brawl. */
  ejects(): void;
  say(text: string): void;
}

/**
 * A purchase that another module adds. Register the move on every client. `label` and `hint` may be translation keys.
 */
export interface CustomMove {
  id: string;
  label: string;
  /** The move's rule, in one line. */
  hint?: string;
  cost: number;
  /** Returns true if the move can be bought now, or else the reason why not. */
  available?(subjects: MoveSubjects): boolean | string;
  /** What the move does, as for a stunt. A move needs `effects`, `play` or both. */
  effects?: Effects;
  /** Plays the move, after any `effects`. Clinch calls this on a GM's client only. */
  play?(context: MoveContext): void | Promise<void>;
}

type Side = CreatureRef | CreatureRef[];

export interface GmApi extends Calls<true> {
  /**
   * Switches Clinch's additions to the published rules off, or on. A change of settings has no card and no undo, so the
   * result's ids are empty.
   */
  usePreset(name: PresetName): Promise<Result>;
}

/**
 * The commands that the bundled macros run. A command works from the user's selected and targeted tokens, and
 * resolves to null if the user dismisses its dialog.
 */
export type Commands = Record<
  "grapple" | "brawl" | "letGo" | "setControl" | "setPoints" | "release" | "nextRound" | "undo" | "clearAll",
  (scope?: { cp?: number; points?: number; confirm?: boolean }) => Promise<Result | null>
> & {
  /** With no `scope`, this command opens its window and resolves to null. */
  restrain(scope?: Omit<Published<typeof restrain.args>, "targets">): Promise<Result | null>;
};

export interface ClinchApi extends Calls<false> {
  gm: GmApi;

  profile(creature: CreatureRef): Profile;
  status(creature: CreatureRef): CreatureStatus;
  /** A copy of the stunts that the GM has kept. `stunt(creature, target, { id })` plays one. */
  houseMoves(): HouseMove[];
  /** The odds of a brawl, or null if any of the creatures cannot fight or an option is invalid. */
  odds(
    closers: Side,
    defenders: Side,
    options?: Pick<BrawlOptions, "modifier" | "advantage" | "disadvantage" | "tackle" | "holding">,
  ): Odds | null;

  registerSystem(adapter: SystemAdapter): void;
  tableAdapter(table: SystemTable): SystemAdapter;
  registerMove(move: CustomMove): void;
  commands: Commands;
  openFights(): Promise<void>;
  /** GM only. Resolves to the report's text. */
  selfCheck(): Promise<string>;
}

/** A user's request for an action. In `args`, a creature is the UUID of its token or, if unplaced, of its actor, and an item is an id. */
export interface ActionRequest {
  action: string;
  args: Record<string, unknown>;
  userId: string;
}

export interface ClinchHooks {
  "clinch.ready": (api: ClinchApi) => void;
  /**
   * Fires on the GM's client that will play the request, once the request has been checked. Return false to veto the
   * request.
   */
  "clinch.preAction": (request: ActionRequest) => boolean | void;
  /** Fires on every client, once the action's changes show there. */
  "clinch.action": (outcome: ActionRequest & { actionId: string; messageId: string }) => void;
}
