// What assemblers, notebooks and profilers hand people, beside a compiler's own output.
import assert from "node:assert/strict";
import { test } from "node:test";
import { readFunctions } from "../assembly/support.js";
import { readFixture } from "../support/nextuse.js";
import {
  assemblyOf,
  disassemble,
  disassemblyOf,
  objectOf,
  overviewOf,
  passesGate,
  recordsOf,
} from "./compile.js";
import { analysisOf, exact, messages, onlyError, onlyFunction, rowsOf } from "./support.js";

const form = (name) => readFixture(`forms/${name}`);
const opcodesOf = (text) => readFunctions(text)[0].rows.map((row) => row.opcode.replace(/_e32$/, ""));

function figuresOf(text) {
  const fn = onlyFunction(text);
  const { outcome, cap, cpu, spills, waves, whole } = fn.verdict;
  return [fn.name, analysisOf(fn), outcome, cap, cpu, spills, waves, whole];
}

for (const [name, clean] of [
  ["json-string.txt", "clean.mir"],
  ["unindented.mir", "clean.mir"],
  ["notebook.ipynb", "whole.s"],
  ["upper-case.s", "whole.s"],
])
  test(`${name} is read as ${clean}`, () => {
    assert.deepEqual(figuresOf(readFixture(`damaged/${name}`)), figuresOf(readFixture(`damaged/${clean}`)));
  });

test("comments are what the assembler takes for comments", () => {
  const mixed = form("leading-comment.s").replace(
    "\ts_endpgm",
    "\tv_mov_b32 v2, /* a\n\tv_mov_b32 v9, 0 */ \n v1 ; /* no start\n\tv_mov_b32 v3, 0 /* ; */\n\ts_endpgm",
  );
  for (const text of [
    form("block-comment.s"),
    form("leading-comment.s"),
    mixed.replace(" */ \n v1", " */ v1"),
  ]) {
    assert.deepEqual(opcodesOf(text), opcodesOf(disassemble(objectOf(text, "gfx942"))));
    assert.equal(recordsOf(text).k.whole, true);
  }
});

test("a row and a message keep their place after a comment", () => {
  const text = form("leading-comment.s").replace("v_mov_b32 v100", "v_zork_b32 v100");
  const [{ line, column }] = exact(text).diagnostics;
  assert.deepEqual([line, column, rowsOf(onlyFunction(text))[1].line], [7, 12, 7]);
});

test("a branch finds a block that the disassembler heads with another label", () => {
  for (const text of [form("two-labels.s"), form("two-labels.s").replace("done:", "\ts_endpgm\ndone:")]) {
    const { blocks, verdict } = onlyFunction(disassemble(objectOf(text, "gfx942")));
    assert.deepEqual([blocks.length, blocks[0].successors.length, verdict.whole], [3, 2, true]);
  }
});

test("a branch that counts words closes its loop", () => {
  const [{ outline, rows }] = readFunctions(form("numeric-branch.txt"));
  assert.deepEqual(
    rows.map((row) => outline.blocks[row.block].loopDepth),
    [0, 0, 0, 1, 1, 1, 1, 1, 1, 0, 0],
  );
});

test("a disassembly without its addresses has the same blocks, on each generation", () => {
  const blocksOf = (text) => readFunctions(text).map(({ outline }) => outline.blocks.map((b) => b.loopDepth));
  for (const target of ["gfx90a", "gfx1100", "gfx1200"]) {
    const text = disassemblyOf("callee.hip", target);
    const bare = text.replace(/ *\/\/ .*/g, "").replace(/^\w+ <(.*)>:/gm, "$1: ; @f");
    assert.deepEqual(blocksOf(bare)[0], blocksOf(text)[0], target);
  }
});

for (const source of ["stack-arguments.hip", "callee-array.hip"])
  for (const target of ["gfx90a", "gfx942", "gfx1200"])
    test(`${source}, disassembled for ${target}, has no spill`, () => {
      const text = disassemblyOf(source, target);
      assert.deepEqual(
        Object.values(recordsOf(text)).map((record) => record.outcome),
        ["fits", "fits"],
      );
      assert.ok(passesGate(text));
    });

