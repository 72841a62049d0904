// The limits that CI holds kernels to. A pass needs a figure that was read: none rests on a default or a bound.
// A limit on a register file is the core's to check, since it knows the line.
import { diagnostic, wrongCall } from "../error.js";
import { describe, optionsObject, readOptions, spell } from "../options.js";
import { shownName } from "./columns.js";
import { isEstimate, loopSpillsOf, sgprSpillsOf, spillsOf } from "./order.js";
import { pairKernels } from "./pairs.js";

/** @import { FileDiagnostic, Kernel } from "../types/kernels.js" */

/**
 * @typedef {object} Figure
 * @property {string} noun
 * @property {(kernel: Kernel) => number | null} of
 * @property {"spills" | "scratch" | "waves"} basis Which of a record's bases says how well it is known.
 * @property {1 | -1} worse The way in which it gets worse.
 */

/** @type {Record<string, Figure>} */
const FIGURES = {
  spills: { noun: "spills", of: spillsOf, basis: "spills", worse: 1 },
  "loop-spills": { noun: "spills in loops", of: loopSpillsOf, basis: "spills", worse: 1 },
  scratch: { noun: "bytes of scratch", of: ({ scratch }) => scratch, basis: "scratch", worse: 1 },
  waves: { noun: "waves", of: ({ waves }) => waves, basis: "waves", worse: -1 },
  "sgpr-spills": { noun: "SGPR spills", of: sgprSpillsOf, basis: "spills", worse: 1 },
};
const MAXIMUMS = ["spills", "loop-spills", "sgpr-spills", "scratch"];
/** Those that a baseline holds. SGPR spills cost little, so they count only when asked for. */
const HELD = [FIGURES.spills, FIGURES["loop-spills"], FIGURES.scratch, FIGURES.waves];

/** @typedef {{ limits: Map<Figure, number>, baseline?: Kernel[] }} Rules */

/**
 * @typedef {object} GateFinding
 * @property {FileDiagnostic} diagnostic
 * @property {Kernel} [kernel]
 * @property {Kernel} [namesake] What a kernel without a partner in the baseline was held against.
 */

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
    const key = String(name).replace("Spills", "-spills");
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
 * Why a figure was not read, and how to learn it.
 * @param {Kernel} kernel
 * @param {Figure} figure
 */
function whyNotRead(kernel, figure) {
  const { whole, stage, outcome, cap, basis } = kernel;
  if (!whole) return "it is a fragment, or lines of it were lost";
  if (outcome === "cannot-launch") return "it cannot be launched";
  if (stage === "virtual")
    return cap === null
      ? "the input names no target that is known (--cpu gives one)"
      : "its registers are not yet allocated; check the assembly";
  if (figure.basis === "scratch" && basis.scratch === "bound")
    return "its stack has no bound, for recursion, alloca or code that is not in the input";
  if (figure.basis === "waves" && basis.waves !== "unknown" && basis.lds !== "read")
    return "what it is given at launch is not known; give --lds, or keep Triton's .json beside it";
  if (figure.basis === "waves" && kernel.workgroup === null && cap !== null)
    return "its number of threads is not known; give --workgroup";
  if (stage === "counts") return "the input has counts but no code; check the assembly";
  if (figure.basis === "spills" && basis.spills === "bound")
    return "it calls code that is not in the input, or has scratch traffic of unknown cause";
  return "the input does not tell; check the compiler's whole assembly";
}

/** @type {(kernel: Kernel, figure: Figure) => number | null} */
const measured = (kernel, figure) => (kernel.whole === false ? null : (figure.of(kernel) ?? null));

/** @type {(kernel: Kernel, figure: Figure) => boolean} */
const isPlanned = (kernel, figure) => figure.basis === "spills" && isEstimate(kernel);

/**
 * Before allocation the pressure and the limit are what is read, and they show only that it fits.
 * @type {(kernel: Kernel, figure: Figure) => boolean}
 */
const isRead = (kernel, figure) =>
  isPlanned(kernel, figure) ? kernel.outcome === "fits" : kernel.basis[figure.basis] === "read";

/** @type {(kernel: Kernel, figure: Figure) => string} */
const amount = (kernel, figure) =>
  `${isPlanned(kernel, figure) ? "an estimated " : ""}${figure.of(kernel)} ${figure.of(kernel) === 1 ? figure.noun.replace(/s\b/, "") : figure.noun}`;

/** @typedef {[severity: FileDiagnostic["severity"], predicate: string, namesake?: Kernel]} Finding What follows the kernel's name. */

