// The table of kernels, cell by cell, for the terminal, Markdown and the page.
import { badness, isEstimate, loopSpillsOf, sgprSpillsOf, spillsOf } from "./order.js";
import { cutMiddle } from "./tables.js";

/** @import { Kernel } from "../types/kernels.js" */

/**
 * @typedef {object} Column
 * @property {string} title
 * @property {"name" | "word" | "number"} kind A name comes from the user's files, and may be long.
 * @property {(kernel: Kernel) => string} text
 * @property {(kernel: Kernel) => string | number | null} value To sort by; null when it is not known.
 */

const UNKNOWN = "?";
const WIDEST_NAME = 40;

/** @type {(title: string, kind: "name" | "word", text: Column["text"]) => Column} */
const words = (title, kind, text) => ({ title, kind, text, value: (kernel) => text(kernel) || null });

/** @type {(title: string, of: (kernel: Kernel) => number | null, mark?: (kernel: Kernel) => string) => Column} */
const figure = (title, of, mark) => ({
  title,
  kind: "number",
  text: (kernel) => (of(kernel) === null ? UNKNOWN : `${mark?.(kernel) ?? ""}${of(kernel)}`),
  value: of,
});

/** @type {(name: "spills" | "scratch" | "waves", sign: string) => (kernel: Kernel) => string} */
const boundMark = (name, sign) => (kernel) => (kernel.basis?.[name] === "bound" ? sign : "");

/** @param {Kernel} kernel */
const isRough = (kernel) => isEstimate(kernel) || kernel.basis?.spills === "assumed";

/** @param {Kernel} kernel */
const spillMark = (kernel) => (isRough(kernel) ? "~" : boundMark("spills", "≥")(kernel));

/**
 * "93+115": the stores and the reloads, which it is sorted by the sum of.
 * @param {string} title
 * @param {(kernel: Kernel) => number | null} total
 * @param {(kernel: Kernel) => (number | null | undefined)[]} stores Its parts.
 * @param {(kernel: Kernel) => string} [mark]
 * @returns {Column}
 */
function traffic(title, total, stores, mark) {
  const text = (/** @type {Kernel} */ kernel) => {
    const all = total(kernel);
    const stored = stores(kernel).reduce((/** @type {number} */ sum, part) => sum + (part ?? 0), 0);
    if (all === null) return stored ? `${stored}+${UNKNOWN}` : UNKNOWN;
    return `${mark?.(kernel) ?? ""}${all ? `${stored}+${all - stored}` : 0}`;
  };
  return { title, kind: "number", text, value: total };
}

/** @param {Kernel} kernel */
export const isNvidias = ({ machine }) => machine === "NVIDIA";

/** @type {Record<string, string>} The record keeps AMD's names. */
const NVIDIA_WORDS = { gpr: "registers", lds: "shared memory", workgroup: "block", scratch: "local memory" };

/** @param {Kernel} kernel */
export const fullName = ({ demangled, name }) => demangled || name || "(fragment)";

/**
 * Without a C++ function's parameters, which are most of its name, or a kernel's "void".
 * @param {Kernel} kernel
 */
export function shownName(kernel) {
  const name = fullName(kernel);
  if (!kernel.demangled || !name.endsWith(")")) return name;
  let at = name.length - 1;
  for (let depth = 1; depth > 0 && at > 0; ) depth += Number(name[--at] === ")") - Number(name[at] === "(");
  return name.slice(0, at).replace(/^void /, "") || name;
}

/**
 * Overloads keep their parameters.
 * @param {Kernel[]} kernels
 */
export function nameColumn(kernels) {
  /** @type {Map<string, Set<string>>} */
  const symbols = new Map();
  for (const kernel of kernels) {
    const name = shownName(kernel);
    symbols.set(name, (symbols.get(name) ?? new Set()).add(kernel.name));
  }
  return words("kernel", "name", (kernel) => {
    const name = shownName(kernel);
    return symbols.get(name)?.size === 1 ? name : fullName(kernel);
  });
}

/**
 * The options in which Triton's builds of one kernel differ.
 * @param {Kernel[]} kernels
 */
function configurationColumn(kernels) {
  /** @type {Map<string, Kernel["configuration"]>} */
  const firsts = new Map();
  const differing = new Set();
  for (const { name, configuration } of kernels.filter((kernel) => kernel.configuration)) {
    const first = firsts.get(name) ?? configuration;
    firsts.set(name, first);
    for (const key in { ...first, ...configuration })
      if (first?.[key] !== configuration?.[key]) differing.add(key);
  }
  return words("configuration", "name", ({ configuration = {} }) =>
    Object.entries(configuration)
      .flatMap(([key, value]) => (differing.has(key) ? `${key}=${value}` : []))
      .join(" "),
  );
}

const SCRATCH = figure("scratch", ({ scratch }) => scratch, boundMark("scratch", "≥"));
const SGPR_SPILLS = traffic(
  "SGPR spills",
  (kernel) => (kernel.machine === "AMDGPU" || kernel.sgprSpills ? sgprSpillsOf(kernel) : 0),
  ({ sgprSpills }) => [sgprSpills?.stored],
);

/** @type {Column[]} */
export const VERDICT_COLUMNS = [
  { ...words("outcome", "word", ({ outcome }) => outcome), value: (kernel) => badness(kernel)[0] },
  words("register file", "word", ({ banks = {} }) => Object.keys(banks)[0] ?? ""),
  figure("pressure", ({ demand }) => demand),
  figure("limit", ({ cap }) => cap),
  traffic("spills", spillsOf, (k) => [k.spills?.stored, k.calleeSpills?.stored], spillMark),
  traffic(
    "in loops",
    loopSpillsOf,
    (k) => [k.spills?.storedInLoops, k.calleeSpills?.storedInLoops],
    spillMark,
  ),
  SGPR_SPILLS,
  SCRATCH,
  figure("occupancy", ({ waves }) => waves, boundMark("waves", "≤")),
  words("limited by", "word", (kernel) =>
    kernel.limitedBy.map((limit) => (isNvidias(kernel) && NVIDIA_WORDS[limit]) || limit).join(", "),
  ),
];

