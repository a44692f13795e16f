import { notify, t } from "../../world/text";
import { showWindow } from "../windows/window";
import { runSelfCheck } from "./run";

export async function showSelfCheck(): Promise<void> {
  let report = "";
  await showWindow({
    name: "self-check",
    title: t("Setting.selfCheck"),
    width: 520,
    context: () => ({ report }),
    async onSubmit(_values, button, window) {
      if (button === "copy") {
        await game.clipboard.copyPlainText(report);
        notify("info", t("SelfCheck.copied"));
      } else {
        report = await runSelfCheck();
        await window.render();
      }
      return false;
    },
  });
}
