// The limits that CI holds kernels to. None passes on a figure that could not be measured.
// A limit on a bank's peak is the core's to check, since it knows the line.
import { diagnostic, wrongCall } from "../error.js";
import { describe, optionsObject, readOptions, spell } from "../options.js";
import { shownName } from "./columns.js";
import { isEstimate, loopSpillsOf, spillsOf } from "./order.js";
import { pairKernels } from "./pairs.js";

/** @import { FileDiagnostic, Kernel } from "../types/kernels.js" */

/**
 * @typedef {object} Figure
 * @property {string} noun
 * @property {(kernel: Kernel) => number | null} of
 * @property {1 | -1} worse The way in which it gets worse.
 * @property {boolean} [planned] Before allocation it is the spill plan's estimate.
 */

/** @type {Record<string, Figure>} */
const FIGURES = {
  spills: { noun: "spills", of: spillsOf, worse: 1, planned: true },
  "loop-spills": { noun: "spills in loops", of: loopSpillsOf, worse: 1, planned: true },
  scratch: { noun: "bytes of scratch", of: ({ scratch }) => scratch, worse: 1 },
  waves: { noun: "waves", of: ({ waves }) => waves, worse: -1 },
};
const MAXIMUMS = ["spills", "loop-spills", "scratch"];

/** @typedef {{ limits: Map<Figure, number>, baseline?: Kernel[] }} Rules */

/**
 * @param {string} name
 * @param {unknown} value
 */
function wholeNumber(name, value) {
  if (/^\d{1,9}$/.test(spell(value))) return Number(value);
  throw wrongCall(`${name} must be a whole number, not '${spell(value)}'`);
}

/** @param {any} baseline */
function kernelsOf(baseline) {
  const isRecord = (/** @type {any} */ item) => typeof item?.name === "string" && "outcome" in item;
  if (Array.isArray(baseline.functions) && baseline.functions.every(isRecord)) return baseline.functions;
  throw wrongCall(
    `the baseline must be an overview, as from --format overview-json, not ${describe(baseline)}`,
  );
}

/**
 * Takes the gate out of a call's options. `rules` is null when there is none, and `fixed` leaves the core its part.
 * @param {unknown} given
 * @returns {{ rules: Rules | null, fixed: Record<string, unknown> }}
 */
export function takeGate(given) {
  const { max = {}, minWaves } = readOptions(given).options;
  const baseline = optionsObject(given).options.baseline;
  /** @type {unknown[][]} */
  const items =
    Object(max) === max && !Array.isArray(max)
      ? Object.entries(max)
      : spell(max)
          .split(",")
          .map((item) => item.split("="));
  /** @type {Rules["limits"]} */
  const limits = new Map();
  const banks = [];
  for (const [name, ...value] of items) {
    const key = name === "loopSpills" ? "loop-spills" : String(name);
    if (MAXIMUMS.includes(key))
      limits.set(FIGURES[key], wholeNumber(`max ${key}`, value.map(spell).join("=")));
    else banks.push([name, ...value].map(spell).join("="));
  }
  const coreMax = limits.size === 0 ? {} : { max: banks.length > 0 ? banks.join(",") : undefined };
  if (minWaves !== undefined) limits.set(FIGURES.waves, wholeNumber("minWaves", minWaves));
  return {
    rules:
      limits.size > 0 || baseline !== undefined
        ? { limits, baseline: baseline === undefined ? undefined : kernelsOf(baseline) }
        : null,
    fixed: { ...coreMax, minWaves: undefined, baseline: undefined },
  };
}

/**
 * Why a figure is not known, and how to learn it.
 * @param {Kernel} kernel
 * @param {Figure} figure
 */
function whyUnknown({ whole, cpu, stage, outcome, cap }, figure) {
  if (!whole) return "it is a fragment, or lines of it were lost";
  if (stage === "counts" && figure.planned) return "the input has counts but no code; check the assembly";
  if (!cpu?.startsWith("gfx")) return "the input names no AMD GPU (--cpu gives one)";
  const isJudged = outcome !== "unknown" && stage !== "counts" && cap !== null;
  if (figure === FIGURES.waves && isJudged) return "it cannot be launched with so much LDS";
  if (stage === "virtual") return "its registers are not yet allocated; check the assembly";
  return "the input does not tell; check the compiler's whole assembly";
}

/** @type {(kernel: Kernel, figure: Figure) => number | null} */
const measured = (kernel, figure) => (kernel.whole === false ? null : (figure.of(kernel) ?? null));

/** @type {(kernel: Kernel, figure: Figure) => boolean} */
const isPlanned = (kernel, figure) => Boolean(figure.planned) && isEstimate(kernel);

/** @type {(kernel: Kernel, figure: Figure) => string} */
const amount = (kernel, figure) =>
  `${isPlanned(kernel, figure) ? "an estimated " : ""}${figure.of(kernel)} ${figure.noun}`;

/** @typedef {[severity: FileDiagnostic["severity"], predicate: string]} Finding What follows the kernel's name. */

/**
 * @param {Kernel} kernel
 * @param {Figure} figure
 * @param {number} limit
 * @returns {Finding[]}
 */
function checkLimit(kernel, figure, limit) {
  const value = measured(kernel, figure);
  if (value === null)
    return [["error", `cannot be checked for ${figure.noun}: ${whyUnknown(kernel, figure)}`]];
  if ((value - limit) * figure.worse > 0)
    return [
      [
        "error",
        `has ${amount(kernel, figure)}, ${figure.worse > 0 ? "above the maximum" : "below the minimum"} of ${limit}`,
      ],
    ];
  if (figure === FIGURES.waves && kernel.lds === null)
    return [
      [
        "error",
        "cannot be checked for waves: its LDS is not known; give --lds, or keep Triton's .json beside it",
      ],
    ];
  const isInDoubt = isPlanned(kernel, figure) && (kernel.outcome === "tight" || kernel.outcome === "unknown");
  return isInDoubt
    ? [
        [
          "error",
          `cannot be checked for ${figure.noun}: the allocator may spill it or not; check the assembly`,
        ],
      ]
    : [];
}

