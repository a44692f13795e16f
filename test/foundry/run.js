import { readdir } from "node:fs/promises";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { startVitest } from "vitest/node";
import { FILES_LEFT_OUT, FOLDERS } from "./left-out.js";
import { Report } from "./report.js";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** Vite writes paths with forward slashes everywhere. */
const idOf = (file) => path.join(ROOT, file).replaceAll(path.sep, "/");

const STAND_INS = new Map([
  [idOf("test/support/table.js"), idOf("test/foundry/table.js")],
  [idOf("test/support-ui/gestures.js"), idOf("test/foundry/gestures.js")],
]);

/** The ordinary tests run unchanged: only what they import is swapped. */
const swapImports = {
  name: "foundry-table",
  enforce: "pre",
  async resolveId(source, importer) {
    const standIn = STAND_INS.get((await this.resolve(source, importer))?.id);
    return standIn === importer ? null : standIn;
  },
};

async function chooseFiles(filters, report) {
  const names = await readdir(path.join(ROOT, "test"), { recursive: true });
  const files = names
    .map((name) => `test/${name.replaceAll(path.sep, "/")}`)
    .filter((file) => file.endsWith(".test.js"))
    .filter((file) => filters.length === 0 || filters.some((filter) => file.includes(filter)));
  return files.sort().filter((file) => {
    const reason = FOLDERS.includes(file.split("/")[1]) ? FILES_LEFT_OUT[file] : "It is not about Foundry.";
    if (reason) report.leaveOut(file, reason);
    return !reason;
  });
}

/** Runs the tests whose paths contain one of `filters`, one file at a time, since they share the world. */
export async function runTests(world, { filters, name }) {
  const report = new Report();
  const include = await chooseFiles(filters, report);
  if (include.length === 0) return report;
  const options = {
    config: false,
    root: ROOT,
    watch: false,
    include,
    testNamePattern: name,
    reporters: [report],
    provide: { world },
    fileParallelism: false,
    testTimeout: 300_000,
    hookTimeout: 300_000,
    expect: { poll: { timeout: 30_000 } },
  };
  const vitest = await startVitest("test", [], options, { plugins: [swapImports] });
  await vitest.close();
  return report;
}
