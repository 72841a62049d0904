// The table of kernels as it is drawn, sorted, filtered and exported: of one build, or of the change between two.
import { changeTable, compareKernels } from "../../wasm/api/kernels/changes.js";
import { columnsFor, footnotes, tally } from "../../wasm/api/kernels/columns.js";
import { NO_SELECTION } from "../state/store.js";
import { originOf } from "./survey.js";

/** @import { State } from "../state/store.js" */
/** @import { Sides } from "./surveyor.js" */
/** @import { Heading } from "../../wasm/api/kernels/tables.js" */
/** @import { Kernel } from "../../wasm/api/types/kernels.js" */

/**
 * @typedef {object} Row
 * @property {string[]} cells
 * @property {(string | number | null)[]} values To sort by.
 * @property {string} words What the filter looks in.
 * @property {Kernel | null} before Null for a kernel that only the second build has.
 * @property {Kernel | null} after
 */

/** @typedef {{ headings: Heading[], rows: Row[], tally: string, notes: string[] }} Table */

/**
 * @param {string[]} cells
 * @param {Row["values"]} values
 * @param {Pick<Row, "before" | "after">} pair
 * @returns {Row}
 */
const rowOf = (cells, values, { before, after }) => ({
  cells,
  values,
  words: [...cells, before?.name, before?.file].join(" ").toLowerCase(),
  before,
  after,
});

/**
 * The worst first, as on the command line.
 * @param {Sides} sides
 * @returns {Table}
 */
export function tableOf({ before, after }) {
  const kernels = before.overview.functions;
  if (!after) {
    const columns = columnsFor(kernels);
    const rows = kernels.map((kernel) =>
      rowOf(
        columns.map(({ text }) => text(kernel)),
        columns.map(({ value }) => value(kernel)),
        { before: kernel, after: null },
      ),
    );
    return {
      headings: columns,
      rows,
      tally: kernels.length ? tally(kernels) : "",
      notes: footnotes(kernels),
    };
  }
  const changes = compareKernels(kernels, after.overview.functions);
  const table = changeTable(changes);
  const columns = columnsFor([...kernels, ...after.overview.functions]);
  const sorters = table.headings.map(({ title }) => columns.find((column) => column.title === title)?.value);
  const rows = changes.map((change, i) => {
    const latest = /** @type {Kernel} */ (change.after ?? change.before);
    return rowOf(
      table.rows[i],
      sorters.map((value, at) => (value ? value(latest) : table.rows[i][at])),
      change,
    );
  });
  return { ...table, rows, notes: footnotes([...kernels, ...after.overview.functions]) };
}

const collator = new Intl.Collator("en", { numeric: true });

/**
 * What is not known comes last, whichever way the rest goes.
 * @param {Table} table
 * @param {Pick<State, "kernelFilter" | "kernelOrder">} choices
 */
export function arrange({ headings, rows }, { kernelFilter, kernelOrder }) {
  const wanted = kernelFilter.toLowerCase().split(/\s+/);
  const kept = rows.filter(({ words }) => wanted.every((word) => words.includes(word)));
  const at = headings.findIndex(({ title }) => title === kernelOrder?.replace(/^-/, ""));
  const sign = kernelOrder?.startsWith("-") ? -1 : 1;
  if (at < 0) return kept;
  return kept.sort(({ values: { [at]: a } }, { values: { [at]: b } }) => {
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    return sign * (typeof a === "number" ? a - Number(b) : collator.compare(a, String(b)));
  });
}

/**
 * What shows a row's kernel, beside its counterpart if it has one. With `mir`, it is in another file.
 * @param {State} state
 * @param {Sides} sides
 * @param {Kernel} kernel
 * @param {Kernel | null} counterpart
 * @returns {Partial<State>}
 */
export function stateShowing(state, { before, after }, kernel, counterpart) {
  const { file, text, launch, place } = originOf(before, kernel);
  const second = after && counterpart && originOf(after, counterpart);
  return {
    ...NO_SELECTION,
    ...place,
    ...(file !== null && file !== state.file && { mir: text, file, launch }),
    ...(after && { before: kernel.index, after: counterpart?.index ?? null, panel: "compare" }),
    ...(after &&
      !after.origins.has(null) && { other: second?.text ?? null, otherLaunch: second?.launch ?? {} }),
  };
}
