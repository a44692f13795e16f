/** Probes of how Foundry stores a world setting. Each run has a setting of its own, which its probes delete again. */

import { call, get } from "../../../systems/reading/values";
import { worldSettings } from "../../../world/documents";
import { MODULE } from "../../../world/module";
import { hooksSettled, type Probe } from "./probe";

function nameFor(run: unknown): string {
  return `probe${String(run)}`;
}

export async function removeScratchSetting(run: unknown): Promise<void> {
  await worldSettings()
    .find(({ key }) => key === `${MODULE}.${nameFor(run)}`)
    ?.delete();
}

/** Foundry's types take only the names that a module has declared, so the scratch setting is reached through `call`. */
async function withSetting(run: string, ask: (name: string) => Promise<boolean>): Promise<boolean> {
  call(game.settings, "register", MODULE, nameFor(run), { scope: "world", type: Object, default: {} });
  try {
    return await ask(nameFor(run));
  } finally {
    await removeScratchSetting(run);
  }
}

export const SETTING_PROBES = {
  settingDocument: {
    needed: true,
    ask: ({ run }) =>
      withSetting(run, async (name) => {
        const read = (): unknown => get(call(game.settings, "get", MODULE, name), "count");
        const setting = await Setting.implementation.create({
          key: `${MODULE}.${name}`,
          value: JSON.stringify({ count: 1 }),
        });
        const first = read();
        await setting?.update({ value: JSON.stringify({ count: 2 }) });
        return first === 1 && read() === 2;
      }),
  },

  settingOptions: {
    ask: ({ run }) =>
      withSetting(run, async (name) => {
        let isPassed = false;
        const hook = Hooks.on("createSetting", (_setting, options) => {
          isPassed ||= get(options, "clinchProbe") === run;
        });
        try {
          await call(game.settings, "set", MODULE, name, { count: 1 }, { clinchProbe: run });
          await hooksSettled();
          return isPassed;
        } finally {
          Hooks.off("createSetting", hook);
        }
      }),
  },
} satisfies Record<string, Probe>;
