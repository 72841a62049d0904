// What `nextuse fix` found, for people.

import { verdictColumnsFor } from "../../api/kernels/columns.js";
import { shellWord } from "../../api/kernels/fix-command.js";
import { sgprSpillsOf, spillsOf } from "../../api/kernels/order.js";
import { alignedText } from "../../api/kernels/tables.js";
import { shown } from "../../api/shown.js";
import { movedBy } from "./search.js";
import { inPython } from "./triton-subject.js";

/** @import { Kernel } from "../../api/index.js" */
/** @import { Heading } from "../../api/kernels/tables.js" */
/** @import { Change, Finding, Harm, Spelling } from "./types.js" */

const INDENT = "  ";
const MOST_HARMS = 3;
const SHOWN_COLUMNS = ["outcome", "pressure", "limit", "spills", "in loops", "SGPR spills", "occupancy"];

/**
 * The overview's, and what else decides the ranking.
 * @param {Kernel[]} kernels
 * @returns {(Heading & { text: (kernel: Kernel) => string })[]}
 */
function columnsFor(kernels) {
  /** @type {(title: string, of: (kernel: Kernel) => number | null) => ReturnType<typeof columnsFor>} */
  const ifAny = (title, of) =>
    kernels.some(of) ? [{ title, kind: "number", text: (kernel) => String(of(kernel)) }] : [];
  return [
    ...verdictColumnsFor(kernels).filter(({ title }) => SHOWN_COLUMNS.includes(title)),
    ...ifAny("AGPR spills", ({ agprSpills }) => movedBy(agprSpills)),
    ...ifAny(kernels[0].machine === "NVIDIA" ? "shared" : "LDS", ({ lds }) => lds),
  ];
}

/** @param {Change} change */
const changeText = (change) =>
  Object.entries(change)
    .map(([name, value]) => `${name}=${inPython(value)}`)
    .join(", ");

/** @param {[label: string, kernel: Kernel][]} rows */
function table(rows) {
  const columns = columnsFor(rows.map(([, kernel]) => kernel));
  const cells = rows.map(([label, kernel]) => [...columns.map(({ text }) => text(kernel)), label]);
  return alignedText([...columns, { title: "change", kind: "name" }], cells)
    .trimEnd()
    .split("\n");
}

/** @param {Kernel} kernel */
function titleOf({ name, demangled, cpu, file, configuration = {} }) {
  const telling = Object.entries(configuration).filter(
    ([key, value]) => value && value !== "none" && !(value === 1 && /^(num_ctas|kpack)$/.test(key)),
  );
  const settings = telling.map((pair) => pair.join("=")).join(" ");
  return [`${demangled ?? name} on ${cpu}`, settings, file].filter(Boolean).join(", ");
}

/** @param {number} count */
const changes = (count) => `${count} ${count === 1 ? "change" : "changes"}`;

/**
 * @param {Finding} finding
 * @param {number} minWaves
 */
function summaryOf({ cured, finished, candidates, tried, before }, minWaves) {
  const late = finished ? "" : " The --timeout was up before the search had ended.";
  if (cured) return `Cured, after compiling ${changes(tried.length)}.${late}`;
  const goal = minWaves ? ` with an occupancy of ${minWaves}` : "";
  const unknown =
    minWaves && before.waves === null ? " Its occupancy is not known, since it states no block size." : "";
  return `No cure${goal} after compiling ${changes(tried.length)}.${unknown}${late}${candidates.length > 0 ? " The nearest:" : ""}`;
}

/** @param {Kernel} kernel */
function briefly(kernel) {
  if (kernel.outcome === "cannot-launch") return "cannot launch";
  const scalar = sgprSpillsOf(kernel) ? ` and ${sgprSpillsOf(kernel)} of SGPRs` : "";
  return `${spillsOf(kernel) ?? "?"} spill stores and reloads${scalar}, occupancy ${kernel.waves ?? "?"}`;
}

