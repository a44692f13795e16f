/** Registers, reads and saves Clinch's settings. */

import * as v from "valibot";
import {
  badPrices,
  checkTiers,
  DEFAULT_TIERS,
  type HouseRules,
  type Prices,
  type Tables,
  withUsualEffects,
} from "../../rules/house-rules";
import { maybe } from "../../rules/maybe";
import { DEFAULT_PRICES } from "../../rules/moves/purchases/registry";
import {
  EXTRAS,
  type Preset,
  SETTING_KEYS,
  type SettingDefinition,
  type SettingKey,
  SETTINGS,
  settingValues,
  type SettingValues,
} from "../../rules/settings";
import { findAdapter } from "../../systems/registry";
import { Blocked } from "../failure";
import { FORMAT, MODULE } from "../module";
import { lookUp, notify, t } from "../text/text";
import { storedHouseMoves } from "./house-moves";
import { format, readStored } from "./read-stored";

/** The settings that are edited in windows of their own. Each is an empty object until the GM saves its window. */
const OBJECT_SETTINGS = ["tables", "houseMoves", "systemMap"] as const;

export type StoredSettings = SettingValues & Record<(typeof OBJECT_SETTINGS)[number] | "unplaced", object>;

type Registration = Pick<foundry.helpers.ClientSettings.SettingConfig, "scope" | "config"> & {
  type: unknown;
  default: unknown;
  name?: string;
  hint?: string;
  range?: { min: number; max: number; step: number };
  choices?: Record<string, string>;
  onChange?(): void;
};

const tablesSchema = v.pipe(
  v.object({
    v: format,
    tiers: v.pipe(
      v.array(
        v.object({
          id: v.string(),
          name: v.string(),
          ...v.entriesFromList(["above", "attack", "damage", "ac"], v.number()),
          status: v.exactOptional(v.string()),
          ...v.entriesFromList(["canWalk", "stopsSpells"], v.exactOptional(v.boolean())),
        }),
      ),
      v.transform((rows) =>
        rows.map((row) => withUsualEffects(row, rows.find(({ id }) => id === "restrained")?.above)),
      ),
    ),
    // A purchase that was added after the GM saved the prices has its default price.
    prices: v.pipe(
      v.record(v.string(), v.number()),
      v.transform((saved): Prices =>
        Object.fromEntries(
          Object.entries(DEFAULT_PRICES).map(([name, price]) => [name, saved[name] ?? price]),
        ),
      ),
    ),
  }),
  v.check((tables) => !checkTiers(tables.tiers) && !badPrices(tables.prices).length),
);

/**
 * Rounds a stored number and raises it to the setting's minimum, since a macro can store what the window would
 * refuse.
 */
function wholeNumber(stored: unknown, { default: usual, range }: SettingDefinition): unknown {
  const value = Math.round(typeof stored === "number" ? stored : NaN);
  return Number.isFinite(value) ? Math.max(range?.min ?? 0, value) : usual;
}

export function setting<Key extends SettingKey>(key: Key): SettingValues[Key] {
  const definition: SettingDefinition = SETTINGS[key];
  const stored: unknown = game.settings.get(MODULE, key);
  return (definition.range ? wholeNumber(stored, definition) : stored) as SettingValues[Key];
}

function defaultOf(key: SettingKey): SettingDefinition["default"] {
  if (key === "advantage") return Boolean(findAdapter(game.system.id)?.advantageIn);
  // A GM who chose "As published" in a release without stunts has every other extra off, and no value stored for stunts.
  if (key === "stunts") return EXTRAS.some((extra) => extra !== key && setting(extra));
  return SETTINGS[key].default;
}

export function registerSettings(onChange: () => void): void {
  function register(key: keyof StoredSettings, data: Registration): void {
    // Foundry's types want each setting's own type, which a loop over all of them cannot name.
    game.settings.register(
      MODULE,
      key as "commentary",
      data as foundry.helpers.ClientSettings.RegisterData<BooleanConstructor, "clinch", "commentary">,
    );
  }
  for (const key of SETTING_KEYS) {
    const { scope = "world", hidden, range, choices }: SettingDefinition = SETTINGS[key];
    const usual = defaultOf(key);
    const labels = Object.entries(choices ?? {}).map(([value, text]) => [value, `CLINCH.${text}`] as const);
    register(key, {
      scope,
      config: !hidden,
      type: usual.constructor,
      default: usual,
      ...maybe(!hidden && { name: `CLINCH.Setting.${key}`, hint: `CLINCH.SettingHint.${key}`, onChange }),
      ...maybe(range && { range: { ...range, step: 1 } }),
      ...maybe(choices && { choices: Object.fromEntries(labels) }),
    });
  }
  for (const key of OBJECT_SETTINGS)
    register(key, { scope: "world", config: false, type: Object, default: {}, onChange });
  register("unplaced", { scope: "world", config: false, type: Object, default: {} });
  for (const hook of ["createSetting", "updateSetting", "deleteSetting"] as const)
    Hooks.on(hook, refreshDefaults);
}

/** Advantage's default follows the adapter, and the default of stunts follows the other extras. Call this when either changes. */
export function refreshDefaults(): void {
  for (const key of ["advantage", "stunts"] as const) {
    const registered = game.settings.settings.get(`${MODULE}.${key}`);
    if (registered) registered.default = defaultOf(key);
  }
}

/** The keys of the settings that differ from the preset. */
export function departuresFrom(preset: Preset): SettingKey[] {
  return SETTING_KEYS.filter((key) => key in preset && setting(key) !== preset[key]);
}

export async function savePreset(preset: Preset): Promise<void> {
  const values = { ...settingValues(setting), ...preset };
  await Promise.all(departuresFrom(preset).map((key) => game.settings.set(MODULE, key, values[key])));
  const [vetoed] = departuresFrom(preset);
  if (vetoed) throw new Blocked(lookUp(`Setting.${vetoed}`));
}

/**
 * Returns false, which stops the write, if one of Clinch's number settings is being saved blank. Foundry's settings
 * window submits an emptied field whatever its range.
 */
export function refuseBlankNumber(id: string, json: unknown): boolean {
  const key = SETTING_KEYS.find((each) => id === `${MODULE}.${each}` && "range" in SETTINGS[each]);
  if (!key || ![null, "null", '""'].includes(json as string)) return true;
  notify(
    "warn",
    t("Refusal.blankSetting", { setting: lookUp(`Setting.${key}`), value: String(setting(key)) }),
  );
  return false;
}

/** An object setting's value, or undefined while the setting is empty or cannot be read. */
export function objectSetting<T>(
  key: (typeof OBJECT_SETTINGS)[number],
  schema: v.GenericSchema<unknown, T>,
): T | undefined {
  const raw = game.settings.get(MODULE, key);
  if (!raw || !Object.keys(raw).length) return undefined;
  return readStored(schema, raw, { uuid: key, name: t(`Setting.${key}`) });
}

/** Saves the GM's tiers and prices. Called with no argument, restores the built-in ones. */
export async function saveTables(tables?: Tables): Promise<void> {
  await game.settings.set(MODULE, "tables", tables ? { v: FORMAT, ...tables } : {});
}

export function houseRules(): HouseRules {
  const { tiers = DEFAULT_TIERS, prices = DEFAULT_PRICES } = objectSetting("tables", tablesSchema) ?? {};
  return { ...settingValues(setting), tiers, prices, houseMoves: storedHouseMoves().moves };
}
