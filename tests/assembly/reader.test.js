// Functions, blocks, calls, source lines, figures and spills, from each form of assembly.
import assert from "node:assert/strict";
import { test } from "node:test";
import { nextuse, readFixture, runCli } from "../support/nextuse.js";
import { readFunctions } from "./support.js";

const CALLS = readFixture("assembly/calls.s");
const names = (text) => readFunctions(text).map(({ outline }) => outline.name);
const graph = ({ blocks }) =>
  blocks.map(({ name, loopDepth, successors }) => [
    name,
    loopDepth,
    successors.map((to) => blocks[to].name).join(),
  ]);
const liveAt = (row) => row.distances.map(({ register }) => register).sort();
const verdicts = (text) => nextuse.report(text).functions.map(({ verdict }) => verdict);

function traffic(text) {
  const { stored, reloaded, storedInLoops, reloadedInLoops } = verdicts(text).at(-1).spills;
  return [stored, reloaded, storedInLoops, reloadedInLoops];
}

test("labels and a long branch make the graph, and addresses do in a disassembly", () => {
  assert.deepEqual(graph(readFunctions(CALLS)[1].outline), [
    ["bb.0", 0, ".LBB1_1"],
    [".LBB1_1", 1, ".LBB1_2,bb.3"],
    ["bb.3", 1, ".LBB1_1"],
    [".LBB1_2", 0, ""],
  ]);
  const blocks = graph(readFunctions(readFixture("assembly/calls.objdump.txt"))[1].outline);
  assert.deepEqual(
    blocks.map(([, depth]) => depth),
    [0, 1, 1, 0],
  );
  assert.match(blocks[1][0], /^0x[\da-f]+$/);
});

test("a call reads its callee's arguments, writes its result, and keeps the rest", () => {
  for (const text of [CALLS, readFixture("assembly/calls.objdump.txt")]) {
    const [callee, caller] = readFunctions(text);
    const call = caller.rows.find(({ opcode }) => opcode === "s_swappc_b64");
    assert.deepEqual(
      [call.reads, call.writes],
      [
        ["s4", "s5", "v0", "v1"],
        ["s30", "s31", "v0"],
      ],
    );
    assert.ok(liveAt(call).includes("v7"));
    assert.deepEqual(callee.rows[1].reads, ["s30", "s31", "v0"]);
    assert.deepEqual(caller.outline.diagnostics, []);
  }
});

test("what a call takes is inferred, with a note, when the callee is not in the text", () => {
  const { rows, outline } = readFunctions(CALLS.replaceAll("square@", "other@"))[1];
  const call = rows.find(({ opcode }) => opcode === "s_swappc_b64");
  assert.deepEqual(call.reads, ["s4", "s5", "v0", "v1"]);
  assert.match(outline.diagnostics[0].message, /inferred from the calling convention/);
});

test("source lines come from .loc, its comment, and llvm-objdump -l", () => {
  const where = (text) => readFunctions(text)[1].rows.map(({ source }) => `${source.file}:${source.line}`);
  assert.equal(where(CALLS)[4], "kernel.hip:9");
  assert.match(JSON.stringify(readFunctions(CALLS)[1].rows[0].source), /kernel\.hip|lib\.h/);
  assert.equal(where(readFixture("assembly/calls.objdump.txt"))[4], "src/kernel.hip:9");
});

test("directives, closing comments and metadata go to their kernel", () => {
  const { cpu, used, scratch, lds, stage } = verdicts(CALLS)[1];
  assert.deepEqual(
    { cpu, vgprs: used.vgpr, scratch, lds, stage },
    { cpu: "gfx1100", vgprs: 9, scratch: 8, lds: 512, stage: "assembly" },
  );
});

