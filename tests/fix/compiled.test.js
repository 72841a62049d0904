// nextuse fix on a compiler's command. Each cure is then compiled as a user would.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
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

test("HIP kernels are cured by a flag and by the attribute that does the same", (t) => {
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
  const [{ change, flags, paste, verdict }] = unbounded.candidates;
  assert.deepEqual(
    [change, paste, verdict.outcome],
    [{ "--gpu-max-threads-per-block": 512 }, "__launch_bounds__(512)", "fits"],
  );
  assert.deepEqual(spillCounts(assemblyOf(user, flags), "unbounded"), [0, 0]);

  const source = join(user.cwd, "stencils.hip");
  const bounds = `__attribute__((amdgpu_flat_work_group_size(1, 256))) ${eager.candidates[0].paste}`;
  assert.ok(spillCounts(assemblyOf(user, []), "eager")[0] > 0);
  writeFileSync(source, readFileSync(source, "utf8").replace("__launch_bounds__(256, 8)", bounds));
  assert.deepEqual(spillCounts(assemblyOf(user, []), "eager"), [0, 0]);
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

test("a source that does not compile gives the compiler's error", (t) => {
  const { status, stderr, diagnostics } = fix(userWithStencils(t), ["--", CLANG, ...HIP, "-DBOUNDS=oops"]);
  assert.equal(status, 1);
  assert.match(stderr, /stencils\.hip:\d+:\d+: error/);
  assert.match(diagnostics[0].message, /cannot compile 'stencils.hip'/);
});
