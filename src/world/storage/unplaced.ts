/**
 * The world setting `unplaced`, which stores the brawls and offers of creatures that are on no scene. The referee
 * writes the setting as the document that it is, so that the write is sent and stamped like any other.
 */

import { MODULE } from "../module";
import { isSetting, settingDocument, settingUuid } from "./setting-documents";

export function isUnplacedSetting(setting: Setting.Implementation): boolean {
  return isSetting("unplaced", setting);
}

export function unplacedSetting(): Setting.Implementation | undefined {
  return settingDocument("unplaced");
}

export function unplacedUuid(): string {
  return settingUuid("unplaced");
}

/** The setting's unchecked lists, by name. Undefined if the setting holds something else altogether. */
export function unplacedLists(): Record<string, unknown> | undefined {
  const value: unknown = game.settings.get(MODULE, "unplaced");
  return foundry.utils.getType(value) === "Object" ? { ...(value as object) } : undefined;
}

/** The setting's value as its document stores it, with these lists replaced. An empty list is left out. */
export function unplacedValue(lists: Record<string, unknown[]>): string {
  const entries = Object.entries({ ...unplacedLists(), ...lists });
  return JSON.stringify(Object.fromEntries(entries.filter(([name]) => lists[name]?.length !== 0)));
}
