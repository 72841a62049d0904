// "Fits" and a pass rest on figures that were read, for a kernel and all that it calls.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { gunzipSync } from "node:zlib";
import { hip, openCl, save } from "../kernels/support.js";
import { fixturePath, nextuse, runCli, runProgram, temporaryFolder, toolPath } from "../support/nextuse.js";
import { compilerFigures, functionIr, llc, SCHEDULED, verdictsOf } from "./compile.js";

const FOLDER = temporaryFolder({ after });
const INPUTS = fixturePath("forms");
const HIP = ["-x", "hip", "-nogpuinc", "-I", INPUTS, "--cuda-device-only"];
const OPENCL = ["-x", "cl", "-target", "amdgcn-amd-amdhsa", "-mcpu=gfx90a", "-gline-tables-only"];

const source = (name) => readFileSync(join(INPUTS, name), "utf8");
const unzipped = (path) => gunzipSync(readFileSync(fixturePath(path))).toString();

/** Gives the assembly, or with `-Rpass-analysis` the remarks. */
function compile(name, { text = source(name), cpu = "gfx942", flags = [] } = {}) {
  const path = join(FOLDER, name);
  writeFileSync(path, text);
  const language = name.endsWith(".cl") ? OPENCL : [...HIP, `--offload-arch=${cpu}`];
  const all = [...language, "-nogpulib", "-O3", "-S", "-o", "-", ...flags, path];
  const { status, stdout, stderr } = runProgram(toolPath("clang22"), all);
  assert.equal(status, 0, stderr);
  return flags.some((flag) => flag.startsWith("-Rpass")) ? stderr : stdout;
}

const verdictOf = (text, name, whatIf) => verdictsOf(text, whatIf).find((verdict) => verdict.name === name);
const passes = (text, options) =>
  nextuse.overview(text, options).diagnostics.every(({ severity }) => severity !== "error");
const levers = ({ advice }) => advice.tries.map(({ lever, value }) => `${lever}=${value}`);
const NO_SPILLS = { max: { spills: 0 } };

for (const name of ["callee.hip", "callee.cl"])
  for (const flags of [[], ["-mllvm", SCHEDULED]])
    test(`a kernel answers for its callee's spills: ${name} ${flags.at(-1) ?? ""}`, () => {
      const text = compile(name, { flags });
      const [callee, kernel] = [verdictsOf(text).find(({ callable }) => callable), verdictOf(text, "k")];
      assert.deepEqual([kernel.outcome, kernel.spills.stored], ["spills", 0]);
      if (flags.length === 0) assert.deepEqual({ ...kernel.calleeSpills, counted: true }, callee.spills);
      assert.ok(kernel.calleeSpills.stored > 0);
      assert.equal(passes(text, { ...NO_SPILLS, function: "k" }), false);
      assert.deepEqual(
        callee.advice.tries.map(({ lever }) => lever),
        ["inline", "tile"],
      );
    });

test("a callee that others can call has a limit of its own, and inlining lifts it", () => {
  const kernel = verdictOf(compile("callee.cl"), "k");
  assert.deepEqual([kernel.fault, levers(kernel)], ["callee", ["inline=body"]]);
  const inlined = compile("callee.cl", { text: source("callee.cl").replace("noinline", "always_inline") });
  assert.ok(passes(inlined, { ...NO_SPILLS, function: "k" }));
});

test("a callee's spills are in a loop when its call is", () => {
  const text = source("callee.hip").replace("{ heavy(", "{ for (int i = 0; i < n; i++) heavy(");
  const { calleeSpills } = verdictOf(compile("callee.hip", { text }), "k");
  assert.ok(calleeSpills.stored > 0);
  assert.equal(calleeSpills.storedInLoops, calleeSpills.stored);
});

test("remarks leave callees out, so their scratch is of unknown cause", () => {
  const remarks = compile("callee.hip", { flags: ["-Rpass-analysis=kernel-resource-usage"] });
  const { outcome, spills, basis } = verdictOf(remarks, "k");
  assert.deepEqual([outcome, spills, basis.spills], ["unknown", null, "unknown"]);
  assert.equal(passes(remarks, NO_SPILLS), false);
});

test("a log with the figures of two compilers passes no gate on half of them", () => {
  const remarks = readFileSync(fixturePath("kernels/library-gfx942-clang22/remarks.txt"), "utf8");
  const ptxas = `ptxas info    : Compiling entry function 'small' for 'sm_90'
ptxas info    : Function properties for small
    0 bytes stack frame, 0 bytes spill stores, 0 bytes spill loads
ptxas info    : Used 12 registers
`;
  assert.deepEqual([passes(ptxas, NO_SPILLS), passes(ptxas + remarks, NO_SPILLS)], [true, false]);
});

