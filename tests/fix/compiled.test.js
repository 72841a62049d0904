// nextuse fix on a compiler's command. Each cure is then compiled as a user would.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { test } from "node:test";
import { CUDA, NEEDS_CUDA } from "../nvidia/support.js";
import { runCli, toolPath } from "../support/nextuse.js";
import { fix, newUser, programPath, spillCounts, succeed } from "./support.js";

const CLANG = toolPath("clang22");
const HIP = ["-O3", "-nogpulib", "-nogpuinc", "--offload-arch=gfx942", "stencils.hip"];

function userWithStencils(t) {
  const user = newUser(t);
  copyFileSync(programPath("stencils.hip"), join(user.cwd, "stencils.hip"));
  writeFileSync(join(user.cwd, "stencils.o"), "the user's");
  return user;
}

const assemblyOf = (user, flags) =>
  succeed(CLANG, [...HIP, ...flags, "--cuda-device-only", "-S", "-o-"], user).stdout;

test("HIP kernels are cured by the attribute that does the same as a flag", (t) => {
  const user = userWithStencils(t);
  const { status, kernels } = fix(user, [
    "--",
    CLANG,
    ...HIP,
    "-c",
    "-o",
    "stencils.o",
    "-MD",
    "-save-temps",
  ]);
  assert.equal(status, 0);
  const [unbounded, eager, small] = kernels;
  assert.deepEqual([small.name, small.needsCure, small.tried], ["small", false, []]);
  assert.deepEqual([unbounded.before.outcome, unbounded.reproduced], ["spills", true]);
  const [{ change, paste, verdict }] = unbounded.candidates;
  assert.deepEqual(
    [change, paste, verdict.outcome],
    [{ "--gpu-max-threads-per-block": 512 }, "__launch_bounds__(512)", "fits"],
  );
  const bound = "-DBOUNDS=__attribute__((amdgpu_flat_work_group_size(1, 512)))";
  assert.deepEqual(spillCounts(assemblyOf(user, [bound]), "unbounded"), [0, 0]);

  const source = join(user.cwd, "stencils.hip");
  const bounds = `__attribute__((amdgpu_flat_work_group_size(1, 256))) ${eager.candidates[0].paste}`;
  assert.ok(spillCounts(assemblyOf(user, []), "eager")[0] > 0);
  writeFileSync(source, readFileSync(source, "utf8").replace("__launch_bounds__(256, 8)", bounds));
  assert.deepEqual(spillCounts(assemblyOf(user, []), "eager"), [0, 0]);
});

const effectsOf = ({ harms }) => harms.map(({ name, cpu, effect }) => `${name} ${cpu} ${effect}`);

test("a smaller default workgroup is offered as a flag only where no other kernel has the default", (t) => {
  const user = userWithStencils(t);
  const args = ["--function=unbounded", "--", CLANG, ...HIP, "--offload-arch=gfx90a"];
  const [withheld] = fix(user, args).kernels[0].candidates;
  assert.equal(withheld.flags, undefined);
  assert.deepEqual(
    effectsOf(withheld),
    ["gfx942", "gfx90a"].map((cpu) => `small ${cpu} can launch with at most 512 threads, down from 1024`),
  );

  const source = join(user.cwd, "stencils.hip");
  writeFileSync(source, readFileSync(source, "utf8").replace(/.*void small.*/, ""));
  const [{ flags, harms, remove }] = fix(user, args).kernels[0].candidates;
  assert.deepEqual([flags, harms, remove], [["--gpu-max-threads-per-block=512"], undefined, undefined]);
  assert.deepEqual(spillCounts(assemblyOf(user, flags), "unbounded"), [0, 0]);
});

test("a candidate's register limit is that of the amdgpu_waves_per_eu that it sets", (t) => {
  const { kernels } = fix(userWithStencils(t), ["--function=eager", "--", CLANG, ...HIP]);
  const [{ change, verdict }] = kernels[0].candidates;
  assert.deepEqual(
    [change, verdict.cap, verdict.capSetBy, verdict.basis.cap],
    [{ amdgpu_waves_per_eu: 6 }, 80, "waves-per-eu", "read"],
  );
});

