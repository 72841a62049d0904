// A review in GitHub's Markdown, for a job's summary or a comment on a pull request.
import { asCompiled } from "../summary.js";
import { verdictColumnsFor } from "./columns.js";
import { linesToShow, MOST_EXPLAINED, remarkOnLines, sizesText } from "./review.js";
import { cutMiddle, markdownCode, markdownTable, markdownText } from "./tables.js";

/** @import { Review, ReviewedKernel } from "./review.js" */
/** @import { Heading } from "./tables.js" */

/** A comment may have 65,536 characters, and a job's summary a megabyte. The rest is for saying what is left out. */
const MOST_BYTES = 64_000;
const MOST_ERRORS = 20;
const HEADING_LINES = 2;
const MOST_ROWS = 1000;
const LONGEST_SENTENCE = 600;
const LONGEST_CELL = 120;

const ERROR = "**Error:** ";

const bytesOf = (/** @type {string} */ text) => new TextEncoder().encode(text).length;
const sentence = (/** @type {string} */ text) => markdownText(cutMiddle(text, LONGEST_SENTENCE));
const list = (/** @type {string[]} */ items) => items.map((item) => `- ${item}\n`).join("");

/** @type {(headings: Heading[], rows: string[][]) => string} */
const table = (headings, rows) =>
  markdownTable(
    headings,
    rows.map((cells) => cells.map((cell) => cutMiddle(cell, LONGEST_CELL))),
  );

/** @param {ReviewedKernel} reviewed */
function figures({ kernel, before }) {
  const sides = [before ?? [], kernel].flat().flatMap((side) => asCompiled([side]));
  const names = before ? ["Before", "After"] : ["Now"];
  const columns = verdictColumnsFor(sides);
  const rows = sides.map((side, i) => [names[i], ...columns.map(({ text }) => text(side))]);
  return table([{ title: "", kind: "word" }, ...columns], rows);
}

/** @param {ReviewedKernel} reviewed */
function sourceLines(reviewed) {
  const lines = linesToShow(reviewed);
  const isCompared = reviewed.hasLinesBefore;
  /** @type {Heading[]} */
  const headings = [
    { title: isCompared && !reviewed.isHarmless ? "source line that grew" : "source line", kind: "name" },
    { title: "registers at the peak", kind: "number" },
    { title: "spill stores and reloads", kind: "number" },
    { title: "code", kind: "name" },
  ];
  const rows = lines.map((line) => [
    line.label,
    sizesText(line, isCompared),
    sizesText(line.spills, isCompared),
    line.text ?? "",
  ]);
  const width = lines.some(({ text }) => text) ? headings.length : headings.length - 1;
  return (
    rows.length > 0 &&
    table(
      headings.slice(0, width),
      rows.map((cells) => cells.slice(0, width)),
    )
  );
}

/**
 * @param {ReviewedKernel} reviewed
 * @param {boolean} isGate
 */
function section(reviewed, isGate) {
  const { title, findings, tries = [], kernel } = reviewed;
  const remark = remarkOnLines(reviewed);
  return [
    `### ${markdownText(cutMiddle(title, LONGEST_SENTENCE))}\n`,
    list(findings.map((text) => (isGate ? ERROR : "") + sentence(text))),
    figures(reviewed),
    sourceLines(reviewed),
    remark && `${remark}\n`,
    tries.length > 0 &&
      `To try, the likeliest first. None has been compiled; \`nextuse fix\` does that.\n\n${list(tries.map(sentence))}`,
    kernel.file && `From ${markdownCode(cutMiddle(kernel.file, LONGEST_SENTENCE))}\n`,
  ]
    .filter(Boolean)
    .join("\n");
}

/**
 * As many of the pieces as there is room for.
 * @param {string[]} pieces
 * @param {number} room In bytes.
 */
function fitting(pieces, room) {
  let used = 0;
  const count = pieces.findIndex((piece) => {
    used += bytesOf(piece) + 1;
    return used > room;
  });
  return count < 0 ? pieces : pieces.slice(0, count);
}

/** @type {(count: number, what: string) => string[]} */
const leftOut = (count, what) => (count > 0 ? [`And ${count} more ${what}.\n`] : []);

/**
 * @param {Review} review
 * @param {{ headings: Heading[], rows: string[][], notes: string[] }} all The table of all kernels, the worst first.
 */
export function reviewMarkdown({ headline, kernels, errors, isGate }, { headings, rows, notes }) {
  const errorItems = errors
    .slice(0, MOST_ERRORS)
    .map(({ file, message }) => `- ${ERROR}${sentence(file ? `${message} (${file})` : message)}\n`);
  const shownErrors = fitting(errorItems, MOST_BYTES / 8);
  const sections = fitting(
    kernels.slice(0, MOST_EXPLAINED).map((each) => section(each, isGate)),
    MOST_BYTES / 2,
  );
  const start = [
    `## ${sentence(headline)}\n`,
    shownErrors.join(""),
    ...leftOut(errors.length - shownErrors.length, "errors"),
    ...sections,
    ...leftOut(kernels.length - sections.length, "such kernels"),
    sections.length > 0 ? "### All functions\n" : "",
  ];
  const end = fitting(
    notes.map((note) => `${sentence(note)}\n`),
    MOST_BYTES / 8,
  );
  const room = MOST_BYTES - bytesOf([...start, ...end].join("\n"));
  const tableLines = rows.length > 0 ? table(headings, rows.slice(0, MOST_ROWS)).split(/(?<=\n)/) : [];
  const shownLines = fitting(tableLines, room);
  const rest = leftOut(
    rows.length - Math.max(shownLines.length - HEADING_LINES, 0),
    "functions; `--format json` has them all",
  );
  return [...start, shownLines.join(""), ...rest, ...end].filter(Boolean).join("\n");
}