test("llvm-readelf's notes join a disassembly by name, above it or below", () => {
  const notes = CALLS.slice(CALLS.indexOf("---"), CALLS.indexOf("\t.end_amdgpu_metadata"));
  const code = readFixture("assembly/calls.objdump.txt");
  for (const text of [code + notes, notes + code]) {
    assert.deepEqual(names(text).sort(), ["kernel", "square"]);
    const { cpu, lds } = verdicts(text).find(({ name }) => name === "kernel");
    assert.deepEqual([cpu, lds], ["gfx1100", 512]);
  }
});

test("two outputs with the same names stay apart", () => {
  const second = CALLS.replaceAll("gfx1100", "gfx1201").replace("fixed_size: 512", "fixed_size: 64");
  const kernels = verdicts(CALLS + second).filter(({ name }) => name === "kernel");
  assert.deepEqual(
    kernels.map(({ cpu, lds }) => [cpu, lds]),
    [
      ["gfx1100", 512],
      ["gfx1201", 64],
    ],
  );
});

test("Compiler Explorer's form has demangled labels, and no directives", () => {
  const text = `void scale<4>(float*):
        s_branch .LBB0_2
.LBB0_1:
        s_endpgm
.LBB0_2:
        s_branch .LBB0_1
add(int*, int):   ; @add(int*, int)
        s_endpgm`;
  assert.deepEqual(names(text), ["void scale<4>(float*)", "add(int*, int)"]);
});

test("a label of one's own is a block when something branches or falls to it", () => {
  const text =
    "main:\n s_branch test\nagain:\n v_add_u32 v0, 1, v0\ntest: s_cbranch_scc1 again\ndone:\n s_endpgm";
  assert.deepEqual(graph(readFunctions(text)[0].outline), [
    ["entry", 0, "test"],
    ["again", 1, "test"],
    ["test", 1, "again,done"],
    ["done", 0, ""],
  ]);
});

test("a word of zeros after a kernel does not join it to the next", () => {
  const text = `0000000000001000 <a>:
\ts_endpgm                            // 000000001000: BF810000
\tv_cndmask_b32_e32 v0, s0, v0, vcc   // 000000001004: 00000000

0000000000001008 <b>:
\ts_endpgm                            // 000000001008: BF810000
\t\t...`;
  const functions = readFunctions(text);
  assert.deepEqual(
    functions.map(({ outline }) => [outline.name, outline.rowCount, outline.diagnostics]),
    [
      ["a", 1, []],
      ["b", 1, []],
    ],
  );
});

test("a few pasted lines are analysed", () => {
  const [{ rows }] = readFunctions(readFixture("faults/assembly-fragment.txt"));
  assert.deepEqual(rows.map(liveAt), [["s17", "s18", "v23"], ["s18", "v23"], ["v23"]]);
});

test("a missing label, an omission and a broken line are each warned of", () => {
  const text = "v_mov_b32 v0, 0\n...\ns_cbranch_scc1 .LBB0_9\nv_mov_b32 v300, v0\nv_mov_b32 v1, v0";
  const { diagnostics } = readFunctions(text)[0].outline;
  assert.deepEqual(
    diagnostics.map(({ severity, line }) => [severity, line]).sort(),
    [2, 3, 4].map((line) => ["warning", line]),
  );
});

test("macros and names for registers are refused, with the command that resolves them", () => {
  const bodies = [
    "v_mov_b32 v[vgprA+1], 0",
    ".rept 4\n  v_mov_b32 v1, 0\n.endr",
    "CLEAR v1",
    "v_mov_b32 total, 0",
  ];
  for (const body of bodies) {
    const input = `.amdgcn_target "amdgcn-amd-amdhsa--gfx90a"\n.macro CLEAR r\n  v_mov_b32 \\r, 0\n.endm\nk:\n  s_nop 0\n  ${body}\n  s_endpgm\n`;
    const { status, stderr } = runCli(["-"], { input });
    assert.equal(status, 1, body);
    assert.match(stderr, /:7:\d+: error: .* needs an assembler[\s\S]*-mcpu=gfx90a .*llvm-objdump -d/, body);
  }
});

