import type { WorldSnapshot } from "../snapshot";
import type { Stamp, Write } from "./writes";

/** The notes that a journal, the list of an action's steps on its card, keeps on each step. */
export interface Noted<Step> {
  /**
   * What became of the step. With no fate, the step's change is in the world. "missed" means never written, or
   * since reversed. "unsure" means that the world no longer shows whether the step was written.
   */
  fate?: "missed" | "unsure";
  /**
   * The step was missed, but upkeep may have made some of its change, as a consequence of the steps that were
   * written.
   */
  implied?: true;
  /** The steps that are being written to reverse this step. */
  undo?: Step[];
}

/** Something that an undo could not reverse: an item, by its name, or a kind of change. */
export type Leftover = { item: string } | "hp" | "place" | "sheet" | "fight" | "token" | "houseMove";

/**
 * How one kind of step is written, recognised and reversed. A step is plain data that describes one change, and is
 * stored on the action's card before the change is made.
 */
export interface StepKind<Step, Reversal> {
  /**
   * A key for the data that the step changes. Two steps are never written at the same time if one's key equals or
   * begins the other's, since one write could overwrite the other.
   */
  touches(step: Step): string;
  /** The step's plain writes: document creations, updates and deletions that Clinch sends itself. */
  writes?(step: Step, snapshot: WorldSnapshot): Promise<Write[]> | Write[];
  /** Throws if Foundry reported the step's write as stored, but left part of the change out. */
  confirm?(step: Step): void;
  /**
   * Has Foundry or the game system make the change. Throws if the change was not made, and may note the result on
   * the step.
   */
  call?(step: Step, stamp: Stamp): Promise<void>;
  /** Whether the world shows the step, after an action was cut short. Undefined if too much has changed to tell. */
  isWritten(step: Step): boolean | undefined;
  /**
   * The steps that take this step's change out of the world as it is now, and keep all other changes. `leave` is
   * told of whatever cannot be reversed.
   */
  reverse(step: Step & { implied?: true }, leave: (what: Leftover) => void): Reversal[];
}
