// The default answer: one screen about the worst kernel, with the rest behind a flag.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { overviewText } from "../../wasm/api/kernels/write.js";
import { record, save } from "../kernels/support.js";
import { fixturePath, nextuse, readFixture, runCli, temporaryFolder } from "../support/nextuse.js";
import { FIXTURE_NAMES } from "../support/queries.js";
import { ATTENTION, compileOpenCl, opened } from "./support.js";

const LIBRARY = fixturePath("kernels/library-gfx942-clang22/final.s.gz");
const linesOf = (text) => text.trimEnd().split("\n");
const answersIn = (text) => text.match(/^ {2}\d+ instructions?,/gm)?.length ?? 0;

test("every real kernel's answer fits a screen, in every form", (t) => {
  const names = FIXTURE_NAMES.filter((name) => /^kernels\/.*\.gz$/.test(name));
  assert.ok(names.length > 8);
  for (const name of names) {
    const analysis = opened(t, readFileSync(fixturePath(name)), { sources: () => "x = 1;\n".repeat(999) });
    for (const { index } of analysis.functions) {
      const lines = linesOf(analysis.format("summary", { index, color: false }));
      assert.ok(lines.length <= 30, `${name} ${index}: ${lines.length} lines`);
      assert.deepEqual(
        lines.filter((line) => line.length > 120 && !line.includes("nextuse fix")),
        [],
      );
    }
  }
});

test("a cache of one kernel gives its row, its variables and its setting on one screen", (t) => {
  const cache = temporaryFolder(t);
  save(join(cache, "src/kernels.py"), ATTENTION.source);
  save(join(cache, "A/attn.amdgcn"), ATTENTION.code);
  save(join(cache, "A/attn.ttir"), ATTENTION.ir);
  save(join(cache, "A/attn.json"), JSON.stringify({ shared: 65536, num_warps: 8, num_stages: 2 }));
  const { stdout, status } = runCli([cache]);
  assert.deepEqual([status, linesOf(stdout).length <= 30], [0, true]);
  assert.match(stdout, /^outcome.*\nspills .* attn\n/);
  assert.match(
    stdout,
    /82 +acc, 256x128 f32, loop-carried \(64\) +kernels\.py:52 +16 +16\n +52 \| acc = tl\.dot/,
  );
  assert.match(stdout, /limit +256 .*num_warps=8/);
  assert.ok(
    linesOf(stdout)
      .at(-1)
      .endsWith(`nextuse fix --function=attn ${join(cache, "A")}`),
  );
});

test("several functions give the table and then the worst; --verbose gives them all", () => {
  const { stdout } = runCli([LIBRARY]);
  const { functions } = nextuse.overview(readFileSync(LIBRARY));
  assert.match(stdout, /^outcome/);
  assert.equal(answersIn(stdout), 1);
  assert.ok(stdout.includes(`\n\n${(functions[0].demangled ?? functions[0].name).slice(0, 20)}`));
  assert.equal(answersIn(runCli(["--verbose", LIBRARY]).stdout), functions.length);
  assert.doesNotMatch(runCli(["--function", "divergent", LIBRARY]).stdout, /^outcome/m);
  assert.equal(runCli(["--verbose", "--format", "json", LIBRARY]).status, 2);
});

test("what was compiled leads, and a what-if is a forecast beside it", () => {
  const { stdout } = runCli(["--workgroup", "256", LIBRARY]);
  assert.match(stdout, /^spills .* fits +stencil_nobounds$/m);
  assert.match(stdout, /As compiled: It spills.*With your settings/s);
});

