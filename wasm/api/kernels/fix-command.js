// The `nextuse fix` command that ends a verdict, for the summary and the page alike.
import { folderOf } from "./files.js";

/** @import { Kernel } from "../types/kernels.js" */

/** @param {string} word */
export const shellWord = (word) =>
  /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;

/**
 * Null when there is nothing to cure, or no compiler that `nextuse fix` can run. No input tells the command that
 * compiled a HIP, OpenCL or CUDA kernel, so the user must fill that in.
 * @param {Kernel} kernel
 * @param {string} [tritonFile] The path of its file in Triton's cache. Without it, the usual cache is searched.
 */
export function fixCommand({ name, outcome, sgprSpills, callable, language, machine, stage }, tritonFile) {
  const needsCure = ["spills", "cannot-launch"].includes(outcome) || sgprSpills?.stored;
  // MIR in no known language is a compiler developer's, who has no such command.
  const hasCompiler =
    language || (["AMDGPU", "NVIDIA"].includes(machine ?? "") && ["assembly", "counts"].includes(stage));
  if (!needsCure || !hasCompiler || callable) return null;
  const chosen = name ? ` --function=${shellWord(name)}` : "";
  if (language !== "triton") return `nextuse fix${chosen} -- YOUR COMPILE COMMAND`;
  if (!tritonFile) return `nextuse fix${chosen} ~/.triton/cache`;
  const entry = folderOf(tritonFile).replace(/(?<=.)\/$/, "") || ".";
  return `nextuse fix${chosen} ${shellWord(entry.replace(/^-/, "./-"))}`;
}
