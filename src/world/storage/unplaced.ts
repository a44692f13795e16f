/**
 * The world setting `unplaced`, which stores the brawls and offers of creatures that are on no scene. The referee
 * writes the setting as the document that it is, so that the write is sent and stamped like any other.
 */

import { worldSettings } from "../documents";
import { MODULE } from "../module";

type SettingDoc = Setting.Implementation;

const KEY = `${MODULE}.unplaced` as const;

/** A fixed id, so that two referees that race cannot give the world two such settings. */
const ID = `${MODULE}Unplaced00`;

/** A player may store a setting of her own under any key. Such a setting has a `user`, and does not count. */
export function isUnplacedSetting({ key, user }: SettingDoc): boolean {
  return key === KEY && !user;
}

/** The setting's document, which does not exist until the first write. */
export function unplacedSetting(): SettingDoc | undefined {
  return worldSettings().find(isUnplacedSetting);
}

export function unplacedUuid(): string {
  return `Setting.${unplacedSetting()?.id ?? ID}`;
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

export function newUnplacedSetting(value: string): Setting.CreateData & { _id: string } {
  return { _id: worldSettings().has(ID) ? foundry.utils.randomID() : ID, key: KEY, value };
}
