// What the core writes, held against the JSDoc types. A field that only one of them has is a failure.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import Ajv2020 from "ajv/dist/2020.js";
import { buildReportSchema, schemaMaker } from "../../scripts/lib/schema.js";
import { FunctionView, NextUseError } from "../../wasm/api/index.js";
import { fixturePath, nextuse, ROOT } from "../support/nextuse.js";

const schemaOf = await schemaMaker(join(ROOT, "build/strict-schema"), { strict: true });
const ajv = new Ajv2020({ allowUnionTypes: true, allErrors: true, code: { optimize: false } });

/** Every small fixture, and one of each larger kind. */
const INPUTS = [
  ...readdirSync(fixturePath(""), { recursive: true }).filter(
    (name) => /\.(mir|s|txt|log|sass|csv)$/.test(name) && readFileSync(fixturePath(name)).length < 40_000,
  ),
  "kernels/attention-spills/attn.amdgcn.gz",
  "kernels/library-gfx942-clang22/allocated.mir.gz",
  "compare/horner.log.gz",
].map((name) => ({ name, analysis: nextuse.open(readFileSync(fixturePath(name))) }));

const BUDGET = { vgpr: 7, gpr: 4, reg: 4 };
const CPU = { cpu: "gfx900" };

/** A long function's would take seconds, and show no other field. */
const reportOf = (analysis, options) =>
  analysis.size(0).rowCount < 1000 ? analysis.report({ index: 0, ...options }) : null;

/** The arguments of a view's methods, for each call. Any other is called without any. */
const ARGUMENTS = {
  rows: [[0, 40]],
  texts: [[0, 40]],
  explain: [
    [1, 0],
    [4, 1],
  ],
  spills: [[BUDGET]],
  demandAt: [[2]],
  sources: [[2]],
  verdict: [[], [CPU], [{ workgroup: 1024, wavesPerEu: 8, language: "triton" }]],
  occupancy: [[], [CPU]],
  bands: [[{ by: "kind" }], [{ by: "line" }]],
};

/** For each type, the calls that give it. A view's are read from its methods' `@returns`, so a new one is covered. */
const CALLS = [
  ["Contents", ({ functions, diagnostics }) => ({ functions, diagnostics })],
  ["FunctionSize", (analysis) => analysis.size(0)],
  ["Report", (analysis) => reportOf(analysis)],
  ["Report", (analysis) => reportOf(analysis, { model: "exact", budget: BUDGET, ...CPU })],
  ["Kernels", (analysis) => analysis.overview()],
  ["PassHistory", (analysis) => analysis.passes()],
  ["Comparison", (analysis) => analysis.diff(0, analysis.functions.length - 1)],
  ["ChosenDifference", (analysis) => analysis.compare(0)],
];
const VIEW_SOURCE = readFileSync(join(ROOT, "wasm/api/function-view.js"), "utf8");
const VIEW_METHODS = [...VIEW_SOURCE.matchAll(/@returns \{(\w+).*\n +\*\/\n +(\w+)\(/g)];
for (const [, type, method] of VIEW_METHODS)
  for (const args of ARGUMENTS[method] ?? [[]])
    CALLS.push([type, (analysis) => analysis.function(0)[method](...args)]);

/** The answers to a call, less those of the inputs that it does not apply to. */
function* answersTo(call) {
  for (const { name, analysis } of INPUTS)
    try {
      for (const answer of [call(analysis) ?? []].flat()) yield { name, answer };
    } catch (error) {
      if (!(error instanceof NextUseError)) throw error;
    }
}

/** Each kind of fault once, with the first input that shows it. */
function faultsOf(validate, answers) {
  const faults = new Map();
  for (const { name, answer } of answers.toReversed())
    for (const { instancePath, params, keyword } of validate(answer) ? [] : validate.errors)
      faults.set(`${instancePath.replace(/\d+/g, "N")} ${keyword} ${Object.values(params)}`, name);
  return [...faults].map((pair) => pair.join(" in "));
}

test("every method of a view names its type", () => {
  const methods = Object.getOwnPropertyNames(FunctionView.prototype).filter((name) => name !== "constructor");
  assert.deepEqual(
    VIEW_METHODS.map((match) => match[2]),
    methods,
  );
});

for (const type of new Set(CALLS.map(([type]) => type)))
  test(`the core's ${type} is what its type says`, () => {
    const validate = ajv.compile({ ...schemaOf(type), $schema: undefined });
    const answers = CALLS.flatMap(([given, call]) => (given === type ? [...answersTo(call)] : []));
    assert.notEqual(answers.length, 0);
    assert.deepEqual(faultsOf(validate, answers), []);
    assert.equal(validate({ ...answers[0].answer, unheardOf: 1 }), false);
  });

test("the published schema takes reports, and fields that a later release adds, but not a report that lacks one", async () => {
  await buildReportSchema();
  const validate = ajv.compile(JSON.parse(readFileSync(join(ROOT, "wasm/report.schema.json"))));
  const answers = [...answersTo((analysis) => reportOf(analysis, { model: "exact", budget: BUDGET }))];
  assert.deepEqual(faultsOf(validate, answers), []);
  assert.equal(validate({ ...answers[0].answer, later: 1 }), true);
  assert.equal(validate({ ...answers[0].answer, functions: [{ name: "f" }] }), false);
});
