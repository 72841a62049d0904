// nextuse PATH...: the table of the kernels in several files, and then the worst one's answer.
import { isError } from "../api/error.js";
import { shown } from "../api/kernels/tables.js";
import { asCompiled, linesBelow, openingTable } from "../api/summary.js";
import { BAD_INPUT, SUCCESS } from "./failure.js";
import { displayName, printResult } from "./files.js";
import { readParts } from "./inputs.js";
import { gatedOverview, printByFile } from "./overview.js";

/** @import { BinaryOptions, Kernel } from "../api/index.js" */
/** @import { Job } from "./job.js" */

/** @typedef {{ verbose: boolean, open?: string, source?: string }} Style */

/**
 * A binary may have the kernel in several code objects. Its figures tell which one was ranked.
 * @param {Job} job
 * @param {Kernel} kernel
 * @param {BinaryOptions} options
 * @param {string} [source]
 */
async function openKernel(job, kernel, options, source) {
  const path = String(kernel.file);
  const cpu = kernel.targetId ?? kernel.cpu ?? undefined;
  const parts = readParts(job.nextuse, path, { cpu, function: kernel.name || undefined });
  for (const part of parts.slice(0, -1)) {
    const input = await job.open(path, [part], source);
    const { functions } = input.analysis.overview({ ...input.whatIf, ...options, function: kernel.name });
    if (asCompiled(functions).some(({ message }) => message === kernel.message)) return input;
    input.analysis.close();
  }
  return job.open(path, parts.slice(-1), source);
}

/**
 * @param {Job} job
 * @param {Kernel} kernel
 * @param {BinaryOptions} given
 * @param {Style & { lines: number }} style
 */
async function printAnswer(job, kernel, given, { source, ...style }) {
  // The limits have been checked for all the files together.
  const { max, minWaves, baseline, all, color, ...options } = given;
  const input = await openKernel(job, kernel, options, source);
  const named = input.analysis.functions.filter(({ name }) => name === kernel.name);
  const { index } = named.find((entry) => entry.index === kernel.index) ?? named[0];
  const diagnostics = job.ask(() =>
    input.analysis.write(
      "summary",
      { ...input.whatIf, ...options, ...style, color, function: undefined, index, path: input.path },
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
  const { overview, failures } = await gatedOverview(job, paths, options, { jobs });
  const kernels = asCompiled(overview.functions);
  const [worst] = kernels;
  const table = worst ? openingTable(kernels, { color, verbose: style.verbose }) : "";
  printResult(table);
  // A pipe cannot be read twice.
  if (worst && worst.file !== displayName("-")) {
    const origin = `In ${shown(String(worst.file))}:\n`;
    printResult(origin);
    await printAnswer(job, worst, given, { ...style, lines: linesBelow(table + origin) });
  }
  printByFile(failures);
  return overview.diagnostics.some(isError) ? BAD_INPUT : SUCCESS;
}
