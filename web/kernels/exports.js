// The rows on show as a file. Unfiltered and unsorted, one build's equals what `nextuse --format overview-…` prints.
import { csvText, markdownTable, markdownText } from "../../wasm/api/kernels/tables.js";
import { overviewText } from "../../wasm/api/kernels/write.js";

/** @import { Row, Table } from "./rows.js" */
/** @import { Sides } from "./surveyor.js" */

export const KERNEL_EXPORTS = /** @type {const} */ ([
  { format: "overview-json", label: "JSON", ending: "json" },
  { format: "overview-csv", label: "CSV", ending: "csv" },
  { format: "overview-markdown", label: "Markdown", ending: "md" },
]);

/**
 * @param {{ sides: Sides, table: Table, rows: Row[] }} shown
 * @param {typeof KERNEL_EXPORTS[number]["format"]} format
 */
export function exportKernels({ sides, table, rows }, format) {
  const { overview } = sides.before;
  if (!sides.after)
    return overviewText({ ...overview, functions: rows.flatMap(({ before }) => before ?? []) }, format);

  const diagnostics = [...overview.diagnostics, ...sides.after.overview.diagnostics];
  const cells = rows.map((row) => row.cells);
  if (format === "overview-csv") return csvText([table.headings.map(({ title }) => title), ...cells]);
  if (format === "overview-markdown") {
    const errors = overviewText({ ...overview, functions: [], diagnostics }, format);
    const notes = [table.tally, ...table.notes].map((note) => `${markdownText(note)}\n`);
    return errors + [markdownTable(table.headings, cells), ...notes].join("\n");
  }
  const functions = rows.map(({ before, after, cells: [change] }) => ({
    name: (after ?? before)?.name,
    change,
    before,
    after,
  }));
  return `${JSON.stringify({ version: 1, functions, diagnostics })}\n`;
}
