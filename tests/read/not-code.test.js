// A text that gives no function is named, with a command that leads to one.
import assert from "node:assert/strict";
import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { readFixture, runProgram, temporaryFolder, toolPath } from "../support/nextuse.js";
import { exact, messages, onlyError } from "./support.js";

const FILES = {
  "forms/mesa-stats.txt": [/Mesa/],
  "forms/intel-warning.txt": [/Intel/],
  "pasted/not-mir-build-log.txt": [/build or test log/, /^clang /],
  "pasted/not-mir-selection-dag.txt": [/SelectionDAG/, /^llc /],
  "samples/amdgpu.ll": [/LLVM IR/, /^llc -mtriple=amdgcn-amd-amdhsa -mcpu=gfx942 /],
  "samples/kernel.cl": [/OpenCL.*For <CPU>/, /^clang .*-mcpu=<CPU> .*kernel\.cl/],
  "samples/amdgpu-pressure-report.txt": [/pressure listing/, /-mtriple=amdgcn/],
  "misread/pressure-listing-not-named.txt": [/pressure listing/, /-mtriple=amdgcn/],
  "misread/cpu-disassembly.txt": [/disassembly for a CPU/, /^clang /],
  "misread/hint-drops-mattr.txt": [/LLVM IR/, /^llc -mtriple=riscv64 -mattr=\+v /],
};

const TRITON_IR = `; ModuleID = 'LLVMDialectModule'\ntarget triple = "amdgcn-amd-amdhsa"\n`;

