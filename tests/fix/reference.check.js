// Each kernel of the reference material that spills is cured, and the first candidate is compiled by hand. Older
// versions of Triton are tried too. `npm run conformance` runs this, and it prints the README's figures.
import assert from "node:assert/strict";
import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fetchCuda, findCuda } from "../../scripts/lib/cuda.js";
import { needTriton, TRITON_VERSIONS } from "../../scripts/lib/triton.js";
import { toolPath } from "../support/nextuse.js";
import { checkTunedProgram } from "./recorded.js";
import { fileIn, fix, newUser, programPath, spillCounts, succeed } from "./support.js";

const REFERENCE = process.env.NEXTUSE_REFERENCE;
const SOURCES = join(REFERENCE, "kernels/src");
const { python, hipHeaders, deviceLibraries } = needTriton();

const attention = (BM, BN) => ({ BM, BN, D: 128, CAUSAL: true });
const CONSTANTS = {
  "kernels/attention-spills": attention(256, 128),
  "kernels/attention-spills-past-512": attention(256, 128),
  "kernels/attention-three-waves": attention(128, 64),
  "kernels/attention-gfx90a": attention(128, 64),
  "kernels/attention-gfx1100": attention(64, 32),
  "kernels/matmul-allocator-spills": { BM: 256, BN: 256, BK: 64 },
  "kernels/layernorm-sgprs": { BLOCK: 16384 },
  "nvidia/attention-spills": attention(128, 64),
  "nvidia/attention-sm80": attention(128, 64),
  "nvidia/matmul-maxnreg": { BM: 128, BN: 128, BK: 32 },
};

assert.ifError(fetchCuda());
process.env.PATH = `${findCuda()}:${process.env.PATH}`;
// Triton 3.4 has no linker of its own.
process.env.TRITON_HIP_LLD_PATH = toolPath("lld22");

const runs = [];

function timedFix(t, user, args) {
  const start = performance.now();
  const { status, stderr, kernels } = fix(user, args);
  assert.equal(status, 0, stderr);
  const [{ reproduced, candidates, tried }] = kernels;
  assert.ok(reproduced);
  runs.push({ compiles: tried.length + 1, seconds: (performance.now() - start) / 1000 });
  t.diagnostic(`${JSON.stringify(candidates[0].change)}: ${JSON.stringify(runs.at(-1))}`);
  return candidates[0];
}

for (const [folder, constants] of Object.entries(CONSTANTS))
  test(folder, (t) => {
    const file = readdirSync(join(REFERENCE, folder)).find((name) => name.endsWith(".json"));
    const { name, target, ...metadata } = JSON.parse(readFileSync(join(REFERENCE, folder, file), "utf8"));
    const isNvidia = target.backend === "cuda";
    function argumentsWith(change) {
      const { num_warps, num_stages, waves_per_eu, maxnreg } = metadata;
      const parts = [{ ...constants }, { num_warps, num_stages, waves_per_eu, maxnreg }];
      for (const [key, value] of Object.entries(change)) parts[key in constants ? 0 : 1][key] = value;
      const cpu = isNvidia ? `sm_${target.arch}` : target.arch;
      return [
        "-B",
        join(SOURCES, "compile.py"),
        "kernels",
        name,
        cpu,
        ...parts.map((part) => JSON.stringify(part)),
      ];
    }
    const user = newUser(t, { TRITON_DUMP_PTXAS_LOG: "1" });
    // A layer norm's block must cover its row.
    const blocks = Object.keys(constants).filter((key) => /^B[MNK]$/.test(key));
    const { change } = timedFix(t, user, [
      ...blocks.map((key) => `--vary=${key}`),
      "--",
      python,
      ...argumentsWith({}),
    ]);
    const { stdout } = succeed(python, argumentsWith(change), user);
    if (isNvidia) assert.match(stdout, / 0 bytes spill stores, 0 bytes spill loads/);
    else assert.deepEqual(spillCounts(readFileSync(fileIn(user.env.HOME, ".amdgcn"), "utf8"), name), [0, 0]);
  });

test("stencil_nobounds", (t) => {
  const user = newUser(t);
  symlinkSync(hipHeaders, join(user.cwd, "include"));
  symlinkSync(deviceLibraries, join(user.cwd, "amdgcn"));
  const hip = ["-x", "hip", "--rocm-path=.", "--offload-arch=gfx942", "-O3", join(SOURCES, "library.hip")];
  const { change } = timedFix(t, user, [
    "--function=stencil_nobounds",
    "--",
    toolPath("clang22"),
    ...hip,
    "-c",
  ]);
  // The candidate gives no flags where they would bound the library's other kernels too.
  const flags = Object.entries(change).map((pair) => pair.join("="));
  const { stdout } = succeed(
    toolPath("clang22"),
    [...hip, ...flags, "--cuda-device-only", "-S", "-o-"],
    user,
  );
  assert.deepEqual(spillCounts(stdout, "stencil_nobounds"), [0, 0]);
});

test("the median is at most 20 compiles", (t) => {
  const sorted = (key) => runs.map((run) => run[key]).sort((a, b) => a - b);
  const median = (key) => sorted(key)[runs.length >> 1];
  for (const key of ["compiles", "seconds"])
    t.diagnostic(`${key}: median ${median(key).toFixed(1)}, most ${sorted(key).at(-1).toFixed(1)}`);
  assert.ok(median("compiles") <= 20);
});

for (const version of TRITON_VERSIONS.slice(0, -1))
  test(`Triton ${version}`, (t) => {
    const older = needTriton(version).python;
    checkTunedProgram(t, older);
    const user = newUser(t);
    succeed(older, [programPath("limited.py"), "gfx942", '{"waves_per_eu": 8}'], user);
    const { status, kernels } = fix(user, ["--python", older, user.env.HOME]);
    assert.deepEqual([status, kernels[0].reproduced, kernels[0].cured], [0, true, true]);
  });
