import { standBy } from "../referee/transport/election";
import { gmIds } from "../world/documents";
import { templatePath } from "../world/module";
import { saveSetting, setting } from "../world/settings";
import { currentAdapter } from "../world/system";
import { t } from "../world/text";

/** One card, once a world. */
export async function welcome(): Promise<void> {
  if (setting("welcomed") || !(await standBy()) || setting("welcomed")) return;
  await saveSetting("welcomed", true);
  const context = { needsSetup: !currentAdapter() };
  const content = await foundry.applications.handlebars.renderTemplate(templatePath("welcome"), context);
  await ChatMessage.implementation.create({
    content,
    whisper: gmIds(),
    speaker: { alias: t("Title.welcome") },
  });
}
