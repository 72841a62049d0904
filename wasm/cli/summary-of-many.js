// nextuse PATH...: the table of the kernels in several files, and then the worst one's answer.
import { isError } from "../api/error.js";
import { shown } from "../api/shown.js";
import { asCompiled, linesBelow, openingTable } from "../api/summary.js";
import { BAD_INPUT, SUCCESS } from "./failure.js";
import { printResult } from "./files.js";
import { printFailures, reviewGate } from "./gate-review.js";
import { openKernel } from "./open-kernel.js";
import { gatedOverview } from "./overview.js";

/** @import { BinaryOptions, Kernel } from "../api/index.js" */
/** @import { Job } from "./job.js" */

/** @typedef {{ verbose: boolean, open?: string, source?: string }} Style */

/**
 * @param {Job} job
 * @param {Kernel} kernel
 * @param {BinaryOptions} given
 * @param {Style & { lines: number }} style
 */
async function printAnswer(job, kernel, given, { source, ...style }) {
  // The limits have been checked for all the files together.
  const { max, minWaves, baseline, all, color, ...options } = given;
  const { input, index } = await openKernel(job, kernel, options, source);
  const diagnostics = job.ask(() =>
    input.analysis.write(
      "summary",
      {
        ...input.whatIf,
        ...options,
        ...style,
        color,
        function: undefined,
        index,
        path: input.path === "-" ? undefined : input.path,
      },
      job.printer(),
    ),
  );
  // What is about a line of the input was told when the file was first read.
  job.tell(input, [
    ...diagnostics.filter(({ line, severity }) => !line && severity !== "error"),
    ...input.sources.diagnostics(),
  ]);
}

/**
 * Gives the exit status.
 * @param {Job} job
 * @param {string[]} paths
 * @param {BinaryOptions} given
 * @param {Style & { jobs?: number }} style
 */
export async function printSummaryOfMany(job, paths, given, { jobs, ...style }) {
  const { color, budget, ...options } = given;
  const gated = await gatedOverview(job, paths, options, { jobs });
  const { overview } = gated;
  const kernels = asCompiled(overview.functions);
  const [worst] = kernels;
  const table = worst ? openingTable(kernels, { color, verbose: style.verbose }) : "";
  printResult(table);
  if (worst) {
    const origin = `In ${shown(String(worst.file))}:\n`;
    printResult(origin);
    await printAnswer(job, worst, given, { ...style, lines: linesBelow(table + origin) });
  }
  if (gated.isGated) printFailures(gated, await reviewGate(job, gated, options, style.source));
  return overview.diagnostics.some(isError) ? BAD_INPUT : SUCCESS;
}
