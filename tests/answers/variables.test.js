// The names of what holds the registers, inlined calls, and scratch that is no spill.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { nextuse, ROOT } from "../support/nextuse.js";
import { ATTENTION, compileOpenCl, opened } from "./support.js";

const sum = (list, field) => list.reduce((all, item) => all + item[field], 0);
const attention = (t, attachments) => opened(t, ATTENTION.code, attachments).function(0);
const compiled = (t, files, ...flags) => readFileSync(compileOpenCl(t, files, ...flags), "utf8");
/** The variable that the largest line, 52, is given. */
const variableOfDot = (t, attachments) => attention(t, attachments).fill().lines[0].values[0].variable;

test("Triton's IR names what holds the peak, and the figures add up", (t) => {
  const view = attention(t, { tritonIr: ATTENTION.ir });
  const { variables, total } = view.fill();
  assert.deepEqual(
    variables.slice(0, 4).map(({ variable, kind, line }) => [variable.label, kind, line]),
    [
      ["acc, 256x128 f32", "carried", 52],
      ["v, 128x128 f16", "loaded", 51],
      ["p, 256x128 f32", "short-lived", 48],
      ["q, 256x128 f16", "invariant", 35],
    ],
  );
  const { stored, reloaded } = view.verdict().spills;
  assert.deepEqual(
    ["size", "stored", "reloaded"].map((field) => sum(variables, field)),
    [total, stored, reloaded],
  );
  // The IR names a loop after all that it carries.
  assert.equal(variables.find(({ line }) => line === 42).variable, null);
  const spilled = view.realSpills().values.find(({ source }) => source?.line === 43);
  assert.deepEqual(spilled.variable, {
    name: "k",
    type: "128x128 f16",
    label: "k, 128x128 f16",
    namedBy: "triton-ir",
  });
});

test("on NVIDIA the accumulator is named, though ptxas gives its instructions no line", (t) => {
  const sass = readFileSync(join(ROOT, "tests/nvidia/kernels/attention-spills/nvdisasm.txt.gz"));
  const [largest] = opened(t, sass, { sources: { "kernels.py": ATTENTION.source } })
    .function(0)
    .fill().variables;
  assert.deepEqual([largest.variable.name, largest.size, largest.kind], ["acc", 128, "carried"]);
});

test("a temporary on a statement's first line has the type of the variable", (t) => {
  const ir = (...operations) =>
    [
      ...operations,
      '#loc1 = loc("acc"("/x/kernels.py":52:1))',
      '#loc2 = loc("acc"("/x/kernels.py":53:1))',
    ].join("\r\n");
  const typeOf = (...operations) => variableOfDot(t, { tritonIr: ir(...operations) }).type;
  const pointers = "%a = tt.addptr %p, %o : tensor<8x4x!tt.ptr<bf16>, #blocked>, tensor<8x4xi32> loc(#loc1)";
  assert.equal(typeOf(pointers), "8x4 bf16*");
  assert.equal(
    typeOf(pointers, "%b = tt.load %a : tensor<8x4x!tt.ptr<bf16>, #blocked> loc(#loc2)"),
    "8x4 bf16",
  );
  assert.equal(typeOf("%a = arith.cmpi slt, %x, %y : tensor<8xi32> loc(#loc1)"), "8 i1");
  assert.equal(typeOf("%a = arith.select %c, %x, %y : tensor<8xi1>, tensor<8xf32> loc(#loc1)"), "8 f32");
  assert.equal(typeOf("%a = tt.load %p : !tt.ptr<tensor<8x2xf8E5M2>> loc(#loc1)"), "8x2 f8E5M2");
  assert.equal(typeOf("%a = arith.extsi %x : i32 to i64 loc(#loc1)"), "i64");
  assert.equal(variableOfDot(t, { tritonIr: "%a = x : i1 loc(#loc1)\n#loc1 = loc(#loc1)" }), null);
});

