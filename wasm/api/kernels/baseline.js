// Holds kernels against an earlier overview of them: each figure may get better, and not worse.
import {
  about,
  aboutAll,
  amount,
  cannotCheck,
  FIGURES,
  isPlanned,
  isRead,
  measured,
  whyNotRead,
} from "./gate-figures.js";
import { isEstimate } from "./order.js";
import { pairKernels } from "./pairs.js";

/** @import { Kernel } from "../types/kernels.js" */
/** @import { Figure, Finding } from "./gate-figures.js" */

/** Those that a baseline holds. SGPR spills cost little, so they count only when asked for. */
const HELD = [FIGURES.spills, FIGURES["loop-spills"], FIGURES.scratch, FIGURES.waves];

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
  // Spills that are out of sight may have grown by any number.
  if (figure.basis === "spills" && kernel.basis.spills === "bound") return [cannotCheck(kernel, figure)];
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
 * @param {Kernel[]} kernels
 * @param {Kernel[]} baseline
 */
export function checkBaseline(kernels, baseline) {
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
