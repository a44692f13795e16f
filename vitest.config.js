import { defineConfig } from "vitest/config";
import { SlowestFirst } from "./test/support/slowest-first.js";

// A project that extended this file would take its `maxWorkers` over the command line's.
const shared = {
  // Loading Vitest and Playwright afresh would cost each file a second.
  isolate: false,
  // Each test starts fresh clients, which are gone before optimising their code has paid off.
  execArgv: ["--min-semi-space-size=32", "--max-semi-space-size=64", "--no-opt", "--single-threaded"],
  setupFiles: "test/support/fresh-modules.js",
};

export default defineConfig({
  test: {
    // A test at the table spends part of its time waiting, so one file does not fill a core.
    maxWorkers: 3,
    sequence: { sequencer: SlowestFirst },
    projects: [
      { test: { ...shared, name: "unit", include: ["test/unit/**/*.test.js"], testTimeout: 30_000 } },
      {
        test: {
          ...shared,
          name: "table",
          include: ["test/**/*.test.js"],
          exclude: ["test/unit/**"],
          setupFiles: [shared.setupFiles, "test/support/keep-browser.js"],
          globalSetup: "test/global-setup.js",
          env: { CLINCH_PAINT: process.env.CLINCH_PAINT ?? "no" },
          // Node loads the table itself, so a worker compiles the client and starts a browser once for all its files.
          server: { deps: { external: [/\/practice\/(client|node|server)\//, /\/shared-browser\.js$/] } },
          testTimeout: 120_000,
          hookTimeout: 120_000,
          expect: { poll: { timeout: 15_000 } },
        },
      },
    ],
  },
});
