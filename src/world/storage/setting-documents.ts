/** The documents of the world settings that actions write. */

import { worldSettings } from "../documents";
import { MODULE } from "../module";

type SettingDoc = Setting.Implementation;

/** Fixed ids, so that two referees that race to create a setting cannot give the world two of that name. */
const IDS = { unplaced: `${MODULE}Unplaced00`, houseMoves: `${MODULE}HouseMoves` };

type Name = keyof typeof IDS;

/** A player may store a setting of her own under any key. Such a setting has a `user`, and does not count. */
export function isSetting(name: Name, { key, user }: SettingDoc): boolean {
  return key === `${MODULE}.${name}` && !user;
}

/** The setting's document, which does not exist until the first write. */
export function settingDocument(name: Name): SettingDoc | undefined {
  return worldSettings().find((setting) => isSetting(name, setting));
}

export function settingUuid(name: Name): string {
  return `Setting.${settingDocument(name)?.id ?? IDS[name]}`;
}

/** The data for creating the setting. `value` is JSON text. */
export function newSetting(name: Name, value: string): Setting.CreateData & { _id: string } {
  const _id = worldSettings().has(IDS[name]) ? foundry.utils.randomID() : IDS[name];
  return { _id, key: `${MODULE}.${name}`, value };
}
