// The parts of the summary that are about more than one function, or about files.
import { fixCommand } from "./kernels/fix-command.js";
import { worstFirst } from "./kernels/order.js";
import { overviewText } from "./kernels/write.js";
import { shown } from "./shown.js";

/** @import { Kernel } from "./types/kernels.js" */

const SCREEN_LINES = 30;
const LEAST_LINES = 26;

/**
 * What was compiled leads, the worst first. The outcome under a what-if stays beside it, as `forecast`.
 * @param {Kernel[]} records
 * @returns {Kernel[]}
 */
export const asCompiled = (records) =>
  worstFirst(
    records.map(({ compiled, ...record }) =>
      compiled
        ? {
            ...record,
            launch: undefined,
            ...compiled,
            file: record.file,
            index: record.index,
            forecast: record.outcome,
          }
        : record,
    ),
  );

/**
 * The record of each function, the worst first. Of a log's dumps, the last stands for it.
 * @param {Kernel[]} records In the order of the input.
 */
export function lastDumps(records) {
  const byName = new Map(records.map((record) => [record.pass === null ? record : record.name, record]));
  return asCompiled([...byName.values()]);
}

/** @param {string} text */
export const countLines = (text) => text.split("\n").length - 1;

/**
 * How many lines a kernel's answer may take below this text. Below a long table, the screen scrolls.
 * @param {string} above
 */
export const linesBelow = (above) => Math.max(SCREEN_LINES - countLines(above), LEAST_LINES);

/**
 * The table that opens the summary of several kernels, and an empty line.
 * @param {Kernel[]} functions The worst first.
 * @param {{ color?: boolean, verbose?: boolean }} style
 */
export const openingTable = (functions, { color, verbose }) =>
  `${overviewText({ version: 1, functions, diagnostics: [] }, "overview", { color, brief: !verbose })}\n`;

/**
 * What to run next.
 * @param {Kernel} kernel The one that was answered.
 * @param {{ verbose?: boolean, path?: string, dumps: number, hasOthers: boolean }} situation `path` is the input's.
 */
export function closingLines(kernel, { verbose, path, dumps, hasOthers }) {
  const hints = [
    dumps > 1 && `the last of ${dumps} dumps: see nextuse diff`,
    kernel.stage !== "counts" && "--verbose shows the rest",
    hasOthers && "--function chooses another",
  ].filter((hint) => hint && !verbose);
  const command = fixCommand(kernel, path);
  const lines = [
    hints.length > 0 && `(${hints.join("; ")})`,
    command && `To find a change that works, by compiling: ${command}`,
  ].filter((line) => typeof line === "string");
  return lines.length > 0 ? `\n${lines.map((line) => `  ${shown(line)}\n`).join("")}` : "";
}
