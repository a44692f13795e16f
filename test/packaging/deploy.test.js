import { mkdir, readdir, symlink } from "node:fs/promises";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { install, installFolder } from "../../tools/packaging/install.js";
import { readFiles, writeFiles } from "../../tools/packaging/module-files.js";
import { run, scratchFolder } from "./support.js";

const OLD = { "module.json": '{ "id": "clinch", "version": "0.1.0" }', "dist/old.js": "old" };
const NEW = { "module.json": '{ "id": "clinch", "version": "0.2.0" }', "dist/new.js": "new" };

async function folderWith(files) {
  const folder = await scratchFolder();
  await writeFiles(folder, files);
  return folder;
}

async function textIn(folder) {
  return Object.fromEntries(
    Object.entries(await readFiles(folder)).map(([name, data]) => [name, String(data)]),
  );
}

function deploy(...args) {
  return run(process.execPath, ["tools/deploy.js", ...args]);
}

describe("finding the place", () => {
  test.each([
    ["the user data folder", { "Data/worlds/w": "", "Config/options.json": "" }, ".", "Data/modules/clinch"],
    ["its Data folder", { "Data/worlds/w": "" }, "Data", "Data/modules/clinch"],
    ["a Data folder under another name", { "modules/m": "", "systems/s": "" }, ".", "modules/clinch"],
    ["a user data folder that Foundry has yet to fill", {}, ".", "Data/modules/clinch"],
  ])("from %s", async (_name, files, given, expected) => {
    const folder = await folderWith(files);
    expect(installFolder(path.join(folder, given))).toBe(path.join(folder, expected));
  });

  test("with no folder named, shows the usage", async () => {
    expect(await deploy()).toEqual({
      code: 1,
      output: expect.stringMatching(/^Usage: npm run deploy -- DIR/),
    });
  });

  test.each([
    ["absent", "does not exist"],
    ["notes.txt", "is not a folder"],
    [".", "does not look like a Foundry data folder"],
  ])("refuses %s, which %s", async (given, complaint) => {
    const folder = await folderWith({ "notes.txt": "mine" });
    const dir = path.join(folder, given);
    expect(await deploy(dir)).toEqual({ code: 1, output: expect.stringContaining(`${dir} ${complaint}`) });
    expect(await readdir(folder)).toEqual(["notes.txt"]);
  });
});

describe("installing", () => {
  test("replaces an older Clinch whole, and touches nothing beside it", async () => {
    const modules = await folderWith({ "other/module.json": "theirs" });
    await writeFiles(path.join(modules, "clinch"), OLD);
    await install(path.join(modules, "clinch"), NEW);
    expect(await textIn(path.join(modules, "clinch"))).toEqual(NEW);
    expect(await textIn(path.join(modules, "other"))).toEqual({ "module.json": "theirs" });
    expect((await readdir(modules)).sort()).toEqual(["clinch", "other"]);
  });

  test("keeps the older Clinch when the new one cannot be written", async () => {
    const modules = await scratchFolder();
    await writeFiles(path.join(modules, "clinch"), OLD);
    const impossible = { ...NEW, "module.json/inside-a-file": "" };
    await expect(install(path.join(modules, "clinch"), impossible)).rejects.toThrow(/EEXIST|ENOTDIR/);
    expect(await textIn(path.join(modules, "clinch"))).toEqual(OLD);
    expect(await readdir(modules)).toEqual(["clinch"]);
  });

  test.each([
    ["another module", { "module.json": '{ "id": "other" }' }, "is not an install of Clinch"],
    ["someone's files", { "notes.txt": "mine" }, "is not an install of Clinch"],
    ["a clone", { ...OLD, ".git/HEAD": "" }, "holds source code"],
    ["a copy of the source", { ...OLD, "src/main.ts": "" }, "holds source code"],
  ])("leaves %s alone", async (_name, files, complaint) => {
    const data = await scratchFolder();
    const folder = path.join(data, "Data/modules/clinch");
    await writeFiles(folder, files);
    const before = await textIn(folder);
    expect(await deploy(data)).toEqual({
      code: 1,
      output: expect.stringContaining(`${folder} ${complaint}`),
    });
    expect(await textIn(folder)).toEqual(before);
  });

  test("leaves a link, and what it points to, alone", async () => {
    const elsewhere = await folderWith(OLD);
    const folder = path.join(await scratchFolder(), "modules/clinch");
    await mkdir(path.dirname(folder));
    await symlink(elsewhere, folder, "junction");
    await expect(install(folder, NEW)).rejects.toThrow("is a link");
    expect(await textIn(folder)).toEqual(OLD);
  });
});
