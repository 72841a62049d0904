// Small logs, and what `nextuse diff` says about them.
import { nextuse } from "../support/nextuse.js";

/** A dump of the function `f`, whose one value is so many bits wide. */
export function dump(banner, width, kind = "vreg") {
  return `# *** IR Dump ${banner} ***:
# Machine code for function f: IsSSA, TracksLiveness

bb.0:
  %0:${kind}_${width} = IMPLICIT_DEF
  S_ENDPGM 0, implicit %0:${kind}_${width}

# End machine code for function f.
`;
}

function printDiff(format, first, second, options) {
  const pieces = [];
  const other = second && nextuse.open(second);
  nextuse.open(first).writeDiff(format, { ...options, other }, (bytes) => pieces.push(bytes));
  return Buffer.concat(pieces).toString();
}

export const diffText = (first, second, options) => printDiff("summary", first, second, options);
export const diffJson = (first, second, options) => JSON.parse(printDiff("json", first, second, options));