test("an array in code without comments is no spill, and an unmarked store and load are of unknown cause", () => {
  const text = form("filtered-array.s");
  const withLoad = text.replace("s_endpgm", "buffer_load_dword v3, off, s[0:3], 0 offset:8\n$&");
  const [array, unknown] = [text, withLoad].map((each) => recordsOf(each).k);
  assert.deepEqual([array.spills.stored, array.outcome, unknown.outcome], [0, "fits", "unknown"]);
});

test("an OpenCL kernel's twin is listed only when it is called, and a relocation names a callee", () => {
  for (const text of [assemblyOf("callee.cl", "gfx90a"), disassemblyOf("callee.cl", "gfx90a")]) {
    const records = recordsOf(text);
    assert.deepEqual([Object.keys(records).sort(), records.k.outcome], [["body", "k"], "spills"]);
  }
  const twin = assemblyOf("callee.cl", "gfx90a").replace(/body(?=@rel32)/g, "__clang_ocl_kern_imp_k");
  assert.ok("__clang_ocl_kern_imp_k" in recordsOf(twin));
});

test("a jump to an address in registers is a call, unless it is the return", () => {
  const outcome = (jump) => recordsOf(`f: ; @f\n\tv_mov_b32 v0, 0\n${jump}\n.Lfunc_end0:\n`).f.outcome;
  assert.deepEqual(
    [
      "s_setpc_b64 s[30:31]",
      "s_mov_b64 s[4:5], s[30:31]\ns_setpc_b64 s[4:5]",
      "s_load_dwordx2 s[4:5], s[6:7], 0x0\ns_setpc_b64 s[4:5]",
    ].map(outcome),
    ["fits", "fits", "unknown"],
  );
});

test("figures that the compiler left to the assembler are the assembler's", () => {
  const text = assemblyOf("unseen-callee.hip", "gfx942").replaceAll("max_num_agpr, 0", "max_num_agpr, 5");
  assert.match(text, /next_free_vgpr max\(totalnumvgprs/);
  const withoutMetadata = text.slice(0, text.indexOf("\t.amdgpu_metadata"));
  const { vgpr, agpr } = recordsOf(withoutMetadata).k.used;
  assert.deepEqual([vgpr, agpr], [32, 5]);
});

test("an alias is no function that is cut off", () => {
  const text = readFixture("damaged/whole.s").replace(
    "\t.amdgpu_metadata",
    "\t.globl other\n\t.type other,@function\nother = k\n$&",
  );
  assert.deepEqual(Object.keys(recordsOf(text)), ["k"]);
});

test("embedded source is no sign of lost line breaks", () => {
  const text = assemblyOf("callee.cl", "gfx90a", "-g", "-gdwarf-5", "-gembed-source");
  assert.match(text, /source ".*\\n /);
  assert.doesNotMatch(messages(overviewOf(text)).join(), /line breaks/);
});

const countsOf = (text) =>
  overviewOf(text).functions.map((fn) => [fn.name, fn.used.vgpr, fn.scratch, fn.outcome]);

test("an old kernel descriptor gives its figures, alone or in its kernel", () => {
  const descriptor = form("old-descriptor.txt");
  assert.deepEqual(countsOf(descriptor), [["fragment", 256, 96, "unknown"]]);
  const kernel = `\t.amdgpu_hsa_kernel k\nk:\n\t.amd_kernel_code_t\n${descriptor}\t.end_amd_kernel_code_t\n\ts_endpgm\n`;
  assert.deepEqual(
    countsOf(kernel).map((counts) => counts.slice(0, 3)),
    [["k", 256, 96]],
  );
});

test("rocprof's tables give each kernel once, with its figures", () => {
  const table = form("rocprofv3.csv");
  assert.deepEqual(countsOf(table + table.split("\n")[1]), [
    ["void demo::blend<float, std::array<char*, 2ul> >(int, std::array<char*, 2ul>)", 128, 212, "unknown"],
    ["void demo::fill<float>(float*, int)", 8, 0, "fits"],
  ]);
  const first = `Index,KernelName,gpu-id,grd,wgr,lds,scr,arch_vgpr,accum_vgpr,sgpr,wave_size,sig,obj\r
0,"scale(float*, int) [clone .kd]",2,1024,256,0,0,12,0,16,64,0x0,0x7f2a\r\n`;
  assert.deepEqual(countsOf(first), [["scale(float*, int)", 12, 0, "fits"]]);
  assert.equal(onlyError(first.replace(/,0,12.*/, "")).line, 2);
});