/**
 * @param {Kernel} kernel
 * @param {Kernel} old
 * @returns {Finding[]}
 */
function checkAgainst(kernel, old) {
  const known = Object.values(FIGURES).filter(
    (figure) => measured(kernel, figure) !== null || measured(old, figure) !== null,
  );
  if (known.length === 0)
    return [["error", `cannot be held against the baseline: ${whyUnknown(kernel, FIGURES.spills)}`]];
  return known.flatMap(
    /** @returns {Finding[]} */ (figure) => {
      const [now, before] = [measured(kernel, figure), measured(old, figure)];
      if (now === null)
        return [["error", `cannot be checked for ${figure.noun}: ${whyUnknown(kernel, figure)}`]];
      const isCounted = !isPlanned(kernel, figure);
      // Whatever the baseline had, it had no fewer than none.
      if (figure.worse > 0 && now === 0 && isCounted) return [];
      if (before === null || isCounted === isPlanned(old, figure))
        return [
          [
            "error",
            `has ${amount(kernel, figure)}, and the baseline has no such figure; make it again from the same kind of file`,
          ],
        ];
      return (now - before) * figure.worse > 0
        ? [["error", `has ${amount(kernel, figure)}, where the baseline has ${before}`]]
        : [];
    },
  );
}

/**
 * A kernel without a partner must be no worse than any that it might be. A new one must not spill.
 * @param {Kernel} kernel
 * @param {Kernel[]} namesakes Those of the baseline that have no partner either.
 * @returns {Finding[]}
 */
function checkUnpaired(kernel, namesakes) {
  if (namesakes.length > 0) {
    const findings =
      namesakes.map((old) => checkAgainst(kernel, old)).find((found) => found.length > 0) ?? [];
    return findings.map(([severity, words]) => [
      severity,
      `${words} (for a kernel of this name; which one it is cannot be told)`,
    ]);
  }
  const spills = measured(kernel, FIGURES.spills);
  if (spills === null) return checkLimit(kernel, FIGURES.spills, 0);
  return [
    spills > 0
      ? ["error", `is not in the baseline, and has ${amount(kernel, FIGURES.spills)}`]
      : ["note", "is not in the baseline, and does not spill"],
  ];
}

/**
 * @param {Kernel} kernel
 * @param {Finding} finding
 * @returns {FileDiagnostic}
 */
function about(kernel, [severity, predicate]) {
  const { file, pass, line } = kernel;
  const subject = `'${shownName(kernel)}'${pass ? ` after ${pass}` : ""}`;
  return { ...(file && { file }), ...diagnostic(severity, `${subject} ${predicate}`, line) };
}

/**
 * @param {Kernel[]} kernels
 * @param {Kernel[]} baseline
 */
function checkBaseline(kernels, baseline) {
  const pairs = pairKernels(baseline, kernels);
  /** @type {Map<string, Kernel[]>} */
  const gone = new Map();
  for (const { before, after } of pairs)
    if (before && !after) gone.get(before.name)?.push(before) ?? gone.set(before.name, [before]);
  const found = pairs.flatMap(({ before, after }) => {
    if (!after) return [];
    const findings = before ? checkAgainst(after, before) : checkUnpaired(after, gone.get(after.name) ?? []);
    return findings.map((finding) => about(after, finding));
  });
  const names = new Set(kernels.map(({ name }) => name));
  const missing = [...gone.keys()].filter((name) => !names.has(name));
  if (!baseline.some(({ name }) => names.has(name)))
    found.push(diagnostic("error", "no function is in the baseline, so it checks nothing"));
  else if (missing.length > 0)
    found.push(
      diagnostic(
        "warning",
        `the baseline has '${missing[0]}'${missing.length > 1 ? ` and ${missing.length - 1} more` : ""}, which the input has not`,
      ),
    );
  return found;
}

/**
 * Errors for the kernels that fail.
 * @param {Kernel[]} kernels
 * @param {Rules} rules
 * @returns {FileDiagnostic[]}
 */
export function checkGate(kernels, { limits, baseline }) {
  if (kernels.length === 0) return [diagnostic("error", "there is no function to check")];
  // A code object states scratch for its kernels alone, and theirs includes that of what they call.
  const launched = new Set(kernels.flatMap(({ callable, file }) => (callable ? [] : [file])));
  /** @type {(kernel: Kernel, figure: Figure) => boolean} */
  const isInCallers = ({ callable, scratch, file }, figure) =>
    figure === FIGURES.scratch && Boolean(callable) && scratch === null && launched.has(file);
  const beyond = kernels.flatMap((kernel) =>
    [...limits]
      .filter(([figure]) => !isInCallers(kernel, figure))
      .flatMap(([figure, limit]) =>
        checkLimit(kernel, figure, limit).map((finding) => about(kernel, finding)),
      ),
  );
  const usesEstimates =
    baseline !== undefined || [...limits.keys()].some((figure) => figure !== FIGURES.scratch);
  const caveat =
    "before allocation spills and waves are estimates, and the allocator may do worse; check the assembly";
  return [
    ...beyond,
    ...(baseline ? checkBaseline(kernels, baseline) : []),
    ...(usesEstimates && kernels.some(isEstimate) ? [diagnostic("warning", caveat)] : []),
  ];
}
