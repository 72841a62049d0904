// The figures that kernels are judged by, and their order.

/** @import { Kernel } from "../types/kernels.js" */
/** @import { Traffic } from "../types/verdict.js" */

const OUTCOMES = ["fits", "unknown", "tight", "spills", "cannot-launch"];

/** @type {(a?: number | null, b?: number | null) => number | null} */
const sum = (a, b) => (typeof a === "number" && typeof b === "number" ? a + b : null);

/** @type {(traffic?: Traffic | null) => number | null} */
const inAll = (traffic) => sum(traffic?.stored, traffic?.reloaded);
/** @type {(traffic?: Traffic | null) => number | null} */
const inLoops = (traffic) => sum(traffic?.storedInLoops, traffic?.reloadedInLoops);

/**
 * A kernel answers for all that it calls.
 * @param {Kernel} kernel
 */
export const spillsOf = ({ spills, calleeSpills }) => sum(inAll(spills), inAll(calleeSpills) ?? 0);

/** @param {Kernel} kernel */
export const loopSpillsOf = ({ spills, calleeSpills }) => sum(inLoops(spills), inLoops(calleeSpills) ?? 0);

/** @param {Kernel} kernel */
export const sgprSpillsOf = ({ sgprSpills }) => inAll(sgprSpills);

/** @param {Kernel} kernel */
export const isEstimate = ({ spills }) => spills?.counted === false;

/**
 * Higher is worse, and an earlier figure counts for more.
 * @param {Kernel} kernel
 */
export const badness = (kernel) => [
  OUTCOMES.indexOf(kernel.outcome),
  loopSpillsOf(kernel) ?? 0,
  spillsOf(kernel) ?? 0,
  kernel.scratch ?? 0,
  sgprSpillsOf(kernel) ?? kernel.sgprSpills?.stored ?? 0,
  1 / (kernel.waves || Infinity),
  (kernel.demand ?? 0) / (kernel.cap || Infinity),
  Math.max(0, ...Object.values(kernel.peaks ?? {})),
];

/**
 * Equals keep their order.
 * @template {Kernel} T
 * @param {T[]} kernels
 */
export function worstFirst(kernels) {
  return kernels
    .map((kernel) => ({ kernel, figures: badness(kernel) }))
    .sort((a, b) => b.figures.map((figure, i) => figure - a.figures[i]).find(Boolean) ?? 0)
    .map(({ kernel }) => kernel);
}
