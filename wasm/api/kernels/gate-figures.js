// The figures that a gate checks, how well each is known, and the words for what it finds.
import { diagnostic } from "../error.js";
import { isNvidias, shownName } from "./columns.js";
import { isEstimate, loopSpillsOf, sgprSpillsOf, spillsOf } from "./order.js";

/** @import { FileDiagnostic, Kernel } from "../types/kernels.js" */

/**
 * @typedef {object} Figure
 * @property {string} noun
 * @property {string} [nvidiaNoun]
 * @property {(kernel: Kernel) => number | null} of
 * @property {"spills" | "scratch" | "waves"} basis Which of a record's bases says how well it is known.
 * @property {1 | -1} worse The way in which it gets worse.
 */

/** @type {Record<string, Figure>} */
export const FIGURES = {
  spills: { noun: "spills", of: spillsOf, basis: "spills", worse: 1 },
  "loop-spills": { noun: "spills in loops", of: loopSpillsOf, basis: "spills", worse: 1 },
  scratch: {
    noun: "bytes of scratch",
    nvidiaNoun: "bytes of local memory",
    of: ({ scratch }) => scratch,
    basis: "scratch",
    worse: 1,
  },
  waves: { noun: "waves", nvidiaNoun: "warps", of: ({ waves }) => waves, basis: "waves", worse: -1 },
  "sgpr-spills": { noun: "SGPR spills", of: sgprSpillsOf, basis: "spills", worse: 1 },
};

/**
 * @typedef {object} GateFinding
 * @property {FileDiagnostic} diagnostic
 * @property {Kernel} [kernel]
 * @property {Kernel} [namesake] What a kernel without a partner in the baseline was held against.
 */

/**
 * Why a figure was not read, and how to learn it.
 * @param {Kernel} kernel
 * @param {Figure} figure
 */
export function whyNotRead(kernel, figure) {
  const { whole, stage, outcome, cap, basis } = kernel;
  if (!whole) return "it is a fragment, or lines of it were lost";
  if (outcome === "cannot-launch") return "it cannot be launched";
  if (stage === "virtual")
    return cap === null
      ? "the input names no target that is known (--cpu gives one)"
      : "its registers are not yet allocated; check the assembly";
  if (figure.basis === "scratch" && basis.scratch === "bound")
    return "its stack has no bound, for recursion, alloca or code that is not in the input";
  if (figure.basis === "waves" && basis.waves !== "unknown" && basis.lds !== "read")
    return "what it is given at launch is not known; give --lds, or keep Triton's .json beside it";
  if (figure.basis === "waves" && kernel.workgroup === null && cap !== null)
    return "its number of threads is not known; give --workgroup";
  if (stage === "counts") return "the input has counts but no code; check the assembly";
  if (figure.basis === "spills" && basis.spills === "bound")
    return "it calls code that is not in the input, or has scratch traffic of unknown cause";
  if (figure.basis === "spills" && basis.spills === "assumed" && !isEstimate(kernel))
    return "its spills lie among its own data, with no marks; check the compiler's assembly";
  return "the input does not tell; check the compiler's whole assembly";
}

/** @type {(kernel: Kernel, figure: Figure) => number | null} */
export const measured = (kernel, figure) => (kernel.whole === false ? null : (figure.of(kernel) ?? null));

/** @type {(kernel: Kernel, figure: Figure) => boolean} */
export const isPlanned = (kernel, figure) => figure.basis === "spills" && isEstimate(kernel);

/**
 * Before allocation the pressure and the limit are what is read, and they show only that it fits.
 * @type {(kernel: Kernel, figure: Figure) => boolean}
 */
export const isRead = (kernel, figure) =>
  isPlanned(kernel, figure) ? kernel.outcome === "fits" : kernel.basis[figure.basis] === "read";

/** @type {(kernel: Kernel, figure: Figure) => string} */
const nounOf = (kernel, figure) => (isNvidias(kernel) && figure.nvidiaNoun) || figure.noun;

/** @type {(kernel: Kernel, figure: Figure) => string} */
export const amount = (kernel, figure) =>
  `${isPlanned(kernel, figure) ? "an estimated " : ""}${figure.of(kernel)} ${figure.of(kernel) === 1 ? nounOf(kernel, figure).replace(/s\b/, "") : nounOf(kernel, figure)}`;

/** @typedef {[severity: FileDiagnostic["severity"], predicate: string, namesake?: Kernel]} Finding What follows the kernel's name. */

/** @type {(kernel: Kernel, figure: Figure) => Finding} */
export const cannotCheck = (kernel, figure) => [
  "error",
  `cannot be checked for ${nounOf(kernel, figure)}: ${whyNotRead(kernel, figure)}`,
];

/**
 * @param {Kernel} kernel
 * @param {Finding} finding
 * @returns {GateFinding}
 */
export function about(kernel, [severity, predicate, namesake]) {
  const { file, pass, line, name } = kernel;
  const subject = `'${shownName(kernel)}'${pass ? ` after ${pass}` : ""}`;
  const item = diagnostic(severity, `${subject} ${predicate}`, line);
  return { diagnostic: { ...(file && { file }), function: name, ...item }, kernel, namesake };
}

/** @type {(severity: FileDiagnostic["severity"], message: string) => GateFinding} */
export const aboutAll = (severity, message) => ({ diagnostic: diagnostic(severity, message) });
