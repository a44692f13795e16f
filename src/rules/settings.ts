/**
 * Clinch's simple settings. One entry here registers a setting, lists it in the settings window and types its
 * value.
 */

import type { TextKey } from "./phrases";

/** An extra is one of Clinch's additions to the published rules. Each has a setting of the same name, its switch. */
export const EXTRAS = ["prisoners", "dragging", "grips", "advantage", "stunts"] as const;

export type Extra = (typeof EXTRAS)[number];

export interface SettingDefinition {
  default: boolean | number | string;
  /** The setting is part of this extra, and counts as off while the extra is off. */
  extra?: Extra;
  /** Defaults to "world". */
  scope?: "world" | "client";
  /** The setting is left out of the settings window. */
  hidden?: true;
  /** The allowed range, for a setting that is a whole number. */
  range?: { min: number; max: number };
  choices?: Record<string, TextKey>;
}

export const SETTINGS = {
  brawlPoints: { default: true },
  controlPoints: { default: true },
  prisoners: { default: true },
  dragging: { default: true },
  grips: { default: true },
  /** In a game system that has advantage, the setting is registered as on by default. */
  advantage: { default: false },
  /** While every extra above is off, the setting is registered as off by default. */
  stunts: { default: true },
  carryOver: { default: false },
  chokeRounds: { default: 3, range: { min: 1, max: 20 } },
  /** When this setting is off, each lock costs its holder one die in an exchange. */
  holderKeepsDice: { default: true },
  tackleBonus: { default: 4, range: { min: 0, max: 20 } },
  askSave: { default: true },
  hpBasis: { default: "max", choices: { max: "Stat.hpMax", current: "Stat.hpValue" } },
  blockMovement: { default: true },
  squeeze: { default: true, extra: "grips" },
  adoptGrappled: { default: true, extra: "grips" },
  collisions: { default: false },
  shovePushes: { default: false },
  dragTier: {
    default: "restrained",
    choices: { restrained: "Setting.dragRestrained", any: "Setting.dragAny" },
  },
  npcTurnCards: { default: false },
  revealNpc: { default: false },
  commentary: { default: true },
  showLinks: { default: true, scope: "client" },
  welcomed: { default: false, hidden: true },
  knownGms: { default: "", hidden: true },
  hinted: { default: false, hidden: true, scope: "client" },
} as const satisfies Record<string, SettingDefinition>;

type Table = typeof SETTINGS;
type ValueOf<Entry extends SettingDefinition> = Entry extends { choices: object }
  ? keyof Entry["choices"]
  : Entry["default"] extends boolean
    ? boolean
    : Entry["default"] extends number
      ? number
      : string;

export type SettingKey = keyof Table;
export type SettingValues = { [Key in SettingKey]: ValueOf<Table[Key]> };

export const SETTING_KEYS = Object.keys(SETTINGS) as SettingKey[];

export function settingValues(read: (key: SettingKey) => unknown): SettingValues {
  function inForce(key: SettingKey): unknown {
    const { extra }: SettingDefinition = SETTINGS[key];
    return extra && !read(extra) ? false : read(key);
  }
  return Object.fromEntries(SETTING_KEYS.map((key) => [key, inForce(key)])) as SettingValues;
}

/** Values for some of the settings. */
export type Preset = Partial<SettingValues>;

function withEveryExtra(on: boolean): Preset {
  return Object.fromEntries(EXTRAS.map((extra) => [extra, on]));
}

export const PRESET_NAMES = ["published", "extras"] as const;

export type PresetName = (typeof PRESET_NAMES)[number];

export const PRESETS: Record<PresetName, Preset> = {
  published: { ...withEveryExtra(false), collisions: false, carryOver: false, shovePushes: false },
  extras: withEveryExtra(true),
};