test("the table has every outcome, callees' and SGPRs' spills, and each vendor's words", () => {
  const traffic = (stored, reloaded) => ({ stored, reloaded, storedInLoops: 0, reloadedInLoops: 0 });
  const table = (...kernels) =>
    overviewText({ version: 1, diagnostics: [], functions: kernels.map(record) }, "overview");
  assert.match(table({ spills: 2, calleeSpills: traffic(10, 20) }), / 12\+22 /);
  assert.match(table({ outcome: "cannot-launch" }), /^cannot-launch .*1 cannot be launched/ms);
  assert.doesNotMatch(table({ sgprSpills: traffic(0, 0) }), /SGPR/);
  assert.match(table({ sgprSpills: traffic(46, 92) }), /SGPR spills.* 46\+92 /s);
  const nvidia = table({ machine: "NVIDIA", spills: 1, limitedBy: ["gpr", "lds"] });
  assert.match(nvidia, /local memory.*registers, shared memory.*warps per SM/s);
  assert.doesNotMatch(nvidia, /scratch|wave|lds/);
});

test("a function that is not shown still fails a limit, and its errors are told", () => {
  const good = readFixture("samples/amdgpu-non-ssa.mir");
  const bad = "---\nname: broken\nbody: |\n  bb.0:\n    S_BRANCH %bb.7\n    %1 = = =\n...\n";
  const { status, stderr } = runCli(["-"], { input: good + bad });
  assert.deepEqual([status, /error/.test(stderr)], [1, true]);
  assert.match(runCli(["--max", "vgpr=30", LIBRARY]).stderr, /error: .*'divergent'/);
});

test("a log gives each function's last dump", () => {
  const log = readFixture("samples/amdgpu-dump-two-passes.txt");
  const summary = nextuse.format(log, "summary");
  assert.equal(linesOf(summary)[0].split(/ +/)[1], nextuse.open(log).functions.at(-1).pass);
  assert.match(summary, /last of 2 dumps/);
  assert.match(nextuse.format(log + log.replaceAll("fold_pairs", "second"), "summary"), /^2 functions/m);
});

test("a long table counts the rest, and long names are cut", (t) => {
  const kernel = (_, i) => `kernel void k${"_long".repeat(60)}${i}(global int *p) { *p = ${i}; }`;
  const path = compileOpenCl(t, { "k.cl": Array.from({ length: 30 }, kernel).join("\n") });
  const { length } = nextuse.overview(readFileSync(path)).functions;
  const { stdout } = runCli([path]);
  const rows = stdout.match(/^fits .*_long\d+$/gm);
  assert.match(stdout, new RegExp(`^and ${length - rows.length} more`, "m"));
  assert.deepEqual([rows.length, rows.filter((row) => row.length > 120)], [9, []]);
  assert.equal(runCli(["--format", "overview", path]).stdout.match(/^fits /gm).length, length);
});

test("MIR keeps the furthest values at the peak", (t) => {
  const analysis = opened(t, readFileSync(fixturePath("kernels/matmul-near-cap/scheduled.mir.gz")));
  const listed = (options) =>
    /next used at\n((?: +%.*\n){3})/.exec(analysis.format("summary", options))[1].match(/%\d+/g);
  assert.deepEqual(listed(), listed({ verbose: true }));
});

test("a line that holds inlined code says how to open it", (t) => {
  const files = {
    "k.cl": '#include "lib.h"\nkernel void k(global float4 *p) { f(p + __builtin_amdgcn_workitem_id_x()); }',
    "lib.h": "static void f(global float4 *p) {\n  *p = p[1] * p[2];\n}",
  };
  const args = ["--function", "k", compileOpenCl(t, files, "-gline-tables-only")];
  const [, place] = /--open (\S+)/.exec(runCli(args).stdout);
  assert.match(
    runCli(["--open", place, ...args]).stdout,
    /k\.cl:2 \| .*\n +\d+ +\.\/lib\.h:2 \| \*p = p\[1\]/,
  );
  assert.match(runCli(["--open", "k.cl:9", ...args]).stderr, /warning: .*'k\.cl:9'/);
});

test("scratch that is no spill leads the evidence", () => {
  const summary = nextuse.format(readFixture("faults/private-array.s"), "summary");
  assert.match(summary, /private-array\.hip:5 +1 load, 1 store, in a loop; .*run time/);
  assert.match(summary, /private-array\.hip:6 +1 load, outside loops/);
});
