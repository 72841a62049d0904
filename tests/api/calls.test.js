// Wrong arguments are named, and every failure is a NextUseError.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { Analysis, FunctionView, load, NextUse, NextUseError } from "../../wasm/api/index.js";
import { fixturePath, nextuse, ROOT, readFixture, runCli } from "../support/nextuse.js";

const CLEAN = readFixture("pasted/clean.mir");
const said = ({ diagnostics }) => diagnostics.map(({ severity, message }) => `${severity}: ${message}`);

test("a Map is honoured wherever an object is", () => {
  const options = { model: "exact", budget: { vgpr: 4 }, max: { vgpr: 4 } };
  const asMap = (object) => new Map(Object.entries(object));
  const report = nextuse.report(
    CLEAN,
    asMap({ ...options, budget: asMap(options.budget), max: asMap(options.max) }),
  );
  assert.deepEqual(report, nextuse.report(CLEAN, options));
  assert.match(said(report).join(), /error: .* above the maximum of 4/);
});

test("what is ignored is named in a warning, and the call still answers", () => {
  const { functions } = nextuse.report(CLEAN);
  const report = nextuse.report(CLEAN, { modle: "exact" });
  assert.deepEqual(report.functions, functions);
  assert.match(said(report).join("\n"), /^warning: .*'modle'.*$/);
});

test("an answer without diagnostics has its warning on the console", async (t) => {
  const { mock } = t.mock.method(console, "warn", () => {});
  const analysis = nextuse.open(CLEAN);
  t.after(() => analysis.close());
  assert.equal(nextuse.format(CLEAN, "table", { modle: "exact" }), nextuse.format(CLEAN, "table"));
  analysis.function(0, { mode: "exact" }).rows(0, 1, { limt: 1 });
  await load({ wsam: "" });
  const named = mock.calls.map((call) => /ignored the option '(\w+)'/.exec(call.arguments[0])[1]);
  assert.deepEqual(named, ["modle", "mode", "limt", "wsam"]);
});

test("the command line prints the warnings that the API gives", (t) => {
  for (const name of ["pasted/elided.txt", "samples/amdgpu-ssa-debug-info.mir"]) {
    const analysis = nextuse.open(readFixture(name));
    t.after(() => analysis.close());
    for (const format of ["summary", "json", "dot"]) {
      const diagnostics = analysis.write(format, { budget: { vgpr: 64 } }, () => {});
      const { stderr } = runCli(["--format", format, "--budget", "vgpr=64", fixturePath(name)]);
      assert.deepEqual(stderr.match(/(warning|note|error): .*/g), said({ diagnostics }));
    }
  }
});

test("a wrong argument is named", async (t) => {
  const analysis = nextuse.open(CLEAN);
  t.after(() => analysis.close());
  for (const [call, message] of [
    [() => nextuse.report(CLEAN, "exact"), /the string 'exact'/],
    [() => nextuse.report(CLEAN, { max: new Set(["vgpr"]) }), /'max'.*Set/],
    [() => nextuse.report(CLEAN, null), /options .* not null/],
    [() => nextuse.report(CLEAN, { max: { vgpr: {} } }), /'max' cannot hold an object/],
    [() => analysis.diff(0, 0, {}), /other text must be what open\(\) gives/],
    [() => analysis.write("csv", {}), /onBytes must be a function/],
    [() => load({ onProgress: 5 }), /onProgress must be a function, not 5/],
    [() => load({ wasm: join(ROOT, "nope") }), /could not load .*nope/],
    [() => load({ wasm: new Uint8Array(8) }), /could not load the option 'wasm'/],
    [() => load(null), /not null/],
  ])
    await assert.rejects(async () => call(), { name: "NextUseError", kind: "request", message });
});

test("no method fails in another way, whatever it is given", (t) => {
  t.mock.method(console, "warn", () => {});
  const circle = { max: {} };
  circle.max.vgpr = circle;
  const odd = [
    undefined,
    null,
    -1,
    1.5,
    1n,
    Number.NaN,
    "x",
    Symbol("s"),
    {},
    [{}],
    circle,
    () => {},
    Object.create(null),
  ];
  const usual = [CLEAN, 0, "csv", "summary", {}];
  const analysis = nextuse.open(CLEAN);
  t.after(() => analysis.close());
  const subjects = [
    [nextuse, NextUse],
    [analysis, Analysis],
    [analysis.function(0), FunctionView],
  ];
  for (const [subject, { prototype }] of subjects)
    for (const method of Object.getOwnPropertyNames(prototype).filter(
      (name) => !/^(constructor|close)$/.test(name),
    ))
      for (const [i, value] of odd.entries())
        for (const args of [
          [value],
          ...usual.flatMap((first) => [
            [first, value],
            [first, 0, value],
            [first, "csv", value],
          ]),
        ])
          try {
            subject[method](...args)?.close?.();
          } catch (error) {
            assert.ok(error instanceof NextUseError, `${method} with odd value ${i}: ${error.stack}`);
          }
});

test("the docs name every method", () => {
  const docs = readFileSync(join(ROOT, "docs/api.md"), "utf8");
  const methods = [NextUse, Analysis, FunctionView].flatMap(({ prototype }) =>
    Object.getOwnPropertyNames(prototype),
  );
  assert.deepEqual(
    methods.filter((name) => name !== "constructor" && !new RegExp(`[\`.]${name}\\(`).test(docs)),
    [],
  );
});

test("`engines` allows no Node that a dependency, or process.getBuiltinModule, rules out", () => {
  const engine = (folder) => JSON.parse(readFileSync(join(ROOT, folder, "package.json"))).engines.node;
  assert.equal(engine("."), engine("node_modules/@exodus/bytes"));
  // That function came with 20.16 and 22.3, and is in no 21.
  const leastMinor = { 20: 16, 21: Infinity, 22: 3 };
  for (const [, operator, major, minor] of engine(".").matchAll(/(\^|>=)(\d+)\.(\d+)/g))
    assert.ok(minor >= (leastMinor[major] ?? 0) && (operator === "^" || major >= 22));
});
