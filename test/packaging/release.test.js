import { describe, expect, test } from "vitest";
import { releaseStamp } from "../../tools/packaging/release.js";

const GITHUB = { GITHUB_SERVER_URL: "https://git.example", GITHUB_REPOSITORY: "owner/name" };

describe("a release's stamp", () => {
  test("pins the download to the tag, and lets the manifest follow the newest release", () => {
    expect(releaseStamp("v2.10.3", GITHUB)).toEqual({
      version: "2.10.3",
      url: "https://git.example/owner/name",
      bugs: "https://git.example/owner/name/issues",
      changelog: "https://git.example/owner/name/releases",
      manifest: "https://git.example/owner/name/releases/latest/download/module.json",
      download: "https://git.example/owner/name/releases/download/v2.10.3/module.zip",
    });
  });

  test.each(["", "main", "v1.2", "v1.2.3-beta"])('refuses the tag "%s"', (tag) => {
    expect(() => releaseStamp(tag, GITHUB)).toThrow("is not a version");
  });

  test.each(Object.keys(GITHUB))("guesses no address without %s", (name) => {
    expect(() => releaseStamp("v1.0.0", { ...GITHUB, [name]: undefined })).toThrow(`${name} is not set`);
  });
});
