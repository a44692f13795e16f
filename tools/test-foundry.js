import { randomUUID } from "node:crypto";
import { parseArgs } from "node:util";
import { runTests } from "../test/foundry/run.js";
import { checkServer, readServer } from "../test/foundry/server.js";
import { borrowWorld, returnWorld } from "../test/foundry/world.js";
import { runCommand } from "./packaging/command.js";

const CAVEAT = `This command has not met a real Foundry server: it has only been run against the practice table.
A failure may be its own, or a test's, and not the module's.`;

await runCommand(async () => {
  const { positionals: filters, values } = parseArgs({
    allowPositionals: true,
    options: { name: { type: "string", short: "t" } },
  });
  console.log(CAVEAT);
  const server = readServer(process.env);
  await checkServer(server);

  const password = randomUUID();
  const { id, version, core, system, systemKey, clinch } = await borrowWorld(server, password);
  console.log(`World ${id}: Foundry ${version}, ${system.id} ${system.version}, Clinch ${clinch}.`);
  try {
    const world = { url: server.url, core, systemKey, password };
    const report = await runTests(world, { filters, name: values.name });
    console.log(report.summary());
    process.exitCode = report.failed === 0 && report.passed > 0 ? 0 : 1;
  } finally {
    await returnWorld(server);
    console.log("Everything that the tests made has been removed.");
  }
});
