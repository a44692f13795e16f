import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { rm, symlink, writeFile } from "node:fs/promises";
import { get } from "node:http";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import WebSocket from "ws";
import { Host } from "../../practice/server/host.js";
import { writeTinyModule } from "./support.js";

const START = fileURLToPath(new URL("../../practice/start.js", import.meta.url));
const host = new Host();
let tiny;

beforeAll(async () => {
  tiny = await writeTinyModule();
  await host.open({ module: tiny.folder });
  await host.listen();
});
afterAll(async () => {
  await host.close();
  await rm(tiny.scratch, { recursive: true });
});

async function statusOf(route, headers) {
  const [response] = await once(get(host.url, { path: route, headers }), "response");
  response.resume();
  return response.statusCode;
}

async function connect(origin) {
  const socket = new WebSocket(`${host.url}/socket`, { origin });
  onTestFinished(() => socket.terminate());
  const [welcome] = await once(socket, "message");
  return { socket, welcome: JSON.parse(welcome) };
}

describe("the server", () => {
  test("reads the module from disk on each request", async () => {
    for (const text of ["first", "second"]) {
      await writeFile(path.join(tiny.folder, "note.txt"), text);
      expect(await (await fetch(`${host.url}/modules/tiny/note.txt`)).text()).toBe(text);
    }
  });

  test.each([
    "/modules/tiny/../outside.txt",
    "/modules/tiny/..%2foutside.txt",
    "/modules/tiny/.hidden",
    "/practice/client/..%2fstart.js",
    "/package.json",
  ])("does not serve %s", async (route) => {
    expect(await statusOf(route)).toBe(404);
  });

  test("does not follow a link out of the module", async () => {
    await symlink(tiny.scratch, path.join(tiny.folder, "link"), "junction");
    expect(await statusOf("/modules/tiny/link/outside.txt")).toBe(404);
  });

  test("answers only to its own host name, and names the users that exist", async () => {
    expect([await statusOf("/"), await statusOf("/", { host: "other.invalid" })]).toEqual([200, 400]);
    expect(await (await fetch(`${host.url}/?user=carol`)).text()).toContain("gm, gm2, alice, bob");
  });

  test("seats its own pages as the GM by default, and refuses other origins", async () => {
    const { welcome } = await connect(host.url);
    expect(host.hub.world.get("User", welcome.userId).name).toBe("gm");
    await expect(connect("http://other.invalid")).rejects.toThrow("403");
  });

  test("drops a connection that sends nonsense, and goes on serving", async () => {
    const { socket } = await connect(host.url);
    socket.send("not JSON");
    expect((await once(socket, "close"))[0]).toBe(1007);
    expect(await statusOf("/")).toBe(200);
  });

  test.each([
    [{ esmodules: ["absent.js"] }, /names absent\.js/],
    [{ compatibility: { maximum: "13" } }, /rules out Foundry v14/],
  ])("refuses a manifest with %j", async (manifest, cause) => {
    const { scratch, folder } = await writeTinyModule(manifest);
    onTestFinished(() => rm(scratch, { recursive: true }));
    await expect(new Host().open({ module: folder })).rejects.toThrow(cause);
  });
});

describe("npm start", () => {
  function refusal(...flags) {
    const { status, stderr } = spawnSync(process.execPath, [START, "--no-open", ...flags], {
      encoding: "utf8",
    });
    expect(status).toBe(1);
    expect(stderr).not.toMatch(/^\s+at /m);
    return stderr;
  }

  test.each([
    [["--core", "12"], "--core takes 13 or 14"],
    [["--port", "high"], "--port takes a number"],
    [["--system", "chess"], '--system does not know "chess"'],
    [["--fast"], "Usage: npm start"],
    [["--module", "absent"], "module.json was not found"],
  ])("explains %j", (flags, cause) => {
    expect(refusal(...flags)).toContain(cause);
  });

  test("explains a busy port", () => {
    expect(refusal("--module", tiny.folder, "--port", new URL(host.url).port)).toContain("already in use");
  });

  test("prints an address that serves the module, named from where the command was typed", async () => {
    const flags = ["--no-open", "--empty", "--port", "0", "--core", "13", "--module", "tiny"];
    const server = spawn(process.execPath, [START, ...flags], {
      env: { ...process.env, INIT_CWD: tiny.scratch },
    });
    onTestFinished(() => void server.kill());
    const [address] = /http:\S+/.exec(await once(server.stdout, "data"));
    expect(await (await fetch(`${address}modules/tiny/module.json`)).json()).toMatchObject({ id: "tiny" });
  });
});
