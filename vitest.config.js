import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    // Each browser test file runs a server and a browser beside its worker.
    maxWorkers: 2,
    projects: [
      { test: { name: "unit", include: ["src/**/*.test.js"], testTimeout: 30_000 } },
      {
        test: {
          name: "browser",
          include: ["test/**/*.test.js"],
          globalSetup: "test/global-setup.js",
          testTimeout: 120_000,
          hookTimeout: 120_000,
          expect: { poll: { timeout: 15_000 } },
        },
      },
    ],
  },
});
