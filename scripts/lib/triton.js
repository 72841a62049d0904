// Triton and ROCm's device libraries, which compile for a GPU without one. They come from conda-forge.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { fail, ROOT, run, succeeds } from "./run.js";

const PYTHON = "3.13";

/** Installs them under build/, unless NEXTUSE_TRITON names an environment that has them. */
export function needTriton() {
  const prefix = process.env.NEXTUSE_TRITON ?? join(ROOT, "build/triton");
  const paths = {
    python: join(prefix, "bin/python"),
    hipHeaders: join(prefix, `lib/python${PYTHON}/site-packages/triton/backends/amd/include`),
    deviceLibraries: join(prefix, "lib/amdgcn"),
  };
  if (Object.values(paths).every((path) => existsSync(path))) return paths;
  if (process.env.NEXTUSE_TRITON) fail(`${prefix} lacks Python ${PYTHON}, Triton or the device libraries.`);

  const conda = ["micromamba", "mamba", "conda"].find((name) =>
    succeeds("sh", ["-c", `command -v ${name} >/dev/null`]),
  );
  if (!conda) return fail("Fetching Triton needs micromamba, mamba or conda on PATH.");
  const options = ["--yes", "--quiet", "--prefix", prefix, "--override-channels", "--channel", "conda-forge"];
  run(conda, ["create", ...options, `python=${PYTHON}`, "setuptools", "zstd", "libzlib", "libstdcxx"]);
  // Triton's package asks for CUDA, which compiling does not need.
  run(conda, ["install", ...options, "--no-deps", "triton=3.6.0", "rocm-device-libs=6.4.3"]);
  return paths;
}