/**
 * @param {Harm[]} harms
 * @param {Kernel} patient Another kernel's target and file are named only where they differ from its.
 */
function harmsText(harms, patient) {
  const named = harms
    .slice(0, MOST_HARMS)
    .map(({ name, demangled, cpu, file, effect }) =>
      [demangled ?? name, cpu !== patient.cpu && `on ${cpu}`, file !== patient.file && `in ${file}`, effect]
        .filter(Boolean)
        .join(" "),
    );
  return [...named, ...(harms.length > MOST_HARMS ? [`and ${harms.length - MOST_HARMS} more`] : [])].join(
    "; ",
  );
}

/**
 * What stands under a candidate's line to paste.
 * @param {Spelling} spelling
 * @param {Kernel} patient
 */
function commandAdvice({ flags, harms, remove }, patient) {
  const inShell = (/** @type {string[]} */ words) => words.map(shellWord).join(" ");
  return [
    flags && `or, for every kernel of the file: ${inShell(flags)}`,
    harms && `Not as flags for the whole file: with them, ${harmsText(harms, patient)}.`,
    remove &&
      `${flags ? "Either way" : "With the attribute"}, remove from the command, and so from all its kernels: ${inShell(remove)}`,
  ].filter(Boolean);
}

/**
 * @param {Finding} finding
 * @param {number} minWaves
 */
function linesOf(finding, minWaves) {
  const { before, unchanged, candidates, tried, cured, failure } = finding;
  if (failure) return [`Not searched: ${failure}.`];
  /** @type {[string, Kernel][]} */
  const rows = [[unchanged ? "(your build)" : "(none)", before]];
  if (unchanged) rows.push(["(none, compiled here)", unchanged]);
  for (const [i, { change, verdict }] of candidates.entries())
    rows.push([`${i + 1}. ${changeText(change)}`, verdict]);
  const others = cured
    ? []
    : tried.filter(({ change }) => !candidates.some((near) => near.change === change));
  return [
    ...(unchanged
      ? [
          "With no change it compiles to other code than yours, so the compiler or its settings differ from your build's.",
        ]
      : []),
    summaryOf(finding, minWaves),
    "",
    ...table(rows),
    ...(candidates.length > 0 ? [""] : []),
    ...candidates.flatMap((candidate, i) => [
      `${i + 1}. ${candidate.paste}`,
      ...commandAdvice(candidate, before).map((line) => `   ${line}`),
    ]),
    ...(others.length > 0 ? ["", "Also tried:"] : []),
    ...others.map(
      ({ change, verdict, failure }) =>
        `${INDENT}${changeText(change)}: ${verdict ? briefly(verdict) : failure}`,
    ),
    ...(finding.furtherStep ? ["", finding.furtherStep] : []),
  ];
}

/**
 * @param {Finding[]} findings
 * @param {number} minWaves
 */
export function reportText(findings, minWaves) {
  const searched = findings.filter(({ needsCure }) => needsCure);
  const sections = searched.map((finding) => [
    titleOf(finding.before),
    ...linesOf(finding, minWaves).map((line) => line && INDENT + line),
  ]);
  const candidates = searched.flatMap((finding) => finding.candidates);
  const closing = [...new Set(candidates.flatMap(({ caveat }) => caveat ?? []))];
  if (candidates.some(({ pasteCompiled }) => pasteCompiled === false))
    closing.push(
      "The figures are from compiling with flags. The attribute's may differ, so check them after pasting.",
    );
  if (candidates.length > 0)
    closing.push("No kernel was run with these changes: their speed is yours to measure.");
  const fitting = findings.length - searched.length;
  if (fitting > 0) {
    const other = searched.length > 0 ? "other " : "";
    closing.unshift(
      fitting === 1 ? `1 ${other}kernel needs no cure.` : `${fitting} ${other}kernels need no cure.`,
    );
  }
  return [...sections, closing]
    .filter((lines) => lines.length > 0)
    .map((lines) => `${lines.map(shown).join("\n")}\n`)
    .join("\n");
}
