import { existsSync } from "node:fs";
import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { unzipSync } from "fflate";
import { writeFiles } from "../tools/packaging/module-files.js";
import { findBrowser } from "./support/browser.js";

/** Points CLINCH_MODULE at the module as users get it, unzipped from a fresh release, unless it is set. */
export default async function setUp() {
  findBrowser();
  const given = process.env.CLINCH_MODULE;
  if (given) {
    if (!existsSync(given)) throw new Error(`CLINCH_MODULE names ${given}, which does not exist.`);
    process.env.CLINCH_MODULE = path.resolve(given);
    return;
  }
  const scratch = await unzipFreshRelease();
  process.env.CLINCH_MODULE = path.join(scratch, "clinch");
  return async function tearDown() {
    delete process.env.CLINCH_MODULE;
    await rm(scratch, { recursive: true, force: true });
  };
}

async function unzipFreshRelease() {
  // The compiler takes a second to load, which a run against a given module need not pay.
  const { freshModuleFiles } = await import("../tools/packaging/build-module.js");
  const { writeRelease } = await import("../tools/packaging/release.js");
  const files = await freshModuleFiles();
  const scratch = await mkdtemp(path.join(tmpdir(), "clinch-test-"));
  await writeRelease(scratch, files);
  await writeFiles(path.join(scratch, "clinch"), unzipSync(await readFile(path.join(scratch, "module.zip"))));
  return scratch;
}
