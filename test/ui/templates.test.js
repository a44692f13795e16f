import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";

const FOLDER = new URL("../../templates/", import.meta.url);

// Handlebars is shared by every package, and prefers a helper to a value of the same name: OSE has one called `path`.
test.each(readdirSync(FOLDER))("%s writes each value as {{./name}}, which no helper can shadow", (file) => {
  const template = readFileSync(new URL(file, FOLDER), "utf8");
  expect(template.match(/\{\{\{?(?!else|this)[a-z]\w*\}\}/gi)).toBeNull();
});