/**
 * Those that say something of these kernels, in their vendor's words.
 * @param {Kernel[]} kernels
 */
export function verdictColumnsFor(kernels) {
  const hasNews = (/** @type {Column} */ column) =>
    kernels.some((kernel) =>
      column === SGPR_SPILLS ? kernel.sgprSpills?.stored : !["", UNKNOWN].includes(column.text(kernel)),
    );
  return VERDICT_COLUMNS.filter(hasNews).map((column) =>
    column === SCRATCH && kernels.every(isNvidias) ? { ...column, title: NVIDIA_WORDS.scratch } : column,
  );
}

/** Under a what-if, the summary's table has what was compiled, and this beside it. */
const FORECAST = words("what if", "word", (kernel) => ("forecast" in kernel ? String(kernel.forecast) : ""));

/** For a machine that is not described, and so has no register pressure and limit. */
const PEAKS = words("peaks", "word", ({ demand, peaks }) =>
  Object.entries(demand === null ? (peaks ?? {}) : {})
    .flatMap(([bank, peak]) => (peak ? `${bank} ${peak}` : []))
    .join(", "),
);

/**
 * The name, and whatever else tells these kernels apart.
 * @param {Kernel[]} kernels
 */
export function identityColumns(kernels) {
  const others = [
    configurationColumn(kernels),
    words("target", "word", ({ targetId, cpu }) => targetId ?? cpu ?? ""),
    words("pass", "name", ({ pass }) => pass ?? ""),
    words("file", "name", ({ file }) => file ?? ""),
  ];
  const differs = (/** @type {Column} */ { text }) =>
    kernels.some((kernel) => text(kernel) !== text(kernels[0]));
  return [nameColumn(kernels), ...others.filter(differs)];
}

/**
 * The name first. A column that would say nothing is left out.
 * @param {Kernel[]} kernels
 */
export function columnsFor(kernels) {
  const [name, ...others] = identityColumns(kernels);
  const known = [PEAKS, FORECAST].filter(({ value }) => kernels.some((kernel) => value(kernel) !== null));
  return [name, ...verdictColumnsFor(kernels), ...known, ...others];
}

/**
 * The table in a sentence.
 * @param {Kernel[]} kernels
 */
export function tally(kernels) {
  const phrases = {
    "cannot-launch": ["cannot be launched", "cannot be launched"],
    spills: ["spills", "spill"],
    tight: ["is tight", "are tight"],
    unknown: ["is unknown", "are unknown"],
    fits: ["fits", "fit"],
  };
  const parts = Object.entries(phrases).flatMap(([outcome, [one, many]]) => {
    const { length } = kernels.filter((kernel) => kernel.outcome === outcome);
    return length ? `${length} ${length === 1 ? one : many}` : [];
  });
  const cpus = new Set(kernels.map(({ cpu }) => cpu));
  const where = cpus.size === 1 && kernels[0].cpu ? ` on ${kernels[0].cpu}` : "";
  return `${kernels.length} function${kernels.length === 1 ? "" : "s"}${where}: ${parts.join(", ")}.`;
}

/** @param {Kernel[]} kernels On GPUs. */
function unitsOf(kernels) {
  const withWaves = kernels.filter(({ waves }) => waves);
  const occupancies = new Set(
    withWaves.map((kernel) => (isNvidias(kernel) ? "warps per SM" : "waves per SIMD")),
  );
  const units = [
    kernels.some(spillsOf) && "spills are stores+reloads of 32-bit registers, with callees'",
    kernels.some(({ scratch }) => scratch) &&
      `${kernels.every(isNvidias) ? NVIDIA_WORDS.scratch : "scratch"} is bytes per thread`,
    occupancies.size > 0 && `occupancy is ${[...occupancies].join(" or ")}`,
  ].filter(Boolean);
  return units.length > 0 && `${units.join("; ").replace(/^./, (first) => first.toUpperCase())}.`;
}

/**
 * What must be read with the table: its units and marks, and what was assumed.
 * @param {Kernel[]} kernels
 */
export function footnotes(kernels, brief = false) {
  const MOST_ASSUMPTIONS = brief ? 3 : 6;
  /** @type {Map<string, Kernel[]>} */
  const assumers = new Map();
  for (const kernel of kernels)
    for (const sentence of kernel.assumed)
      assumers.get(sentence)?.push(kernel) ?? assumers.set(sentence, [kernel]);
  const assumptions = [...assumers].map(([sentence, { length, 0: first }]) =>
    length === kernels.length
      ? sentence
      : `For ${cutMiddle(shownName(first), WIDEST_NAME)}${length > 1 ? ` and ${length - 1} more` : ""}: ${sentence}`,
  );
  const hidden = assumptions.splice(MOST_ASSUMPTIONS).length;
  return [
    unitsOf(kernels.filter((kernel) => !kernel.banks)),
    kernels.some((kernel) => spillsOf(kernel) && kernel.banks) &&
      "On a CPU, spills are stores+reloads of any register file, also round calls; scratch is the bytes of their slots.",
    kernels.some(isRough) &&
      "~ is an estimate: before allocation, for another setting, or among private data.",
    ...assumptions,
    hidden > 0 && `The JSON has ${hidden} more such notes, under "assumed".`,
  ].filter((line) => typeof line === "string");
}
