// Two builds side by side, kernel by kernel.
import { identityColumns, VERDICT_COLUMNS, verdictColumnsFor } from "./columns.js";
import { badness } from "./order.js";
import { pairKernels } from "./pairs.js";

/** @import { Kernel } from "../types/kernels.js" */
/** @import { Pair } from "./pairs.js" */
/** @import { Heading } from "./tables.js" */

const CHANGES = /** @type {const} */ (["worse", "better", "changed", "new", "gone", "same"]);

/** @typedef {Pair & { name: string, change: typeof CHANGES[number] }} Change `changed` is neither worse nor better. */

/** Of `badness`: the outcome, the spills, the scratch and the occupancy. Register pressure alone costs nothing. */
const COSTLY_FIGURES = 6;

/** @param {Pair} pair */
export function changeOf({ before, after }) {
  if (!before || !after) return before ? "gone" : "new";
  const knownAlike = VERDICT_COLUMNS.every(
    ({ value, kind }) => kind !== "number" || (value(before) === null) === (value(after) === null),
  );
  const [old, now] = [badness(before), badness(after)];
  const first = now
    .slice(0, COSTLY_FIGURES)
    .map((figure, i) => figure - old[i])
    .find(Boolean);
  if (first && knownAlike) return first > 0 ? "worse" : "better";
  const figures = (/** @type {Kernel} */ kernel) =>
    JSON.stringify([VERDICT_COLUMNS.map(({ text }) => text(kernel)), kernel.peaks]);
  return figures(before) === figures(after) ? "same" : "changed";
}

/**
 * Those that got worse come first.
 * @param {Kernel[]} before
 * @param {Kernel[]} after
 * @returns {Change[]}
 */
export function compareKernels(before, after) {
  return pairKernels(before, after)
    .map(
      (pair) =>
        /** @type {Change} */ ({ name: (pair.after ?? pair.before)?.name, change: changeOf(pair), ...pair }),
    )
    .sort((a, b) => CHANGES.indexOf(a.change) - CHANGES.indexOf(b.change));
}

/**
 * A cell that differs reads "before -> after".
 * @param {Change[]} changes
 * @returns {{ headings: Heading[], rows: string[][], tally: string }}
 */
export function changeTable(changes) {
  const all = changes.flatMap(({ before, after }) => [before ?? [], after ?? []].flat());
  const [name, ...others] = identityColumns(all).filter(({ title }) => title !== "file");
  const figures = verdictColumnsFor(all);
  const columns = [name, ...figures, ...others];
  const rows = changes.map(({ change, before, after }) => [
    change,
    ...columns.map(({ text }) =>
      [...new Set([before, after].flatMap((kernel) => (kernel ? text(kernel) : [])))].join(" -> "),
    ),
    (after ?? before)?.file ?? "",
  ]);
  const counts = CHANGES.map((change) => [changes.filter((item) => item.change === change).length, change]);
  return {
    headings: [{ title: "change", kind: "word" }, ...columns, { title: "file", kind: "name" }],
    rows,
    tally: `${counts.flatMap((pair) => (pair[0] ? pair.join(" ") : [])).join(", ")}.`,
  };
}
