import { buildModule } from "./packaging/build-module.js";
import { runCommand } from "./packaging/command.js";

await runCommand(() => buildModule());
