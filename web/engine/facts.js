// All that the views need of a function before they draw it. It is gathered beside the core, as one answer, so
// that the work goes on while the page's own thread is busy with the editor.

/** @import { FunctionView } from "../../wasm/api/index.js" */
/** @import { RealSpills } from "../../wasm/api/types/real-spills.js" */
/** @import { ByBank } from "../../wasm/api/types/report.js" */

/** @typedef {ReturnType<typeof gatherFacts>} Facts */

export const BLOCK_SHAPE = { blockWidth: 260, headerHeight: 24, lineHeight: 16, maxLines: 12 };
/** Room for a block's name and pressure alone. */
const COMPACT_SHAPE = { blockWidth: 120, headerHeight: 26, maxLines: 0 };
/** The table opens at the peak. Its rows there come with the rest, so that all views are drawn in one frame. */
export const PEAK_ROWS = { before: 48, count: 112, limit: 8 };

/**
 * Pressure with the spilled values, for the leading register file and any other that has spills.
 * @param {FunctionView} view
 * @param {RealSpills} leading
 */
function pressuresOf(view, leading) {
  const others = [...new Set(leading.values.map(({ bank }) => bank))].filter((bank) => bank !== leading.bank);
  const all = [leading, ...others.map((bank) => view.realSpills({ bank }))];
  return /** @type {ByBank<Pick<RealSpills, "demand" | "peak">>} */ (
    Object.fromEntries(all.map(({ bank, demand, peak }) => [bank, { demand, peak }]))
  );
}

/** @param {FunctionView} view */
export function gatherFacts(view) {
  const [outline, profile] = [view.outline(), view.profile()];
  const spills = view.realSpills();
  const { before, count, limit } = PEAK_ROWS;
  return {
    outline,
    profile,
    spills,
    pressures: pressuresOf(view, spills),
    layouts: { compact: view.layout(COMPACT_SHAPE), detailed: view.layout(BLOCK_SHAPE) },
    peakRows: view.rows(Math.max(0, (spills.peak.row ?? 0) - before), count, { limit }),
  };
}
