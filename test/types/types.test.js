import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import ts from "typescript";
import { beforeAll, expect, test } from "vitest";
import { compilerHost } from "../../tools/packaging/compiler-host.js";
import { ROOT } from "../../tools/packaging/module-files.js";

/** Each is made in the real source: [file, right, wrong, what the compiler must then say, and where if elsewhere]. */
const MISTAKES = [
  ["src/world/steps/side-effects.ts", "{ defeated: false }", "{ defeatd: 7 }", "defeatd"],
  ["src/world/steps/plan.ts", "{ defeated: true }", "{ defeatd: 7 }", "defeatd"],
  ["src/world/effects/write.ts", '"ActiveEffect"', '"ActiveEfect"', "ActiveEfect"],
  ["src/world/storage/settings.ts", 'scope: "world"', 'scope: "wrold"', "wrold"],
  ["src/rules/settings.ts", 'scope: "client" }', 'scope: "wrold" }', "wrold"],
  ["src/referee/cards/post.ts", "speaker:", "speeker:", "speeker"],
  ["src/referee/cards/harm.ts", "gmOnly && { gmOnly }", "gmOnly && { gmOlny: gmOnly }", "gmOlny"],
  ["src/core.ts", "showIcon: SHOW_ICON_ALWAYS", "showIcno: SHOW_ICON_ALWAYS", "showIcno"],
  ["src/rules/moves/control/injure.ts", 'name: "nonlethal"', 'name: "nonlehtal"', "nonlehtal"],
  ["src/ui/buttons/bring.ts", "= { replacements:", "= { replacments:", "replacments"],
  ["src/world/steps/move.ts", "ignoreWalls", "ignoreWals", "ignoreWals"],
  ["src/ui/combat/combat-end.ts", '"clearFights"', '"unod"', "unod"],
  ["src/ui/buttons/undo.ts", '"undo", { actionId', '"undo", { actoinId', "actoinId"],
  [
    "src/ui/self-check/leftovers.ts",
    "{ creatures, rollMode",
    "{ creatrues: creatures, rollMode",
    "creatrues",
  ],
  ["src/ui/buttons/control.ts", '"Card.cp", { cp }', '"Card.cp", { pc: cp }', "'cp'"],
  [
    "src/rules/moves/control/let-go.ts",
    '"letGo", { creature, target }',
    '"letGo", { creature, victim: target }',
    "'target'",
  ],
  [
    "src/rules/moves/brawl/drop.ts",
    '"notInHand", { creature }',
    '"notInHand", { who: creature }',
    "'creature'",
  ],
  ["src/referee/upkeep/old-walks.ts", 'planUnflag(token, "walked")', 'planUnflag(token, "wakled")', "wakled"],
  ["src/ui/welcome.ts", '"welcomed", true', '"welcomed", "yes"', "welcomed"],
  ["lang/en.json", '"grabItem": "With', '"gone": "With', "face", "src/rules/moves/control/grab-item.ts"],
];

const DECLARATIONS = path.join(process.env.CLINCH_MODULE, "dist/types");
const RELEASED = path.join(import.meta.dirname, "released-program.ts");

/** Calls that the published types must refuse, or they would accept the released program by accepting anything. */
const WRONG_CALLS = [
  "api.grapple(token)",
  "api.grapple(token, foe, { atack: item })",
  "api.injure(token, foe, { cp: '4' })",
  "api.gm.setTimer(token, 'prone', 1)",
  "api.setControl(token, foe, 1)",
  "api.gm.clearFights()",
];

let program;

function faultsIn(file) {
  const source = program.getSourceFile(path.resolve(ROOT, file));
  return program.getSemanticDiagnostics(source).map(({ start, messageText }) => ({
    line: source.text.split("\n")[source.getLineAndCharacterOfPosition(start).line],
    text: ts.flattenDiagnosticMessageText(messageText, " "),
  }));
}

// One program holds them all, since reading Foundry's types takes most of the time.
beforeAll(() => {
  const { options, fileNames } = ts.getParsedCommandLineOfConfigFile(
    path.join(ROOT, "tsconfig.json"),
    { paths: { clinch: [path.join(DECLARATIONS, "public.d.ts")] } },
    ts.sys,
  );
  const host = compilerHost(options);
  host.readFile = (file) => {
    const [, right = "", wrong = ""] =
      MISTAKES.find(([name]) => path.join(ROOT, name) === path.resolve(file)) ?? [];
    const text = ts.sys.readFile(file)?.replace(right, wrong);
    return path.resolve(file) === RELEASED ? `${text}${WRONG_CALLS.join("\n")}\n` : text;
  };
  program = ts.createProgram([...fileNames, RELEASED], options, host);
});

test.each(MISTAKES)(
  "in %s, %s mistyped as %s does not compile",
  (file, _right, _wrong, said, where = file) => {
    expect(
      faultsIn(where)
        .map(({ text }) => text)
        .join("\n"),
    ).toContain(said);
  },
);

test("the published declarations accept a program written against the first release's, and refuse wrong calls", () => {
  expect(faultsIn(RELEASED).map(({ line }) => line)).toEqual(WRONG_CALLS);
});

test("the published declarations need no package but Foundry's types", () => {
  const files = readdirSync(DECLARATIONS, { recursive: true }).filter((name) => name.endsWith(".d.ts"));
  const imports = files.flatMap(
    (name) => ts.preProcessFile(readFileSync(path.join(DECLARATIONS, name), "utf8")).importedFiles,
  );
  expect(imports.length).toBeGreaterThan(0);
  expect(imports.map(({ fileName }) => fileName).filter((name) => !name.startsWith("."))).toEqual([]);
});
