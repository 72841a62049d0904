// Triton and ROCm's device libraries, which compile for a GPU without one. They come from conda-forge.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { makeEnvironment } from "./conda.js";
import { fail, ROOT } from "./run.js";

const PYTHON = "3.13";
const NEWEST = "3.6.0";

/** All the releases that `nextuse fix` works with. */
export const TRITON_VERSIONS = ["3.4.0", "3.5.1", NEWEST];

/** @param {string} version */
const prefixOf = (version) =>
  version === NEWEST
    ? (process.env.NEXTUSE_TRITON ?? join(ROOT, "build/triton"))
    : join(ROOT, `build/triton-${version}`);

/** Undefined when they are not installed. */
export function findTriton(version = NEWEST) {
  const prefix = prefixOf(version);
  const paths = {
    python: join(prefix, "bin/python"),
    hipHeaders: join(prefix, `lib/python${PYTHON}/site-packages/triton/backends/amd/include`),
    deviceLibraries: join(prefix, "lib/amdgcn"),
  };
  return Object.values(paths).every((path) => existsSync(path)) ? paths : undefined;
}

/**
 * Installs them under build/, unless NEXTUSE_TRITON names an environment that has the newest. Gives the reason if it
 * cannot.
 */
export function fetchTriton(version = NEWEST) {
  if (findTriton(version)) return undefined;
  const prefix = prefixOf(version);
  if (prefix === process.env.NEXTUSE_TRITON)
    return `${prefix} lacks Python ${PYTHON}, Triton or the device libraries.`;
  // Triton's package asks for CUDA, which compiling does not need.
  return makeEnvironment(
    prefix,
    [`python=${PYTHON}`, "setuptools", "zstd", "libzlib", "libstdcxx"],
    [`triton=${version}`, "rocm-device-libs=6.4.3"],
  );
}

/** The same, but it ends the script when it cannot. */
export function needTriton(version = NEWEST) {
  const reason = fetchTriton(version);
  return findTriton(version) ?? fail(reason ?? `Triton ${version} is not whole.`);
}
