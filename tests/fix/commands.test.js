// The commands that fix is given, and the one that a verdict ends with.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fixCommand } from "../../wasm/api/kernels/fix-command.js";
import { compilerCommand, unitsOf } from "../../wasm/cli/fix/compiler-command.js";
import { ptxasLimitsIn } from "../../wasm/cli/fix/ptxas-limits.js";
import { runCli, runProgram, temporaryFolder } from "../support/nextuse.js";

const linesOf = (command) => unitsOf(compilerCommand(command.split(" "))).map(({ words }) => words.join(" "));
const TO_ASSEMBLY = "--cuda-device-only -Qunused-arguments -S";

test("a Clang command loses all that writes a file, and is split by source and target", (t) => {
  const more = join(temporaryFolder(t), "more");
  writeFileSync(more, `-o "out put.o" '-DNAME=a'\\b`);
  const writing =
    "-c -oa.o -MD -MF a.d -MTa.o -Wp,-MMD,b.d -save-temps=obj -ftime-trace=t --serialize-diagnostics d";
  assert.deepEqual(
    linesOf(
      `ccache /opt/bin/hipcc -O3 ${writing} @${more} -include x.cpp --offload-arch=gfx90a,gfx942 a.hip b.cpp`,
    ),
    ["gfx90a a.hip", "gfx942 a.hip", "gfx90a b.cpp", "gfx942 b.cpp"].map(
      (unit) =>
        `/opt/bin/hipcc -O3 -DNAME=ab -include x.cpp --offload-arch=${unit.replace(" ", ` ${TO_ASSEMBLY} `)}`,
    ),
  );
});

test("so does an nvcc command", () => {
  const targets =
    "-gencode arch=compute_80,code=sm_80 --generate-code=arch=compute_90,code=[compute_90,sm_90]";
  assert.deepEqual(linesOf(`nvcc -O3 -c --keep --keep-dir=k -MD -MF a.d -odir d ${targets} a.cu -o a.o`), [
    "nvcc -O3 -gencode=arch=compute_80,code=sm_80 -cubin a.cu",
    "nvcc -O3 -gencode=arch=compute_90,code=sm_90 -cubin a.cu",
  ]);
});

test("a register limit is found in each of its spellings, and ptxas's other options stay", () => {
  for (const [given, limits, others = ""] of [
    ["--maxrregcount 32 -O3", "--maxrregcount 32", "-O3"],
    ["-Xptxas -maxrregcount -Xptxas 32", "-Xptxas -maxrregcount -Xptxas 32"],
    ["--ptxas-options=-v,-maxrregcount=32", "--ptxas-options -maxrregcount=32", "--ptxas-options -v"],
    ["-Xcuda-ptxas --minnctapersm=4 -Xcuda-ptxas -v", "-Xcuda-ptxas --minnctapersm=4", "-Xcuda-ptxas -v"],
    ["-Xptxas=--override-directive-values", "-Xptxas=--override-directive-values"],
    ["-Xptxas -v,-O2 -DX=-maxrregcount", "", "-Xptxas -v,-O2 -DX=-maxrregcount"],
  ]) {
    const found = ptxasLimitsIn(given.split(" "));
    assert.deepEqual([found.limits.join(" "), found.others.join(" ")], [limits, others]);
  }
});

test("wrong calls have status 2", () => {
  for (const [args, message] of [
    ["", /either/],
    [". -- python a.py", /either/],
    ["--vary BM .", /--vary needs a command/],
    ["--vary BM -- hipcc a.hip", /--vary needs a command/],
    ["--python p -- python a.py", /--python is for a cache/],
    ["--jobs 0 .", /--jobs must/],
    ["--timeout 1.2.3 .", /--timeout must/],
    ["--format csv .", /--format must/],
    ["-- hipcc -O3", /no source file/],
    ["-- hipcc -fgpu-rdc a.hip", /link time/],
  ]) {
    const { status, stderr } = runCli(["fix", ...args.split(" ").filter(Boolean)]);
    assert.equal(status, 2, args);
    assert.match(stderr, message);
  }
});

test("what is no cache and no compiler is an error", (t) => {
  for (const [args, message] of [
    [[temporaryFolder(t)], /no entry of Triton's cache/],
    [["no-such-folder"], /no such file/],
    [["--", "true"], /compiled no Triton kernel/],
    [["--", "no-such-program"], /cannot run 'no-such-program'/],
  ]) {
    const { status, stdout } = runCli(["fix", "--format=json", ...args]);
    assert.equal(status, 1);
    assert.match(
      JSON.parse(stdout)
        .diagnostics.map((item) => item.message)
        .join(),
      message,
    );
  }
});

test("a shell reads the verdict's command as it is meant", () => {
  const kernel = { name: "a'$(b) c", outcome: "spills", language: "triton" };
  const command = fixCommand(kernel, "-my `cache`/A;B/k.amdgcn");
  const { stdout } = runProgram("sh", ["-c", `printf '%s\\n' ${command}`]);
  assert.equal(stdout, "nextuse\nfix\n--function=a'$(b) c\n./-my `cache`/A;B\n");
  assert.equal(fixCommand({ ...kernel, outcome: "fits" }), null);
});
