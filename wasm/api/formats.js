import { wrongCall } from "./error.js";
import { spell } from "./options.js";

/** What the core writes. Each is the name of its query. */
export const FORMATS = /** @type {const} */ ([
  "summary",
  "table",
  "json",
  "csv",
  "markdown",
  "dot",
  "svg",
  "llvm-json",
  "lit",
]);

/** @typedef {typeof FORMATS[number] | import("./kernels/write.js").OverviewFormat} Format */

/**
 * @param {unknown} format
 * @param {readonly string[]} choices
 */
export function checkFormat(format, choices) {
  if (!choices.some((choice) => choice === format))
    throw wrongCall(`there is no format '${spell(format)}'; choose one of ${choices.join(", ")}`);
}
