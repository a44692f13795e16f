import * as v from "valibot";
import { GRAPPLED } from "../rules/house-rules";
import type { SystemAdapter } from "../systems/adapter";
import { configuredAdapter } from "../systems/configured";
import { get, listOf } from "../systems/reading/values";
import { findAdapter } from "../systems/registry";
import type { SystemMap } from "../systems/system-map";
import { withFallback } from "../systems/unreadable";
import { type EffectDoc, rawFlag } from "./documents";
import { CONDITION_FLAG, FORMAT, MODULE } from "./module";
import { format } from "./storage/read-stored";
import { objectSetting } from "./storage/settings";
import { findStatus } from "./text/statuses";

const mapSchema = v.object({
  v: format,
  /** The id of the game system that the paths were picked for. The paths mean nothing in another system. */
  system: v.string(),
  ...v.entriesFromList(["hpValue", "hpMax", "ac", "attack", "strength", "save"], v.string()),
  ...v.entriesFromList(["acDescending", "attackIsThac0", "strengthIsScore", "saveIsBonus"], v.boolean()),
});

/** The paths that the GM picked in the set-up window, for a game system that Clinch cannot read by itself. */
export function systemMap(): SystemMap | undefined {
  const map = objectSetting("systemMap", mapSchema);
  return map?.system === game.system.id ? map : undefined;
}

export async function saveSystemMap(map: SystemMap): Promise<void> {
  await game.settings.set(MODULE, "systemMap", { v: FORMAT, system: game.system.id, ...map });
}

/** The adapter that reads the running game system. Undefined if the system has none, and the GM has set none up. */
export function currentAdapter(): SystemAdapter | undefined {
  const own = findAdapter(game.system.id);
  const map = systemMap();
  const configured = map && configuredAdapter(map);
  return own && configured ? withFallback(own, configured) : (own ?? configured);
}

/** The current adapter, for code that runs only after a creature has been read, and so can count on there being one. */
export function adapter(): SystemAdapter {
  const found = currentAdapter();
  if (!found) throw new Error(`No adapter for ${game.system.id}`);
  return found;
}

export function isKnownStatus(id: string | undefined): id is string {
  return findStatus(id) !== undefined;
}

/** The further statuses that Foundry puts on the effect of status `id`, or undefined if there are none. */
export function impliedBy(id: string | undefined): string[] | undefined {
  const others = listOf(get(findStatus(id), "statuses")).map(String);
  return others.length ? others : undefined;
}

/**
 * The system's id for the status that a tier (a row of the Control Point table) gives, if the system has that
 * status.
 */
export function tierStatus(status: string): string | undefined {
  const id = status === GRAPPLED ? (currentAdapter()?.statuses.grappled ?? status) : status;
  return isKnownStatus(id) ? id : undefined;
}

/** Whether an effect is active, bears the system's Grappled status, and is not one of Clinch's conditions. */
export function givesGrappled(effect: EffectDoc): boolean {
  const id =
    effect.statuses.size > 0 && rawFlag(effect, CONDITION_FLAG) === undefined && tierStatus(GRAPPLED);
  return Boolean(id && effect.active && effect.statuses.has(id));
}

/** Listens to a hook that an adapter names. Foundry's types do not know a game system's hooks. */
export function onSystemHook<Args extends unknown[]>(name: string, listener: (...args: Args) => void): void {
  (Hooks.on.bind(Hooks) as (hook: string, fn: typeof listener) => number)(name, listener);
}
