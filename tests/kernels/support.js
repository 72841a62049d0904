// Files as compilers leave them. triton/ is a cache entry of Triton 3.6: a matrix product that takes all the LDS.
import assert from "node:assert/strict";
import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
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
  spills: { counted, stored: spills, reloaded: spills, storedInLoops: 0, reloadedInLoops: spills },
  ...changes,
});