/** @type {(kernel: Kernel, figure: Figure) => Finding} */
const cannotCheck = (kernel, figure) => [
  "error",
  `cannot be checked for ${figure.noun}: ${whyNotRead(kernel, figure)}`,
];

/**
 * @param {Kernel} kernel
 * @param {Figure} figure
 * @param {number} limit
 * @returns {Finding[]}
 */
function checkLimit(kernel, figure, limit) {
  const value = measured(kernel, figure);
  const side = figure.worse > 0 ? "above the maximum" : "below the minimum";
  if (value !== null && (value - limit) * figure.worse > 0)
    return [["error", `has ${amount(kernel, figure)}, ${side} of ${limit}`]];
  return value !== null && isRead(kernel, figure) ? [] : [cannotCheck(kernel, figure)];
}

/**
 * Like is held against like. So a figure that was not read passes only where the baseline's was not either.
 * @param {Kernel} kernel
 * @param {Kernel} old
 * @param {Figure} figure
 * @returns {Finding[]}
 */
function checkFigureAgainst(kernel, old, figure) {
  const [now, before] = [measured(kernel, figure), measured(old, figure)];
  if (now === null) return before === null ? [] : [cannotCheck(kernel, figure)];
  // Whatever the baseline had, it had no fewer than none.
  if (figure.worse > 0 && now === 0 && kernel.basis[figure.basis] === "read") return [];
  if (before === null || isPlanned(kernel, figure) !== isPlanned(old, figure)) {
    const advice = "make it again from the same kind of file";
    return [["error", `has ${amount(kernel, figure)}, and the baseline has no such figure; ${advice}`]];
  }
  if ((now - before) * figure.worse > 0)
    return [["error", `has ${amount(kernel, figure)}, where the baseline has ${before}`]];
  // Where the baseline does not say how well it knew the figure, only the same kernel is taken to be alike.
  const wasRead = old.basis ? isRead(old, figure) : now !== before || kernel.demand !== old.demand;
  // Waves are the compiler's own figure on both sides, whatever is given at launch.
  const isAlike = !wasRead || (figure.basis === "waves" && kernel.lds !== null);
  return isRead(kernel, figure) || isAlike ? [] : [cannotCheck(kernel, figure)];
}

/**
 * @param {Kernel} kernel
 * @param {Kernel} old
 * @returns {Finding[]}
 */
function checkAgainst(kernel, old) {
  // A baseline without `calleeSpills` has the callees' spills in their own records alone.
  const now = "calleeSpills" in old ? kernel : { ...kernel, calleeSpills: null };
  const knowsSpills = measured(now, FIGURES.spills) !== null || measured(now, FIGURES.scratch) !== null;
  if (!knowsSpills)
    return [["error", `cannot be held against the baseline: ${whyNotRead(now, FIGURES.spills)}`]];
  return HELD.flatMap((figure) => checkFigureAgainst(now, old, figure));
}

/**
 * A kernel that passes against these passes against all, so thousands of builds of one name cost no more than a few.
 * Of those whose figures are known alike, they are the ones with the least and the most of each.
 * @param {Kernel[]} kernels
 */
function extremesOf(kernels) {
  /** @type {Map<string, { kernel: Kernel, score: number }>} */
  const extremes = new Map();
  for (const kernel of kernels) {
    const figures = [...HELD.map((figure) => measured(kernel, figure)), kernel.demand];
    const { basis, outcome } = kernel;
    const kind = [
      basis,
      outcome,
      isEstimate(kernel),
      "calleeSpills" in kernel,
      figures.map((each) => each === null),
    ];
    const prefix = JSON.stringify(kind);
    for (const [i, score] of figures.flatMap((each) => [Number(each), -Number(each)]).entries())
      if (score < (extremes.get(prefix + i)?.score ?? Infinity)) extremes.set(prefix + i, { kernel, score });
  }
  return [...new Set([...extremes.values()].map(({ kernel }) => kernel))];
}

/**
 * A kernel without a partner must be no worse than any that it might be. A new one must not spill.
 * @param {Kernel} kernel
 * @param {Kernel[]} namesakes Those of the baseline that have no partner either.
 * @returns {Finding[]}
 */
function checkUnpaired(kernel, namesakes) {
  if (namesakes.length > 0) {
    const old = namesakes.find((each) => checkAgainst(kernel, each).length > 0);
    return (old ? checkAgainst(kernel, old) : []).map(([severity, words]) => [
      severity,
      `${words} (for a kernel of this name; which one it is cannot be told)`,
      old,
    ]);
  }
  const spills = measured(kernel, FIGURES.spills);
  if (spills === null || (spills === 0 && !isRead(kernel, FIGURES.spills)))
    return [cannotCheck(kernel, FIGURES.spills)];
  return [
    spills > 0
      ? ["error", `is not in the baseline, and has ${amount(kernel, FIGURES.spills)}`]
      : ["note", "is not in the baseline, and does not spill"],
  ];
}

