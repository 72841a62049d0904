import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { Core } from "../../wasm/api/core.js";
import { NextUse } from "../../wasm/api/index.js";
import { fixturePath, NATIVE_BUILD, readFixture, runProgram } from "../support/nextuse.js";
import { QUERY_NAMES, queryWords } from "../support/queries.js";

const CLEAN = readFixture("pasted/clean.mir");
const LOG = "samples/amdgpu-dump-two-passes.txt";

function starve(fixture, query, wanted) {
  const program = join(NATIVE_BUILD, "nextuse-starve");
  const { status, stdout, stderr } = runProgram(program, [
    fixturePath(fixture),
    ...queryWords(query, wanted),
  ]);
  assert.equal(status, 0, stderr);
  assert.ok(Number(stdout) > (query === "queries" ? 1 : 10));
}

function inputFor(query) {
  if (query === "code-object") return "binaries/calls.co";
  return /^(diff-|passes)/.test(query) ? LOG : "pasted/clean.mir";
}

for (const query of QUERY_NAMES)
  test(`each allocation of '${query}' fails cleanly`, () =>
    starve(inputFor(query), query, { cpu: "gfx90a" }));

for (const model of ["compute", "exact"])
  test(`each allocation under '${model}' fails cleanly`, () => {
    for (const query of ["json", "explain"]) starve("pasted/clean.mir", query, { model });
  });

for (const fixture of [
  "samples/amdgpu-ssa-debug-info.mir",
  "pasted/one-line.txt",
  "pasted/web-page.txt",
  "pasted/elided.txt",
])
  test(`each allocation in reading ${fixture} fails cleanly`, () => starve(fixture, "size"));

/** Takes all of the WebAssembly's memory. The pages are never touched, so the machine gives none. */
function exhaust({ exports }) {
  const blocks = [];
  for (let size = 2 ** 30; size >= 8; size /= 2)
    for (let block = exports.malloc(size); block; block = exports.malloc(size)) blocks.push(block);
  return blocks;
}

test("the WebAssembly survives running out of memory, and works above 2 GB", async () => {
  const core = await Core.load();
  const nextuse = new NextUse(core);
  const expected = nextuse.format(CLEAN, "json");
  const analysis = nextuse.open(CLEAN);
  const stack = core.exports.stackPointer();

  const blocks = exhaust(core);
  assert.ok(core.exports.memory.buffer.byteLength > 3.9 * 2 ** 30);
  assert.throws(() => nextuse.report(CLEAN), { name: "NextUseError", kind: "memory" });
  assert.throws(() => analysis.format("json"), { kind: "memory", message: /out of memory/ });

  // Room for the text and the request, but not for the work.
  const [high] = blocks.filter((block) => block < 0);
  core.exports.free(high);
  const small = core.exports.malloc(2 ** 14);
  const rest = exhaust(core);
  core.exports.free(small);
  assert.throws(() => nextuse.report(CLEAN), { kind: "memory", stack: /wasm-function/ });
  assert.equal(core.exports.stackPointer(), stack);

  for (const block of rest) core.exports.free(block);
  assert.equal(nextuse.format(CLEAN, "json"), expected);
  assert.equal(analysis.format("json"), expected);
  assert.match(nextuse.report("not MIR é").diagnostics[0].message, /MIR/);
});

test("a thousand analyses do not grow the WebAssembly's memory, nor leave anything in it", async () => {
  const core = await Core.load();
  const nextuse = new NextUse(core);
  const analyse = () => {
    nextuse.report(CLEAN, { budget: { vgpr: 4 } });
    nextuse.report("name: [");
    const analysis = nextuse.open(CLEAN);
    analysis.function(0, { model: "exact" }).rows(0, 10);
    assert.throws(() => analysis.write("table", {}, () => assert.fail("the callback's own error")));
    analysis.close();
  };
  // Memory has room to spare at first, so its size alone would hide a small leak.
  const measure = () => {
    const size = core.exports.memory.buffer.byteLength;
    const firstLargeGap = core.exports.malloc(2 ** 20);
    core.exports.free(firstLargeGap);
    return { size, firstLargeGap };
  };
  analyse();
  const before = measure();
  for (let i = 0; i < 1000; i++) analyse();
  assert.deepEqual(measure(), before);
});
