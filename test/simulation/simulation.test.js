import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";

const SEEDS = 80;
const FAULTS = ["drop", "fail", "freeze", "hang", "kill", "late", "reload", "restart", "slow", "veto"];

/** In a process of its own, since the script's flags for Node halve the work of starting so many tabs. */
function simulate(...options) {
  const [, ...args] = JSON.parse(readFileSync("package.json", "utf8")).scripts.simulate.split(" ");
  return new Promise((resolve) =>
    execFile(process.execPath, [...args, `--seeds=${SEEDS}`, ...options], (error, out, errors) =>
      resolve({ passed: !error, output: out + errors }),
    ),
  );
}

test(`the promises hold through ${SEEDS} seeded runs, which meet every kind of fault and need few excuses`, async () => {
  const { passed, output } = await simulate();
  expect(output).toContain(`${SEEDS} seeds. Failed: none.`);
  expect(passed, output).toBe(true);
  for (const kind of FAULTS) expect(output).toMatch(new RegExp(`^Faults:.* ${kind} \\d`, "m"));
}, 400_000);

test("the same runs fail if late writes are only warned of, and never reversed", async () => {
  const { passed, output } = await simulate("--never-reverse", "--bail");
  expect(output).toMatch(/Failed: \d/);
  expect(passed).toBe(false);
}, 400_000);