/**
 * @param {Kernel} kernel
 * @param {Finding} finding
 * @returns {GateFinding}
 */
function about(kernel, [severity, predicate, namesake]) {
  const { file, pass, line, name } = kernel;
  const subject = `'${shownName(kernel)}'${pass ? ` after ${pass}` : ""}`;
  const item = diagnostic(severity, `${subject} ${predicate}`, line);
  return { diagnostic: { ...(file && { file }), function: name, ...item }, kernel, namesake };
}

/** @type {(severity: FileDiagnostic["severity"], message: string) => GateFinding} */
const aboutAll = (severity, message) => ({ diagnostic: diagnostic(severity, message) });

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
  for (const [name, namesakes] of gone) gone.set(name, extremesOf(namesakes));
  const found = pairs.flatMap(({ before, after }) => {
    if (!after) return [];
    const findings = before ? checkAgainst(after, before) : checkUnpaired(after, gone.get(after.name) ?? []);
    return findings.map((finding) => about(after, finding));
  });
  const names = new Set(kernels.map(({ name }) => name));
  const missing = [...gone.keys()].filter((name) => !names.has(name));
  if (!baseline.some(({ name }) => names.has(name)))
    found.push(aboutAll("error", "no function is in the baseline, so it checks nothing"));
  else if (missing.length > 0)
    found.push(
      aboutAll(
        "warning",
        `the baseline has '${missing[0]}'${missing.length > 1 ? ` and ${missing.length - 1} more` : ""}, which the input has not`,
      ),
    );
  return found;
}

/**
 * @param {Kernel} kernel
 * @returns {Finding[]}
 */
function checkLaunch({ launch }) {
  if (!launch) return [];
  const unit = launch.resource === "lds" ? "bytes of shared memory" : "threads";
  return [
    ["error", `cannot be launched: it asks for ${launch.asked} ${unit}, and can have ${launch.allowed}`],
  ];
}

/**
 * Errors for the kernels that fail. A what-if changes nothing that was compiled, so that is what is checked.
 * @param {Kernel[]} given
 * @param {Rules} rules
 * @returns {GateFinding[]}
 */
export function gateFindings(given, { limits, baseline }) {
  if (given.length === 0) return [aboutAll("error", "there is no function to check")];
  const kernels = given.map((kernel) =>
    kernel.compiled ? { ...kernel, launch: undefined, ...kernel.compiled } : kernel,
  );
  // Occupancy is a kernel's, and its scratch includes that of what it calls.
  const launched = new Set(kernels.flatMap(({ callable, file }) => (callable ? [] : [file])));
  /** @type {(kernel: Kernel, figure: Figure) => boolean} */
  const isInCallers = (kernel, figure) =>
    Boolean(kernel.callable) &&
    launched.has(kernel.file) &&
    figure.basis !== "spills" &&
    !isRead(kernel, figure);
  /** @type {(kernel: Kernel) => Finding[]} */
  const check = (kernel) =>
    kernel.launch
      ? checkLaunch(kernel)
      : [...limits].flatMap(([figure, limit]) =>
          isInCallers(kernel, figure) ? [] : checkLimit(kernel, figure, limit),
        );
  const beyond = given.flatMap((kernel, i) => {
    const findings = check(kernels[i]);
    // Settings that the code would do for, such as more LDS, may still fail it.
    const isCounted = kernel.compiled && (kernel.launch || kernel.spills?.counted);
    return (findings.length === 0 && isCounted ? check(kernel) : findings).map((finding) =>
      about(kernel, finding),
    );
  });
  /** @type {Map<Kernel | undefined, Kernel>} */
  const asGiven = new Map(kernels.map((kernel, i) => [kernel, given[i]]));
  const caveat = "before allocation spills are estimates, and the allocator may do worse; check the assembly";
  return [
    ...beyond,
    ...(baseline ? checkBaseline(kernels, baseline) : []).map((finding) => ({
      ...finding,
      kernel: asGiven.get(finding.kernel),
    })),
    ...(kernels.some(isEstimate) ? [aboutAll("warning", caveat)] : []),
  ];
}

/** @type {(kernels: Kernel[], rules: Rules) => FileDiagnostic[]} */
export const checkGate = (kernels, rules) =>
  gateFindings(kernels, rules).map((finding) => finding.diagnostic);
