import { each, type Verdict } from "../../rules/refusal";
import { conditionStep, sweepStep, type ConditionStep, type SweepStep } from "./condition";
import { damageStep, type DamageStep } from "./damage";
import { existenceStep, type Existence } from "./existence";
import { checkKeeping, houseMoveStep, type HouseMoveStep } from "./house-move";
import { moveStep, type MoveStep } from "./move";
import { pileStep, type PileStep } from "./pile";
import { brawlStep, checkStorable, offerStep, type BrawlStep, type OfferStep } from "./scene-record";
import { sideEffectsStep, type SideEffectsStep } from "./side-effects";
import type { Noted, StepKind } from "./step";
import type { TransferStep } from "./transfer";
import { updateStep, type UpdateStep } from "./update";

type Plain =
  | BrawlStep
  | ConditionStep
  | DamageStep
  | Existence
  | HouseMoveStep
  | MoveStep
  | OfferStep
  | PileStep
  | SideEffectsStep
  | SweepStep
  | UpdateStep;

/** The unit that is either written or missed as a whole. A transfer has two parts, and any other step is one. */
export type Part = Plain & Noted<Plain>;
export type Step = Part | TransferStep;

const KINDS: { [Kind in Plain["kind"]]: StepKind<Plain & { kind: Kind }, Plain> } = {
  brawl: brawlStep,
  create: existenceStep,
  damage: damageStep,
  delete: existenceStep,
  sideEffects: sideEffectsStep,
  condition: conditionStep,
  houseMove: houseMoveStep,
  move: moveStep,
  offer: offerStep,
  pile: pileStep,
  sweep: sweepStep,
  update: updateStep,
};

export function kindOf(part: Part): StepKind<Plain, Plain> {
  return KINDS[part.kind];
}

export function partsOf(step: Step): Part[] {
  return step.kind === "transfer" ? [step.gain, step.loss] : [step];
}

export function isSceneRecord(step: Step): step is BrawlStep | OfferStep {
  return step.kind === "brawl" || step.kind === "offer";
}

/** Says why the steps cannot be written, if that is known beforehand. */
export function checkStorage(steps: Step[]): Verdict {
  const keeps = steps.some(({ kind }) => kind === "houseMove");
  return each(steps.filter(isSceneRecord), checkStorable) ?? (keeps ? checkKeeping() : undefined);
}