test("without IR, a line is named by what it assigns to", (t) => {
  const nameOf = (ending, ...lines) => {
    const source = `${"\n".repeat(52 - lines.length)}${lines.join("\n")}\n`;
    const code = ATTENTION.code.replaceAll("kernels.py", `kernels.${ending}`);
    return opened(t, code, { sources: () => source })
      .function(0)
      .fill().lines[0].values[0].variable?.name;
  };
  const cases = [
    ["acc", "py", "acc += tl.dot(a, b, out_dtype=f32)  # x = 1"],
    ["q", "py", "q = tl.load(p,", "    mask=m)"],
    [undefined, "py", "tl.store(p, x,", "    mask=m)"],
    ["a, b", "py", "a, b = f()"],
    [undefined, "py", "a[i], b = f()"],
    [undefined, "py", "for a, b in c: d = 1"],
    [undefined, "py", '"""', "x = 1"],
    [undefined, "py", "x = 1", "if a == b or c <= d:"],
    ["acc", "hip", "for (int i = 0; i < n; i++) acc[i][j = 1].x = f(i);"],
    ["s", "cu", "const float *s =", "  base + '=';"],
    ["bins", "cl", "if (a >= b) bins[i]++;"],
    [undefined, "cu", "a = 1; b = 2; a = 3;"],
    [undefined, "cu", "x = 1;", "at(i) = 2; // y = 3"],
    [undefined, "f90", "x = 1"],
  ];
  assert.deepEqual(
    cases.map(([, ...given]) => nameOf(...given)),
    cases.map(([name]) => name),
  );
});

const MIX = `kernel void k(global float4 *p, int n) {
  float4 kept = p[__builtin_amdgcn_workitem_id_x()];
  for (int i = 0; i < n; i++) __builtin_amdgcn_s_barrier(), p[i].x = i;
  p[__builtin_amdgcn_workitem_id_x() + n] = kept * kept;
}`;

test("debug information names values with no source at hand, in assembly and in MIR", (t) => {
  for (const flags of [[], ["-mllvm", "-stop-after=finalize-isel"]]) {
    const [largest] = nextuse.report(compiled(t, { "k.cl": MIX }, "-g", ...flags), { function: "k" })
      .functions[0].fill.variables;
    assert.deepEqual(
      [largest.variable?.name, largest.variable?.namedBy],
      ["kept", "debug-info"],
      String(flags),
    );
  }
});

test("a line opens into the calls below it", (t) => {
  const files = {
    "k.cl":
      '#include "lib.h"\nkernel void k(global float4 *p) { outer(p + __builtin_amdgcn_workitem_id_x()); }',
    "lib.h": `__attribute__((always_inline)) static float4 fetch(global float4 *p) { return *p * p[1]; }
      static void outer(global float4 *p) {
        float4 a = fetch(p);
        float b = p[99].x;
        __asm__ volatile("" ::: "memory");
        p[7] = a, p[8].x = b;
      }`,
  };
  const [line] = opened(t, compiled(t, files, "-gline-tables-only"))
    .function("k")
    .fill().lines;
  assert.equal(line.label, "k.cl:2");
  assert.deepEqual(
    line.calls.map(({ depth, label, size }) => [depth, label, size]),
    [
      [0, "./lib.h:3", 8],
      [1, "./lib.h:1", 8],
      [0, "./lib.h:6", 4],
      [0, "./lib.h:4", 1],
    ],
  );
});

test("scratch that is no spill is told by line, loop and index", (t) => {
  const source = `kernel void k(global int *in, int n) {
    int bins[96];
    __builtin_memset(bins, 0, sizeof bins);
    for (int i = 0; i < n; i++) { bins[in[i] % 96]++; __asm__ volatile("" :: "v"(bins) : "memory"); }
    in[0] = bins[7];
  }`;
  for (const target of ["gfx90a", "gfx942"]) {
    const code = compiled(t, { "k.cl": source }, "-gline-tables-only", `-mcpu=${target}`);
    const lines = opened(t, code).function("k").privateScratch();
    assert.deepEqual(
      lines.map(({ line, loopDepth, runTimeIndex }) => [line, loopDepth, runTimeIndex]),
      [
        [4, 1, true],
        [3, 0, false],
        [5, 0, false],
      ],
    );
    assert.deepEqual(nextuse.report(code, { function: "k" }).functions[0].privateScratch, lines);
  }
  assert.deepEqual(attention(t).privateScratch(), []);
});
