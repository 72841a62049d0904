// A review: for each kernel that failed a limit or changed, what a reader needs in order to act.
import { identityColumns, shownName } from "./columns.js";
import { cutMiddle } from "./tables.js";

/** @import { LineChange, Sizes } from "../types/comparison.js" */
/** @import { FileDiagnostic, Kernel } from "../types/kernels.js" */

/**
 * @typedef {object} ReviewedKernel
 * @property {Kernel} kernel
 * @property {Kernel | null} before
 * @property {string} title Its name, and what tells it from other builds of that name. Never its path.
 * @property {string[]} findings Sentences that say why it is here.
 * @property {LineChange[]} [lines] Absent until its code has been looked at.
 * @property {boolean} [hasLinesBefore] If not, `lines` has what each holds now, and no growth.
 * @property {string[]} [tries]
 * @property {boolean} [isHarmless] It changed, and is no worse.
 */

/**
 * @typedef {object} Review
 * @property {string} headline
 * @property {boolean} isGate The kernels' findings are then errors.
 * @property {ReviewedKernel[]} kernels The worst first.
 * @property {FileDiagnostic[]} errors Those that are about no one kernel.
 */

/** More would not be read, and each takes a second analysis. */
export const MOST_EXPLAINED = 20;
const MOST_LINES = 5;
const WIDEST_NAME = 120;

/** @param {Kernel[]} kernels All of both builds. */
export function titleMaker(kernels) {
  const others = identityColumns(kernels)
    .slice(1)
    .filter(({ title }) => title !== "file");
  return (/** @type {Kernel} */ kernel) =>
    [cutMiddle(shownName(kernel), WIDEST_NAME), ...others.map(({ text }) => text(kernel))]
      .filter(Boolean)
      .join(" ");
}

/**
 * The source lines to look at, the most to blame first: those that grew, or of a harmless change those that changed.
 * @param {ReviewedKernel} reviewed
 */
export function linesToShow({ lines = [], isHarmless }) {
  const growth = (/** @type {Sizes} */ { change }) => (isHarmless ? Math.abs(change) : change);
  return lines
    .filter((line) => line.line !== null && (growth(line) > 0 || growth(line.spills) > 0))
    .sort((a, b) => Math.max(growth(b.spills), 0) - Math.max(growth(a.spills), 0) || growth(b) - growth(a))
    .slice(0, MOST_LINES);
}

/**
 * Why no line is shown, or why they show no growth. Null when there is nothing to add.
 * @param {ReviewedKernel} reviewed
 */
export function remarkOnLines({ kernel, before, lines, hasLinesBefore }) {
  if (!lines) return null;
  if (!lines.some(({ line }) => line !== null))
    return kernel.stage === "counts"
      ? "The input has no code, so no source line can be named."
      : "No source line can be named; compile both builds with line information.";
  return before && !hasLinesBefore
    ? "The earlier build has no source lines on record, so these hold the most now, and may not have grown."
    : null;
}

/** @type {(sizes: Sizes, isCompared?: boolean) => string} */
export const sizesText = ({ before, after, change }, isCompared) =>
  isCompared && change ? `${before} -> ${after}` : String(after);

/**
 * "36 -> 364 registers at the peak, 0 -> 500 spill stores and reloads"
 * @param {LineChange} line
 * @param {boolean} [isCompared]
 */
export function lineCost(line, isCompared) {
  const { spills } = line;
  const ofSpills =
    spills.before || spills.after ? `, ${sizesText(spills, isCompared)} spill stores and reloads` : "";
  return `${sizesText(line, isCompared)} register${line.after === 1 ? "" : "s"} at the peak${ofSpills}`;
}
