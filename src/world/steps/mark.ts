import type { Hold } from "../../rules/creatures/creature";
import { bodyAt, loosely } from "../documents";
import { openDraft, type Draft } from "../draft";
import { isLasting, isSet, markOn, readMarks, type MarkKind, type MarkValue } from "../marks/flag";
import { writeMark } from "../marks/write";
import { MODULE, ownWrite, same } from "../module";
import { confirmWrite, type StepKind } from "./step";
import { updateOf, type UpdateStep } from "./update";

export interface MarkStep {
  kind: "mark";
  body: string;
  token: string;
  mark: MarkKind;
  before: MarkValue;
  after: MarkValue;
}

/** Deletes copies of another body's effects. There is nothing to undo. */
export interface SweepStep {
  kind: "sweep";
  body: string;
}

async function store(draft: Draft, { body, token, mark }: MarkStep, value: MarkValue): Promise<void> {
  const named = draft.creature(token);
  const creature = named?.body.key === body ? named : draft.body(body);
  const actor = bodyAt(body);
  confirmWrite(creature && actor, body);
  Object.assign(creature.body.marks, { [mark]: value });
  await writeMark(draft, creature, actor, mark);
  confirmWrite(same(readMarks(actor).marks[mark], value), body);
}

/** A hold that has ended by itself since stays ended. */
function earlierHolds(before: Hold[], after: Hold[], now: Hold[]): Hold[] {
  const among = (holds: Hold[], { holder }: Hold): boolean => holds.some((hold) => hold.holder === holder);
  const returning = before.filter((hold) => among(now, hold) || !among(after, hold));
  return [...returning, ...now.filter((hold) => !among(before, hold) && !among(after, hold))];
}

export const markStep: StepKind<MarkStep> = {
  async apply(step, draft) {
    await store(draft, step, step.after);
  },

  aim(step) {
    const actor = bodyAt(step.body);
    const now = actor && readMarks(actor).marks;
    if (!now) return;
    // The kind decides the type of all three values, which a stored step cannot tell the compiler.
    if (step.mark === "holds")
      step.before = earlierHolds(step.before as Hold[], step.after as Hold[], now.holds);
    else if (isSet(step.after) && !isSet(now[step.mark])) step.before = now[step.mark];
  },

  async revert(step) {
    const draft = openDraft(game.user);
    const body = draft.body(step.body)?.body;
    if (!body || body.frozen) return;
    if (isLasting(step.mark) && step.before && body.statuses.includes(step.mark)) return;
    await store(draft, step, step.before);
  },
};

/** The dead stay dead, and a copy keeps its statuses, but as ordinary effects that bear no flag of ours. */
export function planDisown(body: string): UpdateStep[] {
  const actor = bodyAt(body);
  const base = actor?.token?.baseActor;
  return (actor?.effects.contents ?? []).flatMap((effect) => {
    const flag = markOn(effect);
    const stays = flag && isLasting(flag.kind) && (flag.kind === "dead" || flag.body !== body);
    const inherited = base?.effects.has(effect.id ?? "") && flag?.body !== body;
    return stays && !inherited ? [updateOf(loosely(effect), { [`flags.${MODULE}`]: undefined })] : [];
  });
}

export const sweepStep: StepKind<SweepStep> = {
  async apply({ body }) {
    const actor = bodyAt(body);
    const ids = actor ? readMarks(actor).strays.map(({ id }) => id ?? "") : [];
    if (actor && ids.length) await loosely(actor).deleteEmbeddedDocuments("ActiveEffect", ids, ownWrite());
  },
  revert: () => Promise.resolve(),
};
