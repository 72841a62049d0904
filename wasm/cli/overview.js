// nextuse PATH..., and --format overview: every kernel of some files and folders in one table.
import { relative, sep } from "node:path";
import { asksForCode } from "../api/binaries/binary.js";
import { diagnostic, isError, wrongCall } from "../api/error.js";
import { gateFindings, takeGate } from "../api/kernels/gate.js";
import { checkAllRead, joinOverviews, surveyByRank } from "../api/kernels/survey.js";
import { overviewText } from "../api/kernels/write.js";
import { tellLackOfCode } from "./binaries.js";
import { printDiagnostics } from "./diagnostics.js";
import { BAD_INPUT, SUCCESS } from "./failure.js";
import { displayName, printResult } from "./files.js";
import { printFailures, printGateReview, reviewGate } from "./gate-review.js";
import { filesOf, isFolder } from "./inputs.js";
import { surveyOnDisk } from "./survey-file.js";
import { SurveyThreads, threadsFor } from "./survey-threads.js";
import { printError } from "./terminal.js";

/** @import { BinaryOptions, FileDiagnostic, Options } from "../api/index.js" */
/** @import { SurveyedFile } from "../api/kernels/survey.js" */
/** @import { OverviewFormat } from "../api/kernels/write.js" */
/** @import { Job } from "./job.js" */

/**
 * @param {string[]} paths
 * @param {SurveyedFile[]} surveyed
 * @param {Options} options
 * @returns {FileDiagnostic[]}
 */
function nothingFound(paths, surveyed, { function: name, pass }) {
  const found = surveyed.filter(
    ({ functions, diagnostics }) => functions.length > 0 || diagnostics.some(isError),
  );
  if (name !== undefined || pass !== undefined) {
    const what = [
      name !== undefined && `function '${name}'`,
      pass !== undefined && `dump from the pass '${pass}'`,
    ];
    return found.length > 0
      ? []
      : [diagnostic("error", `no file has a ${what.filter(Boolean).join(" with a ")}`)];
  }
  const message =
    "this folder has no assembly, code object or MIR; Triton's cache has them, and -save-temps leaves them";
  const isEmpty = (/** @type {string} */ folder) => !found.some(({ path }) => isInside(path, folder));
  return paths
    .filter(isFolder)
    .filter(isEmpty)
    .map((file) => ({ file, ...diagnostic("error", message) }));
}

/** @type {(path: string, folder: string) => boolean} */
const isInside = (path, folder) => !relative(folder, path).startsWith(`..${sep}`);

/** @param {FileDiagnostic[]} diagnostics */
export function printByFile(diagnostics) {
  for (const item of diagnostics) printDiagnostics([item], item.file ?? "nextuse");
}

/**
 * @typedef {object} Surveying
 * @property {boolean} [quiet] Otherwise diagnostics are printed as they come.
 * @property {number} [jobs] How many files to read at once.
 */

/**
 * Each file that adds a kernel or an error.
 * @param {Job} job
 * @param {string[]} paths
 * @param {BinaryOptions} options
 * @param {Surveying} [how]
 */
export async function surveyPaths({ nextuse, wasm, progress }, paths, options, { quiet, jobs } = {}) {
  const files = filesOf(paths);
  const isLone = paths.length === 1 && !isFolder(paths[0]);
  const threadCount = threadsFor(files, jobs);
  const threads = threadCount > 1 ? new SurveyThreads(threadCount, { wasm, options }) : null;
  const onProgress = (/** @type {number} */ done) => progress.showBinary(done);
  let taken = 0;
  const surveyed = surveyByRank(files, (batch, listed) => {
    threads?.start(batch, listed);
    return (index) => {
      progress.countFiles(taken++, files.length);
      progress.show(0);
      return (
        threads?.take(index) ?? surveyOnDisk(nextuse, batch[index], options, { listed, isLone, onProgress })
      );
    };
  });

  /** @type {SurveyedFile[]} */
  const found = [];
  try {
    for await (const { complaints, ...file } of surveyed) {
      found.push(file);
      if (quiet || !complaints) continue;
      progress.erase();
      printError(complaints);
    }
  } finally {
    threads?.stop();
    progress.erase();
    progress.countFiles(0, 1);
  }
  const missing = nothingFound(paths, found, options);
  if (!quiet) printByFile(missing);
  for (const { path, diagnostics } of quiet ? [] : found) tellLackOfCode(diagnostics, displayName(path));
  return { files: found, overview: joinOverviews([...found, { functions: [], diagnostics: missing }]) };
}

/**
 * The overview, with the findings of its gate among its diagnostics. Those are not yet printed.
 * @param {Job} job
 * @param {string[]} paths
 * @param {BinaryOptions} options
 * @param {Surveying} [how]
 */
export async function gatedOverview(job, paths, options, how) {
  // The gate is for all the files together, as the baseline is.
  const { rules, fixed } = takeGate(options);
  const all = options.all || asksForCode(options);
  const { overview } = await surveyPaths(job, paths, { ...options, ...fixed, all }, how);
  const isGated = Boolean(rules || options.max);
  const findings = [
    ...(rules ? gateFindings(overview.functions, rules) : []),
    ...(isGated ? checkAllRead(overview.diagnostics) : []).map((diagnostic) => ({ diagnostic })),
  ];
  overview.diagnostics = [...overview.diagnostics, ...findings.map(({ diagnostic }) => diagnostic)];
  return { overview, findings, isGated };
}

/**
 * Gives the exit status.
 * @param {Job} job
 * @param {string[]} paths
 * @param {OverviewFormat | "github"} format
 * @param {BinaryOptions} options
 * @param {Surveying & { source?: string }} [how]
 */
export async function printOverview(job, paths, format, { color, ...options }, { source, ...how } = {}) {
  const gated = await gatedOverview(job, paths, { ...options, sourceLines: format === "overview-json" }, how);
  const { overview, isGated } = gated;
  const review = await reviewGate(job, gated, options, source);
  if (format === "github" || (isGated && format === "overview-markdown"))
    printGateReview(gated, review, { format: format === "github" ? format : "markdown", source });
  else printResult(overviewText(overview, format, { color }));
  if (isGated) printFailures(gated, review);
  return overview.diagnostics.some(isError) ? BAD_INPUT : SUCCESS;
}

/**
 * The file that a path stands for, where only one will do.
 * @param {Job} job
 * @param {string} path
 * @param {Options} options
 */
export async function onlyFile(job, path, { function: name, cpu }) {
  if (!isFolder(path)) return path;
  const { files, overview } = await surveyPaths(job, [path], { function: name, cpu }, { quiet: true });
  if (files.length === 0) throw new Error(`'${path}': ${overview.diagnostics[0].message}`);
  if (files.length > 1)
    throw wrongCall(
      `this takes one file, and '${path}' has ${files.length}, such as '${files[0].path}'; 'nextuse FOLDER' lists them`,
    );
  return files[0].path;
}
