import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  fixturePath,
  nextuse,
  readFixture,
  runCli,
  temporaryFolder,
  withoutTimings,
} from "../support/nextuse.js";

const PATH = fixturePath("pasted/clean.mir");
const CLEAN = readFixture("pasted/clean.mir");
const OPTION = "-amdgpu-next-use-analysis-";
const JSON_TO = `${OPTION}dump-distance-as-json`;
const EXPECTED = withoutTimings(nextuse.llc(CLEAN, [`${JSON_TO}=-`]));

function llc(args, input) {
  const { status, stdout, stderr } = runCli(["llc", ...args], { input });
  return { status, stdout: withoutTimings(stdout), stderr: withoutTimings(stderr) };
}

test("each way of writing a RUN line gives the same JSON", () => {
  assert.ok(JSON.parse(EXPECTED)["next-use-analysis"]["furthest-distances"]["bb.1"]);
  const calls = [
    [
      "-mtriple=amdgcn",
      "-mcpu=gfx1200",
      "-run-pass=amdgpu-next-use-printer",
      "-filetype=null",
      `${JSON_TO}=-`,
      PATH,
    ],
    ["--mtriple", "amdgcn-amd-amdhsa", "--run-pass", "amdgpu-next-use-printer", `-${JSON_TO}`, "-", PATH],
    ["-passes=require<amdgpu-next-use-analysis>,print<amdgpu-next-use-analysis>", `${JSON_TO}=`, "-"],
    ["-passes=machine-function(print<amdgpu-next-use-analysis>)", "-x", "mir", `${JSON_TO}=-`],
    [
      PATH,
      "-march=amdgcn",
      "-mattr",
      "-wavefrontsize32",
      "-O2",
      "-verify-machineinstrs",
      "-o",
      "-",
      `${JSON_TO}=-`,
    ],
  ];
  for (const args of calls)
    assert.deepEqual(llc(args, CLEAN), { status: 0, stdout: EXPECTED, stderr: "" }, String(args));
});

test("a switch takes LLVM's spellings, overrides the preset, and the last one counts", () => {
  const withFlags = (...flags) =>
    withoutTimings(
      nextuse.llc(
        CLEAN,
        flags.map((flag) => OPTION + flag),
      ),
    );
  const off = withFlags("count-phis=0");
  assert.notEqual(off, EXPECTED);
  for (const value of ["false", "False", "FALSE"])
    assert.equal(withFlags("count-phis", `count-phis=${value}`), off);
  for (const ending of ["", "=", "=1", "=true", "=True", "=TRUE"])
    assert.equal(withFlags("count-phis=0", `count-phis${ending}`), EXPECTED);
  assert.notEqual(withFlags("config=compute"), EXPECTED);
  const asGraphics = ["count-phis", "forward-only", "precise-use-modeling=0", "use-preheader-model=0"];
  assert.equal(withFlags(...asGraphics, "config=compute"), EXPECTED);
  for (const flag of ["dump-distance-verbose", "dump-distance-def-to-use", "distance-cache=0"])
    assert.notEqual(withFlags(flag), EXPECTED, flag);
});

test("as in LLVM, the JSON goes to standard error by default, and the analysis alone prints none", () => {
  assert.deepEqual(llc([PATH]), { status: 0, stdout: "", stderr: EXPECTED });
  const silent = ["-run-pass=amdgpu-next-use-analysis", `${JSON_TO}=-`, PATH];
  assert.deepEqual(llc(silent), { status: 0, stdout: "", stderr: "" });
});

test("as in LLVM, a file gets the JSON of the last function", (t) => {
  const [json, output] = ["out.json", "out.s"].map((name) => join(temporaryFolder(t), name));
  assert.deepEqual(llc([`${JSON_TO}=${json}`, "-o", output, PATH]), { status: 0, stdout: "", stderr: "" });
  assert.deepEqual(
    [withoutTimings(readFileSync(json, "utf8")), readFileSync(output, "utf8")],
    [EXPECTED, ""],
  );

  const first = CLEAN.replace("sum_rows", "first").replace("%5, %1, 0", "%5, %5, 0");
  assert.match(llc([`${JSON_TO}=${json}`], first + CLEAN).stderr, /warning: .* only the last of 2 functions/);
  assert.equal(withoutTimings(readFileSync(json, "utf8")), EXPECTED);
  assert.match(llc([`${JSON_TO}=${json}/x`, PATH]).stderr, /cannot write '.*': not a directory/);
});

test("what it cannot stand in for is a wrong call", () => {
  const cases = [
    ["-run-pass=machine-scheduler", /cannot run the pass 'machine-scheduler'/],
    ["-passes=print<amdgpu-next-use-analysis>,verify", /cannot run the pass 'verify'/],
    ["-mtriple=x86_64", /for amdgcn, not 'x86_64'/],
    ["-global-isel", /unknown option '-global-isel'/],
    [`${OPTION}count-phis=yes`, /takes 0 or 1, not 'yes'/],
    [`${OPTION}config=fast`, /no config 'fast'/],
    ["-filetype=pdf", /not 'pdf'/],
    ["-mcpu", /-mcpu needs a value/],
    ["other.mir", /one input file/],
  ];
  for (const [flag, message] of cases) {
    const { status, stderr } = llc([PATH, flag]);
    assert.equal(status, 2, flag);
    assert.match(stderr, message);
  }
});

test("MIR that LLVM's pass does not take is an error with a line", () => {
  const { status, stdout, stderr } = llc([`${JSON_TO}=-`, fixturePath("samples/amdgpu-non-ssa.mir")]);
  assert.deepEqual({ status, stdout }, { status: 1, stdout: "" });
  assert.match(stderr, /:\d+:\d+: error: .*exact/);
});
