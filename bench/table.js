// The benchmarks print Markdown tables, to be pasted into the docs.

/** @param {unknown[]} cells */
export const printRow = (...cells) => console.log(`| ${cells.join(" | ")} |`);

/** @param {string[]} titles */
export function printHead(...titles) {
  console.log();
  printRow(...titles);
  printRow(...titles.map(() => "---"));
}

/** @param {import("./measure.js").Cost} cost */
export const describe = ({ milliseconds, megabytes }) =>
  `${milliseconds.toFixed(0)} ms, ${megabytes.toFixed(0)} MB`;

/** @param {number} value */
export const ratio = (value) => value.toFixed(value < 2 ? 2 : value < 20 ? 1 : 0);
