import { existsSync, lstatSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { mkdir, mkdtemp, rename, rm } from "node:fs/promises";
import path from "node:path";
import { UsageError } from "./command.js";
import { ROOT, writeFiles } from "./module-files.js";

export const WHICH_FOLDER =
  'Name Foundry\'s user data folder ("User Data Path" on its configuration screen), or the Data folder inside it.';

/** Where Clinch belongs, given Foundry's user data folder or its Data folder. */
export function installFolder(dir) {
  if (!existsSync(dir)) throw new UsageError(`${dir} does not exist. ${WHICH_FOLDER}`);
  if (!statSync(dir).isDirectory()) throw new UsageError(`${dir} is not a folder. ${WHICH_FOLDER}`);
  const entries = readdirSync(dir);
  const has = (name) => entries.includes(name);
  if (has("Data")) return path.join(dir, "Data/modules/clinch");
  if (path.basename(dir) === "Data" || (has("modules") && (has("systems") || has("worlds")))) {
    return path.join(dir, "modules/clinch");
  }
  // A user data folder is empty until Foundry first starts.
  if (entries.length === 0 && path.basename(dir) !== "modules") return path.join(dir, "Data/modules/clinch");
  throw new UsageError(`${dir} does not look like a Foundry data folder. ${WHICH_FOLDER}`);
}

export function isThisRepository(folder) {
  return existsSync(folder) && realpathSync(folder) === realpathSync(ROOT);
}

/** Throws unless `folder` is absent, empty, or an installed copy of Clinch. */
export function assertReplaceable(folder) {
  const obstacle = obstacleAt(folder);
  if (obstacle) throw new UsageError(`${folder} ${obstacle}, so it was left alone. Move it away first.`);
}

function obstacleAt(folder) {
  const stats = lstatSync(folder, { throwIfNoEntry: false });
  if (!stats) return null;
  if (stats.isSymbolicLink()) return "is a link";
  if (!stats.isDirectory()) return "is not a folder";
  const entries = readdirSync(folder);
  if (entries.includes(".git") || entries.includes("src")) return "holds source code";
  if (realpathSync(ROOT).startsWith(realpathSync(folder) + path.sep)) return "holds this repository";
  return entries.length === 0 || manifestId(folder) === "clinch" ? null : "is not an install of Clinch";
}

function manifestId(folder) {
  try {
    return JSON.parse(readFileSync(path.join(folder, "module.json"), "utf8")).id;
  } catch {
    return null;
  }
}

/** Writes the new copy beside the old one and swaps them, so that a failure leaves the old one whole. */
export async function install(folder, files) {
  assertReplaceable(folder);
  await mkdir(path.dirname(folder), { recursive: true });
  const staging = await mkdtemp(path.join(path.dirname(folder), ".clinch-"));
  const [incoming, outgoing] = [path.join(staging, "new"), path.join(staging, "old")];
  try {
    await writeFiles(incoming, files);
    if (existsSync(folder)) await rename(folder, outgoing);
    await rename(incoming, folder);
  } catch (error) {
    if (existsSync(outgoing)) await rename(outgoing, folder);
    throw error;
  } finally {
    await rm(staging, { recursive: true, force: true });
  }
}
