// Holds the assembly reader against LLVM and real kernels. `npm run conformance` runs it, with the
// folder of reference material in NEXTUSE_REFERENCE.
import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";
import { runProgram, temporaryFolder, toolPath } from "../support/nextuse.js";
import {
  allottedRegisters,
  commentedDepths,
  loopDepths,
  readFunctions,
  rolesFault,
  WITHOUT_DISTANCES,
} from "./support.js";

const reference = (...path) => join(process.env.NEXTUSE_REFERENCE, ...path);
const unzip = (path) => gunzipSync(readFileSync(path));
const table = (text) =>
  text
    .split("\n")
    .filter(Boolean)
    .map((line) => line.split("\t"));

const kernelFiles = (pattern) =>
  readdirSync(reference("kernels"), { recursive: true })
    .filter((path) => pattern.test(path))
    .map((path) => reference("kernels", path));

function disassemble(path) {
  const run = (tool, ...flags) => runProgram(toolPath(tool), [...flags, path]).stdout;
  return run("objdump22", "-d") + run("readelf22", "--notes");
}

/** `expected` has [line, writes, reads] for each instruction. */
function assertRoles(functions, expected) {
  const rowAt = new Map(functions.flatMap(({ rows }) => rows.map((row) => [row.line, row])));
  const faults = expected.map(([line, writes, reads]) =>
    rowAt.has(line) ? rolesFault(rowAt.get(line), writes, reads) : `line ${line} was not read`,
  );
  assert.ok(expected.length > 0);
  assert.deepEqual(faults.filter(Boolean).slice(0, 10), []);
}

function llvmRoles(text, cpu) {
  const { stdout } = runProgram(reference("reference/roles"), [`-mcpu=${cpu}`], { input: text });
  return table(stdout)
    .filter((row) => !/^s_(nop|code_end)/.test(row[1]))
    .map((row) => [Number(row[0]), ...row.slice(-2)]);
}

function assertReadWhole(functions, text) {
  const allotted = allottedRegisters(text);
  assert.ok(allotted.size > 0);
  for (const { outline, rows } of functions) {
    const said = outline.diagnostics.filter(({ message }) => !message.includes("cycle with several entries"));
    assert.deepEqual(said, [], outline.name);
    const most = allotted.get(outline.name);
    allotted.delete(outline.name);
    if (!most) continue;
    const greatest = (count) => rows.reduce((sofar, { need }) => Math.max(sofar, count(need)), 0);
    const unified = /^gfx9(0a|4|5)/.test(outline.cpu);
    assert.ok(greatest(({ vgpr, agpr }) => (unified ? vgpr + agpr : Math.max(vgpr, agpr))) <= most.vector);
    assert.ok(greatest(({ sgpr }) => sgpr) <= most.sgpr);
  }
  assert.deepEqual([...allotted.keys()], []);
}

test("the roles of every mnemonic and shape are LLVM's", () => {
  const rows = table(unzip(reference("facts/amdgpu-roles.tsv.gz")).toString()).slice(1);
  const functions = readFunctions(rows.map((row) => row[1]).join("\n"), WITHOUT_DISTANCES);
  const expected = rows.map((row, index) => [index + 1, row[2], row[3]]);
  assertRoles(
    functions,
    expected.filter(([line]) => !/^s_(nop|code_end)/.test(rows[line - 1][1])),
  );
  assert.doesNotMatch(JSON.stringify(functions.map(({ outline }) => outline.diagnostics)), /mnemonic/);
});

for (const path of kernelFiles(/\.(s|amdgcn)\.gz$/))
  test(`roles, loops and registers in ${path}`, () => {
    const text = unzip(path).toString();
    const functions = readFunctions(text, WITHOUT_DISTANCES);
    assertRoles(functions, llvmRoles(text, functions[0].outline.cpu));
    assertReadWhole(functions, text);
    const depthAt = commentedDepths(text);
    // The compiler counts the jump after a loop's last branch as part of the loop, although it runs once.
    for (const { outline, rows } of functions)
      for (const { line, block } of rows.filter(({ opcode }) => opcode !== "s_branch"))
        assert.equal(outline.blocks[block].loopDepth, depthAt[line], `line ${line}`);
  });

for (const path of kernelFiles(/\.hsaco$/))
  test(`the disassembly of ${path} has the loops of its assembly`, () => {
    const text = disassemble(path);
    const functions = readFunctions(text, WITHOUT_DISTANCES);
    assertReadWhole(functions, text);
    const source = path.endsWith("final.hsaco")
      ? join(dirname(path), "final.s.gz")
      : path.replace(/hsaco$/, "amdgcn.gz");
    assert.deepEqual(
      loopDepths(functions),
      loopDepths(readFunctions(unzip(source).toString(), WITHOUT_DISTANCES)),
    );
  });

test("the 80 kernels of rocRAND", (t) => {
  const path = join(temporaryFolder(t), "rocrand.hsaco");
  writeFileSync(path, unzip(reference("corpus/rocrand-gfx90a.hsaco.gz")));
  const text = disassemble(path);
  const functions = readFunctions(text, WITHOUT_DISTANCES);
  assert.equal(functions.length, 80);
  assertReadWhole(functions, text);
  assertRoles(functions, llvmRoles(text.replace(/^(?!\t[a-z]).*$/gm, ""), "gfx90a"));
});
