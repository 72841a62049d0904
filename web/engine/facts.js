// All that the views need of a function before they draw it. It is gathered beside the core, as one answer, so
// that the work goes on while the page's own thread is busy with the editor.

/** @import { FunctionView } from "../../wasm/api/index.js" */
/** @import { Outline } from "../../wasm/api/types/queries.js" */
/** @import { Bank } from "../../wasm/api/types/report.js" */

/** @typedef {ReturnType<typeof gatherFacts>} Facts */

export const BLOCK_SHAPE = { blockWidth: 260, headerHeight: 24, lineHeight: 16, maxLines: 12 };
/** Room for a block's name and pressure alone. */
const COMPACT_SHAPE = { blockWidth: 120, headerHeight: 26, maxLines: 0 };
/** The table opens at the peak. Its rows there come with the rest, so that all views are drawn in one frame. */
export const PEAK_ROWS = { before: 48, count: 112, limit: 8 };

/**
 * The verdict on a CPU is about its worst bank, and so the views lead with that one.
 * @param {FunctionView} view
 * @param {Outline} outline
 */
function leadingBank(view, { banks }) {
  if (banks.includes("vgpr")) return undefined;
  return /** @type {Bank | undefined} */ (Object.keys(view.verdict().banks ?? {})[0]);
}

/** @param {FunctionView} view */
export function gatherFacts(view) {
  const [outline, profile] = [view.outline(), view.profile()];
  const spills = view.realSpills({ bank: leadingBank(view, outline) });
  const { before, count, limit } = PEAK_ROWS;
  return {
    outline,
    profile,
    spills,
    layouts: { compact: view.layout(COMPACT_SHAPE), detailed: view.layout(BLOCK_SHAPE) },
    peakRows: view.rows(Math.max(0, (spills.peak.row ?? 0) - before), count, { limit }),
  };
}
