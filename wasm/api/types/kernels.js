// Many kernels at once: the overview of several files, and the limits that CI holds them to.

/** @import { ByBank, Diagnostic } from "./report.js" */
/** @import { VerdictRecord } from "./verdict.js" */

/**
 * What tells Triton's builds of one kernel apart: `num_warps`, `num_stages` and the like, and `tile`.
 * @typedef {Record<string, string | number>} Configuration
 */

/**
 * `sourceLines` is what a
 * baseline keeps of each source line for a later review, in a form of the core's own.
 * @typedef {VerdictRecord & { configuration?: Configuration, sourceLines?: string }} Kernel
 */

/**
 * `unread` marks the warning about GPU code that is in a file, and not in the table, and `lacksCode` the one
 * about kernels that are listed by their figures for want of a disassembler.
 * @typedef {Diagnostic & { file?: string | null, unread?: true, lacksCode?: true }} FileDiagnostic
 */

/**
 * What `--format overview-json` prints.
 * @typedef {object} Kernels
 * @property {1} version
 * @property {Kernel[]} functions The worst first.
 * @property {FileDiagnostic[]} diagnostics
 */

/**
 * `spills` and `loop-spills` are 32-bit registers stored and reloaded; `scratch` is bytes for each thread.
 * @typedef {ByBank & { spills?: number, "loop-spills"?: number, scratch?: number }} Maximums
 */

/**
 * A function beyond one of these gets an error, and so does one of which that cannot be told.
 * @typedef {object} Gate
 * @property {Maximums} [max]
 * @property {number} [minWaves]
 * @property {{ functions: Kernel[] }} [baseline] An earlier overview, than which no function may be worse.
 */

export {};