for (const name of ["recursion.hip", "alloca.hip", "unseen-callee.hip"])
  for (const flag of ["-mcode-object-version=5", "-mcode-object-version=4"])
    test(`the stack of ${name} has no bound, with ${flag}`, () => {
      const text = compile(name, { flags: [flag] });
      const { basis, outcome } = verdictOf(text, "k");
      assert.deepEqual([basis.scratch, outcome], ["bound", name.startsWith("unseen") ? "unknown" : "fits"]);
      assert.equal(passes(text, { max: { scratch: 100_000 }, function: "k" }), false);
    });

test("LDS that is given at launch is unknown until it is told", () => {
  const triton = unzipped("kernels/attention-half-tile/attn.amdgcn.gz");
  for (const text of [compile("dynamic-lds.hip"), triton]) {
    const [{ lds, basis, advice }] = verdictsOf(text);
    assert.deepEqual([lds, basis.waves, advice], [null, "bound", null]);
    assert.deepEqual(
      [undefined, 1024, 65537].map((told) => passes(text, { minWaves: 2, lds: told })),
      [false, true, false],
    );
  }
  const kernels = verdictsOf(compile("launch-lds.hip")).filter(({ callable }) => !callable);
  assert.deepEqual(
    kernels.map(({ lds }) => lds),
    [null, null, null, null],
  );
});

test("an OpenCL kernel's __local parameter is such LDS, in every form", () => {
  const text = `kernel void k(global int *p, local int *given) {
    local int own[64];
    own[p[0]] = given[p[1]] = p[2];
    p[3] = own[p[4]] + given[p[5]];
  }`;
  for (const flags of [[], ["-mllvm", SCHEDULED]])
    assert.equal(verdictOf(compile("local.cl", { text, flags }), "k").lds, null);
  const object = openCl(FOLDER, "local.hsaco", text, "-mcpu=gfx90a");
  const statuses = [[], ["--lds=1024"]].map((told) => runCli(["--min-waves=1", ...told, object]).status);
  assert.deepEqual(statuses, [1, 0]);
});

test("the kernel descriptor decides the waves", () => {
  const bare = compile("most-waves.hip").replace(/^;.*$/gm, "");
  assert.deepEqual([verdictOf(bare, "k").waves, passes(bare, { minWaves: 3 })], [2, false]);
});

test("figures that an edit has outdated give way, and that is said", () => {
  const [stale] = verdictsOf(unzipped("forms/stale-comments.s.gz"));
  assert.deepEqual([stale.used.vgpr, stale.waves], [136, 3]);
  assert.match(stale.assumed[0], /136.*120/);
  const whole = readFileSync(fixturePath("damaged/whole.s"), "utf8");
  const [edited] = verdictsOf(whole.replace(/(amdhsa_private_segment_fixed_size) \d+/, "$1 400"));
  assert.equal(edited.scratch, 400);
  assert.match(edited.assumed[0], /400.*32/);
  assert.deepEqual(
    verdictsOf(whole)[0].assumed.filter((note) => note.includes("disagrees")),
    [],
  );
});

test("code that shows fewer spills than the compiler counted has lost lines", () => {
  const text = unzipped("kernels/attention-spills/attn.amdgcn.gz").replace(
    /^.*(Spill|Reload|codeLen).*\n/gm,
    "",
  );
  const [{ outcome, whole }] = verdictsOf(text);
  assert.deepEqual([outcome, whole, passes(text, { max: { spills: 1000 } })], ["spills", false, false]);
});

test("a kernel with more registers than its threads can have cannot be launched, and passes no gate", () => {
  const text = unzipped("forms/cap-below-use.s.gz");
  const [{ outcome, launch, cap, used, advice }] = verdictsOf(text);
  assert.deepEqual([outcome, launch], ["cannot-launch", { resource: "threads", asked: 1024, allowed: 512 }]);
  assert.ok(cap >= used.vgpr);
  assert.deepEqual([advice.kind, advice.workgroup], ["launch", 512]);
  const baseline = nextuse.overview(text);
  for (const gate of [NO_SPILLS, { max: { vgpr: 999 } }, { minWaves: 0 }, { baseline }])
    assert.equal(passes(text, gate), false);
});

test("too much LDS, or too many warps, is mended before spills are", () => {
  const text = unzipped("kernels/attention-spills/attn.amdgcn.gz");
  const [verdict] = verdictsOf(text, { built: { lds: 131072, stages: 2 } });
  assert.deepEqual(verdict.launch, { resource: "lds", asked: 131072, allowed: 65536 });
  assert.deepEqual([levers(verdict), verdict.spills.stored], [["num_stages=1", "lds=65536"], 93]);
  assert.equal(verdictsOf(text, { built: { workgroup: 2048 } })[0].launch.asked, 2048);
});

