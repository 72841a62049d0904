// The limits that CI holds kernels to. A pass needs a figure that was read: none rests on a default or a bound.
// A limit on a register file is the core's to check, since it knows the line.
import { isFor } from "../binaries/targets.js";
import { wrongCall } from "../error.js";
import { describe, optionsObject, readOptions, spell } from "../options.js";
import { checkBaseline } from "./baseline.js";
import { about, aboutAll, amount, cannotCheck, FIGURES, isRead, measured } from "./gate-figures.js";
import { isEstimate } from "./order.js";

/** @import { FileDiagnostic, Kernel } from "../types/kernels.js" */
/** @import { Figure, Finding, GateFinding } from "./gate-figures.js" */

const MAXIMUMS = ["spills", "loop-spills", "sgpr-spills", "scratch"];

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
  const { max = {}, minWaves } = readOptions(given);
  const baseline = optionsObject(given).baseline;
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
 * @param {Kernel} kernel
 * @returns {Finding[]}
 */
function checkLaunch({ launch }) {
  if (!launch) return [];
  const units = {
    lds: "bytes of shared memory",
    threads: "threads",
    "tensor-memory": "columns of tensor memory",
  };
  const unit = units[launch.resource];
  return [
    ["error", `cannot be launched: it asks for ${launch.asked} ${unit}, and can have ${launch.allowed}`],
  ];
}

/**
 * Code that states no workgroup takes the one that it is told, unless it has too many registers for that.
 * @param {Kernel} kernel
 */
const checkToldWorkgroup = (kernel) =>
  !kernel.callable &&
  kernel.workgroup &&
  kernel.compiled?.workgroup === null &&
  kernel.compiled.basis.used !== "unknown"
    ? [about(kernel, ["error", `cannot be launched with ${kernel.workgroup} threads, as it was compiled`])]
    : [];

/**
 * Code for one target says nothing sure of another's, such as the driver makes from PTX.
 * @param {Kernel[]} kernels
 */
function checkTargets(kernels) {
  const isForOther = (/** @type {Kernel} */ { cpu, compiled }) =>
    compiled?.cpu && cpu && !isFor(compiled.cpu, cpu);
  const checked = new Set(kernels.flatMap((kernel) => (isForOther(kernel) ? [] : kernel.name)));
  return kernels
    .filter((kernel) => !checked.has(kernel.name))
    .map((kernel) =>
      about(kernel, [
        "error",
        `cannot be checked for ${kernel.cpu}: it was compiled for ${kernel.compiled?.cpu}`,
      ]),
    );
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
    ...given.flatMap(checkToldWorkgroup),
    ...checkTargets(given),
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
