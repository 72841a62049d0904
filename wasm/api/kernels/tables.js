// Rows of cells as aligned text, Markdown and CSV. Names from the user's files stay text in each.

/** @typedef {{ title: string, kind: "name" | "word" | "number" }} Heading */

/** A longer name pushes the rest of its own line along, and not every line. */
const WIDEST_COLUMN = 48;

/**
 * Spells out what could steer a terminal or reorder a line, as the core does.
 * @param {string} text
 */
export const shown = (text) =>
  text.replace(/[\p{Cc}\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]/gu, (character) =>
    encodeURIComponent(character).replaceAll("%", "\\"),
  );

/**
 * Names go last, so that the figures stay in line however long those are.
 * @param {Heading[]} headings
 * @param {string[][]} rows
 * @param {(line: string, row: number) => string} [paint] Takes a finished line; the headings are row -1.
 */
export function alignedText(headings, rows, paint = (line) => line) {
  const isName = (/** @type {number} */ column) => Number(headings[column].kind === "name");
  const order = [...headings.keys()].sort((a, b) => isName(a) - isName(b));
  const lines = [headings.map(({ title }) => title), ...rows.map((cells) => cells.map(shown))];
  const widths = headings.map((_, column) =>
    lines.reduce(
      (widest, { [column]: { length } }) => (length > WIDEST_COLUMN ? widest : Math.max(widest, length)),
      0,
    ),
  );
  const padded = (/** @type {string[]} */ cells, /** @type {number} */ column) =>
    cells[column][headings[column].kind === "number" ? "padStart" : "padEnd"](widths[column]);
  return lines
    .map(
      (cells, i) =>
        `${paint(
          order
            .map((column) => padded(cells, column))
            .join("  ")
            .trimEnd(),
          i - 1,
        )}\n`,
    )
    .join("");
}

/** @param {string} text */
export const markdownText = (text) => shown(text).replace(/[\\`*_<>[\]|&~$@#!]/g, "\\$&");

/**
 * Code is shown as it is, and GitHub makes no link or mention of it.
 * @param {string} text
 */
function markdownCode(text) {
  const code = shown(text).replaceAll("|", "\\|");
  return !code || /`|\\\\\|/.test(code) ? markdownText(text) : `\`${code}\``;
}

/**
 * @param {Heading[]} headings
 * @param {string[][]} rows
 */
export function markdownTable(headings, rows) {
  const line = (/** @type {string[]} */ cells) => `| ${cells.join(" | ")} |\n`;
  return [
    headings.map(({ title }) => title),
    headings.map(({ kind }) => (kind === "number" ? "---:" : "---")),
    ...rows.map((cells) =>
      cells.map((cell, i) => (headings[i].kind === "name" ? markdownCode : markdownText)(cell)),
    ),
  ]
    .map(line)
    .join("");
}

/** @param {unknown} value */
function csvCell(value) {
  if (typeof value !== "string") return String(value ?? "");
  // A spreadsheet would run it as a formula.
  const text = shown(value).replace(/^[=+\-@]/, "'$&");
  return /^[\w./-]*$/.test(text) ? text : `"${text.replaceAll('"', '""')}"`;
}

/** @param {unknown[][]} records */
export const csvText = (records) => records.map((cells) => `${cells.map(csvCell).join(",")}\n`).join("");
