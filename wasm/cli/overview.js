// nextuse PATH..., and --format overview: every kernel of some files and folders in one table.
import { relative, sep } from "node:path";
import { diagnostic, isError, wrongCall } from "../api/error.js";
import { checkGate, takeGate } from "../api/kernels/gate.js";
import { joinOverviews, survey } from "../api/kernels/survey.js";
import { overviewText } from "../api/kernels/write.js";
import { printDiagnostics } from "./diagnostics.js";
import { BAD_INPUT, SUCCESS } from "./failure.js";
import { displayName, printResult } from "./files.js";
import { filesOf, isFolder, noCodeIn, readParts, textOf } from "./inputs.js";

/** @import { FileDiagnostic, Options, Overview, WhatIf } from "../api/index.js" */
/** @import { ChosenFile } from "../api/kernels/files.js" */
/** @import { SurveyedFile } from "../api/kernels/survey.js" */
/** @import { OverviewFormat } from "../api/kernels/write.js" */
/** @import { Job } from "./job.js" */

/**
 * @param {string[]} paths
 * @param {SurveyedFile[]} found
 * @param {Options} options
 * @returns {FileDiagnostic[]}
 */
function nothingFound(paths, found, { function: name, pass }) {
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
 * Each file that adds a kernel or an error. Diagnostics are printed as they come, unless `quiet`.
 * @param {Job} job
 * @param {string[]} paths
 * @param {Options} options
 */
export async function surveyPaths(job, paths, options, { read = readParts, quiet = false } = {}) {
  const files = filesOf(paths);
  const isLone = paths.length === 1 && !isFolder(paths[0]);
  /** @type {Uint8Array | undefined} The last file's, for the lines that its diagnostics show. */
  let lastText;

  const selects = options.function !== undefined || options.pass !== undefined;

  /** @type {(file: ChosenFile, whatIf: WhatIf) => Overview} */
  function overviewOf({ path, expected }, whatIf) {
    lastText = undefined;
    const parts = read(path, options.cpu);
    let hasCode = false;
    const overviews = parts.flatMap(({ text }) => {
      const analysis = job.nextuse.open(text());
      try {
        // Some of a library's code objects hold only data.
        if (parts.length > 1 && analysis.functions.length === 0) return [];
        hasCode = true;
        const overview = job.quietly(() => analysis.overview({ ...whatIf, ...options }));
        if (parts.length === 1 && overview.diagnostics.some(({ line }) => line))
          lastText = analysis.bytes().slice();
        // The function or pass that is asked for need only be in one text of several.
        const isElsewhere =
          selects &&
          analysis.functions.length > 0 &&
          overview.functions.length === 0 &&
          !overview.diagnostics.some((item) => isError(item) && item.line);
        return isElsewhere && !(isLone && parts.length === 1) ? [] : overview;
      } finally {
        analysis.close();
      }
    });
    if (!hasCode && expected) throw noCodeIn(path);
    return joinOverviews(overviews);
  }

  /** @type {SurveyedFile[]} */
  const found = [];
  for await (const file of survey(files, { textOf, overviewOf })) {
    if (file.path === "-")
      for (const item of [...file.functions, ...file.diagnostics]) item.file = displayName("-");
    // Notes are about distances and how a text was read. By the dozen they would bury the table.
    const weighty = file.diagnostics.filter(({ severity }) => severity !== "note");
    if (!quiet) printDiagnostics(weighty, displayName(file.path), lastText);
    found.push(file);
  }
  const missing = nothingFound(paths, found, options);
  if (!quiet) printByFile(missing);
  return { files: found, overview: joinOverviews([...found, { functions: [], diagnostics: missing }]) };
}

/**
 * Gives the exit status.
 * @param {Job} job
 * @param {string[]} paths
 * @param {OverviewFormat} format
 * @param {Options} options
 * @param {typeof readParts} [read]
 */
export async function printOverview(job, paths, format, { color, ...options }, read) {
  // The gate is for all the files together, as the baseline is.
  const { rules, fixed } = takeGate(options);
  const { overview } = await surveyPaths(job, paths, { ...options, ...fixed }, { read });
  const failures = rules ? checkGate(overview.functions, rules) : [];
  overview.diagnostics = [...overview.diagnostics, ...failures];
  printResult(overviewText(overview, format, { color }));
  printByFile(failures);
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
