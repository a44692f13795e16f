import { gmIds } from "../referee/cards/placement";
import { upkeep } from "../referee/transport/queue";
import { templatePath } from "../world/module";
import { saveSetting, setting } from "../world/settings";
import { currentAdapter } from "../world/system";
import { t } from "../world/text";

/** One card, once a world. */
export function welcome(): Promise<void> {
  if (setting("welcomed")) return Promise.resolve();
  return upkeep(async () => {
    if (setting("welcomed")) return;
    await saveSetting("welcomed", true);
    const context = { needsSetup: !currentAdapter() };
    const content = await foundry.applications.handlebars.renderTemplate(templatePath("welcome"), context);
    await ChatMessage.implementation.create({
      content,
      whisper: gmIds(),
      speaker: { alias: t("Title.welcome") },
    });
  });
}
