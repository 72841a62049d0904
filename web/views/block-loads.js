// The figure that the graph gives each block, and tints it by.
import { bankName } from "./format.js";

/** @import { Result } from "../state/result.js" */
/** @import { Bank } from "../../wasm/api/types/report.js" */

/** @typedef {{ unit: string, byBlock: number[], peak: number }} Loads */

/**
 * Each block's most of what the chart leads with.
 * @param {Result} result
 * @param {Bank | undefined} chosen
 * @returns {Loads}
 */
export function loadsOf({ outline, spills, summed, blockOfRow }, chosen) {
  if (chosen || !summed) {
    const bank = chosen ?? spills.bank;
    const byBlock = outline.blocks.map(({ need }) => need[bank] ?? 0);
    return { unit: bankName(bank), byBlock, peak: outline.peaks[bank]?.need || 1 };
  }
  const byBlock = outline.blocks.map(() => 0);
  blockOfRow.forEach((block, row) => {
    byBlock[block] = Math.max(byBlock[block], spills.demand[row]);
  });
  return { unit: "needed", byBlock, peak: spills.peak.demand || 1 };
}