test("a register file's maximum goes by the compiler's count, callees included", () => {
  const wide = compile("past-256.hip", { cpu: "gfx1250", flags: ["-DN=100"] });
  const called = compile("recursion.hip");
  for (const text of [wide, called]) {
    const [{ vgprs }] = compilerFigures(text);
    const results = [vgprs, vgprs - 1].map((vgpr) => passes(text, { max: { vgpr }, function: "k" }));
    assert.deepEqual(results, [true, false]);
  }
  assert.equal(passes(wide, { max: { gpr: 999 } }), false);
});

test("a dump that holds spill code spills, though its registers are still virtual", () => {
  const log = unzipped("kernels/attention-spills/around-greedy.log.gz");
  const last = verdictsOf(log, { cpu: "gfx942" }).at(-1);
  assert.equal(last.outcome, "spills");
  assert.ok(last.spills.stored > 0);
});

test("before Triton 3.6, waves_per_eu sets only the least", () => {
  const { stdout } = runCli(["--format", "overview-json", join(INPUTS, "triton-3.4")]);
  const [{ waves, basis, compiled }] = JSON.parse(stdout).functions;
  assert.deepEqual([waves, basis.waves, compiled], [8, "read", undefined]);
});

test("advice goes in whole workgroups", () => {
  const name = "whole-workgroups.hip";
  const [{ advice }] = verdictsOf(compile(name));
  assert.equal(advice.wavesPerEu, 4);
  const [after] = verdictsOf(compile(name, { text: source(name).replace("1024, 8", "1024, 4") }));
  assert.deepEqual([after.outcome, after.cap, after.residentWaves], ["fits", advice.cap, 4]);

  const attributes = { "amdgpu-flat-work-group-size": "1024,1024" };
  const [five] = verdictsOf(llc(functionIr({ name: "k", vgprs: 88, attributes }), "gfx942"));
  assert.deepEqual([five.waves, five.residentWaves, five.advice.waves], [5, 4, 8]);
  assert.ok(five.assumed.some((note) => note.includes("whole workgroups")));
});

test("every lever that could work is offered, as untried", () => {
  const text = unzipped("kernels/attention-gfx1100/attn.amdgcn.gz");
  const [verdict] = verdictsOf(text, { built: { stages: 2, hint: "none" } });
  assert.deepEqual(levers(verdict), ["num_warps=8", "schedule_hint=attention", "num_stages=1", "tile=22"]);
  assert.match(verdict.claims.at(-1).text, /untried/);
  const [hinted] = verdictsOf(text, { built: { stages: 1, hint: "attention" } });
  assert.deepEqual(levers(hinted), ["num_warps=8", "tile=22"]);
});

test("a dump fits only under settings that were told, or under any", () => {
  const dump = (vgprs) =>
    llc(functionIr({ name: "k", vgprs }), "gfx942", SCHEDULED).replace(/^--- \|.*?^\.\.\.$/ms, "");
  const outcomes = (text) =>
    [{}, { workgroup: 256 }, { workgroup: 256, wavesPerEu: 0 }].map(
      (told) => verdictsOf(text, { cpu: "gfx942", ...told })[0].outcome,
    );
  assert.deepEqual(outcomes(dump(100)), ["unknown", "unknown", "fits"]);
  assert.deepEqual(outcomes(dump(40)), ["fits", "fits", "fits"]);
});

test("a what-if stands beside what was compiled, and passes no gate for it", () => {
  const text = unzipped("kernels/library-gfx942-clang22/final.s.gz");
  const { outcome, compiled } = verdictOf(text, "stencil_nobounds", { workgroup: 256 });
  assert.deepEqual([outcome, compiled.outcome, compiled.cap], ["fits", "spills", 128]);
  assert.equal(passes(text, { ...NO_SPILLS, workgroup: 256, function: "stencil_nobounds" }), false);
});

test("occupancy() says what the verdict says", () => {
  for (const file of ["scheduled.mir.gz", "final.s.gz"]) {
    const analysis = nextuse.open(unzipped(`kernels/library-gfx942-clang22/${file}`));
    for (const index of analysis.functions.keys()) {
      const view = analysis.function(index);
      const [{ name, outcome, waves, advice }, { fits, next, ...occupancy }] = [
        view.verdict(),
        view.occupancy(),
      ];
      assert.deepEqual([occupancy.waves, fits], [waves, outcome !== "spills"], name);
      if (next) assert.equal(next.waves, advice.tries.find(({ lever }) => lever === "tile").waves, name);
    }
    analysis.close();
  }
});

