import { patiently } from "../../world/failure";
import { MODULE } from "../../world/module";
import { currentAdapter } from "../../world/system";
import { t } from "../../world/text/text";
import { CHECKS } from "./checks";
import { ownRuns, removeScratchScene } from "./leftovers";
import { BROWSER_PROBES } from "./probes/browser";
import { DOCUMENT_PROBES } from "./probes/documents";
import { UNVIEWED_PROBES, VIEWED_PROBES } from "./probes/map";
import { PLAYER_PROBES } from "./probes/players";
import { type Probe, Skipped } from "./probes/probe";
import { SETTING_PROBES } from "./probes/settings";
import { buildScratchScene, pickActors, type ScratchScene } from "./scratch-scene";

const PROBES = {
  ...DOCUMENT_PROBES,
  ...SETTING_PROBES,
  ...UNVIEWED_PROBES,
  ...PLAYER_PROBES,
  ...BROWSER_PROBES,
};

type ProbeName = keyof typeof PROBES | keyof typeof VIEWED_PROBES;
type Name = ProbeName | keyof typeof CHECKS | "setUp" | "cleanUp";

function line(verdict: "passed" | "failed" | "skipped" | "noted", name: Name, detail: string): string {
  return t(`SelfCheck.${verdict}`, { label: t(`SelfCheck.${name}`), detail });
}

function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

async function checkLine(name: Name, check: () => Promise<string> | string): Promise<string> {
  try {
    return line("passed", name, await check());
  } catch (error) {
    return line(error instanceof Skipped ? "skipped" : "failed", name, messageOf(error));
  }
}

/** A probe fails only if Clinch needs its answer to be yes. Any other probe's answer is just noted. */
async function probeLine(name: ProbeName, probe: Probe, scratch: ScratchScene): Promise<string> {
  try {
    const isYes = await patiently(probe.ask(scratch));
    const verdict = !probe.needed ? "noted" : isYes ? "passed" : "failed";
    return line(verdict, name, t(isYes ? "SelfCheck.yes" : "SelfCheck.no"));
  } catch (error) {
    return line(probe.needed && !(error instanceof Skipped) ? "failed" : "skipped", name, messageOf(error));
  }
}

async function probeLines(
  probes: Partial<Record<ProbeName, Probe>>,
  scratch: ScratchScene,
): Promise<string[]> {
  const lines: string[] = [];
  for (const [name, probe] of Object.entries(probes))
    lines.push(await probeLine(name as ProbeName, probe, scratch));
  return lines;
}

async function whileViewing<T>({ scene }: ScratchScene, work: () => Promise<T>): Promise<T> {
  if (!canvas.initialized) return work();
  const previous = canvas.scene;
  try {
    await scene.view();
    return await work();
  } finally {
    await previous?.view();
  }
}

function versions(): string[] {
  const modules = game.modules
    .filter(({ active, id }) => active && id !== MODULE)
    .map(({ id, version }) => `${id} ${version}`);
  const { id, version } = game.system;
  return [
    `Clinch ${game.modules.get(MODULE).version}, Foundry ${game.version}, ${id} ${version}`,
    ...(modules.length ? [modules.join(", ")] : []),
  ];
}

async function playChecks(run: string): Promise<string> {
  if (!game.user.isGM) return t("Refusal.gmAction");
  if (!currentAdapter()) return t("Refusal.noSystem", { system: game.system.title });
  const actors = pickActors();
  if (!actors) return t("SelfCheck.noActors");

  const [fight, probes]: [string[], string[]] = [[], []];
  const setUp = await checkLine("setUp", async () => {
    const scratch = await buildScratchScene(actors, run);
    // The probes go first, so that the combats they create cannot count a round for the test fight.
    probes.push(...(await probeLines(PROBES, scratch)));
    probes.push(...(await whileViewing(scratch, () => probeLines(VIEWED_PROBES, scratch))));
    for (const [name, check] of Object.entries(CHECKS))
      fight.push(await checkLine(name as keyof typeof CHECKS, () => check(scratch)));
    return actors.map(({ type }) => type).join(", ");
  });
  const cleanUp = await checkLine("cleanUp", async () => {
    await removeScratchScene(run);
    return "✓";
  });
  return [...versions(), setUp, ...fight, ...probes, cleanUp].join("\n");
}

let underWay: Promise<string> | undefined;

/**
 * Probes Foundry and plays a grapple and a brawl on a scratch scene, removes the scene, and gives a report to paste
 * into a bug report. A second call while the first is running gets the same report.
 */
export function runSelfCheck(): Promise<string> {
  if (underWay) return underWay;
  const run = foundry.utils.randomID();
  ownRuns.add(run);
  return (underWay = playChecks(run).finally(() => {
    ownRuns.delete(run);
    underWay = undefined;
  }));
}
