/** Foundry's hooks do not say what a write replaced, so each GM's tab keeps copies of what a late write could change. */

import { actorAt, actorByKey, documentAt, rawFlag, type ActorDoc, type AnyDoc } from "../../world/documents";
import { CONDITION_FLAG, MODULE } from "../../world/module";
import { partsOf, type Step } from "../../world/steps/steps";
import { same } from "../../world/storage/compare";
import { unfinishedHandovers } from "../../world/storage/handovers";
import { entries } from "../cards/card-index";
import { readSteps } from "./journal";

/** The kinds of document on which Clinch writes only its own flags. */
export const FLAGS_ONLY = ["Combat", "Scene"];

/** The copy of each watched document, by its UUID. */
export const copies = new Map<string, unknown>();
/** Each world actor's guise. A guise is written outside any journal, so no card says that its actor is at risk. */
const guises = new Map<string, unknown>();

export function contentOf({ documentName, _source }: AnyDoc): unknown {
  const { system, flags, value } = _source as {
    system?: object;
    value?: string;
    flags?: Record<string, unknown>;
  };
  if (documentName === "Setting") return { value };
  const ours = { flags: { [MODULE]: flags?.[MODULE] ?? {} } };
  if (FLAGS_ONLY.includes(documentName)) return structuredClone(ours);
  // structuredClone was measured to throw on the stored data of some dnd5e items.
  return foundry.utils.deepClone(["Actor", "Item"].includes(documentName) ? { system, ...ours } : _source);
}

export function keepCopy(document: AnyDoc | undefined): void {
  if (document) copies.set(document.uuid, contentOf(document));
}

export function keepConditions(actor: ActorDoc | undefined): void {
  actor?.effects.forEach((effect) => rawFlag(effect, CONDITION_FLAG) && keepCopy(effect));
}

/** The documents that these steps, which were cut short, may yet write to. */
function documentsAtRisk(steps: Step[]): AnyDoc[] {
  return steps
    .flatMap(partsOf)
    .flatMap((each) => [each, ...(each.undo ?? [])])
    .flatMap((part) => {
      if (part.kind === "damage") return actorByKey(part.actorKey) ?? [];
      return (part.kind === "update" && documentAt(part.uuid)) || [];
    });
}

/**
 * Begins to keep copies for steps that were cut short. A copy that exists is not renewed: Foundry may have stored a late
 * write without calling its hook yet, and a new copy would hide what that write replaced.
 */
export function watchSteps(steps: Step[]): void {
  for (const document of documentsAtRisk(steps)) if (!copies.has(document.uuid)) keepCopy(document);
}

export function watchUnfinished(): void {
  for (const { record } of entries())
    if (["pending", "interrupted"].includes(record.state))
      documentsAtRisk(readSteps(record) ?? []).forEach(keepCopy);
  for (const { from, to, had } of unfinishedHandovers())
    for (const actor of [from, to].flatMap((id) => actorAt(id) ?? [])) {
      for (const item of had.items) keepCopy(actor.items.get(item));
      keepConditions(actor);
    }
}

export function keepGuise(actor: AnyDoc): void {
  const guise = actor.documentName === "Actor" && !actor.parent ? rawFlag(actor, "guise") : undefined;
  if (guise) guises.set(actor.uuid, structuredClone(guise));
  else guises.delete(actor.uuid);
}

/** What a document was before an update, if that is known. */
export function copyBefore(document: AnyDoc, changed: object): unknown {
  const { uuid, documentName } = document;
  if (copies.has(uuid)) return copies.get(uuid);
  if (FLAGS_ONLY.includes(documentName)) return { flags: { [MODULE]: {} } };
  if (documentName !== "Actor" || "system" in changed || same(guises.get(uuid), rawFlag(document, "guise")))
    return undefined;
  const before = contentOf(document) as object;
  foundry.utils.setProperty(before, `flags.${MODULE}.guise`, guises.get(uuid));
  return before;
}
