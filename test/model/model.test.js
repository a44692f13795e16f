import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";

const SEQUENCES = 220;

/** In a process of its own, since the script's flags for Node save a quarter of the work. */
function search() {
  const [, ...args] = JSON.parse(readFileSync("package.json", "utf8")).scripts.model.split(" ");
  return new Promise((resolve) =>
    execFile(process.execPath, [...args, `--sequences=${SEQUENCES}`], (_error, out, errors) =>
      resolve(out + errors),
    ),
  );
}

test(`the rules hold through ${SEQUENCES} seeded sequences, which play every move of the registry`, async () => {
  const output = await search();
  expect(output).toContain("Broken: none.");
  expect(output.match(/^Never reached: .*/m)[0]).toBe("Never reached: none.");
}, 400_000);
