// Register pressure as every view shows it: one figure for each register file, with the values that were spilled.

/** @import { Facts } from "../engine/facts.js" */
/** @import { Bank } from "../../wasm/api/types/report.js" */

/**
 * @typedef {object} Curve
 * @property {Bank} bank The name that it goes by in questions and budgets.
 * @property {Bank[]} banks The register files in use that it adds up, since one limit holds for them together.
 * @property {boolean} summed It is not simply what is in the registers of `bank`.
 * @property {number[]} values By row.
 * @property {number} peak
 * @property {number} peakRow
 */

/**
 * The leading one is first. Never none.
 * @param {Pick<Facts, "outline" | "profile" | "pressures">} facts
 * @param {Bank[]} limited Those that the verdict is about.
 * @returns {Curve[]}
 */
export function curvesOf({ outline, profile, pressures }, limited) {
  const curveBank = (/** @type {Bank} */ bank) => (limited.includes(bank) ? limited[0] : bank);
  const curves = [...new Set(outline.shownBanks.map(curveBank))].map((bank) => {
    const [full, inRegisters] = [pressures[bank], profile.need[bank] ?? []];
    return {
      bank,
      banks: outline.shownBanks.filter((other) => curveBank(other) === bank),
      summed: full?.demand.some((pressure, row) => pressure !== (inRegisters[row] ?? 0)) ?? false,
      values: full?.demand ?? inRegisters,
      peak: full?.peak.demand ?? outline.peaks[bank]?.need ?? 0,
      peakRow: (full ? full.peak.row : outline.peaks[bank]?.row) ?? 0,
    };
  });
  return curves.sort((a, b) => Number(b.bank === limited[0]) - Number(a.bank === limited[0]));
}