test("a bound that the source states is kept, and then there is no cure", (t) => {
  const bound = "-DBOUNDS=__launch_bounds__(768, 4)";
  const args = ["fix", "--function=unbounded", "--", CLANG, ...HIP, bound];
  const user = userWithStencils(t);
  writeFileSync(
    join(user.cwd, "stencils.hip"),
    readFileSync(programPath("stencils.hip"), "utf8").replace("<140>", "<180>"),
  );
  const { status, stdout } = runCli(args, user);
  assert.equal(status, 1);
  assert.match(stdout, /No cure.*The nearest:.*1\. amdgpu_waves_per_eu=\d/s);
  assert.doesNotMatch(stdout, /__launch_bounds__\(\d/);
  assert.equal(stdout.match(/yours to measure/g).length, 1);
});

/** Its `./hipcc` only copies assembly, so that no load on the machine can take it over a time limit. */
function userWithMishap(t, mishap) {
  const user = userWithStencils(t);
  writeFileSync(join(user.cwd, "plain.s"), assemblyOf(user, []));
  writeFileSync(join(user.cwd, "256.s"), assemblyOf(user, ["--gpu-max-threads-per-block=256"]));
  const cases = `*block=512*) ${mishap};; *block=256*) cp 256.s "$last";; *) cp plain.s "$last";;`;
  const script = `#!/bin/sh\nfor last; do :; done\ncase "$*" in ${cases} esac\n`;
  writeFileSync(join(user.cwd, "hipcc"), script, { mode: 0o755 });
  return user;
}

const WITH_MISHAP = ["--function=unbounded", "--", "./hipcc", ...HIP];

test("a compiler that hangs or crashes costs one candidate", (t) => {
  for (const [mishap, failure] of [
    ["sleep 600", /--compile-timeout/],
    ["kill -KILL $$", /crashed/],
  ]) {
    const { status, kernels } = fix(userWithMishap(t, mishap), ["--compile-timeout=2", ...WITH_MISHAP]);
    assert.equal(status, 0);
    assert.match(kernels[0].tried.find(({ verdict }) => !verdict).failure, failure);
    assert.deepEqual(kernels[0].candidates[0].change, { "--gpu-max-threads-per-block": 256 });
  }
});

test("when the time for the whole is up, the search is said to be unfinished", (t) => {
  const { status, kernels } = fix(userWithMishap(t, "sleep 600"), ["--timeout=3", ...WITH_MISHAP]);
  assert.deepEqual([status, kernels[0].finished, kernels[0].tried], [1, false, []]);
});

const NVCC = {
  skip: spawnSync("nvcc", ["--version"]).status !== 0 && "nvcc is not on PATH",
};

test("CUDA kernels are cured by a register limit, and by fewer blocks for each SM", NVCC, (t) => {
  const user = userWithStencils(t);
  const cuda = ["-x", "cu", "-arch=sm_90", "stencils.hip"];
  const { status, kernels } = fix(user, ["--", "nvcc", ...cuda, "-maxrregcount", "48", "--keep", "-c"]);
  assert.equal(status, 0);
  const [limit, bounds] = ["unbounded", "eager"].map(
    (name) => kernels.find((kernel) => kernel.name === name).candidates[0],
  );
  const source = join(user.cwd, "stencils.hip");
  writeFileSync(source, readFileSync(source, "utf8").replace("__launch_bounds__(256, 8)", bounds.paste));
  for (const cure of [limit.flags, ["-maxrregcount=48", `-DBOUNDS=${limit.paste}`]]) {
    const { stderr } = succeed("nvcc", [...cuda, ...cure, "-cubin", "-Xptxas=-v"], user);
    assert.deepEqual(stderr.match(/\d+(?= bytes spill stores)/g), ["0", "0", "0"]);
  }
});

const SM_90 = ["-arch=sm_90", "k.cu"];

/** @param {string[]} kernels The arguments of each one's KERNEL. */
function writeKernels(user, kernels, file = "k.cu") {
  const lines = [`#include "${programPath("mix.cuh")}"`, ...kernels.map((kernel) => `KERNEL(${kernel})`)];
  writeFileSync(join(user.cwd, file), `${lines.join("\n")}\n`);
}

const NVCC_AND_NVDISASM = { skip: NVCC.skip || NEEDS_CUDA.skip };

test("CUDA flags that harm another kernel are not offered, and the harm is named", NVCC_AND_NVDISASM, (t) => {
  // The values that are tried, and so the harm, depend on the pressure, which takes nvdisasm.
  const user = newUser(t, { PATH: `${process.env.PATH}${delimiter}${CUDA}` });
  for (const [patient, other, effect] of [
    ["__maxnreg__(48), 60", "__launch_bounds__(1024, 1), 28", /^other sm_90 cannot launch$/],
    ["__launch_bounds__(256, 6), 48", "__launch_bounds__(1024, 1), 24", /from 0 to \d+ spill stores/],
    ["__launch_bounds__(256, 6), 48", "__launch_bounds__(256), 16", /from 40 to \d+ in occupancy/],
    ["__maxnreg__(48), 60", "__maxnreg__(64), 48", /from 64 to 96 registers/],
  ]) {
    writeKernels(user, [`patient, ${patient}`, `other, ${other}`]);
    const { status, kernels } = fix(user, ["--function=patient", "--", "nvcc", ...SM_90]);
    const [candidate] = kernels[0].candidates;
    assert.deepEqual([status, candidate.flags, candidate.harms.length], [0, undefined, 1]);
    assert.match(effectsOf(candidate)[0], effect);
  }
});

test("the command's other sources are checked too", NVCC, (t) => {
  const user = newUser(t);
  writeKernels(user, ["patient, __maxnreg__(48), 60"]);
  writeKernels(user, ["big, __launch_bounds__(1024, 1), 28"], "big.cu");
  const { stdout } = runCli(["fix", "--", "nvcc", ...SM_90, "big.cu"], user);
  assert.match(stdout, /Not as flags for the whole file: with them, big in big\.cu cannot launch\./);
  assert.doesNotMatch(stdout, /--override-directive-values/);
});

test("the limit that a candidate replaced is to be removed, and then its attribute cures", NVCC, (t) => {
  const user = newUser(t);
  for (const limit of [["-maxrregcount=32"], ["-Xptxas", "-maxrregcount=32"]]) {
    writeKernels(user, ["patient, , 58"]);
    const [{ paste, pasteCompiled, remove }] = fix(user, ["--", "nvcc", ...SM_90, ...limit]).kernels[0]
      .candidates;
    assert.deepEqual([remove, pasteCompiled], [limit, false]);
    writeKernels(user, [`patient, ${paste}, 58`]);
    assert.match(succeed("nvcc", [...SM_90, "-cubin", "-Xptxas=-v"], user).stderr, / 0 bytes spill stores/);
  }
});

test("the report says what to remove for each kernel, and once whose figures it shows", NVCC, (t) => {
  const user = newUser(t);
  // The same limit takes other flags for a kernel that states its own, so these two cannot share a build.
  writeKernels(user, ["plain, , 58", "stated, __maxnreg__(40), 58"]);
  const { status, stdout } = runCli(["fix", "--", "nvcc", ...SM_90, "-maxrregcount=32"], user);
  assert.equal(status, 0);
  assert.equal(stdout.match(/remove from the command.*: -maxrregcount=32\n/g).length, 2);
  assert.equal(stdout.match(/The attribute's may differ/g).length, 1);
});

test("a source that does not compile gives the compiler's error", (t) => {
  const { status, stderr, diagnostics } = fix(userWithStencils(t), ["--", CLANG, ...HIP, "-DBOUNDS=oops"]);
  assert.equal(status, 1);
  assert.match(stderr, /stencils\.hip:\d+:\d+: error/);
  assert.match(diagnostics[0].message, /cannot compile 'stencils.hip'/);
});
