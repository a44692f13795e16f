import { zipSync } from "fflate";
import { UsageError } from "./command.js";
import { writeFiles } from "./module-files.js";

/** The manifest fields of the GitHub release for `tag`, in the repository that GitHub Actions names in `env`. */
export function releaseStamp(tag, env) {
  // Foundry compares versions part by part, so a suffix such as -beta would sort after the final release.
  const version = /^v?(\d+\.\d+\.\d+)$/.exec(tag)?.[1];
  if (!version) throw new UsageError(`The tag "${tag}" is not a version such as v1.2.3.`);
  for (const name of ["GITHUB_SERVER_URL", "GITHUB_REPOSITORY"]) {
    if (!env[name]) throw new UsageError(`${name} is not set, so the release's addresses are unknown.`);
  }
  const url = `${env.GITHUB_SERVER_URL}/${env.GITHUB_REPOSITORY}`;
  return {
    version,
    url,
    bugs: `${url}/issues`,
    changelog: `${url}/releases`,
    // Foundry looks here for updates, so this address must follow the newest release.
    manifest: `${url}/releases/latest/download/module.json`,
    download: `${url}/releases/download/${tag}/module.zip`,
  };
}

/** Writes module.zip and module.json to `folder`. Both hold the same manifest, with `stamp` applied. */
export async function writeRelease(folder, files, stamp = {}) {
  const stamped = { ...JSON.parse(files["module.json"].toString()), ...stamp };
  const manifest = Buffer.from(`${JSON.stringify(stamped, null, 2)}\n`);
  await writeFiles(folder, {
    "module.json": manifest,
    "module.zip": zipSync({ ...files, "module.json": manifest }, { level: 9 }),
  });
}
