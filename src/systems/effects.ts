import { parseNumber } from "../rules/dice/formula";
import { get, listOf } from "./values";

/** Foundry v13 numbers the ways to change a value, and v14 names them. */
const ADD = ["add", 2];
const OVERRIDE = ["override", 5];

function changesAt(actor: Actor.Implementation, path: string, types: unknown[]): unknown[] {
  return listOf(actor.appliedEffects)
    .filter((effect) => !get(effect, "isSituational"))
    .flatMap((effect) => listOf(get(effect, "system.changes") ?? get(effect, "changes")))
    .filter((change) => get(change, "key") === `system.${path}`)
    .filter((change) => types.includes(get(change, "type") ?? get(change, "mode")));
}

/** The numbers that the actor's effects add at a path. Those that Shadowdark offers roll by roll are left out. */
export function additionsAt(actor: Actor.Implementation, path: string): number[] {
  return changesAt(actor, path, ADD).map((change) => parseNumber(get(change, "value")) ?? 0);
}

/** Whether an effect replaces the value at a path, which wipes out whatever was added to it. */
export function isOverridden(actor: Actor.Implementation, path: string): boolean {
  return changesAt(actor, path, OVERRIDE).length > 0;
}
