// The table of kernels, cell by cell, for the terminal, Markdown and the page.
import { badness, isEstimate, loopSpillsOf, spillsOf } from "./order.js";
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

/** @type {(title: string, of: (kernel: Kernel) => number | null, isRough?: (kernel: Kernel) => boolean) => Column} */
const figure = (title, of, isRough) => ({
  title,
  kind: "number",
  text: (kernel) => (of(kernel) === null ? UNKNOWN : `${isRough?.(kernel) ? "~" : ""}${of(kernel)}`),
  value: of,
});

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
  for (let depth = 1; depth > 0 && at > 0; ) depth += { ")": 1, "(": -1 }[name[--at]] ?? 0;
  return name.slice(0, at).replace(/^void /, "") || name;
}

/**
 * Overloads keep their parameters.
 * @param {Kernel[]} kernels
 */
export function nameColumn(kernels) {
  /** @type {Map<string, Set<string>>} */
  const symbols = new Map();
  for (const kernel of kernels)
    symbols.set(shownName(kernel), (symbols.get(shownName(kernel)) ?? new Set()).add(kernel.name));
  return words("kernel", "name", (kernel) =>
    symbols.get(shownName(kernel))?.size === 1 ? shownName(kernel) : fullName(kernel),
  );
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

/** @type {Column[]} */
export const VERDICT_COLUMNS = [
  { ...words("outcome", "word", ({ outcome }) => outcome), value: (kernel) => badness(kernel)[0] },
  words("bank", "word", ({ banks = {} }) => Object.keys(banks)[0] ?? ""),
  figure("demand", ({ demand }) => demand),
  figure("cap", ({ cap }) => cap),
  figure("spills", spillsOf, isEstimate),
  figure("in loops", loopSpillsOf, isEstimate),
  figure("scratch", ({ scratch }) => scratch),
  figure("waves", ({ waves }) => waves),
  words("limited by", "word", ({ limitedBy }) => limitedBy.join(", ")),
];

/** For a machine that is not described, and so has no demand and cap. */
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
  const known = [...VERDICT_COLUMNS, PEAKS].filter(({ value }) =>
    kernels.some((kernel) => value(kernel) !== null),
  );
  return [name, ...known, ...others];
}

/**
 * The table in a sentence.
 * @param {Kernel[]} kernels
 */
export function tally(kernels) {
  const phrases = {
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
    kernels.some((kernel) => spillsOf(kernel) && !kernel.banks) &&
      "Spills are 32-bit registers stored and reloaded; scratch is bytes for each thread.",
    kernels.some((kernel) => spillsOf(kernel) && kernel.banks) &&
      "On a CPU, spills are stores and reloads of any bank, also round calls; scratch is the bytes of their slots.",
    kernels.some(isEstimate) && "~ is an estimate, from before allocation or for another setting.",
    ...assumptions,
    hidden > 0 && `The JSON has ${hidden} more such notes, under "assumed".`,
  ].filter((line) => typeof line === "string");
}
