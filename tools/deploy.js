import path from "node:path";
import { parseArgs } from "node:util";
import { runCommand, UsageError } from "./packaging/command.js";
import {
  assertReplaceable,
  install,
  installFolder,
  isThisRepository,
  WHICH_FOLDER,
} from "./packaging/install.js";

const NOT_WRITABLE = ["EACCES", "EBUSY", "EPERM", "EROFS"];

async function deploy(dir) {
  const folder = installFolder(dir);
  const inPlace = isThisRepository(folder);
  if (!inPlace) assertReplaceable(folder);
  // The compiler is slow to load, so a wrong folder is reported first.
  const { buildModule, freshModuleFiles } = await import("./packaging/build-module.js");
  if (inPlace) {
    await buildModule();
    return `${folder} is this repository, so it was built in place.`;
  }
  await install(folder, await freshModuleFiles());
  return `Installed Clinch in ${folder}.`;
}

await runCommand(async () => {
  const { positionals } = parseArgs({ allowPositionals: true });
  if (positionals.length !== 1 || !positionals[0]) {
    throw new UsageError(`Usage: npm run deploy -- DIR\n${WHICH_FOLDER}`);
  }
  try {
    // npm runs scripts from the repository's root, and keeps the caller's folder in INIT_CWD.
    const outcome = await deploy(path.resolve(process.env.INIT_CWD ?? ".", positionals[0]));
    console.log(`${outcome} Restart Foundry, then enable Clinch under Manage Modules.`);
  } catch (error) {
    if (!NOT_WRITABLE.includes(error.code)) throw error;
    throw new UsageError(`${error.message}\nStop Foundry, and check that you may write to that folder.`);
  }
});
