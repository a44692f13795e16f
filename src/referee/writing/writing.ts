/**
 * The one way to write an action: store its card as pending, write its steps, and close the card. The steps go in
 * *waves*, each made of steps that share nothing and so can be sent at once.
 */

import { tokenAt } from "../../world/documents";
import { Blocked, Hung, showError } from "../../world/failure";
import type { WorldSnapshot } from "../../world/snapshot";
import { noteFates } from "../../world/steps/reversal";
import { noteSideEffects } from "../../world/steps/side-effects";
import { kindOf, type Part, type Step } from "../../world/steps/steps";
import { journalText } from "../../world/steps/stored-keys";
import { wavesOf, writesOf } from "../../world/steps/waves";
import { inLots, labelOf } from "../../world/steps/writes";
import { same } from "../../world/storage/compare";
import { cardIndex } from "../cards/card-index";
import { cardWrites, isSaved, showDice, type Posting } from "../cards/post";
import type { ActionRecord } from "../cards/record";
import { Superseded } from "../outcome";
import { thisTab } from "../transport/this-tab";
import { watchSteps } from "./copies";
import { beganInTime, insistOnTime } from "./deadline";
import { halfPlaced, unsaved, wouldObscure } from "./journal";
import { keepOwnMove, keepOwnWrite, reverseLateWrites } from "./late-writes";
import { call, failureOf, send } from "./send";

type State = ActionRecord["state"];

/**
 * How many times to look for side effects, the writes that a game system makes by itself in response to Clinch's.
 * Each look follows one round trip to the server.
 */
const SIDE_EFFECT_LOOKS = 4;

/** A record and its steps. `posting` says which card a new record goes on, and is removed once the record is stored. */
export interface Journal {
  record: ActionRecord;
  steps: Step[];
  posting?: Posting;
}

/**
 * Writes steps to the world, and keeps their records up to date with the steps written so far. Upkeep that posts no
 * card has steps but no record.
 */
export class Writing {
  private readonly sent = new Set<Part>();
  private readonly written = new Set<Part>();
  /** The records as they were stored before this `Writing` began. */
  private readonly found: (ActionRecord | undefined)[];

  /** `follows` are the ids of the token movements that the steps respond to. */
  constructor(
    private readonly journals: Journal[],
    private readonly follows?: string[],
  ) {
    this.found = this.stored();
  }

  private stored(): (ActionRecord | undefined)[] {
    return this.journals.map(({ record }) => cardIndex().byId.get(record.id)?.record);
  }

  private noteSideEffects(): boolean {
    const steps = this.journals.flatMap((journal) => journal.steps);
    return steps.filter((step) => step.kind === "sideEffects" && noteSideEffects(step)).length > 0;
  }

  private recordsAs(state: State): Journal[] {
    this.noteSideEffects();
    return this.journals.map((journal) => {
      const { record, steps } = journal;
      const progress = state !== "undone" && {
        journal: journalText(steps),
        applied: state === "pending" ? record.applied : steps.length,
      };
      return { ...journal, record: { ...record, state, tab: thisTab.currentClaim(), ...progress } };
    });
  }

  /** Stores the records in this state, in one round trip, or in none if the cards are up to date. */
  private async saveAs(state: State): Promise<void> {
    const next = this.recordsAs(state);
    const cards = cardWrites(next);
    if (!cards.length) return;
    insistOnTime();
    const sent = await send(cards);
    const isOnCard = ({ record, posting }: Journal): boolean =>
      isSaved(record) && (!posting || cardIndex().byId.has(record.id));
    if (!next.every(isOnCard)) throw failureOf(sent, cards);

    for (const [index, journal] of this.journals.entries()) {
      Object.assign(journal.record, next[index]?.record);
      if (journal.posting) showDice(journal.record, journal.posting);
      delete journal.posting;
    }
    if (!beganInTime() && state === "pending") throw new Hung("The caller may have given up");
  }

