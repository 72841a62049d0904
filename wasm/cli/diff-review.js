// nextuse diff --format markdown or github: the review of what changed.
import { isError } from "../api/error.js";
import { changeOf, changeTable } from "../api/kernels/changes.js";
import { footnotes } from "../api/kernels/columns.js";
import { titleMaker } from "../api/kernels/review.js";
import { printReview, triesOf } from "./review.js";

/** @import { Difference, FileDiagnostic, Kernel, WhatIf } from "../api/index.js" */
/** @import { Change } from "../api/kernels/changes.js" */
/** @import { ReviewedKernel } from "../api/kernels/review.js" */
/** @import { Input } from "./job.js" */

/** @typedef {Partial<ReviewedKernel>} Details */

/** @type {Partial<Record<Change["change"], string>>} */
const FINDINGS = {
  worse: "It got worse.",
  better: "It got better.",
  changed: "It changed, and is neither worse nor better.",
  new: "It is new.",
};

/** @param {Change} item */
const isHarmless = ({ change, after }) =>
  change === "new" ? !["spills", "cannot-launch"].includes(String(after?.outcome)) : change !== "worse";

/** @param {Change} item */
export const isWorthReview = (item) =>
  item.after && item.change !== "same" && (item.before || !isHarmless(item));

/** @param {Change[]} changes */
export const kernelsOf = (changes) =>
  changes.flatMap(({ before, after }) => [before ?? [], after ?? []].flat());

/**
 * The core's comparison of one function as a row of the table. Null for one that is on one side only.
 * @param {Difference} difference
 * @returns {Change | null}
 */
export function changeIn({ name, comparison, ends }) {
  const pair = comparison?.verdicts ?? ends;
  return pair ? { name, change: changeOf(pair), ...pair } : null;
}

/**
 * @param {Difference} difference
 * @param {Input} input The side after.
 * @param {WhatIf} whatIf
 * @returns {Details}
 */
export function detailsIn({ comparison, history, spilling }, input, whatIf) {
  const lines = comparison?.fill?.lines ?? [];
  const view = comparison && input.analysis.function(comparison.after.index, { model: "exact" });
  return {
    findings: [history?.biggestJump?.message, spilling?.message, comparison?.caveat].flatMap(
      (text) => text ?? [],
    ),
    // Where only the side after has lines, what they hold is still worth showing.
    lines: lines.length > 0 ? lines : (view?.lineChanges().lines ?? []),
    hasLinesBefore: lines.length > 0,
    tries: view ? triesOf(view, { ...input.whatIf, ...whatIf }) : [],
  };
}

/**
 * @param {Change[]} changes
 * @param {Map<Change, Details>} details
 * @returns {Map<Change, ReviewedKernel>} Those that got worse first.
 */
export function reviewChanges(changes, details) {
  const titleOf = titleMaker(kernelsOf(changes));
  const worthy = changes.filter(isWorthReview).sort((a, b) => Number(isHarmless(a)) - Number(isHarmless(b)));
  return new Map(
    worthy.map((item) => {
      const kernel = /** @type {Kernel} */ (item.after);
      const { findings = [], tries, ...rest } = details.get(item) ?? {};
      const reviewed = {
        kernel,
        before: item.before,
        title: titleOf(kernel),
        isHarmless: isHarmless(item),
        ...rest,
      };
      return [
        item,
        {
          ...reviewed,
          findings: [String(FINDINGS[item.change]), ...findings],
          tries: reviewed.isHarmless ? [] : tries,
        },
      ];
    }),
  );
}

/**
 * @param {Change[]} changes
 * @param {ReviewedKernel[]} kernels
 * @param {{ format: "markdown" | "github", source?: string, diagnostics: FileDiagnostic[], notes?: string[] }} how
 */
export function printChanges(changes, kernels, { diagnostics, notes = [], ...how }) {
  const { headings, rows, tally } = changeTable(changes);
  const headline = `Registers, before and after: ${changes.length > 0 ? tally.slice(0, -1) : "nothing to compare"}`;
  printReview(
    { headline, isGate: false, kernels, errors: diagnostics.filter(isError) },
    { headings, rows, notes: [...notes, ...footnotes(kernelsOf(changes))] },
    how,
  );
}
