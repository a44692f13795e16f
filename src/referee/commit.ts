/** Makes a played bout real: record it as pending, write, then mark it done. */

import type { Brawl } from "../rules/brawl/brawl";
import type { Creature } from "../rules/creatures/creature";
import { refuse, Refused } from "../rules/refusal";
import { settle } from "../rules/settle";
import { canStoreBrawls } from "../world/brawl-store";
import type { StoredCreature } from "../world/draft";
import { logError, same } from "../world/module";
import { noteFallout } from "../world/steps/fallout";
import { fillPiles, makePiles } from "../world/steps/piles";
import { plan } from "../world/steps/plan";
import { kindOf, type Step } from "../world/steps/steps";
import { undouble } from "../world/steps/transfer";
import { openBout, type LiveBout } from "./bout";
import { ledger } from "./cards/ledger";
import { postRecord, retractRecord, saveRecord, type Placement } from "./cards/post";
import type { ActionRecord } from "./cards/record";
import { outcomeOf, patiently, Superseded, type Outcome } from "./outcome";
import { isServing, TAB } from "./transport/election";

export interface Occasion {
  name: string;
  /** The request that it answers. Without one it is upkeep, which posts a card only if it has something to tell. */
  request?: string;
  /** Upkeep that must not happen twice. */
  once?: string;
  actors?: Creature[];
  named: Creature[];
  brawls?: Brawl[];
  viewers?: string[] | null;
  place(): Placement;
}

/** How many times to look for a system's late writes. Each look follows one round trip to the server. */
const FALLOUT_LOOKS = 4;

function concernedBy(bout: LiveBout, named: Creature[]): StoredCreature[] {
  const ids = [
    ...named.map(({ id }) => id),
    ...bout.consequences.flatMap((each) => [each.creature, ...(each.kind === "transfer" ? [each.to] : [])]),
  ];
  const changed = bout.opened().filter(({ body }) => !same(body.marks, body.stored.marks));
  return [...new Set([...ids.flatMap((id) => bout.creature(id) ?? []), ...changed])];
}

/** A later action on any of these bodies stands in the way of undoing this one. */
function bodiesOf(bout: LiveBout, concerned: Creature[], steps: Step[]): string[] {
  const ids = steps.flatMap((step): string[] => {
    if (step.kind === "brawl")
      return [step.before, step.after].flatMap((brawl) => brawl?.brawlers.map(({ id }) => id) ?? []);
    if (step.kind !== "mark") return [];
    const [before = [], after = []] = [step.before, step.after].map((value) =>
      Array.isArray(value) ? value : [],
    );
    const changed = [...before, ...after].filter(
      (hold) => ![before, after].every((list) => list.some((each) => same(each, hold))),
    );
    return [step.token, ...changed.flatMap((hold) => (typeof hold === "object" ? hold.holder : []))];
  });
  return [
    ...new Set([...concerned, ...ids.flatMap((id) => bout.creature(id) ?? [])].map(({ body }) => body.key)),
  ];
}

function conclude(bout: LiveBout, named: Creature[], brawls?: Brawl[]): { steps: Step[]; bodies: string[] } {
  settle(bout, concernedBy(bout, named), brawls);
  const concerned = concernedBy(bout, named);
  const steps = plan(bout, bout.consequences, concerned);
  for (const step of steps) {
    const scene = step.kind === "brawl" && game.scenes.get(step.scene);
    if (scene && !canStoreBrawls(scene)) throw new Refused(refuse("invalid", "damagedScene"));
  }
  return { steps, bodies: bodiesOf(bout, concerned, steps) };
}

/** An action on its way to the world, with its journal. */
class Writing {
  private readonly steps: Step[] = [];

  constructor(readonly record: ActionRecord) {}

  async save(state: ActionRecord["state"]): Promise<void> {
    Object.assign(this.record, { state, journal: JSON.stringify(this.steps) });
    await saveRecord(this.record);
  }

  /** The first steps were journalled with the card. Later ones are journalled here, before they are written. */
  async write(steps: Step[], bout: LiveBout, journalled = false): Promise<void> {
    this.steps.push(...steps);
    if (steps.length && !journalled) await this.save("pending");
    for (const step of steps) {
      // A tab that has taken over has told the GM that this action is interrupted.
      if (ledger().byId.get(this.record.id)?.record.state === "interrupted") throw new Superseded();
      await patiently(kindOf(step).apply(step, bout));
      this.record.applied += 1;
    }
  }

  private noteFallout(): boolean {
    return this.steps.filter((step) => step.kind === "fallout" && noteFallout(step)).length > 0;
  }

  async finish(): Promise<void> {
    this.noteFallout();
    for (let look = 0; look < FALLOUT_LOOKS; look++) {
      await this.save("done");
      if (!this.noteFallout()) return;
    }
  }

  async abandon(): Promise<void> {
    const [failed, ...unwritten] = this.steps.slice(this.record.applied);
    // What a system did of its own accord must be taken back even if the watch on it never began.
    this.steps.splice(
      this.record.applied + 1,
      Infinity,
      ...unwritten.filter(({ kind }) => kind === "fallout"),
    );
    if (failed?.kind === "transfer") await undouble(failed).catch(logError);
    await this.save("interrupted").catch(logError);
  }
}

/** The system may have done more or less than the rules expected, so the world is read and settled once more. */
async function followUp(writing: Writing, played: LiveBout, named: Creature[]): Promise<void> {
  const piles = makePiles(played, played.consequences);
  await writing.write(piles, played);
  await writing.write(fillPiles(piles), played);

  const bout = openBout();
  const again = concernedBy(played, named).flatMap(({ id }) => bout.creature(id) ?? []);
  const { steps, bodies } = conclude(bout, again);
  writing.record.facts.push(...bout.facts);
  writing.record.bodies = [...new Set([...writing.record.bodies, ...bodies])];
  await writing.write(steps, bout);
}

export async function commit(bout: LiveBout, occasion: Occasion): Promise<Outcome> {
  const { name, request, once, actors = [], named, viewers = null } = occasion;
  const { steps, bodies } = conclude(bout, named, occasion.brawls);
  if (!request && !bout.facts.length) {
    for (const step of steps) await patiently(kindOf(step).apply(step, bout));
    return {};
  }

  const record: ActionRecord = {
    id: foundry.utils.randomID(),
    seq: ledger().seq + 1,
    name,
    state: steps.length ? "pending" : "done",
    tab: TAB,
    requests: [request ?? once ?? []].flat(),
    auto: !request,
    actors: actors.map(({ body }) => body.key),
    bodies,
    facts: bout.facts,
    viewers,
    ...(bout.remembered && { counter: bout.remembered }),
    journal: JSON.stringify(steps),
    applied: 0,
  };
  const messageId = await patiently(postRecord(occasion.place(), record, bout.rolls, bout.user));
  // The server orders writes: a tab that took over before this record existed will play the action itself.
  if (!isServing()) {
    await retractRecord(record);
    throw new Superseded();
  }
  if (!steps.length) return outcomeOf(record, messageId);

  const writing = new Writing(record);
  try {
    await writing.write(steps, bout, true);
    await followUp(writing, bout, named);
    await writing.finish();
  } catch (error) {
    if (error instanceof Superseded) throw error;
    logError(error);
    await writing.abandon();
  }
  return outcomeOf(record, messageId);
}