  private async writeWave(wave: Part[], snapshot: WorldSnapshot): Promise<void> {
    await reverseLateWrites();
    const writes = await writesOf(wave, snapshot);
    // An unlinked token takes one request at a time. An update that must wait its turn is worked out afresh after the
    // wait, or it would overwrite a change that someone made to the same count meanwhile.
    const waiting: Part[] = [];
    for (const write of inLots([...writes.keys()])
      .slice(1)
      .flat()) {
      const parts = writes.get(write) ?? [];
      if (parts.every(({ kind }) => kind === "update") && writes.delete(write)) waiting.push(...parts);
    }
    const needed = new Set([...writes.values()].flat());
    for (const part of needed) this.sent.add(part);
    const sent = await send([...writes.keys()]);

    const lost = [...writes].flatMap(([write, parts]) => {
      // Foundry returns no document for an update that changes nothing, just as for a veto, so the world is checked
      // too.
      const isStored =
        sent.stored.has(write) || (!sent.error && parts.every((part) => kindOf(part).isWritten(part)));
      for (const part of parts) {
        if (isStored) this.written.add(part);
        else this.sent.delete(part);
      }
      if (isStored) keepOwnWrite(write);
      return isStored ? [] : [write];
    });
    if (lost.length) throw failureOf(sent, lost);
    for (const part of needed) kindOf(part).confirm?.(part);
    for (const part of wave) if (!needed.has(part) && !waiting.includes(part)) this.written.add(part);
    if (waiting.length) await this.writeWave(waiting, snapshot);
  }

  /** Stores the records as pending, and then writes the steps. With no steps, the records get the state `end`. */
  async write(steps: Step[], snapshot: WorldSnapshot, end: State = "pending"): Promise<void> {
    if (this.journals.some(({ record }) => wouldObscure(record)))
      throw new Blocked(labelOf(null, "ChatMessage"));
    const [token] = this.journals.flatMap(({ record }) => halfPlaced(record) ?? []);
    if (token) throw new Blocked(labelOf(tokenAt(token) ?? null, "Token"));
    const { writes, calls } = wavesOf(steps);
    await reverseLateWrites();
    await this.saveAs(writes.length || calls.length ? "pending" : end);
    for (const wave of writes) await this.writeWave(wave, snapshot);
    for (const wave of calls) {
      await reverseLateWrites();
      for (const part of wave) this.sent.add(part);
      await call(wave, (part) => this.written.add(part), this.follows);
      wave.forEach(keepOwnMove);
    }
    for (const journal of this.journals) journal.record.applied = journal.steps.length;
    // A late write may have landed during the last wave, and whatever reads the world next must not see it.
    await reverseLateWrites();
  }

  /**
   * Stores the records in their final state. A game system does not await its side effects, which can land during a
   * save, so each save is followed by a look for more.
   */
  async close(state: State): Promise<void> {
    for (let look = 0; look < SIDE_EFFECT_LOOKS; look++) {
      await this.saveAs(state);
      if (!this.noteSideEffects()) break;
    }
    await reverseLateWrites();
  }

  private isWritten(part: Part): boolean | undefined {
    if (this.written.has(part)) return true;
    return this.sent.has(part) || part.kind === "sideEffects" ? kindOf(part).isWritten(part) : false;
  }

  /**
   * Marks the records as interrupted after an error. If nothing was stored, or this tab is no longer the referee, the
   * error is rethrown instead.
   */
  async abandon(error: unknown): Promise<void> {
    for (const { steps } of this.journals) watchSteps(steps);
    // A write that hung and then landed late must not be noted as a step that was written in time.
    if (error instanceof Hung) await reverseLateWrites();
    const stored = this.stored();
    if (error instanceof Superseded || (!this.written.size && same(stored, this.found)) || !stored.length)
      throw error;
    showError(error);
    for (const journal of this.journals) delete journal.posting;
    // A write to the card that hung may have landed in time after all, and then the stored record stands.
    if (error instanceof Hung && stored.every((record) => record?.state !== "pending")) {
      this.journals.forEach(({ record }, index) => Object.assign(record, stored[index]));
      if (stored.every(Boolean)) return;
    }
    for (const { record, steps } of this.journals)
      noteFates(steps, record.applied, (part) => this.isWritten(part));
    const interrupted = this.recordsAs("interrupted");
    try {
      await this.close("interrupted");
    } catch (failure) {
      if (failure instanceof Superseded) throw failure;
      for (const { record } of interrupted) unsaved.set(record.id, record);
      // The card is stuck as pending. Under a new claim, every client shows a pending record as interrupted.
      await thisTab.renewClaim();
    }
    for (const { record } of this.journals) record.state = "interrupted";
  }
}
