// The overview of many kernels, in each of its formats.

import { shown } from "../shown.js";
import { columnsFor, footnotes, tally } from "./columns.js";
import { alignedText, csvText, markdownTable, markdownText } from "./tables.js";

/** @import { Kernel, Kernels } from "../types/kernels.js" */

export const OVERVIEW_FORMATS = /** @type {const} */ ([
  "overview",
  "overview-json",
  "overview-csv",
  "overview-markdown",
]);

/** @typedef {typeof OVERVIEW_FORMATS[number]} OverviewFormat */

/** @type {(format: unknown) => format is OverviewFormat} */
export const isOverviewFormat = (format) => OVERVIEW_FORMATS.some((known) => known === format);

const MOST_ROWS = 10;
const TERMINAL_WIDTH = 120;

/** @type {Record<string, string>} */
const TERMINAL_STYLES = { heading: "1", "cannot-launch": "31", spills: "31", tight: "33" };

/** @type {Record<string, (kernel: Kernel) => unknown>} */
const CSV_COLUMNS = {
  file: (k) => k.file,
  function: (k) => k.name,
  demangled: (k) => k.demangled,
  configuration: (k) =>
    Object.entries(k.configuration ?? {})
      .map((pair) => pair.join("="))
      .join(" "),
  pass: (k) => k.pass,
  stage: (k) => k.stage,
  cpu: (k) => k.cpu,
  outcome: (k) => k.outcome,
  demand: (k) => k.demand,
  cap: (k) => k.cap,
  vgprs: (k) => k.used?.vgpr,
  agprs: (k) => k.used?.agpr,
  sgprs: (k) => k.used?.sgpr,
  spills_counted: (k) => k.spills?.counted,
  stored: (k) => k.spills?.stored,
  reloaded: (k) => k.spills?.reloaded,
  stored_in_loops: (k) => k.spills?.storedInLoops,
  reloaded_in_loops: (k) => k.spills?.reloadedInLoops,
  scratch: (k) => k.scratch,
  lds: (k) => k.lds,
  waves: (k) => k.waves,
  limited_by: (k) => k.limitedBy.join(" "),
  peaks: (k) =>
    Object.entries(k.peaks ?? {})
      .map((pair) => pair.join("="))
      .join(" "),
  message: (k) => k.message,
  assumed: (k) => k.assumed.join(" "),
  target_id: (k) => k.targetId,
  callee_stored: (k) => k.calleeSpills?.stored,
  callee_reloaded: (k) => k.calleeSpills?.reloaded,
  sgprs_stored: (k) => k.sgprSpills?.stored,
  sgprs_reloaded: (k) => k.sgprSpills?.reloaded,
  gprs: (k) => k.used?.gpr,
};

/**
 * A table that is read apart from standard error, as in a job's summary, must not hide what failed.
 * @param {Kernels} overview
 */
function markdownErrors({ diagnostics }) {
  const errors = diagnostics.filter(({ severity }) => severity === "error");
  const lines = errors.map(
    ({ file, message }) => `- **Error:** ${markdownText(file ? `${file}: ${message}` : message)}\n`,
  );
  return lines.length > 0 ? `${lines.join("")}\n` : "";
}

/**
 * The kernels stay in the order given. A `brief` table has only the first, with their names cut to fit a terminal.
 * @param {Kernels} overview
 * @param {OverviewFormat} format
 */
export function overviewText(overview, format, { color = false, brief = false } = {}) {
  const kernels = overview.functions;
  if (format === "overview-json") return `${JSON.stringify(overview)}\n`;
  if (format === "overview-csv")
    return csvText([
      Object.keys(CSV_COLUMNS),
      ...kernels.map((kernel) => Object.values(CSV_COLUMNS).map((of) => of(kernel))),
    ]);
  const errors = format === "overview-markdown" ? markdownErrors(overview) : "";
  if (kernels.length === 0) return errors;

  const columns = columnsFor(kernels);
  const listed = brief && kernels.length > MOST_ROWS ? kernels.slice(0, MOST_ROWS - 1) : kernels;
  const rows = listed.map((kernel) => columns.map(({ text }) => text(kernel)));
  const notes = footnotes(kernels, brief);
  if (format === "overview-markdown")
    return [
      `${errors}${markdownText(tally(kernels))}\n`,
      markdownTable(columns, rows),
      ...notes.map((note) => `${markdownText(note)}\n`),
    ].join("\n");
  /** @type {(line: string, row: number) => string} */
  const paint = (line, row) => {
    const style = color && TERMINAL_STYLES[kernels[row]?.outcome ?? "heading"];
    return style ? `\x1b[${style}m${line}\x1b[0m` : line;
  };
  const unlisted = kernels.length - listed.length;
  const table = alignedText(columns, rows, { paint, width: brief ? TERMINAL_WIDTH : undefined });
  // The answer that follows says all the rest of it.
  if (brief && kernels.length === 1) return table;
  const lines = [
    unlisted ? `and ${unlisted} more; --format overview lists them all` : [],
    brief ? [] : "",
    tally(kernels),
    notes,
  ];
  return (
    table +
    lines
      .flat()
      .map((line) => `${shown(line)}\n`)
      .join("")
  );
}
