import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { chromium } from "playwright-core";

/** The headless shell comes first: it has no browser window to build for each page. */
const COMMANDS = [
  "chromium-headless-shell",
  "chromium",
  "chromium-browser",
  "google-chrome",
  "google-chrome-stable",
  "microsoft-edge",
];
const MAC_APPS = ["Google Chrome", "Chromium", "Microsoft Edge"];
const WINDOWS_PROGRAMS = [
  "Google/Chrome/Application/chrome.exe",
  "Chromium/Application/chrome.exe",
  "Microsoft/Edge/Application/msedge.exe",
];
const FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

function under(folders, files) {
  return files.flatMap((file) => folders.filter(Boolean).map((folder) => path.join(folder, file)));
}

function installedBrowser() {
  const { env } = process;
  const candidates = [
    ...under((env.PATH ?? "").split(path.delimiter), COMMANDS),
    ...under(
      ["/Applications", env.HOME && path.join(env.HOME, "Applications")],
      MAC_APPS.map((app) => `${app}.app/Contents/MacOS/${app}`),
    ),
    ...under([env.PROGRAMFILES, env["PROGRAMFILES(X86)"], env.LOCALAPPDATA], WINDOWS_PROGRAMS),
    chromium.executablePath(),
  ];
  return candidates.find((file) => existsSync(file));
}

function run(command, args) {
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  return spawnSync(command, args, { stdio: "inherit", env }).status === 0;
}

function install() {
  console.log("No Chrome, Chromium or Edge was found. Installing Chromium.");
  if (process.getuid?.() === 0 && existsSync("/etc/debian_version")) {
    run("apt-get", ["update"]);
    for (const name of ["chromium-headless-shell", "chromium"]) {
      if (run("apt-get", ["install", "-y", "--no-install-recommends", name])) return;
    }
  }
  const playwright = path.dirname(createRequire(import.meta.url).resolve("playwright-core/package.json"));
  run(process.execPath, [path.join(playwright, "cli.js"), "install", "chromium"]);
}

/** The path of a browser, installed first if need be. Call it once before test files run side by side. */
export function findBrowser() {
  const { CHROME_PATH } = process.env;
  if (CHROME_PATH) {
    if (!existsSync(CHROME_PATH)) throw new Error(`CHROME_PATH names ${CHROME_PATH}, which does not exist.`);
    return CHROME_PATH;
  }
  if (!installedBrowser()) install();
  const browser = installedBrowser();
  if (!browser)
    throw new Error("No browser could be installed. Install Chrome, Chromium or Edge, or set CHROME_PATH.");
  return browser;
}

export function launchBrowser(flags = []) {
  return chromium.launch({ executablePath: findBrowser(), args: [...FLAGS, ...flags] });
}