const TEXTS = [
  ["", /empty/],
  [" \r\n", /empty/],
  ["Hello World\nIs %0 live in bb.2: both halves?\nexport FOO=$HOME\n", /no function/],
  [
    "; RUN: llc -mtriple=riscv64 < %s\ndefine void @f() {\nbb.0:\n  ret void\n}",
    /LLVM IR/,
    /-mtriple=riscv64 /,
  ],
  ["; GCN: v_mov_b32_e32 v0, v1\ndefine void @f() {\n  ret void\n}", /LLVM IR/, /^llc /],
  ["  %5 = add nsw i32 %3, %4\n  %6 = load i32, ptr %p\n", /LLVM IR/, /^llc /],
  ["  %3 = fmul float %1, %2\n", /LLVM IR/, /^llc /],
  ["%y = fmul <vscale x 4 x float> %x, %x\n", /For <FEATURES>/, /-mtriple=<TRIPLE> -mattr=<FEATURES> /],
  [TRITON_IR, /give the \.amdgcn file.*another compiler/, /-mcpu=<CPU> .*kernel\.llir/],
  ["f:\n# %bb.0:\n\tmovl\t%edi, %eax\n\tretq\n", /assembly for a CPU/, /^clang /],
  ["mov eax, dword ptr [rdi]\n", /assembly for a CPU/, /^clang /],
  ["  vle32.v v8, (a0)\n", /assembly for a CPU/, /^clang /],
  ["  401136:\t48 89 e5  \tmov    %rsp,%rbp\n", /disassembly for a CPU/, /^clang /],
  ["=> 0x0000555555555131 <+8>:\tlea    0xecc(%rip),%rax\n", /disassembly for a CPU/, /^clang /],
  ['\t.amdgcn_target "amdgcn-amd-amdhsa--gfx90a"\n', /no kernel/, /^hipcc --offload-arch=gfx90a /],
  ["t5: i32 = add t2, t4\n", /SelectionDAG/, /^llc /],
  ["#include <stdio.h>\nint main() { return 0; }\n", /C source/, /^clang .*kernel\.c /],
  ["__global__ void k(float *p) {}\n", /HIP/, /^hipcc --offload-arch=<CPU> .* -o kernel\.s$/],
  ["@triton.jit\ndef k(p):\n  pass\n", /Triton.*\.amdgcn/, /^TRITON_CACHE_DIR=cache /],
  ["; CHECK: [[COPY:%[0-9]+]]:vgpr_32 = COPY $vgpr0\n", /FileCheck/, /^llc /],
  ["---\nname: f\nbody: |\n...\n", /no blocks/, /^llc /],
  ["\x7fELF\0\0\0", /code object/, /llvm-objdump -d .*llvm-readelf --notes/],
  ["__CLANG_OFFLOAD_BUNDLE__\0\0", /bundle/, /^nextuse /],
  ["!<arch>\nk.o/", /archive/, /^nextuse /],
  ["a\0b\0", /binary data/],
  ["KPAK\x01\0\0\0", /kpack/],
  [
    "   0: 72091004  get_sr  r2, sr80\n   4: 0511040d00c43200  device_load 0, i32, x, r2, u0_u1, r2\n",
    /Apple/,
  ],
  ["(W)     mov (8|M0)   r127.0<1>:ud  r0.0<8;8,1>:ud\n", /Intel/],
  ["Kernel_Name;VGPR_Count\nk;128\n", /profiler's table/, /^rocprofv3 /],
];

for (const [name, text, what, command] of [
  ...Object.entries(FILES).map(([file, expected]) => [file, readFixture(file), ...expected]),
  ...TEXTS.map((row) => [JSON.stringify(row[0]), ...row]),
])
  test(`named, with a command where one helps: ${name}`, () => {
    const error = onlyError(text);
    assert.match(error.message, what);
    if (command) assert.match(error.command, command);
    else assert.equal(error.command, undefined);
  });

const SCALABLE = readFixture("misread/hint-drops-mattr.txt");
const GAPS = { "<CPU>": "gfx942", "<TRIPLE>": "riscv64", "<FEATURES>": "+v" };

for (const [name, file, text, content = text] of [
  ["IR", "kernel.ll", readFixture("samples/amdgpu.ll")],
  ["IR with features", "kernel.ll", SCALABLE, SCALABLE.slice(SCALABLE.indexOf("define"))],
  ["IR that lacks its features", "kernel.ll", SCALABLE.slice(SCALABLE.indexOf("define"))],
  ["Triton's IR", "kernel.llir", `${TRITON_IR}define amdgpu_kernel void @k() {\n  ret void\n}\n`],
  [
    "a listing",
    "kernel.ll",
    readFixture("samples/amdgpu-pressure-report.txt"),
    readFixture("samples/amdgpu.ll"),
  ],
  ["OpenCL", "kernel.cl", readFixture("samples/kernel.cl")],
  ["C", "kernel.c", "int twice(int x) { return 2 * x; }\n"],
  ["C++", "kernel.cpp", "namespace n { int twice(int x) { return 2 * x; } }\n"],
])
  test(`the suggested command runs, and gives functions: ${name}`, (t) => {
    const cwd = temporaryFolder(t);
    writeFileSync(join(cwd, file), content);
    for (const tool of ["llc", "clang"]) symlinkSync(toolPath(`${tool}22`), join(cwd, tool));
    const command = onlyError(text).command.replace(/<[A-Z]+>/g, (gap) => GAPS[gap]);
    const { status, stderr } = runProgram("sh", ["-c", `./${command}`], { cwd });
    assert.equal(status, 0, stderr);
    const report = exact(readFileSync(join(cwd, "kernel.mir")));
    assert.deepEqual([messages(report, "error"), report.functions.length], [[], 1]);
  });

test("nothing in the text gets into the command as shell syntax", () => {
  const { command } = onlyError(
    'target triple = "x86_64;touch x"\nattributes #0 = { "target-cpu"="a$(id)`id`" }\n; -mattr=+b|c',
  );
  assert.equal(
    command,
    "llc -mtriple=x86_64 -mcpu=a -mattr=+b -stop-after=finalize-isel kernel.ll -o kernel.mir",
  );
});

test("bitcode is named", () => {
  assert.match(onlyError(Buffer.from("4243c0de35140000050000", "hex")).message, /LLVM bitcode/);
});
