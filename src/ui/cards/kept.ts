/** What became of an interrupted action that the GM kept. The action's journal says which of its steps were written. */

import { withRealHarm } from "../../referee/cards/harm";
import type { ActionRecord } from "../../referee/cards/record";
import { changesAnything } from "../../referee/undo/fight-parts";
import { readSteps } from "../../referee/writing/journal";
import type { LogEntry } from "../../rules/fight-state";
import type { LogKey } from "../../rules/phrases";
import { actorAt, keyOf } from "../../world/documents";
import { partsOf, type Step } from "../../world/steps/steps";

/** The kinds of change that a line can tell of, each with the test for its steps. */
const CHANGES: { lines: LogKey[]; isMadeBy(step: Step): boolean }[] = [
  {
    lines: ["damage", "damageAdjusted", "damageAtZero", "down", "downBelow"],
    isMadeBy: ({ kind }) => kind === "damage",
  },
  {
    lines: [
      "gain",
      "loosen",
      "pays",
      "tier",
      "control",
      "free",
      "letGo",
      "holdEnds",
      "setControl",
      "dragOn",
      "dragOff",
      "carry",
      "clings",
      "swallowed",
      "tieUp",
      "untie",
      "restrained",
      "frays",
      "restraintEnds",
      "restraintCp",
      "restraintAc",
    ],
    isMadeBy: (step) => step.kind === "condition" && ["holds", "restraints"].includes(step.condition),
  },
  {
    lines: ["hurls", "pushes", "reel", "fall", "hitsBarrier", "hitsCreature"],
    isMadeBy: ({ kind }) => kind === "move",
  },
  {
    lines: ["stunt", "stuntOffer", "stuntAim", "stuntRefused", "stuntWithdrawn"],
    isMadeBy: ({ kind }) => kind === "offer",
  },
  { lines: ["status"], isMadeBy: ({ kind }) => kind === "sideEffects" },
  { lines: ["kept", "keptAgain"], isMadeBy: ({ kind }) => kind === "houseMove" },
  {
    lines: ["takes", "disarm", "drops", "picksUp", "draw"],
    isMadeBy: (step) =>
      step.kind === "transfer" ||
      (step.kind === "update" && step.uuid.includes(".Item.")) ||
      ((step.kind === "create" || step.kind === "delete") && step.type === "Item"),
  },
  {
    lines: [
      "wins",
      "spent",
      "banked",
      "lapsed",
      "setPoints",
      "joins",
      "lock",
      "lockItem",
      "unlock",
      "shove",
      "leaves",
      "brawlOver",
    ],
    isMadeBy: ({ kind }) => kind === "brawl",
  },
];

function isWritten(step: Step): boolean {
  return partsOf(step).every(({ fate }) => !fate);
}

/** The steps that carry out what a line tells. A line about a condition names that condition in its data. */
function stepsFor({ key, who, data }: LogEntry, steps: Step[]): Step[] {
  const actor = actorAt(who?.target ?? "");
  const change = CHANGES.find(({ lines }) => lines.some((line) => line === key));
  return steps
    .filter(
      (step) => change?.isMadeBy(step) ?? (step.kind === "condition" && step.condition === data?.condition),
    )
    .filter((step) => !actor || !("actorKey" in step) || step.actorKey === keyOf(actor));
}

export function keptAnything(record: ActionRecord): boolean {
  const steps = readSteps(record);
  return (
    !steps || changesAnything(steps.filter((step) => partsOf(step).every(({ fate }) => fate !== "missed")))
  );
}

/** The lines whose steps were all written. `isFinal` picks the lines that need no step to be true, such as a hit. */
export function keptLines(
  record: ActionRecord,
  isFinal: (line: LogEntry, index: number, log: LogEntry[]) => boolean,
): LogEntry[] {
  const steps = readSteps(record);
  if (!steps) return [];
  const isWhole = steps.every((step) => step.kind === "sideEffects" || isWritten(step));
  // The lines of an action that was cut short still have the damage that the rules meant, before resistances.
  const isCorrected = record.log.some(({ key }) => /^(damage.|down)/.test(key));
  const log = isCorrected ? record.log : withRealHarm(record.log, steps);
  return log.filter((line, index) => {
    const own = stepsFor(line, steps);
    return own.length ? own.every(isWritten) : isWhole || isFinal(line, index, log);
  });
}
