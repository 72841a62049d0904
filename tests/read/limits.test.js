// Past a limit there is a refusal that names it; below, large and odd inputs are read.
import assert from "node:assert/strict";
import { test } from "node:test";
import { nextuse } from "../support/nextuse.js";
import { mir, onlyError, onlyFunction } from "./support.js";

const repeat = (count, item) => Array.from({ length: count }, (_, i) => item(i));

test("the size of the input", () => {
  assert.match(onlyError(Buffer.alloc(2 ** 29 - 2 ** 20, " ")).message, /limit of 500 MB/);
});

test("blocks", () => {
  const error = onlyError(`name: f\nbody: |\n${repeat(2_000_001, (i) => `bb.${i}:\n`).join("")}`);
  assert.match(error.message, /limit of 2000000 blocks/);
  assert.equal(error.line, 2_000_003);
});

test("registers", () => {
  const lines = repeat(4001, (i) => `S_NOP ${repeat(1000, (k) => `%${i * 1000 + k}`)}`);
  assert.match(onlyError(mir(`bb.0:\n${lines.join("\n")}`)).message, /limit of 4000000 registers/);
});

test("nesting of YAML", () => {
  const nested = (depth) => mir("bb.0:", `liveins: ${"[".repeat(depth)}${"]".repeat(depth)}\n`);
  assert.equal(onlyFunction(nested(63)).name, "f");
  for (const depth of [64, 1_000_000])
    assert.match(onlyError(nested(depth)).message, /limit of 64 levels of YAML/);
});

test("nesting of brackets", () => {
  const nested = (depth) => mir(`bb.0:\nS_NOP 0 :: ${"(".repeat(depth)}${")".repeat(depth)}`);
  assert.equal(onlyFunction(nested(256)).name, "f");
  for (const depth of [257, 1_000_000])
    assert.match(onlyError(nested(depth)).message, /limit of 256 nested brackets/);
});

test("a PHI and a switch with 10,000 edges", () => {
  const arms = repeat(10_000, (i) => `bb.${i + 2}`);
  const fn = onlyFunction(
    mir(`bb.0:\nsuccessors: ${arms.map((arm) => `%${arm}`)}\n%0:vgpr_32 = IMPLICIT_DEF
      bb.1:\n%1:vgpr_32 = PHI ${arms.map((arm) => `%0, %${arm}`)}\nS_ENDPGM 0
      ${arms.map((arm) => `${arm}:\nS_BRANCH %bb.1`).join("\n")}`),
  );
  assert.equal(fn.blocks[0].successors.length, 10_000);
});

test("10,000 functions", () => {
  const analysis = nextuse.open(mir("bb.0:\nS_ENDPGM 0").repeat(10_000));
  assert.equal(analysis.functions.length, 10_000);
  analysis.close();
});

// A reader that looked back or ahead from each of these would never finish. Each row has how many
// functions are found in the run alone, after a label on one line, and at the end of a function, and
// then the error that the run gives as one line of a function.
const ALL = Symbol("one for each piece");
for (const [piece, counts, error] of [
  ["bb.0: ", [0, ALL, 1], /already a block/],
  ["bb.0:\n", [83332, ALL, 1], /already a block/],
  ["( ", [0, 1, 1], /expected an opcode/],
  ['" ', [0, 1, 1], /expected an opcode/],
  ["body: |\n", [0, 0, 1], /after the opcode/],
  ["body: ", [0, 1, 1], /after the opcode/],
  ["%0, ", [0, 1, 1], /expected a register/],
  ["> ", [0, 1, 1]],
  ["...\n", [0, 1, 1]],
  ["--- |\n", [0, 0, 1]],
  ["S_NOP 0 { ", [1, 1, 1], /inside another/],
  ["} ", [0, 1, 1], /closes no bundle/],
  ["# Machine code for function f:\n", [0, 0, 1]],
  ["bb.0 (", [0, 1, 1], /label has the form/],
  ["name: f\n", [0, 1, 1], /after the opcode/],
  ["; c\n", [0, 1, 1]],
  ["```\n", [0, 1, 1], /expected an opcode/],
  [`${"a, ".repeat(20)}\n`, [0, 1, 1], /expected an opcode/],
  ["s_nop 0 ", [1, 1, 1], /expected ','/],
  ["> s_nop 0\n```\n", [ALL, 1, 1], /expected ','/],
  ["-s_nop 0\n", [1, 1, 1]],
  [".vgpr_count: 1\n", [ALL, 1, 1], /expected an opcode/],
  ["remark: VGPRs: 1 ", [ALL, 1, 1], /after the opcode/],
  ["Function Name: f ", [0, 1, 1], /expected ','/],
])
  test(`half a megabyte of ${JSON.stringify(piece)}`, () => {
    const times = Math.floor(5e5 / piece.length);
    const run = piece.repeat(times);
    const found = [run, `bb.0: successors: %bb.0 ${run}`, `name: f\nbody: |\n  bb.0:\n  S_NOP 0\n${run}`].map(
      (text) => {
        const analysis = nextuse.open(text);
        const { length } = analysis.functions;
        analysis.close();
        return length;
      },
    );
    assert.deepEqual(
      found,
      counts.map((count) => (count === ALL ? times : count)),
    );
    const inFunction = mir("bb.0:\nS_NOP 0").replace("...", `  ${run.replaceAll("\n", " ")}\n...`);
    if (error) assert.match(onlyError(inFunction).message, error);
    else assert.equal(onlyFunction(inFunction).name, "f");
  });
