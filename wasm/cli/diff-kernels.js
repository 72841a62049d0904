// nextuse diff of two folders, or of a baseline and a build: a table of all their kernels, and then each one that changed.
import { isError } from "../api/error.js";
import { changeTable, compareKernels } from "../api/kernels/changes.js";
import { footnotes } from "../api/kernels/columns.js";
import { MOST_EXPLAINED } from "../api/kernels/review.js";
import { alignedText } from "../api/kernels/tables.js";
import { shown } from "../api/shown.js";
import { detailsIn, kernelsOf, printChanges, reviewChanges } from "./diff-review.js";
import { bothSides, differencesOf } from "./diff-sides.js";
import { BAD_INPUT, SUCCESS } from "./failure.js";
import { printResult } from "./files.js";
import { readParts } from "./inputs.js";
import { printByFile, surveyPaths } from "./overview.js";
import { explain, explanationText } from "./review.js";
import { whatIfOf } from "./what-if.js";

/** @import { FileDiagnostic, Kernel, Kernels, Options } from "../api/index.js" */
/** @import { Change } from "../api/kernels/changes.js" */
/** @import { DiffFormat } from "./diff.js" */
/** @import { Details } from "./diff-review.js" */
/** @import { Input, Job } from "./job.js" */

/** @typedef {{ format: DiffFormat, source?: string, baseline?: Kernels }} How */

/** Keeps the last file of one side open, since a library has many kernels and is slow to disassemble. */
class Side {
  /** @type {Input | undefined} */
  #input;
  /** @type {string | null} */
  #cpu = null;

  /**
   * @param {Job} job
   * @param {Kernel} kernel
   * @param {string} [source]
   */
  async open(job, { file, cpu: processor, targetId }, source) {
    const cpu = targetId ?? processor;
    if (!this.#input || this.#input.path !== file || this.#cpu !== cpu) {
      this.#input?.analysis.close();
      const parts = readParts(job.nextuse, String(file), { cpu: cpu ?? undefined });
      this.#input = await job.open(String(file), parts, source);
      this.#cpu = cpu;
    }
    return this.#input;
  }
}

/**
 * Of a log, each dump has its row; comparing each with its twin would bury the table.
 * @param {Change} item
 */
const hasCodeToCompare = ({ before, after, change }) =>
  change !== "same" && [before, after].every((side) => side && side.stage !== "counts" && !side.pass);

/**
 * Compares the code of each pair. The summary is printed, and the JSON goes into its item.
 * @param {Job} job
 * @param {Change[]} changes
 * @param {Options} options
 * @param {How} how `source` is for the later build, which the source on disk is likelier to be.
 */
async function compareCode(job, changes, options, { format, source }) {
  const sides = [new Side(), new Side()];
  /** @type {Map<Change, Details>} */
  const details = new Map();
  /** @type {FileDiagnostic[]} */
  const diagnostics = [];
  for (const item of changes) {
    const old = await sides[0].open(job, /** @type {Kernel} */ (item.before));
    const now = await sides[1].open(job, /** @type {Kernel} */ (item.after), source);
    const asked = { function: item.name || undefined, color: options.color, ...bothSides(old, now, options) };
    let found;
    if (format === "summary") {
      printResult(`\n${shown(`${old.name} -> ${now.name}`)}\n`);
      found = job.ask(() => old.analysis.writeDiff(format, asked, job.printer()));
    } else {
      const {
        functions: [difference],
        diagnostics: ofPair,
      } = differencesOf(job, old, asked);
      found = ofPair;
      if (format === "json") Object.assign(item, { comparison: difference?.comparison });
      else if (difference) details.set(item, detailsIn(difference, now, whatIfOf(options)));
    }
    // Both files' warnings were printed when they were first read.
    const more = [...found.filter(isError), ...now.sources.diagnostics()].map((each) => ({
      file: old.name,
      ...each,
    }));
    printByFile(more);
    diagnostics.push(...more);
  }
  return { details, diagnostics };
}

/** @param {Change[]} changes */
function printTable(changes) {
  const { headings, rows, tally } = changeTable(changes);
  const notes = [tally, ...footnotes(kernelsOf(changes))];
  printResult(`${alignedText(headings, rows)}\n${notes.map((note) => `${shown(note)}\n`).join("")}`);
}

/**
 * A baseline has every kernel, whichever were asked for.
 * @param {Kernels} baseline
 * @param {Kernel[]} after
 * @param {Options} options
 */
function askedOf({ functions }, after, { function: name, cpu }) {
  const [names, cpus] = [
    new Set(after.map((kernel) => kernel.name)),
    new Set(after.map((kernel) => kernel.cpu)),
  ];
  return functions.filter((kernel) => (!name || names.has(kernel.name)) && (!cpu || cpus.has(kernel.cpu)));
}

/**
 * Gives the exit status.
 * @param {Job} job
 * @param {string[]} paths
 * @param {Options} given
 * @param {How} how
 */
export async function diffKernels(job, paths, given, how) {
  const { format, source, baseline } = how;
  const { color, ...options } = given;
  const before = baseline ? null : (await surveyPaths(job, [paths[0]], options)).overview;
  const after = (await surveyPaths(job, [paths[1]], options)).overview;
  const earlier = baseline ? askedOf(baseline, after.functions, options) : (before?.functions ?? []);
  const changes = compareKernels(earlier, after.functions);
  if (format === "summary" && changes.length > 0) printTable(changes);

  const isReview = format === "markdown" || format === "github";
  const pairs = baseline
    ? []
    : changes.filter(hasCodeToCompare).slice(0, isReview ? MOST_EXPLAINED : undefined);
  const compared = await compareCode(job, pairs, given, how);
  const diagnostics = [...(before?.diagnostics ?? []), ...after.diagnostics, ...compared.diagnostics];
  const reviews = isReview || baseline ? reviewChanges(changes, compared.details) : new Map();
  await explain(job, [...reviews.values()], whatIfOf(options), source);

  if (isReview) printChanges(changes, [...reviews.values()], { format, source, diagnostics });
  else
    for (const [item, reviewed] of [...reviews].slice(0, MOST_EXPLAINED))
      if (format === "json") Object.assign(item, { lines: reviewed.lines });
      else
        printResult(
          `\n${shown(reviewed.title)}\n  ${shown(reviewed.findings.join(" "))}\n${explanationText(reviewed)}`,
        );
  if (format === "json") printResult(`${JSON.stringify({ version: 1, functions: changes, diagnostics })}\n`);
  return diagnostics.some(isError) ? BAD_INPUT : SUCCESS;
}
