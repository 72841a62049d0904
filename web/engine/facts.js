// All that the views need of a function before they draw it. It is gathered beside the core, as one answer, so
// that the work goes on while the page's own thread is busy with the editor.

/** @import { FunctionView } from "../../wasm/api/index.js" */
/** @import { Outline, Profile } from "../../wasm/api/types/queries.js" */
/** @import { RealSpills } from "../../wasm/api/types/real-spills.js" */
/** @import { Bank } from "../../wasm/api/types/report.js" */

/** @typedef {ReturnType<typeof gatherFacts>} Facts */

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
  const peak = { demand: peaks[bank]?.need ?? 0, row: peaks[bank]?.row ?? null };
  return /** @type {RealSpills} */ (
    /** @type {unknown} */ ({ bank, demand: need[bank] ?? [], peak, moves: [], values: [], blocks: [] })
  );
}

/**
 * The verdict on a CPU is about its worst bank, and so the views lead with that one.
 * @param {FunctionView} view
 * @param {Outline} outline
 */
function leadingBank(view, { banks }) {
  if (banks.includes("vgpr")) return undefined;
  return /** @type {Bank | undefined} */ (Object.keys(view.verdict().banks ?? {})[0]);
}

/**
 * @param {FunctionView} view
 * @param {boolean} isSmall Whether its core knows only distances.
 */
export function gatherFacts(view, isSmall) {
  const [outline, profile] = [view.outline(), view.profile()];
  const spills = isSmall
    ? withoutSpills(outline, profile)
    : view.realSpills({ bank: leadingBank(view, outline) });
  const { before, count, limit } = PEAK_ROWS;
  return {
    outline,
    profile,
    spills,
    layouts: { compact: view.layout(COMPACT_SHAPE), detailed: view.layout(BLOCK_SHAPE) },
    peakRows: view.rows(Math.max(0, (spills.peak.row ?? 0) - before), count, { limit }),
  };
}
