// What the report says under each model, and which model `auto` is.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ourAnswer } from "../support/llvm-json.js";
import { mir, nestedLoops } from "../support/mir.js";
import { nextuse, readFixture } from "../support/nextuse.js";
import { randomFunction } from "../support/random-function.js";
import { chain, diamonds, lanes, phis } from "../support/shapes.js";

const functionOf = (text, model) => nextuse.report(text, { model }).functions[0];
const rowAt = (text, model, block, row) => functionOf(text, model).blocks[block].instructions[row];
const messages = (text, model) =>
  nextuse
    .report(text, { model })
    .diagnostics.map(({ message }) => message)
    .join("\n");

const LANES = mir(`bb.0 => 1; %0 = def; %1:vreg_64 = def
  bb.1 -> 1 2; %2 = PHI %0, %bb.0, %3, %bb.1; %3 = use %2, %1.sub0
  bb.2; nop 1; use %1.sub1`);

test("exact counts exits first, and lists the lanes that differ", () => {
  assert.deepEqual(rowAt(LANES, "exact", 1, 0), {
    line: 12,
    text: "%2:vgpr_32 = PHI %0, %bb.0, %3, %bb.1",
    pressure: { sgpr: 0, vgpr: 2, agpr: 0 },
    need: { sgpr: 0, vgpr: 3, agpr: 0 },
    distances: [
      { register: "%1", distance: 0, exits: 0, lanes: [{ subregister: "sub1", distance: 4, exits: 1 }] },
    ],
  });
});

test("a peak is the greatest need, which counts early-clobber results beside the operands", () => {
  const text = mir("bb.0; %0:vreg_64 = def; early-clobber %1:vreg_128 = use %0; use %1.sub0");
  assert.deepEqual(functionOf(text).peaks.vgpr, { need: 6, row: 1, line: 9, block: "bb.0" });
  assert.deepEqual(functionOf(text).peaks.sgpr, { need: 0, row: null, line: null, block: null });
});

test("a live register that LLVM leaves out comes last, with the reason", () => {
  const reasonAt = (shorthand, block, row) => {
    const last = rowAt(mir(shorthand), "graphics", block, row).distances.at(-1);
    assert.equal(last.distance, null);
    return last.reason;
  };
  assert.match(
    reasonAt("bb.0 -> 1; %0 = def; %1 = def; bb.1 -> 1 2; use %0; bb.2; use %1", 1, 1),
    /back edge/,
  );
  assert.match(
    reasonAt("bb.0 -> 2 1; %0 = def; bb.1 -> 2; bb.2 -> 3; bb.3 -> 4; bb.4; use %0", 1, 0),
    /defect/,
  );
  assert.match(reasonAt("bb.0; %0 = def; DBG_VALUE %0, $noreg; use %0", 0, 1), /debug instructions/);
  assert.match(reasonAt("bb.0; S_NOP 0 {; %0 = def; }; use %0", 0, 1), /bundle/);
  assert.match(reasonAt("bb.0; %0 = def; use %0, $sgpr4", 0, 1), /virtual registers only/);
});

test("where LLVM crashes or hangs there is still a report, and a warning", () => {
  const crashing = mir("bb.0 => 1; %0 = def; nop 1; bb.1 => 2; bb.2; %1 = PHI %0, %bb.1");
  assert.match(rowAt(crashing, "compute", 0, 1).distances[0].reason, /no distance/);
  assert.match(messages(crashing, "compute"), /LLVM crashes here/);
  assert.match(messages(nestedLoops(9), "graphics"), /LLVM hangs/);
  assert.equal(messages(nestedLoops(8), "graphics"), "");
});

test("a distance beyond 2^53 is a string", () => {
  const text = mir("bb.0 -> 2; %0 = def; bb.1 -> 2; bb.2; use %0");
  assert.equal(rowAt(text, "graphics", 0, 1).distances[0].distance, 1);
  assert.match(rowAt(nestedLoops(8), "graphics", 8, 0).distances[0].distance, /^\d{18}$/);
});

test("under LLVM's models the report leads with LLVM's furthest register", () => {
  for (let seed = 1; seed <= 100; seed++)
    for (const model of ["graphics", "compute"]) {
      const { text } = randomFunction(seed, { ssa: true });
      const { blocks } = ourAnswer(text, `config=${model}`);
      for (const [block, { instructions }] of functionOf(text, model).blocks.entries())
        for (const [row, { distances }] of instructions.entries()) {
          const { furthest } = blocks[block][row];
          // LLVM also lists registers in unreachable blocks, where they have no value.
          const isLive = distances.some(
            (item) => item.distance !== null && furthest.startsWith(`${item.register}=`),
          );
          if (isLive)
            assert.equal(`${distances[0].register}=${distances[0].distance}`, furthest, `seed ${seed}`);
        }
    }
});

test("auto is graphics where LLVM's pass applies, and exact elsewhere", () => {
  const expected = {
    "amdgpu-ssa-with-ir.mir": "graphics",
    "amdgpu-dump-ssa.txt": "graphics",
    "amdgpu-non-ssa.mir": "exact",
    "amdgpu-post-ra.mir": "exact",
    "amdgpu-gisel-regbankselect.mir": "exact",
    "amdgpu-verifier-error.txt": "exact",
    "x86_64-ssa.mir": "exact",
  };
  for (const [name, model] of Object.entries(expected))
    assert.equal(functionOf(readFixture(`samples/${name}`)).model, model, name);
  assert.equal(functionOf(mir("bb.0; nop 1")).model, "exact");
});

test("a mark of `isSSA: false` changes auto, and does not bar LLVM's models", () => {
  const text = LANES.replace("body:", "isSSA: false\nbody:");
  assert.deepEqual([functionOf(text).ssa, functionOf(text).model], [false, "exact"]);
  assert.equal(functionOf(text, "graphics").model, "graphics");
});

test("auto is exact, with a note, where graphics would take long", () => {
  for (const text of [chain(9000, 500), diamonds(8000), nestedLoops(1000), lanes(500), phis(5000)]) {
    const analysis = nextuse.open(text);
    const { model, diagnostics } = analysis.function(0).outline();
    analysis.close();
    assert.equal(model, "exact");
    assert.match(diagnostics[0].message, /would take long/);
  }
});

test("auto stays with graphics where that is brief, or not much slower than exact", () => {
  for (const text of [diamonds(1600), lanes(200), lanes(3000, 1), phis(1000)]) {
    const analysis = nextuse.open(text);
    assert.equal(analysis.function(0).outline().model, "graphics");
    analysis.close();
  }
});

test("LLVM's models refuse other MIR at the first offending line, and point to exact", () => {
  const faults = [
    ["bb.0; %0 = def; nop 1; %0 = def", 10, /not in SSA form/],
    ["bb.0; undef %0.sub0:vreg_64 = def", 8, /not in SSA form/],
    ["bb.0; %0 = def; use %1:vgpr_32; %0 = def", 9, /%1 is read and never defined/],
    ["bb.0 -> 1 2; bb.1 -> 2; %0 = def; bb.2; use %0", 16, /does not dominate/],
    ["bb.0; %0 = def; %1:_(s32) = COPY %0", 9, /%1 has no register class/],
  ];
  for (const [shorthand, line, cause] of faults) {
    const { functions, diagnostics } = nextuse.report(mir(shorthand), { model: "compute" });
    const error = diagnostics.find(({ severity }) => severity === "error");
    assert.deepEqual([functions, error.line], [[], line], shorthand);
    assert.match(error.message, cause);
    assert.match(error.message, /--model exact/);
  }
});
