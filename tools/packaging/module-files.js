import { existsSync } from "node:fs";
import { mkdir, readdir, readFile, stat, writeFile } from "node:fs/promises";
import path from "node:path";

export const ROOT = path.resolve(import.meta.dirname, "../..");

export async function readJson(...segments) {
  return JSON.parse(await readFile(path.join(...segments), "utf8"));
}

/** The contents of the file or folder at `source`, keyed by paths that start with `name` and use `/`. */
export async function readFiles(source, name = "") {
  if (!(await stat(source)).isDirectory()) return { [name]: await readFile(source) };
  const files = {};
  for (const child of (await readdir(source)).sort()) {
    if (child.startsWith(".")) continue;
    Object.assign(files, await readFiles(path.join(source, child), path.posix.join(name, child)));
  }
  return files;
}

export async function writeFiles(folder, files) {
  for (const [name, contents] of Object.entries(files)) {
    const file = path.join(folder, name);
    await mkdir(path.dirname(file), { recursive: true });
    await writeFile(file, contents);
  }
}

/** What ships, with `dist` as the build. package.json's `files` is the one list, so npm ships the same. */
export async function moduleFiles(dist) {
  const files = {};
  for (const entry of (await readJson(ROOT, "package.json")).files) {
    const source = entry === "dist" ? dist : path.join(ROOT, entry);
    if (existsSync(source)) Object.assign(files, await readFiles(source, entry));
  }
  return files;
}

/** The files that the manifest tells Foundry to load, and that `files` lacks. */
export function missingFiles(files) {
  const manifest = JSON.parse(files["module.json"].toString());
  const loaded = [
    ...manifest.esmodules,
    ...manifest.styles.map((style) => style.src),
    ...manifest.languages.map((language) => language.path),
    ...manifest.packs.map((pack) => `${pack.path}/CURRENT`),
  ];
  return loaded.filter((name) => !(name in files));
}
