// The figure that the graph gives each block, and tints it by.
import { curveName } from "./format.js";

/** @import { Result } from "../state/result.js" */
/** @import { Bank } from "../../wasm/api/types/report.js" */

/** @typedef {{ unit: string, byBlock: number[], peak: number }} Loads */

/**
 * Each block's most of what the chart leads with.
 * @param {Result} result
 * @param {Bank | undefined} chosen
 * @returns {Loads}
 */
export function loadsOf(result, chosen) {
  const curve = result.curveOf(chosen);
  const byBlock = result.outline.blocks.map(() => 0);
  result.blockOfRow.forEach((block, row) => {
    byBlock[block] = Math.max(byBlock[block], curve.values[row] ?? 0);
  });
  return { unit: curveName(curve), byBlock, peak: curve.peak || 1 };
}
