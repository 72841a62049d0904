// What is printed about the kernels that fail a limit.
import { isError } from "../api/error.js";
import { columnsFor, footnotes, tally } from "../api/kernels/columns.js";
import { pairKernels } from "../api/kernels/pairs.js";
import { MOST_EXPLAINED, titleMaker } from "../api/kernels/review.js";
import { shown } from "../api/shown.js";
import { printDiagnostics } from "./diagnostics.js";
import { explain, explanationText, printReview } from "./review.js";
import { printError } from "./terminal.js";
import { whatIfOf } from "./what-if.js";

/** @import { BinaryOptions, FileDiagnostic, Kernel, Kernels } from "../api/index.js" */
/** @import { GateFinding } from "../api/kernels/gate-figures.js" */
/** @import { Review, ReviewedKernel } from "../api/kernels/review.js" */
/** @import { Job } from "./job.js" */

/** @typedef {{ overview: Kernels, findings: GateFinding[], isGated: boolean }} Gated The overview's diagnostics include the findings. */

/** A folder as Triton and PyTorch name those of their caches. */
const HASHED_FOLDER = /(^|\/)[A-Za-z0-9_=-]{32,}\//;

/** @type {(file: unknown, name: unknown) => string} */
const keyOf = (file, name) => JSON.stringify([file, name]);

/**
 * Each error with its kernel. The core checks a register file's limit itself, and only names the function.
 * @param {Gated} gated
 * @returns {GateFinding[]}
 */
function errorsWithKernels({ overview, findings }) {
  const ofGate = new Map(findings.map((finding) => [finding.diagnostic, finding]));
  /** @type {Map<string, Kernel | undefined>} Undefined where there are several. */
  const byName = new Map();
  for (const kernel of overview.functions) {
    const key = keyOf(kernel.file, kernel.name);
    byName.set(key, byName.has(key) ? undefined : kernel);
  }
  return overview.diagnostics.filter(isError).map(
    (diagnostic) =>
      ofGate.get(diagnostic) ?? {
        diagnostic,
        kernel: byName.get(keyOf(diagnostic.file, diagnostic.function)),
      },
  );
}

/**
 * @param {Job} job
 * @param {Gated} gated
 * @param {BinaryOptions} options
 * @param {string} [source]
 * @returns {Promise<Review>}
 */
export async function reviewGate(job, gated, options, source) {
  const { functions } = gated.overview;
  const errors = gated.isGated ? errorsWithKernels(gated) : [];
  const baseline = errors.length > 0 ? (options.baseline?.functions ?? []) : [];
  const partners = new Map(pairKernels(baseline, functions).map(({ before, after }) => [after, before]));
  const titleOf = titleMaker([...functions, ...baseline]);
  /** @type {Map<Kernel, ReviewedKernel>} */
  const failed = new Map();
  for (const { kernel, namesake, diagnostic } of errors) {
    if (!kernel) continue;
    const reviewed = failed.get(kernel) ?? {
      kernel,
      before: partners.get(kernel) ?? null,
      title: titleOf(kernel),
      findings: [],
    };
    reviewed.before ??= namesake ?? null;
    reviewed.findings.push(diagnostic.message);
    failed.set(kernel, reviewed);
  }
  const kernels = functions.flatMap((kernel) => failed.get(kernel) ?? []);
  await explain(job, kernels, whatIfOf(options), source);
  const ofAll = `${kernels.length} of ${functions.length} function${functions.length === 1 ? "" : "s"}`;
  const outcome = errors.length === 0 ? "passed" : kernels.length === 0 ? "failed" : `failed for ${ofAll}`;
  return {
    headline: `The check of registers ${outcome}`,
    isGate: true,
    kernels,
    errors: errors.flatMap(({ kernel, diagnostic }) => (kernel ? [] : diagnostic)),
  };
}

/**
 * A file in a cache is named last, since its hash tells a reader nothing.
 * @param {Gated} gated
 * @param {Review} review
 */
export function printFailures({ findings }, review) {
  /** @type {Map<Kernel | undefined, FileDiagnostic[]>} */
  const byKernel = new Map();
  for (const { kernel, diagnostic } of findings)
    byKernel.get(kernel)?.push(diagnostic) ?? byKernel.set(kernel, [diagnostic]);
  const explained = new Map(review.kernels.slice(0, MOST_EXPLAINED).map((each) => [each.kernel, each]));
  const titles = new Map(review.kernels.map(({ kernel, title }) => [kernel, title]));
  for (const kernel of new Set([...titles.keys(), ...byKernel.keys()])) {
    const diagnostics = byKernel.get(kernel) ?? [];
    if (!kernel || !HASHED_FOLDER.test(kernel.file ?? "")) {
      for (const item of diagnostics) printDiagnostics([item], item.file ?? "nextuse");
    } else {
      printDiagnostics(
        diagnostics.map((item) => ({ ...item, line: null })),
        titles.get(kernel) ?? "nextuse",
      );
    }
    const reviewed = kernel && explained.get(kernel);
    if (reviewed) printError(explanationText(reviewed));
    if (kernel && HASHED_FOLDER.test(kernel.file ?? "")) printError(`  From ${shown(String(kernel.file))}\n`);
  }
}

/**
 * @param {Gated} gated
 * @param {Review} review
 * @param {{ format: "markdown" | "github", source?: string }} how
 */
export function printGateReview({ overview: { functions } }, review, how) {
  const headings = columnsFor(functions);
  const rows = functions.map((kernel) => headings.map(({ text }) => text(kernel)));
  const notes = functions.length > 0 ? [tally(functions), ...footnotes(functions)] : [];
  printReview(review, { headings, rows, notes }, how);
}
