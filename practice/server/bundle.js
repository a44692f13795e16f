import { createHash } from "node:crypto";
import { mkdir, readFile, readdir, rename, stat, writeFile } from "node:fs/promises";
import path from "node:path";
import { fileURLToPath } from "node:url";

const CACHE = fileURLToPath(new URL("../../node_modules/.cache/practice-table.js", import.meta.url));

async function signatureOf(folder) {
  const scripts = (await readdir(folder, { recursive: true })).filter((name) => name.endsWith(".js")).sort();
  const stats = await Promise.all(scripts.map((name) => stat(path.join(folder, name))));
  const listing = scripts.map((name, index) => [name, stats[index].mtimeMs, stats[index].size]).join();
  return `// ${createHash("sha256").update(listing).digest("hex")}\n`;
}

async function build(folder) {
  const { rollup } = await import("rollup");
  const bundle = await rollup({ input: path.join(folder, "boot.js"), treeshake: false, logLevel: "silent" });
  const { output } = await bundle.generate({ format: "es", inlineDynamicImports: true });
  await bundle.close();
  return output[0].code;
}

/** Renamed into place, because test files run side by side. */
async function store(script) {
  await mkdir(path.dirname(CACHE), { recursive: true });
  await writeFile(`${CACHE}.${process.pid}`, script);
  await rename(`${CACHE}.${process.pid}`, CACHE);
}

/** The client as one script. Each test page starts with an empty cache, so separate files double its load time. */
export async function bundleClient(folder) {
  const signature = await signatureOf(folder);
  const cached = await readFile(CACHE, "utf8").catch(() => "");
  if (cached.startsWith(signature)) return cached;
  const script = signature + (await build(folder));
  await store(script);
  return script;
}
