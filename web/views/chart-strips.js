// Which curves the chart has, and where each one goes.
import { bankName } from "./format.js";

/** @import { Result } from "../state/result.js" */
/** @import { Session } from "../state/session.js" */
/** @import { Bank } from "../../wasm/api/types/report.js" */

/**
 * @typedef {object} Curve
 * @property {string} label
 * @property {Bank} bank
 * @property {boolean} summed It is the demand of several banks, or of registers and spill slots together.
 * @property {boolean} judged It is what the verdict holds against the cap.
 * @property {number[]} values By row.
 * @property {number} peak
 * @property {number} peakRow
 * @property {number | null} cap Null when none applies to it alone.
 */

/** @typedef {Curve & { leads: boolean, top: number, bottom: number, most: number, y: (value: number) => number }} Strip */

/** Above each strip, for the peak's label. */
export const HEADROOM = 18;
/** The leading strip is this many times as high as each other one. */
const LEAD = 4;
/** A cap that is more than this many times the peak is left out, or it would flatten the curve. */
const FURTHEST_CAP = 2;

/**
 * Demand stands in for the banks that it adds up, until the user asks about one of those.
 * @param {Result} result
 * @param {Session} session
 * @returns {Curve[]}
 */
function curvesOf(
  { banks, outline, profile, spills, summed },
  { verdict: { value: verdict }, state, filter },
) {
  const counted = verdict?.capBanks.length ? verdict.capBanks : [spills.bank];
  const room = verdict?.room ?? null;
  const curves = banks.map((bank) => {
    const judged = !summed && bank === spills.bank;
    return {
      label: bankName(bank),
      bank,
      summed: false,
      judged,
      values: profile.need[bank] ?? [],
      peak: outline.peaks[bank]?.need ?? 0,
      peakRow: outline.peaks[bank]?.row ?? 0,
      cap: verdict?.banks?.[bank]?.cap ?? (judged ? room : null),
    };
  });
  if (!summed || counted.some((bank) => bank === filter.bank || state.budget[bank])) return curves;
  const { bank, demand, peak } = spills;
  const cap = verdict?.banks?.[bank]?.cap ?? room;
  return [
    {
      label: "Demand",
      bank,
      summed,
      judged: true,
      values: demand,
      peak: peak.demand,
      peakRow: peak.row ?? 0,
      cap,
    },
    ...curves.filter((curve) => !counted.includes(curve.bank)),
  ];
}

/**
 * Each strip has a scale of its own.
 * @param {Result} result
 * @param {Session} session
 * @param {number} height In pixels, for them all.
 * @returns {Strip[]}
 */
export function stripsOf(result, session, height) {
  const curves = curvesOf(result, session);
  const leader = curves.find(({ bank }) => bank === session.bank) ?? curves[0];
  const unit = (height - curves.length * HEADROOM) / (curves.length - 1 + LEAD);
  let bottom = 0;
  return curves.map((curve) => {
    const leads = curve === leader;
    const top = bottom + HEADROOM;
    const own = Math.max(1, unit * (leads ? LEAD : 1));
    const cap = curve.cap !== null && curve.cap <= FURTHEST_CAP * curve.peak ? curve.cap : null;
    const most = Math.max(1, curve.peak, cap ?? 0);
    bottom = top + own;
    return {
      ...curve,
      cap,
      leads,
      top,
      bottom,
      most,
      y: (value) => top + own * (1 - Math.min(value, most) / most),
    };
  });
}