test("a function for an unknown processor gets the compiler's waves, and no advice", () => {
  const [{ waves, advice }] = verdictsOf(compile("most-waves.hip").replaceAll("gfx942", "gfx9999"));
  assert.deepEqual([waves, advice], [2, null]);
});

const hipKernel = (name, body, ...flags) => hip(FOLDER, name, body, "--cuda-device-only", ...flags);
const hipAssembly = (body, ...flags) => readFileSync(hipKernel("own.s", body, "-S", ...flags), "utf8");

test("LDS at launch is seen beside the kernel's own: chosen, through a flat pointer, or passed on", () => {
  const uses = {
    "float *q = n > 3 ? own : given; q[THREAD] = *p; *p = q[n];": "bound",
    "own[THREAD] = *p; float *q = n > 3 ? p : given; q[THREAD] = *p; *p = q[n] + own[n];": "bound",
    "use(own, n); use(given, n);": "bound",
    "use(own, n); use(p, n);": "read",
  };
  for (const [use, basis] of Object.entries(uses)) {
    const text = hipAssembly(`extern __attribute__((shared)) float given[];
      __attribute__((device, noinline)) void use(float *q, int n) { q[THREAD] = q[n]; }
      KERNEL(256) k(float *p, int n) { static __attribute__((shared)) float own[256]; ${use} }`);
    assert.equal(verdictOf(text, "k").basis.waves, basis, use);
  }
});

test("a limit that amdgpu_num_vgpr set is inferred, and said to be", () => {
  for (const registers of [64, 96]) {
    const kernel = `__attribute__((amdgpu_num_vgpr(${registers}))) k(f4 *p, int n) { SMOOTH(p, n) }`;
    const { cap, basis, message, assumed } = verdictOf(
      hipAssembly(`KERNEL(256) ${kernel}`, "--offload-arch=gfx1100"),
      "k",
    );
    assert.deepEqual([cap, basis.cap], [registers, "assumed"]);
    assert.match(message, /appears to come/);
    assert.match(message + assumed.join(), /amdgpu.num.vgpr/);
  }
});

test("unoptimised code that spills only to AGPRs does not spill to scratch", () => {
  const body =
    "KERNEL(256) k(float *p, int n) { for (int i = 0; i < n; i++) for (int j = 0; j < i; j++) p[j] += i; }";
  const text = hipAssembly(body, "-O0");
  assert.doesNotMatch(text, /Folded Spill/);
  const { outcome, statedStores, used } = verdictOf(text, "k");
  assert.ok(statedStores > used.agpr);
  assert.equal(outcome, "fits");
});

test("spills among a private array are an estimate in a binary, which its own baseline passes", () => {
  const body = `KERNEL(1024) k(f4 *p, int n, int i) {
    f4 own[100]; for (int j = 0; j < n; j++) own[j] = p[j];
    own[i] = *p; SMOOTH(p, n) p[1] = own[n] + own[2]; }`;
  const object = hipKernel("array.co", body, "--no-gpu-bundle-output");
  const { stdout } = runCli(["--format=overview-json", object]);
  const [{ outcome, basis }] = JSON.parse(stdout).functions;
  assert.deepEqual([outcome, basis.spills], ["spills", "assumed"]);
  assert.equal(runCli(["--baseline", save(`${object}.base`, stdout), object]).status, 0);
  assert.equal(runCli(["--max=spills=100000", object]).status, 1);
});

test("the first screen of a kernel whose callee spills leads to that callee", () => {
  const summary = nextuse.format(compile("callee.hip"), "summary", { function: "k" });
  assert.match(summary, /--function: heavy/);
  assert.doesNotMatch(summary, /peak of/);
});

test("before allocation, SGPRs beyond amdgpu_num_sgpr do not lower the occupancy", () => {
  const ir = functionIr({ name: "k", vgprs: 8, sgprs: 100, attributes: { "amdgpu-num-sgpr": 24 } });
  const [{ waves }] = compilerFigures(llc(ir, "gfx942"));
  assert.equal(verdictOf(llc(ir, "gfx942", SCHEDULED), "k").waves, waves);
});

test("a called function has no launch to fail a limit by", () => {
  const text = unzipped("kernels/library-gfx942-clang22/final.s.gz");
  const { functions, diagnostics } = nextuse.overview(text, { workgroup: 1024, max: { spills: 100_000 } });
  assert.ok(functions.some(({ callable, compiled }) => callable && compiled));
  assert.deepEqual(
    diagnostics.filter(({ message }) => /cannot be launched/.test(message)),
    [],
  );
});
