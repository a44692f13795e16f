import { expect, onTestFinished, test } from "vitest";
import { axeViolations } from "../support-ui/gestures.js";
import { openTable } from "../support/table.js";

test("axe judges contrast, although the tests' pages are not painted", async () => {
  const table = await openTable({ module: null });
  onTestFinished(() => table.close());
  const page = await table.join("gm");
  await page.evaluate(() => {
    const style = "position: fixed; inset: 0; z-index: 9999; color: #eee; background: #fff";
    document.body.insertAdjacentHTML("beforeend", `<p id="faint" style="${style}">Faint words</p>`);
  });
  expect(await axeViolations(page.locator("#faint"))).toEqual(["color-contrast: #faint"]);
});
