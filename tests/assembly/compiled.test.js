// What Clang makes of kernels.cl for several processors, as assembly and as a disassembly.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT, temporaryFolder, toolPath } from "../support/nextuse.js";
import { commentedDepths, loopDepths, readFunctions } from "./support.js";

const run = (tool, args, input) =>
  execFileSync(toolPath(tool), args, { input, encoding: "utf8", maxBuffer: 2 ** 28 });
const clang = (cpu, args, input) =>
  run("clang22", ["--target=amdgcn-amd-amdhsa", `-mcpu=${cpu}`, ...args], input);
const compile = (cpu, ...flags) =>
  clang(cpu, ["-nogpulib", "-O2", "-S", "-o", "-", ...flags, join(ROOT, "tests/assembly/kernels.cl")]);
const vectorsAt = (row) => row.distances.map(({ register }) => register).filter((name) => name[0] !== "s");

for (const cpu of ["gfx906", "gfx1201", "gfx1250"])
  test(`${cpu}, with long branches: the compiler's loops, and the same from the disassembly`, (t) => {
    const text = compile(cpu, "-mllvm", "-amdgpu-s-branch-bits=6");
    assert.match(text, /\.Lpost_(get|add)pc/);
    const [object, linked] = ["k.o", "k.hsaco"].map((name) => join(temporaryFolder(t), name));
    clang(cpu, ["-x", "assembler", "-c", "-", "-o", object], text);
    run("lld22", ["-shared", object, "-o", linked]);
    const disassembly = run("objdump22", ["-d", linked]) + run("readelf22", ["--notes", linked]);

    const [assembled, disassembled] = [text, disassembly].map((each) => readFunctions(each));
    const depthAt = commentedDepths(text);
    for (const { outline, rows } of assembled)
      for (const { line, block } of rows.filter(({ opcode }) => opcode !== "s_branch"))
        assert.equal(outline.blocks[block].loopDepth, depthAt[line], `line ${line}`);
    assert.deepEqual(loopDepths(disassembled), loopDepths(assembled));

    for (const functions of [assembled, disassembled]) {
      assert.deepEqual(
        functions.flatMap(({ outline }) => outline.diagnostics),
        [],
      );
      const caller = functions.find(({ outline }) => outline.name === "caller");
      assert.equal(caller.outline.cpu, cpu);
      const call = caller.rows.find(({ opcode }) => opcode.startsWith("s_swap"));
      const isVector = (name) => name[0] === "v";
      assert.deepEqual(
        [call.reads.filter(isVector), call.writes.filter(isVector)],
        [
          ["v0", "v1", "v2"],
          ["v0", "v1"],
        ],
      );
    }
  });

/** The vector registers of a `liveins:` list, in which a mask may pick parts of a tuple. */
function listedVectors(list) {
  return list.split(", ").flatMap((item) => {
    const [tuple, mask] = item.split(":");
    const names = [...tuple.matchAll(/([va])gpr(\d+)/g)].map(([, file, number]) => file + number);
    return names.filter((_, index) => !mask || (BigInt(mask) >> BigInt(2 * index)) & 3n);
  });
}

test("what LLVM has live into a block is live, and little more", () => {
  const mir = compile("gfx1030", "-mllvm", "-stop-after=branch-relaxation");
  const body = mir.split(/^name: +/m).find((part) => part.startsWith("nest\n"));
  const { outline, rows } = readFunctions(compile("gfx1030")).find((each) => each.outline.name === "nest");
  const blocks = outline.blocks.filter(({ rowCount }) => rowCount > 0);
  assert.ok(blocks.length > 8);
  for (const { name, firstRow } of blocks) {
    const heading = `^  bb\\.${/\d+$/.exec(name)}\\b.*\\n(?:    succ.*\\n)?    liveins: (.*)`;
    const theirs = new Set(listedVectors(new RegExp(heading, "m").exec(body)[1]));
    const ours = new Set(vectorsAt(rows[firstRow]));
    assert.deepEqual(
      [...theirs].filter((register) => !ours.has(register)),
      [],
      name,
    );
    // LLVM leaves out what only the threads that are off hold: here a float4 and a few counters.
    assert.ok(ours.size <= theirs.size + 8, name);
  }
});
