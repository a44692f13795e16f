import { mkdir, mkdtemp, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";

/** Writes a tiny module into a new scratch folder, which the caller removes. */
export async function writeTinyModule(manifest = {}) {
  const scratch = await mkdtemp(path.join(tmpdir(), "practice-test-"));
  const folder = path.join(scratch, "tiny");
  const languages = ["en", "de"].map((lang) => ({ lang, path: `${lang}.json` }));
  const files = {
    "module.json": JSON.stringify({
      id: "tiny",
      title: "Tiny",
      version: "1",
      socket: true,
      esmodules: ["main.js"],
      languages,
      ...manifest,
    }),
    "main.js": `Hooks.once("init", () => (globalThis.userAtInit = game.user));`,
    "en.json": JSON.stringify({ "TINY.Yes": "Yes", "TINY.No": "No" }),
    "de.json": JSON.stringify({ TINY: { Yes: "Ja" } }),
    ".hidden": "hidden",
    "../outside.txt": "outside",
  };
  await mkdir(folder);
  for (const [name, text] of Object.entries(files)) await writeFile(path.join(folder, name), text);
  return { scratch, folder };
}
