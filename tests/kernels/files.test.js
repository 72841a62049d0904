// Files as they lie: Triton's cache, what -save-temps leaves, code objects and libraries.
import assert from "node:assert/strict";
import { mkdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { basename, join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { chooseFiles } from "../../wasm/api/kernels/files.js";
import { readFixture, runCli, runProgram, temporaryFolder, toolPath } from "../support/nextuse.js";
import { compile, overviewOf, save, TRITON, tritonEntry } from "./support.js";

const TEMPS = temporaryFolder({ after });
compile(TEMPS, 1024, "--offload-arch=gfx1100", "-fPIC", "-c", "-save-temps");
const OBJECT = join(TEMPS, "smooth.o");
const BOTH_ON_BOTH = ["scale gfx1100", "scale gfx942", "smooth gfx1100", "smooth gfx942"];
const listed = ({ functions }) => functions.map(({ name, cpu }) => `${name} ${cpu}`).sort();

test("no file is left out for its stem, and the best forms come first", () => {
  const wanted = ["a/k.amdgcn", "a/k.hsaco", "a/copy-host-to-device.o", "a/program", "a/k.mir", "a/k.mir.gz"];
  const others = ["a/k.llir", "a/k.json", "a/tmp.pid_7_ab/k.amdgcn", "a/k.amdgcn.tmp.pid_7_12"];
  assert.deepEqual(
    chooseFiles([...others, ...wanted.toReversed()]).map(({ path }) => path),
    wanted,
  );
});

test("what -save-temps leaves gives each kernel once for each CPU, from its assembly", () => {
  save(join(TEMPS, "main.s"), readFileSync(join(TEMPS, "smooth-host-x86_64-pc-linux-gnu.s")));
  save(join(TEMPS, "notes.txt"), "Nothing to see.\n");
  const overview = overviewOf([TEMPS]);
  assert.deepEqual([overview.status, overview.stderr, listed(overview)], [0, "", BOTH_ON_BOTH]);
  for (const { file, cpu } of overview.functions) assert.ok(file.endsWith(`${cpu}.s`), file);
});

test("objects, archives, libraries and bundles give the figures of the assembly", (t) => {
  const cwd = temporaryFolder(t);
  compile(cwd, 1024, "--offload-arch=gfx1100", "-c", "--offload-compress", "-o", "compressed.o");
  runProgram("ar", ["rc", "lib.a", OBJECT], { cwd });
  runProgram(toolPath("lld22"), ["-shared", OBJECT, "-o", "lib.so"], { cwd });
  save(join(cwd, "object.gz"), gzipSync(readFileSync(OBJECT)));
  const figures = ({ functions }) =>
    functions.map(({ name, cpu, outcome, scratch, waves, used }) => ({
      name,
      cpu,
      outcome,
      scratch,
      waves,
      vgprs: used.vgpr,
    }));
  const expected = figures(overviewOf([TEMPS]));
  assert.deepEqual([expected[0].name, expected[0].outcome], ["smooth", "spills"]);
  const bundle = join(TEMPS, "smooth.hip-hip-amdgcn-amd-amdhsa.hipfb");
  for (const path of [OBJECT, bundle, "compressed.o", "lib.a", "lib.so", "object.gz"])
    assert.deepEqual(figures(overviewOf([path], { cwd })), expected, path);
});

test("a binary for several CPUs gives the table, and --cpu chooses one", () => {
  assert.match(runCli([OBJECT]).stdout, /^outcome .* target +kernel\n/);
  assert.deepEqual(listed(overviewOf(["--cpu", "gfx1100", OBJECT])), ["scale gfx1100", "smooth gfx1100"]);
  const { status, stderr } = runCli(["--format", "dot", OBJECT]);
  assert.deepEqual([status, /gfx1100, gfx942; choose one with --cpu/.test(stderr)], [2, true]);
  assert.match(runCli(["--format", "dot", "--cpu", "gfx942", OBJECT]).stdout, /^digraph .*label="smooth/s);
});

test("the disassembler is found by a versioned name, or in ROCm's folder", (t) => {
  const rocm = temporaryFolder(t);
  const bin = join(rocm, "llvm/bin");
  mkdirSync(bin, { recursive: true });
  const run = (env) =>
    runCli(["--all", "--format", "overview-json", join(TRITON, "matmul.hsaco")], {
      env: { PATH: "", ...env },
    });
  symlinkSync(toolPath("objdump22"), join(bin, "llvm-objdump-22"));
  // An older one, which could not read this GPU's code, is passed over.
  symlinkSync("/bin/false", join(bin, "llvm-objdump-14"));
  for (const env of [{ PATH: bin }, { ROCM_PATH: rocm }])
    assert.equal(JSON.parse(run(env).stdout).functions[0].stage, "assembly");
});

test("a binary without GPU code, or cut off, is named for that", () => {
  assert.match(runCli(["/bin/true"]).stderr, /holds no compiled code for an AMD or NVIDIA GPU/);
  const input = readFileSync(join(TRITON, "matmul.hsaco")).subarray(0, 5000);
  assert.match(runCli([], { input }).stderr, /it is cut off/);
});

test("Triton's metadata gives the LDS, for a folder and for one file", () => {
  for (const path of [TRITON, join(TRITON, "matmul.amdgcn.gz"), join(TRITON, "matmul.hsaco")]) {
    const found = overviewOf([path]).functions.map(({ lds, waves, limitedBy }) => ({
      lds,
      waves,
      limitedBy,
    }));
    assert.deepEqual(found, [{ lds: 65536, waves: 1, limitedBy: ["lds"] }], path);
  }
  const { verdict } = JSON.parse(runCli(["--format", "json", join(TRITON, "matmul.amdgcn.gz")]).stdout)
    .functions[0];
  assert.equal(verdict.waves, 1);
  assert.equal(overviewOf(["--lds", "0", TRITON]).functions[0].waves, 2);
  assert.equal(runCli(["--format", "dot", "--min-waves", "2", TRITON]).status, 1);
  assert.equal(runCli(["--format", "dot", TRITON]).stderr, "");
});

test("Triton's configurations of one kernel are told apart by what differs", (t) => {
  const cache = temporaryFolder(t);
  for (const [hash, num_stages, m] of [
    ["A", 2, 128],
    ["B", 3, 256],
  ]) {
    tritonEntry(join(cache, hash), { num_stages });
    save(
      join(cache, hash, "matmul.ttir"),
      `%c = tt.dot %a, %b, %c : tensor<${m}x32xf16> * tensor<32x64xf16> -> tensor<${m}x64xf32>`,
    );
  }
  save(join(cache, "C/hip_utils.so"), readFileSync("/bin/true"));
  const { status, stdout } = runCli([cache]);
  assert.equal(status, 0);
  assert.match(
    stdout,
    /matmul +tile=128x64x32 num_stages=2 +\S+A\/matmul.*\n.*matmul +tile=256x64x32 num_stages=3 /,
  );
});

test("one bad file is reported, and stops nothing else", (t) => {
  const cwd = temporaryFolder(t);
  save(join(cwd, "a.s"), "");
  save(join(cwd, "b.mir.gz"), gzipSync(readFixture("pasted/clean.mir")).subarray(0, 99));
  save(join(cwd, "c.mir"), readFixture("pasted/clean.mir"));
  tritonEntry(join(cwd, "d"), { shared: undefined });
  symlinkSync("nowhere", join(cwd, "e.s"));
  const { status, functions, diagnostics, stderr } = overviewOf([".", "missing.s"], { cwd });
  assert.deepEqual([status, functions.map(({ file }) => file)], [1, ["c.mir"]]);
  const bad = diagnostics.filter(({ severity }) => severity === "error").map(({ file }) => basename(file));
  assert.deepEqual(bad.sort(), ["a.s", "b.mir.gz", "e.s", "matmul.amdgcn.gz", "matmul.hsaco", "missing.s"]);
  for (const name of bad) assert.match(stderr, new RegExp(`${name}[:\\d]*: error: `));

  rmSync(join(cwd, "d"), { recursive: true });
  mkdirSync(join(cwd, "d"));
  assert.match(overviewOf(["d", "c.mir"], { cwd }).stderr, /^d: error: this folder has no assembly/);
});

test("--function looks in every file", () => {
  assert.deepEqual(listed(overviewOf(["--function", "matmul", TEMPS, TRITON])), ["matmul gfx942"]);
  const { status, stderr } = overviewOf(["--function", "nothing", TEMPS, TRITON]);
  assert.deepEqual([status, stderr], [1, "nextuse: error: no file has a function 'nothing'\n"]);
});
