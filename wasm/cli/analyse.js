// nextuse [OPTIONS] PATH...
import { wrongCall } from "../api/error.js";
import { checkFormat, FORMATS } from "../api/formats.js";
import { takeGate } from "../api/kernels/gate.js";
import { isOverviewFormat, OVERVIEW_FORMATS } from "../api/kernels/write.js";
import { parseOptions } from "./arguments.js";
import { readBaseline } from "./baseline.js";
import { onlyPath } from "./files.js";
import { contentOf, isFolder, needsTable, readParts } from "./inputs.js";
import { Job } from "./job.js";
import { onlyFile, printOverview } from "./overview.js";
import { printSummaryOfMany } from "./summary-of-many.js";
import { STDOUT, takesColor } from "./terminal.js";

/** @import { Format, Options } from "../api/index.js" */

/**
 * For several files, the formats that hold a table mean the overview's. With a limit, Markdown is its review.
 * @param {string | undefined} format
 * @param {string[]} paths
 * @param {boolean} hasLimit
 */
function overviewFormatOf(format, paths, hasLimit) {
  if (format === "github") return format;
  const isMany = paths.length > 1 || paths.some(isFolder) || (hasLimit && format === "markdown");
  return [format, ...(isMany ? [format ? `overview-${format}` : "overview"] : [])].find(isOverviewFormat);
}

/** @param {string[]} args */
export async function run(args) {
  const parsed = parseOptions(
    args,
    [
      "format",
      "model",
      "function",
      "pass",
      "cpu",
      "wave",
      "workgroup",
      "wavesPerEu",
      "maxRegisters",
      "lds",
      "minWaves",
      "baseline",
      "jobs",
      "open",
    ],
    ["budget", "max", "source"],
    ["all", "verbose"],
  );
  const { format, baseline, source, open, jobs, ...given } = parsed.options;
  const all = parsed.on.has("all");
  const verbose = parsed.on.has("verbose");
  const isSummary = (format ?? "summary") === "summary";
  if (jobs && !/^[1-9]\d?$/.test(jobs)) throw wrongCall(`--jobs takes a number from 1 to 99, not '${jobs}'`);
  checkFormat(format ?? "summary", [...FORMATS, "html", "github", ...OVERVIEW_FORMATS]);
  const paths = parsed.paths.length > 0 ? parsed.paths : [onlyPath([])];
  const hasLimit = Boolean(given.max || given.minWaves || baseline);
  const overviewFormat = overviewFormatOf(format, paths, hasLimit);
  if (!overviewFormat && paths.length > 1)
    throw wrongCall(
      `--format ${format} takes one input file; for several, choose overview, json, csv or markdown`,
    );
  // A check that silently did nothing would let a CI job pass.
  if (hasLimit && format === "lit") throw wrongCall("a limit such as --max does not apply to --format lit");
  if (format === "github" && !hasLimit)
    throw wrongCall("--format github reviews a limit; give --baseline, --max or --min-waves");
  if (
    source &&
    !(hasLimit && overviewFormat) &&
    !isSummary &&
    (overviewFormat || (format !== "json" && format !== "html"))
  )
    throw wrongCall(
      "--source applies to the summary, to the JSON of one file, to the HTML, and to 'nextuse diff'",
    );
  if ((verbose || open) && !isSummary)
    throw wrongCall(`--${open ? "open" : "verbose"} applies only to the summary`);
  const options = /** @type {Options} */ ({ ...given, baseline: baseline && readBaseline(baseline) });
  const color = takesColor(STDOUT);

  const job = await Job.start();
  const how = { jobs: jobs ? Number(jobs) : undefined };
  const summarise = () =>
    printSummaryOfMany(job, paths, { ...options, all, color }, { ...how, verbose, open, source });
  if (overviewFormat)
    return format
      ? printOverview(job, paths, overviewFormat, { ...options, all, color }, { ...how, source })
      : summarise();
  if (format === "html") return (await import("./html.js")).printHtml(job, paths[0], { ...options, source });
  const path = await onlyFile(job, paths[0], options);
  const content = contentOf(path);
  if (!format && needsTable(job.nextuse, path, options, content)) return summarise();

  // The other formats show instructions.
  const parts = readParts(job.nextuse, path, { ...options, all: all || !isSummary }, content);
  const input = await job.open(path, parts, source);
  const chosen = /** @type {Format} */ (format ?? "summary");
  const usesVerdicts = chosen === "summary" || chosen === "json" || takeGate(options).rules !== null;
  const style = isSummary && { verbose, open, path: path === "-" ? undefined : path };
  const diagnostics = job.ask(() =>
    input.analysis.write(
      chosen,
      { ...(usesVerdicts && input.whatIf), ...options, ...style, color },
      job.printer(),
    ),
  );
  return job.tell(input, [...diagnostics, ...input.sources.diagnostics()]);
}
