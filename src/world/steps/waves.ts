/** Sorts steps into waves. The steps of one wave are written at the same time, and the next wave waits for them. */

import type { WorldSnapshot } from "../snapshot";
import { sceneWrite } from "./scene-record";
import { isSceneRecord, kindOf, partsOf, type Part, type Step } from "./steps";
import type { Write } from "./writes";

/** Whether two of the keys that `StepKind.touches` gives cover the same data. */
export function overlap(one: string, other: string): boolean {
  return one.startsWith(other) || other.startsWith(one);
}

/**
 * Whether a step is made by calling Foundry or the game system. A side-effects step with no status to set only
 * watches.
 */
export function isCall(part: Part): boolean {
  return part.kind === "sideEffects" ? part.statuses.length > 0 : "call" in kindOf(part);
}

/**
 * Whether an actor's update must wait for an earlier change to its effects. Undo restores an actor's HP and the
 * effects, such as Bloodied, that the system changed with them. If the HP were stored first, the system would
 * change the same effects again, and the later of the two writes would be refused.
 */
function racesSystem(part: Part, earlier: Part): boolean {
  const isEffect =
    (earlier.kind === "create" || earlier.kind === "delete") && earlier.type === "ActiveEffect";
  return isEffect && part.kind === "update" && part.uuid === earlier.parent;
}

/** Whether two parts move one brawl or offer from one scene to another. */
function isSameRecord(part: Part, earlier: Part): boolean {
  return isSceneRecord(part) && isSceneRecord(earlier) && part.id === earlier.id;
}

/** Puts each part one wave after the last earlier part that it `follows`, or that touches the same data. */
function inOrder(parts: Part[], follows: (part: Part, earlier: Part) => boolean): Part[][] {
  const waves: Part[][] = [];
  const keys = new Map(parts.map((part) => [part, kindOf(part).touches(part)]));
  for (const [part, key] of keys) {
    const dependsOn = (earlier: Part): boolean =>
      follows(part, earlier) || overlap(key, keys.get(earlier) ?? "");
    (waves[waves.findLastIndex((wave) => wave.some(dependsOn)) + 1] ??= []).push(part);
  }
  return waves;
}

/**
 * The waves of plain writes, and the waves of calls that come after them. Plain writes go first, because a system
 * may answer a call by adding a status under an id that a plain write also uses. A transfer's gain is stored before
 * its loss, so that a failure between the two loses no item.
 */
export function wavesOf(steps: Step[]): { writes: Part[][]; calls: Part[][] } {
  const parts = steps.flatMap(partsOf);
  const gains = new Map<Part, Part>(
    steps.flatMap((step) => (step.kind === "transfer" ? [[step.loss, step.gain]] : [])),
  );
  const plain = parts.filter((part) => !("call" in kindOf(part)));
  return {
    writes: inOrder(
      plain,
      (part, earlier) =>
        gains.get(part) === earlier || isSameRecord(part, earlier) || racesSystem(part, earlier),
    ),
    calls: inOrder(parts.filter(isCall), () => false),
  };
}

/** The writes of one wave, each with the parts that the write carries out. */
export async function writesOf(wave: Part[], snapshot: WorldSnapshot): Promise<Map<Write, Part[]>> {
  const writes = new Map<Write, Part[]>();
  for (const part of wave)
    for (const write of (await kindOf(part).writes?.(part, snapshot)) ?? []) writes.set(write, [part]);
  const records = wave.filter(isSceneRecord);
  for (const id of new Set(records.map(({ scene }) => scene))) {
    const parts = records.filter((each) => each.scene === id);
    const write = sceneWrite(id, parts);
    if (write) writes.set(write, parts);
  }
  return writes;
}
