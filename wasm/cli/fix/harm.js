// Whether flags that cure one kernel leave another one worse off.
import { loopSpillsOf, sgprSpillsOf, spillsOf } from "../../api/kernels/order.js";

/** @import { Kernel } from "../../api/index.js" */

/**
 * As in the ranking, the first that differs decides: a kernel may pay for fewer spills with occupancy.
 * @type {[title: string, of: (kernel: Kernel) => number | null, worse: 1 | -1][]}
 */
const FIGURES = [
  ["spill stores and reloads in loops", loopSpillsOf, 1],
  ["spill stores and reloads", spillsOf, 1],
  ["bytes of scratch", ({ scratch }) => scratch, 1],
  ["SGPR spill stores and reloads", sgprSpillsOf, 1],
  ["in occupancy", ({ waves }) => waves, -1],
];

/**
 * How a kernel's new build is worse than its old one, in words that follow its name. Undefined when it is not.
 * @param {Kernel} before
 * @param {Kernel} after
 * @param {boolean} acceptsSmallerBlock For the kernel being cured, whose caveat says so already.
 */
export function harmTo(before, after, acceptsSmallerBlock) {
  if (before.outcome === "cannot-launch") return undefined;
  if (after.outcome === "cannot-launch") return "cannot launch";
  const [oldThreads, threads] = [before.workgroup, after.workgroup];
  if (!acceptsSmallerBlock && oldThreads && threads && threads < oldThreads)
    return `can launch with at most ${threads} threads, down from ${oldThreads}`;
  // A CUDA kernel may state no block. More registers can then lower its occupancy, or stop its launch.
  const [oldRegisters, registers] = [before.used?.gpr ?? 0, after.used?.gpr ?? 0];
  if (!acceptsSmallerBlock && !threads && registers > oldRegisters)
    return `goes from ${oldRegisters} to ${registers} registers`;
  for (const [title, of, worse] of FIGURES) {
    const [from, to] = [of(before), of(after)];
    if (from !== null && to !== null && from !== to)
      return Math.sign(to - from) === worse ? `goes from ${from} to ${to} ${title}` : undefined;
  }
  return undefined;
}
