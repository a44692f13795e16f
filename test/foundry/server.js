/** The server that FOUNDRY_URL names, and whether tests may be played on it. */

import { UsageError } from "../../tools/packaging/command.js";

const PATIENCE = 10_000;

const HOW_TO = `Set FOUNDRY_URL to a running Foundry, such as http://localhost:30000, whose launched world
is disposable, has an id that ends in "-test", and has Clinch enabled. FOUNDRY_USER (by default
"Gamemaster") and FOUNDRY_PASSWORD name its GM. See docs/foundry.md.`;

export function readServer({ FOUNDRY_URL, FOUNDRY_USER = "Gamemaster", FOUNDRY_PASSWORD = "" }) {
  if (!FOUNDRY_URL) throw new UsageError(`FOUNDRY_URL is not set.\n${HOW_TO}`);
  const address = URL.canParse(FOUNDRY_URL) && new URL(FOUNDRY_URL);
  if (!address || !["http:", "https:"].includes(address.protocol))
    throw new UsageError(`FOUNDRY_URL is not an http or https address.\n${HOW_TO}`);
  // People paste the address of the page that they are on. What comes before it is the route prefix.
  const prefix = address.pathname.replace(/(\/(game|join|setup))?\/*$/, "");
  return { url: address.origin + prefix, user: FOUNDRY_USER, password: FOUNDRY_PASSWORD };
}

export function checkWorldId(id) {
  if (String(id).endsWith("-test")) return;
  throw new UsageError(
    `The world "${id}" is not marked for tests. Launch a disposable world whose id ends in "-test".`,
  );
}

/** Refuses before anyone has joined or sent a password. */
export async function checkServer({ url }) {
  const options = { redirect: "manual", signal: AbortSignal.timeout(PATIENCE) };
  const response = await fetch(`${url}/api/status`, options).catch((error) => {
    throw new UsageError(`Nothing answers at ${url} (${error.cause?.code ?? error.message}).`);
  });
  const status = response.ok ? await response.json().catch(() => null) : null;
  if (typeof status?.active !== "boolean")
    throw new UsageError(`${url}/api/status did not answer as Foundry does (HTTP ${response.status}).`);
  if (!status.active) throw new UsageError(`Foundry is running at ${url}, but no world is launched.`);
  checkWorldId(status.world);
}
