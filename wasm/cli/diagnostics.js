// Diagnostics as clang prints them: the place, the message, the line and a caret.

import { shown } from "../api/shown.js";
import { printError, STDERR, takesColor } from "./terminal.js";

/** @import { Diagnostic } from "../api/types/report.js" */

const LINE_FEED = 10;
const CARRIAGE_RETURN = 13;
const LONGEST_EXCERPT = 160;
const STYLES = { place: "1", error: "1;31", warning: "1;35", note: "1;36", caret: "1;32" };

/**
 * Gives a function from a line's number to its bytes. Lines end as the reader ends them.
 * @param {Uint8Array} text
 */
function splitLines(text) {
  const starts = [0];
  return (/** @type {number} */ number) => {
    for (let at = starts[starts.length - 1]; starts.length <= number; at++) {
      const isLoneReturn = text[at] === CARRIAGE_RETURN && text[at + 1] !== LINE_FEED;
      if (at >= text.length || text[at] === LINE_FEED || isLoneReturn) starts.push(at + 1);
    }
    const line = text.subarray(starts[number - 1], starts[number] - 1);
    return line.at(-1) === CARRIAGE_RETURN ? line.subarray(0, -1) : line;
  };
}

/**
 * The part of a line round a column, and how many characters of it come before that.
 * @param {Uint8Array} line
 * @param {number} column From 1, in bytes.
 */
function excerpt(line, column) {
  const boundary = (/** @type {number} */ offset) => {
    let at = Math.max(0, Math.min(offset, line.length));
    while ((line[at] & 0xc0) === 0x80) at--;
    return at;
  };
  const at = boundary(column - 1);
  const start = boundary(Math.min(at - LONGEST_EXCERPT / 2, line.length - LONGEST_EXCERPT));
  const end = boundary(start + LONGEST_EXCERPT);
  const decoder = new TextDecoder();
  const before = (start > 0 ? "..." : "") + decoder.decode(line.subarray(start, at));
  const after = decoder.decode(line.subarray(at, end)) + (end < line.length ? "..." : "");
  return { text: shown(before + after), indent: [...shown(before)].length };
}

/**
 * @param {Diagnostic[]} diagnostics
 * @param {string} name The input's.
 * @param {Uint8Array} [text] The input, in UTF-8. Without it, no line is shown.
 */
export function diagnosticsText(diagnostics, name, text) {
  if (diagnostics.length === 0) return "";
  const color = takesColor(STDERR);
  /** @type {(style: keyof typeof STYLES, words: string) => string} */
  const paint = (style, words) => (color ? `\x1b[${STYLES[style]}m${words}\x1b[0m` : words);
  let lineAt;
  let all = "";
  for (const { severity, line, column, message, command } of diagnostics) {
    const place = shown(line ? `${name}:${line}:${column ?? 1}:` : `${name}:`);
    const lines = [`${paint("place", place)} ${paint(severity, `${severity}:`)} ${shown(message)}`];
    if (line && text) {
      lineAt ??= splitLines(text);
      const part = excerpt(lineAt(line), column ?? 1);
      if (part.text) lines.push(part.text, " ".repeat(part.indent) + paint("caret", "^"));
    }
    if (command) lines.push(...command.split("\n").map((each) => `  ${shown(each)}`));
    all += `${lines.join("\n")}\n`;
  }
  return all;
}

/** @param {Parameters<typeof diagnosticsText>} what */
export const printDiagnostics = (...what) => printError(diagnosticsText(...what));
