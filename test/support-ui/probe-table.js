import { fileURLToPath } from "node:url";
import { openTable } from "../support/table.js";

/** A table with the probe module, a small package that uses the interface as Clinch does. */
export function openProbeTable(options) {
  return openTable({ module: fileURLToPath(new URL("probe", import.meta.url)), sample: false, ...options });
}

/** What the probe module has recorded since this was last called. */
export function takeEvents(page) {
  return page.evaluate(() => globalThis.probe.events.splice(0));
}
