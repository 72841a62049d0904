// Where each curve of the chart goes, and the limits that it is held against.

/** @import { Curve } from "../state/curves.js" */
/** @import { Result } from "../state/result.js" */
/** @import { Session } from "../state/session.js" */
/** @import { Verdict } from "../../wasm/api/types/verdict.js" */

/**
 * @typedef {object} Placing
 * @property {boolean} leads It has the most room, and the bands.
 * @property {number | null} limit The register limit, if one applies and is near enough to draw.
 * @property {number | null} forecast The limit under the what-if, where that is another. It may be off the scale.
 * @property {number} top
 * @property {number} bottom
 * @property {number} most The value at the top.
 * @property {(value: number) => number} y
 */

/** @typedef {Curve & Placing} Strip */

/** Above each strip, for the peak's label. */
export const HEADROOM = 18;
/** The leading strip is this many times as high as each other one. */
const LEAD = 4;
/** A limit that is more than this many times the peak is not to scale, or it would flatten the curve. */
const FURTHEST_LIMIT = 2;
/** Room at the top for a forecast that is off the scale. */
const OFF_SCALE = 1.15;

/**
 * @param {Verdict | null} verdict
 * @param {Curve} curve
 */
const limitOf = (verdict, { bank }) =>
  verdict?.banks?.[bank]?.cap ?? (verdict?.capBanks[0] === bank ? verdict.room : null);

/**
 * Each strip has a scale of its own.
 * @param {Result} result
 * @param {Session} session
 * @param {number} height In pixels, for them all.
 * @returns {Strip[]}
 */
export function stripsOf({ curves }, session, height) {
  const unit = (height - curves.length * HEADROOM) / (curves.length - 1 + LEAD);
  let bottom = 0;
  return curves.map((curve) => {
    const leads = curve.bank === session.bank;
    const top = bottom + HEADROOM;
    const own = Math.max(1, unit * (leads ? LEAD : 1));
    const isNear = (/** @type {number | null} */ at) => at !== null && at <= FURTHEST_LIMIT * curve.peak;
    const [compiled, supposed] = [limitOf(session.verdict, curve), limitOf(session.forecast, curve)];
    const limit = isNear(compiled) ? compiled : null;
    const forecast = supposed === compiled ? null : supposed;
    const scaled = Math.max(1, curve.peak, limit ?? 0);
    const most = Math.max(scaled, isNear(forecast) || !forecast ? (forecast ?? 0) : OFF_SCALE * scaled);
    bottom = top + own;
    const y = (/** @type {number} */ value) => top + own * (1 - Math.min(value, most) / most);
    return { ...curve, leads, limit, forecast, top, bottom, most, y };
  });
}
