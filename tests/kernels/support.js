// Files as compilers leave them. triton/ is a cache entry of Triton 3.6: a matrix product that takes all the LDS.
import assert from "node:assert/strict";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { deflateSync } from "node:zlib";
import { ROOT, runCli, runProgram, toolPath } from "../support/nextuse.js";

export const SOURCE = join(ROOT, "tests/kernels/smooth.hip");
export const TRITON = join(ROOT, "tests/kernels/triton");

/** Compiles smooth.hip in that folder. */
export function compile(cwd, bound, ...flags) {
  mkdirSync(cwd, { recursive: true });
  const usual = ["-x", "hip", "-nogpuinc", "-nogpulib", "-fhip-new-launch-api", "-O2", "-gline-tables-only"];
  const { status, stderr } = runProgram(
    toolPath("clang22"),
    [...usual, `-DBOUND=${bound}`, "--offload-arch=gfx942", ...flags, SOURCE],
    { cwd },
  );
  assert.equal(status, 0, stderr);
}

/** Gives the path of smooth.s. */
export function assembly(folder, bound) {
  compile(folder, bound, "--cuda-device-only", "-S", "-o", "smooth.s");
  return join(folder, "smooth.s");
}

export function save(path, content) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

/** A copy of the cache entry, with other metadata. */
export function tritonEntry(folder, changes) {
  cpSync(TRITON, folder, { recursive: true });
  const metadata = JSON.parse(readFileSync(join(TRITON, "matmul.json")));
  save(join(folder, "matmul.json"), JSON.stringify({ ...metadata, ...changes }));
}

/** The overview, with `status` and `stderr`. */
export function overviewOf(args, options) {
  const { status, stdout, stderr } = runCli(["--format", "overview-json", ...args], options);
  return { status, stderr, ...JSON.parse(stdout) };
}

/** A record that fits, with these changes. `spills` is how many are stored, and as many reloaded. */
export const record = ({ spills = 0, counted = true, ...changes }) => ({
  ...{ name: "k", pass: null, stage: counted ? "assembly" : "virtual", cpu: "gfx942", whole: true, line: 1 },
  ...{
    outcome: spills ? "spills" : "fits",
    message: "",
    assumed: [],
    peaks: { vgpr: 9 },
    demand: 9,
    cap: 256,
  },
  ...{ scratch: counted ? 4 * spills : null, waves: 4, limitedBy: ["vgpr"] },
  basis: counted ? { spills: "read", scratch: "read", waves: "read" } : { spills: "assumed", waves: "bound" },
  calleeSpills: null,
  spills: { counted, stored: spills, reloaded: spills, storedInLoops: 0, reloadedInLoops: spills },
  ...changes,
});

/** For a machine without LLVM. */
export const NO_PROGRAMS = { env: { PATH: "" } };

const HIP_HEADER = `
struct dim3 { unsigned x, y, z; };
extern "C" int hipLaunchKernel(const void *, dim3, dim3, void **, unsigned long, void *);
#define KERNEL(threads) extern "C" __attribute__((global, amdgpu_flat_work_group_size(1, threads))) void
#define THREAD __builtin_amdgcn_workitem_id_x()
typedef float f4 __attribute__((ext_vector_type(4)));
#define SMOOTH(p, steps) f4 v[36]; \\
  _Pragma("unroll") for (int i = 0; i < 36; i++) v[i] = p[i * 256 + THREAD]; \\
  while (steps--) _Pragma("unroll") for (int i = 0; i < 36; i++) v[i] += v[(i + 1) % 36]; \\
  _Pragma("unroll") for (int i = 0; i < 36; i++) p[i * 256 + THREAD] = v[i];
`;

/** Sources for `hip`. `calling` spills only in what it calls. */
export const KERNELS = {
  clean: "KERNEL(256) clean(float *p) { p[THREAD] *= 2; }\n",
  spilling: "KERNEL(1024) spilling(f4 *p, int steps) { SMOOTH(p, steps) }\n",
  calling: `extern "C" __attribute__((device, noinline)) void heavy(f4 *p, int steps) { SMOOTH(p, steps) }
    KERNEL(1024) calling(f4 *p, int steps) { heavy(p, steps); }\n`,
};

function clang(folder, name, source, flags) {
  const path = join(folder, name);
  const all = ["-O2", ...flags, "-nogpulib", "-o", path, save(`${path}.c`, source)];
  const { status, stderr } = runProgram(toolPath("clang22"), all);
  assert.equal(status, 0, stderr);
  return path;
}

/** These compile a source to that name in that folder, and give the path. HIP is for gfx942, unless a flag says. */
export function hip(folder, name, source, ...flags) {
  const target = flags.some((flag) => flag.startsWith("--offload-arch")) ? [] : ["--offload-arch=gfx942"];
  return clang(folder, name, HIP_HEADER + source, [
    "-x",
    "hip",
    "-nogpuinc",
    "-fhip-new-launch-api",
    ...target,
    ...flags,
  ]);
}
export const openCl = (folder, name, source, ...flags) =>
  clang(folder, name, source, ["-x", "cl", "-target", "amdgcn-amd-amdhsa", ...flags]);

/** As older Clangs compressed a bundle, and those without zstd. */
export function compressedBundle(bundle, version) {
  const packed = deflateSync(bundle);
  const header = Buffer.alloc([20, 24, 32][version - 1]);
  header.write("CCOB");
  header.writeUInt16LE(version, 4);
  if (version > 1) header.writeUInt32LE(header.length + packed.length, 8);
  header.writeUInt32LE(bundle.length, [8, 12, 16][version - 1]);
  return Buffer.concat([header, packed]);
}
