// An earlier --format overview-json, as a limit or as the first side of a diff.
import { decodeText } from "../api/text.js";
import { cannot } from "./failure.js";
import { readInput } from "./files.js";

/** @import { Kernels } from "../api/index.js" */

const HEAD_SIZE = 256;

/**
 * Whether it starts as one, so that a baseline that is cut off is named as that.
 * @param {Uint8Array} bytes Not gzipped.
 */
export const startsAsBaseline = (bytes) =>
  /^\s*\{\s*"(version|functions|diagnostics)"\s*:/.test(decodeText(bytes.subarray(0, HEAD_SIZE)));

/**
 * @param {string} path
 * @param {Uint8Array} [bytes]
 * @returns {Kernels}
 */
export function readBaseline(path, bytes = readInput(path)) {
  try {
    const baseline = JSON.parse(decodeText(bytes));
    if (!baseline?.functions?.every((/** @type {any} */ item) => item?.outcome))
      throw new Error("no overview");
    return baseline;
  } catch {
    throw cannot(`read '${path}'`, new Error("a baseline is what --format overview-json printed, whole"));
  }
}
