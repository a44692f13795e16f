import path from "node:path";
import { parseArgs } from "node:util";
import { freshModuleFiles } from "./packaging/build-module.js";
import { runCommand } from "./packaging/command.js";
import { ROOT } from "./packaging/module-files.js";
import { releaseStamp, writeRelease } from "./packaging/release.js";

await runCommand(async () => {
  const { tag } = parseArgs({ options: { tag: { type: "string" } } }).values;
  const stamp = tag === undefined ? {} : releaseStamp(tag, process.env);
  await writeRelease(path.join(ROOT, "release"), await freshModuleFiles(), stamp);
  console.log("Wrote release/module.zip and release/module.json.");
});
