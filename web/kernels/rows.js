// The table of kernels as it is drawn, sorted, filtered and exported: of one build, or of the change between two.
import { changeTable, compareKernels } from "../../wasm/api/kernels/changes.js";
import { columnsFor, footnotes, tally } from "../../wasm/api/kernels/columns.js";
import { asOther, sidesOf } from "../state/sides.js";
import { NO_SELECTION } from "../state/store.js";
import { originOf } from "./survey.js";

/** @import { State } from "../state/store.js" */
/** @import { Survey } from "./survey.js" */
/** @import { Sides } from "./surveyor.js" */
/** @import { Heading } from "../../wasm/api/kernels/tables.js" */
/** @import { Kernel } from "../../wasm/api/types/kernels.js" */

/**
 * @typedef {object} Row
 * @property {string[]} cells
 * @property {(string | number | null)[]} values To sort by.
 * @property {string} words What the filter looks in: the cells, and the kernel's whole name.
 * @property {Kernel | null} before Null for a kernel that only the second build has.
 * @property {Kernel | null} after
 */

/** @typedef {{ headings: Heading[], rows: Row[], tally: string, notes: string[] }} Table */

/**
 * @param {string[]} cells
 * @param {Row["values"]} values
 * @param {Pick<Row, "before" | "after">} pair
 * @returns {Row}
 */
const rowOf = (cells, values, { before, after }) => ({
  cells,
  values,
  words: [...cells, (after ?? before)?.name].join(" ").toLowerCase(),
  before,
  after,
});

/**
 * The worst first, as on the command line.
 * @param {Sides} sides
 * @returns {Table}
 */
export function tableOf({ before, after }) {
  const kernels = before.overview.functions;
  if (!after) {
    const columns = columnsFor(kernels);
    const rows = kernels.map((kernel) =>
      rowOf(
        columns.map(({ text }) => text(kernel)),
        columns.map(({ value }) => value(kernel)),
        { before: kernel, after: null },
      ),
    );
    return {
      headings: columns,
      rows,
      tally: kernels.length ? tally(kernels) : "",
      notes: footnotes(kernels),
    };
  }
  const changes = compareKernels(kernels, after.overview.functions);
  const table = changeTable(changes);
  const columns = columnsFor([...kernels, ...after.overview.functions]);
  const sorters = table.headings.map(({ title }) => columns.find((column) => column.title === title)?.value);
  const rows = changes.map((change, i) => {
    const latest = /** @type {Kernel} */ (change.after ?? change.before);
    return rowOf(
      table.rows[i],
      sorters.map((value, at) => (value ? value(latest) : table.rows[i][at])),
      change,
    );
  });
  return { ...table, rows, notes: footnotes([...kernels, ...after.overview.functions]) };
}

const OUTCOMES = [
  "cannot-launch",
  "spills",
  "tight",
  "fits",
  "unknown",
  "worse",
  "better",
  "changed",
  "same",
  "new",
  "gone",
];
/** Stored links name a column by the heading that it had then. */
const FORMER_TITLES = new Map([
  ["bank", "register file"],
  ["demand", "pressure"],
  ["cap", "limit"],
  ["waves", "occupancy"],
  ["cpu", "target"],
]);
const collator = new Intl.Collator("en", { numeric: true });

/**
 * What is not known comes last, whichever way the rest goes.
 * @param {Table} table
 * @param {Pick<State, "kernelFilter" | "kernelOrder">} choices
 */
export function arrange({ headings, rows }, { kernelFilter, kernelOrder }) {
  const wanted = kernelFilter.toLowerCase().split(/\s+/);
  // An outcome or a change is looked for in its column alone, since a path may hold the same word.
  const columns = [...headings.keys()].filter((at) => headings[at].kind === "word");
  const isOutcome = (/** @type {string} */ word) => OUTCOMES.includes(word);
  /** @type {(row: Row, word: string) => boolean} */
  const has = ({ cells, words }, word) =>
    isOutcome(word) ? columns.some((at) => cells[at].split(" ").at(-1) === word) : words.includes(word);
  const kept = rows.filter((row) => wanted.every((word) => has(row, word)));
  const named = kernelOrder?.replace(/^-/, "") ?? "";
  const at = headings.findIndex(({ title }) => title === (FORMER_TITLES.get(named) ?? named));
  const sign = kernelOrder?.startsWith("-") ? -1 : 1;
  if (at < 0) return kept;
  return kept.sort(({ values: { [at]: a } }, { values: { [at]: b } }) => {
    if (a === null || b === null) return Number(a === null) - Number(b === null);
    return sign * (typeof a === "number" ? a - Number(b) : collator.compare(a, String(b)));
  });
}

/**
 * What shows a row's kernel: of two builds the newer, beside the older. With `mir`, it is in another text.
 * @param {State} state
 * @param {Sides} sides
 * @param {Pick<Row, "before" | "after">} pair
 * @returns {Partial<State>}
 */
export function stateShowing(state, sides, pair) {
  const [side, otherSide] = pair.after
    ? /** @type {const} */ (["after", "before"])
    : /** @type {const} */ (["before", "after"]);
  /** A text on its own stays in the comparison even if it lacks this kernel. */
  const textOf = (/** @type {"before" | "after"} */ which) => {
    const [survey, kernel] = [sides[which], pair[which]];
    if (survey?.origins.has(null)) return { ...sidesOf(state)[which], file: null };
    const origin = survey && kernel && originOf(survey, kernel);
    return {
      text: origin?.text ?? null,
      name: origin?.file ?? null,
      launch: origin?.launch ?? {},
      file: origin?.file ?? null,
    };
  };
  const { text, name, launch, file } = textOf(side);
  const { place } = originOf(/** @type {Survey} */ (sides[side]), /** @type {Kernel} */ (pair[side]));
  return {
    ...NO_SELECTION,
    ...place,
    ...((text !== state.mir || file !== state.file) && { mir: text ?? "", name, file, launch }),
    ...(sides.after && {
      ...asOther(textOf(otherSide)),
      side,
      before: pair.before?.index ?? null,
      after: pair.after?.index ?? null,
      panel: pair.before && pair.after ? "compare" : null,
    }),
  };
}