test("a value that a masked write overwrites on every path is live for the other threads", () => {
  const text = `k:
  v_mov_b32 v1, 0
  v_mov_b32 v2, 0
  s_and_saveexec_b64 s[0:1], vcc
  v_mov_b32 v2, 5
  v_mov_b32 v1, v2
  v_mov_b32 v3, v2
  s_or_b64 exec, exec, s[0:1]
  ds_write_b32 v1, v3
  s_endpgm`;
  // Nothing reads the first v2, and v3 has no earlier value to keep.
  assert.deepEqual(liveAt(readFunctions(text)[0].rows[2]), ["v1"]);
});

test("a constant mask and its removal narrow and widen exec too", () => {
  const text =
    "v_mov_b32 v1, 0\ns_mov_b64 exec, 0xff\nv_mov_b32 v1, 1\ns_mov_b64 exec, -1\nds_write_b32 v1, v1";
  assert.deepEqual(liveAt(readFunctions(text)[0].rows[1]), ["v1"]);
});

test("a divergent kernel starts with only its thread's id, and peaks at what it was allotted", () => {
  const [{ rows, outline }] = readFunctions(readFixture("assembly/divergent.s"));
  assert.equal(rows[0].pressure.vgpr, 1);
  assert.equal(outline.peaks.vgpr.need, 43);
});

test("spills are the same with comments, with one on the s_clause, and with none there", () => {
  assert.deepEqual(traffic(CALLS), [2, 1, 0, 1]);
  const withoutCall = CALLS.replace(/.*s_swappc.*\n/, "");
  assert.deepEqual(traffic(withoutCall.replace("; 8-byte Folded Spill", "")), [2, 1, 0, 1]);
});

test("a clause's comment covers only its reloads, and the store among them is a spill too", () => {
  const text = `k:
  v_mov_b32 v1, 1
  s_clause 0x2 ; 4-byte Folded Reload
  scratch_store_b32 off, v1, off offset:64
  scratch_store_b32 v3, v2, off
  scratch_load_b32 v1, off, off offset:68
  scratch_load_b32 v2, off, off offset:64 ; 4-byte Folded Reload
  s_endpgm`;
  assert.deepEqual(traffic(text), [1, 2, 0, 0]);
});

test("a kernel's spill of a pair counts both halves, although one holds nothing", () => {
  const text = `k:
  scratch_store_b64 off, v[0:1], off ; 8-byte Folded Spill
  scratch_load_b64 v[2:3], off, off ; 8-byte Folded Reload
  ds_store_b32 v2, v2
  s_endpgm`;
  assert.deepEqual(traffic(text), [2, 2, 0, 0]);
});

test("an offset that a scalar register holds is followed, in a wave's bytes for a buffer", () => {
  const text = `0000000000001000 <k>:
  v_mov_b32_e32 v1, 1
  s_mov_b32 s4, 0x40000
  buffer_store_dword v1, off, s[0:3], s4
  buffer_load_dword v2, off, s[0:3], 0 offset:4096
  buffer_store_dword v2, off, s[8:11], 0
  s_endpgm
  .vgpr_spill_count: 1
`;
  const analysis = nextuse.open(text);
  assert.match(JSON.stringify(analysis.function(0).realSpills()), /scratch\+4096/);
  analysis.close();
  assert.deepEqual(traffic(text), [1, 1, 0, 0]);
});

test("every format takes assembly, and those that need MIR say so", () => {
  for (const format of ["summary", "table", "json", "csv", "markdown", "dot", "svg"]) {
    const output = nextuse.format(CALLS, format);
    assert.ok(output.includes(format === "summary" ? "kernel" : ".LBB1_1"), format);
  }
  assert.match(nextuse.report(CALLS, { model: "graphics" }).diagnostics[0].message, /it is assembly/);
  assert.throws(() => nextuse.format(CALLS, "lit"), /needs a whole \.mir file/);
});
