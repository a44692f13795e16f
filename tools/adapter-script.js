import path from "node:path";
import { rollup } from "rollup";
import { bundleConfig } from "../rollup.config.js";

const ENTRY = "adapters";
const SOURCES = ["systems/registry.ts", "systems/configured.ts", "rules/creatures/guess.ts"];

/** The adapters without the rest of the module, as a script that defines the global `adapters`. */
export async function adapterScript() {
  const files = SOURCES.map((file) => JSON.stringify(path.resolve(import.meta.dirname, "../src", file)));
  const entry = {
    name: "adapters-entry",
    resolveId: (id) => (id === ENTRY ? id : null),
    load: (id) => (id === ENTRY ? files.map((file) => `export * from ${file};`).join("\n") : null),
  };
  const compiler = bundleConfig().plugins.find(({ name }) => name === "typescript");
  const bundle = await rollup({ input: ENTRY, plugins: [entry, compiler] });
  const { output } = await bundle.generate({ format: "iife", name: ENTRY, sourcemap: true });
  await bundle.close();
  return output[0].code;
}
