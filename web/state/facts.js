// What the page asks about a function before it draws it, in the order in which the user wants the answers.
import { Interrupted } from "../engine/engine.js";

/** @import { Engine } from "../engine/engine.js" */
/** @import { Layout } from "../../wasm/api/types/layout.js" */
/** @import { Outline, Profile, Row } from "../../wasm/api/types/queries.js" */
/** @import { RealSpills } from "../../wasm/api/types/real-spills.js" */
/** @import { ModelChoice } from "../../wasm/api/types/report.js" */
/** @import { Verdict, WhatIf } from "../../wasm/api/types/verdict.js" */

/** @typedef {{ handle: number, index: number, model: ModelChoice }} Subject */

/**
 * @typedef {object} Facts
 * @property {{ whatIf: WhatIf, verdict: Verdict | null }} judged Null when the core has refused, or gives none.
 * @property {Outline} outline
 * @property {Profile} profile
 * @property {{ compact: Layout, detailed: Layout }} layouts
 * @property {Row[]} peakRows
 * @property {RealSpills} spills
 */

export const BLOCK_SHAPE = { blockWidth: 260, headerHeight: 24, lineHeight: 16, maxLines: 12 };
/** Room for a block's name and pressure alone. */
const COMPACT_SHAPE = { blockWidth: 120, headerHeight: 26, maxLines: 0 };
/** The table opens at the peak. Its rows there come with the rest, so that all views are drawn in one frame. */
export const PEAK_ROWS = { before: 48, count: 112, limit: 8 };

/**
 * For a core that does not look for the compiler's spills. Views then mark none, and show each bank's own need.
 * @param {Outline} outline
 * @param {Profile} profile
 */
function withoutSpills({ shownBanks: [bank], peaks }, { need }) {
  const peak = { demand: peaks[bank]?.need ?? 0, row: null };
  return { bank, demand: need[bank] ?? [], peak, moves: [], values: [], blocks: [] };
}

/**
 * A what-if that is refused leaves the other facts standing. The session asks again, and shows why.
 * @param {unknown} error
 */
function noneIfRefused(error) {
  if (error instanceof Interrupted) throw error;
  return null;
}

/**
 * @param {Engine} engine
 * @param {Subject} subject
 * @param {WhatIf} whatIf
 * @param {(verdict: Verdict | null) => void} onVerdict Called as soon as that is known.
 * @returns {Promise<Facts>}
 */
export async function fetchFacts(engine, subject, whatIf, onVerdict) {
  const ask = (/** @type {unknown[]} */ ...question) => engine.call("function", subject, ...question);
  /** @type {Promise<Verdict | null>} */
  const judging = engine.isSmall ? Promise.resolve(null) : ask("verdict", whatIf).catch(noneIfRefused);
  const { before, count, limit } = PEAK_ROWS;
  const [outline, profile, compact, detailed, spills, peakRows, verdict] = await Promise.all([
    ask("outline"),
    ask("profile"),
    ask("layout", COMPACT_SHAPE),
    ask("layout", BLOCK_SHAPE),
    // On a CPU the verdict is about the worst bank, and so the views lead with that one.
    engine.isSmall
      ? null
      : judging.then((known) => ask("realSpills", { bank: Object.keys(known?.banks ?? {})[0] })),
    judging.then((known) => ask("rows", Math.max(0, (known?.peakRow ?? 0) - before), count, { limit })),
    judging,
    judging.then(onVerdict),
  ]);
  return {
    judged: { whatIf, verdict },
    outline,
    profile,
    layouts: { compact, detailed },
    peakRows,
    spills: spills ?? withoutSpills(outline, profile),
  };
}
