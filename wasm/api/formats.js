import { NextUseError } from "./error.js";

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

/** @typedef {typeof FORMATS[number]} Format */

/**
 * @param {Format} format
 * @param {object} [options]
 */
export function formatQuery(format, options) {
  if (!FORMATS.includes(format))
    throw new NextUseError("request", `there is no format '${format}'; choose one of ${FORMATS.join(", ")}`);
  return { name: format, options };
}
