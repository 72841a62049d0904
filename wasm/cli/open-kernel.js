// From a row of the table back to its code.
import { isSameBuild } from "../api/kernels/listed.js";
import { asCompiled } from "../api/summary.js";
import { displayName } from "./files.js";
import { readParts } from "./inputs.js";

/** @import { BinaryOptions, Kernel } from "../api/index.js" */
/** @import { Input, Job } from "./job.js" */

/**
 * A binary may have the kernel in several code objects. Its figures tell which one was ranked.
 * @param {Job} job
 * @param {Kernel} kernel
 * @param {BinaryOptions} options
 * @param {string} [source]
 */
async function openInput(job, kernel, options, source) {
  const path = kernel.file === displayName("-") ? "-" : String(kernel.file);
  const cpu = kernel.targetId ?? kernel.cpu ?? undefined;
  const parts = readParts(job.nextuse, path, { cpu, function: kernel.name || undefined }, undefined, true);
  const [ranked] = asCompiled([kernel]);
  for (const part of parts.slice(0, -1)) {
    const input = await job.open(path, [part], source);
    const { functions } = input.analysis.overview({ ...input.whatIf, ...options, function: kernel.name });
    if (asCompiled(functions).some((each) => isSameBuild(each, ranked))) return input;
    input.analysis.close();
  }
  return job.open(path, parts.slice(-1), source);
}

/**
 * @param {Job} job
 * @param {Kernel} kernel
 * @param {BinaryOptions} options
 * @param {string} [source]
 * @returns {Promise<{ input: Input, index: number }>}
 */
export async function openKernel(job, kernel, options, source) {
  const input = await openInput(job, kernel, options, source);
  const named = input.analysis.functions.filter(({ name }) => name === kernel.name);
  return { input, index: (named.find((entry) => entry.index === kernel.index) ?? named[0]).index };
}
