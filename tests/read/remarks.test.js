// Resource-usage remarks, and other figures with no code, give a verdict for each kernel.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";
import { fixturePath, nextuse, readFixture, runCli, runProgram, toolPath } from "../support/nextuse.js";
import { eachLine, messages } from "./support.js";
import { WAYS } from "./ways.js";

const FOLDER = "library-gfx942-clang22";
const REMARKS = readFixture(`kernels/${FOLDER}/remarks.txt`);
const ASSEMBLY = gunzipSync(readFileSync(fixturePath(`kernels/${FOLDER}/final.s.gz`))).toString();

const overview = (text) => nextuse.overview(text, { cpu: "gfx942" });
const counts = ({ name, outcome, used, scratch }) => [name, outcome, used.vgpr, used.agpr, scratch];
const countsOf = (text) => overview(text).functions.map(counts).sort();
const isKernel = ([name]) => !name.includes("5heavy");
// Counts leave a kernel's callees out, so they cannot tell whether its scratch holds their spills.
const EXPECTED = countsOf(ASSEMBLY)
  .filter(isKernel)
  .map((row) => (row[1] === "fits" && row.at(-1) > 0 ? row.with(1, "unknown") : row));

test("a file's remarks give what its assembly gives", () => {
  assert.equal(EXPECTED.length, 9);
  assert.deepEqual(countsOf(REMARKS).filter(isKernel), EXPECTED);
  assert.ok(overview(REMARKS).functions.every((fn) => fn.stage === "counts"));
});

for (const [way, change] of Object.entries(WAYS))
  test(`remarks: ${way}`, () => assert.deepEqual(countsOf(change(REMARKS)), countsOf(REMARKS)));

test("metadata, descriptors and closing comments alone", () => {
  assert.deepEqual(countsOf(ASSEMBLY.slice(ASSEMBLY.indexOf("amdhsa.kernels"))), EXPECTED);
  const kernel = ASSEMBLY.slice(ASSEMBLY.indexOf(".amdhsa_kernel stencil_nobounds"));
  const [, , , , scratch] = EXPECTED.find(([name]) => name === "stencil_nobounds");
  for (const part of [/.*?\.end_amdhsa_kernel/s, /; Kernel info.*?Occupancy: \d+/s]) {
    const [fn, ...more] = overview(kernel.match(part)[0]).functions;
    assert.deepEqual([fn.stage, fn.scratch, more], ["counts", scratch, []]);
  }
});

const remarkLines = (text) => text.split("\n").filter((line) => line.includes("remark:"));
const zipped = (a, b) => a.flatMap((line, i) => [line, b[i]]).join("\n");

test("a parallel build: two compilers' lines in turn, among others", () => {
  const other = REMARKS.replaceAll("library.hip", "other.hip")
    .replace(/Name: /g, "$&other_")
    .replace(/ VGPRs: \d+/g, " VGPRs: 7");
  const log = eachLine(zipped(remarkLines(REMARKS), remarkLines(other)), (line, n) =>
    n % 5 ? `#8 ${n}.1 ${line}` : `#8 ${n}.1 ${line}\n#8 ${n}.2 [${n}/900] Building HIP object k${n}.o`,
  );
  assert.deepEqual(countsOf(log), [...countsOf(REMARKS), ...countsOf(other)].sort());
});

test("two kernels from one place, mixed, are refused", () => {
  const first = remarkLines(REMARKS).slice(0, 10);
  const report = overview(
    zipped(
      first,
      first.map((line) => line.replace(/Name: /, "$&other_")),
    ),
  );
  assert.deepEqual(report.functions, []);
  assert.match(messages(report, "error").join(), /mixed with another kernel's/);
});

test("the CPU is the build's, unless it is for several", () => {
  const cpuOf = (command) => nextuse.overview(`${command}\n${REMARKS}`).functions[0].cpu;
  assert.equal(cpuOf("hipcc --offload-arch=gfx942 -c library.hip"), "gfx942");
  assert.equal(cpuOf("hipcc --offload-arch=gfx90a --offload-arch=gfx942 -c library.hip"), null);
});

test("llc's remarks, and its record of them in YAML", () => {
  const input = readFixture("samples/amdgpu.ll").replace("define ", "$&amdgpu_kernel ");
  const llc = (...flags) => runProgram(toolPath("llc22"), ["-mcpu=gfx942", ...flags], { input });
  const { stdout, stderr } = llc("-pass-remarks-analysis=kernel-resource-usage");
  assert.deepEqual(countsOf(stderr), countsOf(stdout));
  const record = llc(
    "-filetype=null",
    "-pass-remarks-analysis=kernel-resource-usage",
    "-pass-remarks-output=-",
  );
  assert.deepEqual(countsOf(record.stdout), countsOf(stdout));
});

test("a few figures typed into a report", () => {
  for (const text of [readFixture("pasted/not-mir-remarks.txt"), "I see VGPRs: 256, VGPRs Spill: 41. Why?"]) {
    const [fn] = overview(text).functions;
    assert.deepEqual([fn.stage, fn.used.vgpr], ["counts", 256]);
  }
  assert.deepEqual(overview("Pressure: VGPRs: 5 AGPRs: 0, SGPRs: 3, LVGPR WT: 0\n").functions, []);
});

test("no format takes a kernel without code for one that needs no registers", () => {
  const input = remarkLines(REMARKS).slice(0, 10).join("\n");
  const summary = runCli([], { input });
  assert.equal(summary.status, 0);
  assert.doesNotMatch(summary.stdout, /0 instructions|no registers/);
  for (const format of ["table", "csv", "dot", "svg"])
    assert.match(runCli(["--format", format], { input }).stderr, /figures and no code/, format);
  assert.equal(runCli(["--max", "vgpr=8"], { input }).status, 1);
});
