import assert from "node:assert/strict";
import { test } from "node:test";
import { readFixture } from "../support/nextuse.js";
import { onlyError } from "./support.js";

const FILES = {
  "pasted/not-mir-assembly.txt": [/assembly/, /-mtriple=amdgcn/],
  "pasted/not-mir-build-log.txt": [/build or test log/, /^llc /],
  "pasted/not-mir-remarks.txt": [/resource-usage remarks/, /^hipcc /],
  "pasted/not-mir-selection-dag.txt": [/SelectionDAG/, /^llc /],
  "samples/amdgpu.ll": [/LLVM IR/, /^llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 /],
  "samples/kernel.cl": [/OpenCL/, /^clang .*kernel\.cl/],
  "samples/amdgpu-pressure-report.txt": [/pressure listing/, /-mtriple=amdgcn/],
};

const TEXTS = [
  ["", /empty/, /^llc -stop/],
  [" \r\n", /empty/, /^llc -stop/],
  ["Hello World\nIs %0 live in bb.2: both halves?\nexport FOO=$HOME\n", /no function/, /^llc -stop/],
  [
    "; RUN: llc -mtriple=riscv64 < %s\ndefine void @f() {\nbb.0:\n  ret void\n}",
    /LLVM IR/,
    /-mtriple=riscv64 /,
  ],
  ["  %5 = add nsw i32 %3, %4\n  %6 = load i32, ptr %p\n", /LLVM IR/, /^llc /],
  ["f:\n# %bb.0:\n\tmovl\t%edi, %eax\n\tretq\n", /assembly/, /^llc /],
  ['\t.amdgcn_target "amdgcn-amd-amdhsa--gfx90a"\n', /assembly/, /=amdgcn-amd-amdhsa -mcpu=gfx90a /],
  ['.amdgcn_target "amdgcn-amd-amdhsa-unknown-gfx90a"\n', /assembly/, /-unknown -mcpu=gfx90a /],
  ["v_fma_f32 v0, v1, v2, v3\n", /assembly/, /-mtriple=amdgcn/],
  ["mov eax, dword ptr [rdi]\n", /assembly/, /^llc /],
  ["  %3 = fmul float %1, %2\n", /LLVM IR/, /^llc /],
  ["t5: i32 = add t2, t4\n", /SelectionDAG/, /^llc /],
  ["#include <stdio.h>\nint main() { return 0; }\n", /C source/, /^clang .*kernel\.c /],
  ["__global__ void k(float *p) {}\n", /HIP/, /^hipcc /],
  ["@triton.jit\ndef k(p):\n  pass\n", /Triton/, /\.llir/],
  ["; CHECK: [[COPY:%[0-9]+]]:vgpr_32 = COPY $vgpr0\n", /FileCheck/, /^llc /],
  ["---\nname: f\nbody: |\n...\n", /no blocks/, /^llc /],
  ["\x7fELF\0\0\0", /binary/, /^llc /],
];

for (const [name, text, what, command] of [
  ...Object.entries(FILES).map(([file, expected]) => [file, readFixture(file), ...expected]),
  ...TEXTS.map((row) => [JSON.stringify(row[0]), ...row]),
])
  test(`named, with a command: ${name}`, () => {
    const error = onlyError(text);
    assert.match(error.message, what);
    assert.match(error.command, command);
    assert.match(error.command, /-stop-(after|before)=/);
  });

test("nothing in the text gets into the command as shell syntax", () => {
  const { command } = onlyError(
    'target triple = "x86_64;touch x"\nattributes #0 = { "target-cpu"="a$(id)`id`" }',
  );
  assert.equal(command, "llc -mtriple=x86_64 -mcpu=a -stop-after=finalize-isel kernel.ll -o kernel.mir");
});

test("bitcode is named", () => {
  assert.match(onlyError(Buffer.from("4243c0de35140000050000", "hex")).message, /LLVM bitcode/);
});
