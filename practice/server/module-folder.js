import { cp, mkdtemp, readFile, readdir, rm, stat } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { fileInside } from "./files.js";

const packCache = new Map();

export async function readManifest(folder) {
  const file = path.join(folder, "module.json");
  try {
    return JSON.parse(await readFile(file, "utf8"));
  } catch (error) {
    const cause = error instanceof SyntaxError ? "is not valid JSON" : "was not found";
    throw new Error(`${file} ${cause}. Name a folder that holds an unpacked module.`, { cause: error });
  }
}

/** The manifest and the documents of its packs. Throws, with the cause, if Foundry would not load the module. */
export async function readModule(folder, generation) {
  const manifest = await readManifest(folder);
  for (const field of ["id", "title", "version"]) {
    if (!manifest[field]) throw new Error(`The module's manifest has no "${field}".`);
  }
  const { minimum = 0, maximum = Infinity } = manifest.compatibility ?? {};
  if (generation < parseInt(minimum) || generation > parseInt(maximum)) {
    throw new Error(`The module's manifest rules out Foundry v${generation}.`);
  }
  manifest.styles = (manifest.styles ?? []).map((style) =>
    typeof style === "string" ? { src: style } : style,
  );
  const files = [
    ...(manifest.esmodules ?? []),
    ...manifest.styles.map((style) => style.src),
    ...[...(manifest.languages ?? []), ...(manifest.packs ?? [])].map((entry) => entry.path),
  ];
  for (const file of files) {
    if (!(await fileInside(folder, file)))
      throw new Error(`The module's manifest names ${file}, which is not in ${folder}.`);
  }
  const packs = [];
  for (const pack of manifest.packs ?? [])
    packs.push({ ...pack, documents: await readPack(path.join(folder, pack.path)) });
  return { manifest, packs };
}

async function readPack(folder) {
  const stats = await Promise.all((await readdir(folder)).map((name) => stat(path.join(folder, name))));
  const signature = stats.map(({ mtimeMs, size }) => `${mtimeMs}:${size}`).join();
  if (packCache.get(folder)?.signature !== signature)
    packCache.set(folder, { signature, documents: extract(folder) });
  return packCache.get(folder).documents;
}

/** Opening a LevelDB locks and rewrites it, so a copy is read. */
async function extract(folder) {
  const { extractPack } = await import("@foundryvtt/foundryvtt-cli");
  const scratch = await mkdtemp(path.join(tmpdir(), "practice-pack-"));
  const documents = [];
  function transformEntry(entry) {
    if (!entry._key.startsWith("!folders")) documents.push(entry);
    return false;
  }
  try {
    await cp(folder, path.join(scratch, "pack"), { recursive: true });
    await extractPack(path.join(scratch, "pack"), path.join(scratch, "out"), { transformEntry });
    return documents;
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}
