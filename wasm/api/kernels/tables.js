// Rows of cells as aligned text, Markdown and CSV. Names from the user's files stay text in each.
import { shown } from "../shown.js";

/** @typedef {{ title: string, kind: "name" | "word" | "number" }} Heading */

/** A longer name pushes the rest of its own line along, and not every line. */
const WIDEST_COLUMN = 48;
const NARROWEST_NAME = 32;
const GAP = "  ";

/**
 * A C++ name starts with what it is, and ends with what tells its instances apart.
 * @param {string} text
 * @param {number} width
 */
export function cutMiddle(text, width) {
  if (text.length <= width) return text;
  const characters = [...text];
  const end = Math.min(Math.floor((width - 1) / 2), Math.floor(characters.length / 2));
  return `${characters.slice(0, Math.min(width - 1, characters.length) - end).join("")}…${characters.slice(-end).join("")}`;
}

/**
 * Names go last, so that the figures stay in line however long those are.
 * @param {Heading[]} headings
 * @param {string[][]} rows
 * @param {object} [style]
 * @param {(line: string, row: number) => string} [style.paint] Takes a finished line; the headings are row -1.
 * @param {number} [style.width] The first column is cut to end within this. A file's name must stay whole to be of use.
 */
export function alignedText(headings, rows, { paint = (line) => line, width } = {}) {
  const isName = (/** @type {number} */ column) => Number(headings[column].kind === "name");
  const order = [...headings.keys()].sort((a, b) => isName(a) - isName(b));
  const lines = [headings.map(({ title }) => title), ...rows.map((cells) => cells.map(shown))];
  /** @type {(column: number, most: number) => number} */
  const widthOf = (column, most) =>
    lines.reduce(
      (widest, { [column]: { length } }) => (length > most ? widest : Math.max(widest, length)),
      0,
    );
  const widths = headings.map((_, column) => widthOf(column, WIDEST_COLUMN));
  if (width !== undefined) {
    const taken = widths.reduce((all, each, column) => (isName(column) ? all : all + each + GAP.length), 0);
    for (const cells of lines) cells[0] = cutMiddle(cells[0], Math.max(width - taken, NARROWEST_NAME));
    widths[0] = widthOf(0, Infinity);
  }
  const padded = (/** @type {string[]} */ cells, /** @type {number} */ column) =>
    cells[column][headings[column].kind === "number" ? "padStart" : "padEnd"](widths[column]);
  return lines
    .map(
      (cells, i) =>
        `${paint(
          order
            .map((column) => padded(cells, column))
            .join(GAP)
            .trimEnd(),
          i - 1,
        )}\n`,
    )
    .join("");
}

/** @param {string} text */
export const markdownText = (text) =>
  shown(text)
    .replace(/[\\`*_<>[\]|&~$@#!]|^[-+](?= )|(?<=^\d+)[.)](?= )/g, "\\$&")
    // GitHub makes a link of a bare address.
    .replace(/:(?=\/\/)|(?<=www)\./g, (mark) => `&#${mark.charCodeAt(0)};`);

/**
 * Code is shown as it is, and GitHub makes no link or mention of it.
 * @param {string} text
 */
export function markdownCode(text) {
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
