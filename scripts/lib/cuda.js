// NVIDIA's ptxas, nvdisasm and cuobjdump, which run without a GPU. They come from conda-forge.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { makeEnvironment } from "./conda.js";
import { ROOT } from "./run.js";

/** The tests hold figures that this version printed. */
const VERSION = "13.2";
const PREFIX = process.env.NEXTUSE_CUDA ?? join(ROOT, "build/cuda");

/** The folder that has them, if they are installed. */
export function findCuda() {
  const folder = join(PREFIX, "bin");
  return ["ptxas", "nvdisasm", "cuobjdump"].every((name) => existsSync(join(folder, name)))
    ? folder
    : undefined;
}

/** Installs them under build/, unless NEXTUSE_CUDA names an environment that has them. Gives the reason if it cannot. */
export function fetchCuda() {
  if (findCuda()) return undefined;
  if (process.env.NEXTUSE_CUDA) return `${PREFIX} lacks ptxas, nvdisasm or cuobjdump.`;
  return makeEnvironment(
    PREFIX,
    ["cuda-nvdisasm", "cuda-cuobjdump", "cuda-nvcc-tools"].map((name) => `${name}=${VERSION}`),
  );
}
