// The forms that LLVM itself prints.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { fixturePath, nextuse, readFixture, runNative } from "../support/nextuse.js";
import { analysisOf, CLEAN, DUMP, exact, messages, onlyFunction, rowsOf } from "./support.js";

const sample = (name) => readFixture(`samples/${name}`);

for (const name of readdirSync(fixturePath("samples")).filter((file) => /\.mir$|dump/.test(file)))
  test(`${name} is analysed without a warning`, () => {
    const report = exact(sample(name));
    assert.ok(report.functions.length > 0 && report.functions.every((fn) => rowsOf(fn).length > 5));
    assert.deepEqual(
      messages(report).filter((message) => !/overlaps|class is unknown/.test(message)),
      [],
    );
    assert.equal(runNative([fixturePath(`samples/${name}`), "json"]).status, 0);
  });

for (const names of [
  [
    "amdgpu-ssa-with-ir.mir",
    "amdgpu-ssa-simplified.mir",
    "amdgpu-ssa-debug-info.mir",
    "amdgpu-dump-ssa.txt",
    "amdgpu-dump-ssa-debug-info.txt",
  ],
  ["amdgpu-non-ssa.mir", "amdgpu-dump-slot-indexes.txt"],
  ["x86_64-ssa.mir", "x86_64-ssa-simplified.mir"],
  ["hexagon-bundles.mir", "hexagon-dump-bundles.txt"],
])
  test(`one function, one result: ${names.join(", ")}`, () => {
    const [first, ...others] = names.map((name) => analysisOf(onlyFunction(sample(name))));
    for (const other of others) assert.deepEqual(other, first);
  });

test("a file name in metadata is read without its escapes", () => {
  const text = sample("amdgpu-ssa-debug-info.mir").replace(
    'filename: "kernel.cl"',
    () => String.raw`filename: "C:\5Csrc\\k\C3\A9.cl"`,
  );
  assert.equal(rowsOf(onlyFunction(text)).find((row) => row.source).source.file, "C:\\src\\ké.cl");
});

test("metadata and a dump's comments give the same source locations", () => {
  const sources = (name) => rowsOf(onlyFunction(sample(name))).map((row) => row.source);
  assert.deepEqual(sources("amdgpu-dump-ssa-debug-info.txt"), sources("amdgpu-ssa-debug-info.mir"));
  assert.deepEqual(sources("amdgpu-ssa-debug-info.mir").find(Boolean), {
    file: "kernel.cl",
    line: 8,
    column: 3,
  });
});

test("the IR section may start in any of YAML's ways", () => {
  const text = sample("amdgpu-ssa-debug-info.mir");
  for (const start of ["---\n|", "--- |-"]) {
    const report = exact(text.replace("--- |", start));
    assert.deepEqual(
      [report.diagnostics, rowsOf(report.functions[0]).find((row) => row.source).source.line],
      [[], 8],
    );
  }
});

test("an inlined instruction is where it was written", () => {
  const text = DUMP.replace("COPY $vgpr2", String.raw`$&, debug-location !4; C:\a b\x.h:3:4 @[ k.cl:8:1 ]`);
  assert.deepEqual(rowsOf(onlyFunction(text))[1].source, {
    file: String.raw`C:\a b\x.h`,
    line: 3,
    column: 4,
  });
});

test("the verifier's output is one function, with its fault named", () => {
  const intervals =
    "********** INTERVALS **********\n%0 [16r,32r:0) 0@16r\n********** MACHINEINSTRS **********";
  const report = exact(intervals + sample("amdgpu-verifier-error.txt"));
  assert.equal(report.functions.length, 1);
  assert.match(messages(report, "warning").join(), /no def.*%31$/);
});

test("a log names its passes under both pass managers, and its IR gives no noise", () => {
  const code = DUMP.replace(/^.*\n/, "");
  const ir = "define void @sum_rows() {\nbb.1:\n  ret void\n}\n";
  const log = [
    `*** IR Dump After Expand (expand) ***\n${ir}`,
    "# *** IR Dump Before ISel (isel) ***:\n# Machine code for function sum_rows: IsSSA\n\n# End machine code for function sum_rows.\n",
    `# *** IR Dump Before Early Tail (Duplication) (early-tail) ***:\n${code}`,
    `# *** IR Dump After Early Tail (Duplication) (early-tail) ***:\n${code}`,
    `; *** IR Dump After InstCombinePass on sum_rows ***\n${ir}`,
    `; *** IR Dump After SIFoldOperandsPass on sum_rows ***\n${code}`,
    `# After Instruction Selection\n${code}`,
    code,
  ];
  const report = exact(log.join("\n"));
  assert.deepEqual(report.diagnostics, []);
  assert.deepEqual(
    report.functions.map((fn) => fn.pass),
    ["before early-tail", "early-tail", "SIFoldOperandsPass", "Instruction Selection", null],
  );
});

test("the processor and the wave size come from attributes or a RUN line", () => {
  const occupancy = (text) => {
    const analysis = nextuse.open(text);
    const { cpu, waveSize } = analysis.function(0).occupancy({});
    analysis.close();
    return [cpu, waveSize];
  };
  assert.deepEqual(occupancy(sample("amdgpu-matrix-agpr.mir")), ["gfx908", 64]);
  assert.deepEqual(occupancy(`# RUN: llc -mcpu=gfx1100 -mattr=+wavefrontsize64\n${CLEAN}`), ["gfx1100", 64]);
});
