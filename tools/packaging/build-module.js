import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { compilePack } from "@foundryvtt/foundryvtt-cli";
import { rollup } from "rollup";
import ts from "typescript";
import { bundleConfig } from "../../rollup.config.js";
import { UsageError } from "./command.js";
import { missingFiles, moduleFiles, readJson, ROOT } from "./module-files.js";

/** Replaces `dist` with the bundle, the compendium packs and the API's type declarations. */
export async function buildModule(dist = path.join(ROOT, "dist")) {
  await writeBundle(dist);
  await writePacks(dist);
  await writeDeclarations(dist);
}

/** Every file of the module, from a fresh build that leaves dist/ alone: a server may be reading it. */
export async function freshModuleFiles() {
  const dist = await mkdtemp(path.join(tmpdir(), "clinch-build-"));
  try {
    await buildModule(dist);
    const files = await moduleFiles(dist);
    const missing = missingFiles(files);
    if (missing.length > 0) throw new UsageError(`module.json names missing files: ${missing.join(", ")}`);
    return files;
  } finally {
    await rm(dist, { recursive: true, force: true });
  }
}

async function writeBundle(dist) {
  const { output, ...input } = bundleConfig(dist);
  const bundle = await rollup(input);
  try {
    await bundle.write(output);
  } finally {
    await bundle.close();
  }
}

async function writePacks(dist) {
  for (const pack of (await readJson(ROOT, "module.json")).packs) {
    await compilePack(path.join(ROOT, "packs", pack.name), path.join(dist, path.relative("dist", pack.path)));
  }
}

async function writeDeclarations(dist) {
  const { compilerOptions } = await readJson(ROOT, "tsconfig.json");
  const program = ts.createProgram([path.join(ROOT, "src/public.ts")], {
    ...ts.convertCompilerOptionsFromJson(compilerOptions, ROOT).options,
    types: [],
    noCheck: true,
    noEmit: false,
    declaration: true,
    emitDeclarationOnly: true,
    rootDir: path.join(ROOT, "src"),
    outDir: path.join(dist, "types"),
  });
  const problems = [...program.getOptionsDiagnostics(), ...program.emit().diagnostics];
  if (problems.length > 0) throw new UsageError(ts.formatDiagnostics(problems, ts.createCompilerHost({})));
}
