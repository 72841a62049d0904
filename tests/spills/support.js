import assert from "node:assert/strict";
import { nextuse } from "../support/nextuse.js";

/** Runs `ask` on one function of the text. */
export function withView(text, ask, which = 0) {
  const analysis = nextuse.open(text);
  try {
    return ask(analysis.function(which));
  } finally {
    analysis.close();
  }
}

export const spillsOf = (text, which) => withView(text, (view) => view.realSpills(), which);

/** Stored, reloaded, and each of these in loops. */
export function trafficOf(spills, place) {
  const total = spills.totals.find((item) => item.place === place);
  return ["stored", "reloaded", "storedInLoops", "reloadedInLoops"].map((key) => total?.[key] ?? 0);
}

/** The values that `demandAt` lists must weigh what the profile says. */
export function assertDemandAddsUp(view, step = 1, options = undefined) {
  const { demand, peak } = view.realSpills(options);
  for (const [row, expected] of demand.entries()) {
    if (row % step && row !== peak.row) continue;
    const weight = view.demandAt(row, options).values.reduce((sum, value) => sum + value.weight, 0);
    assert.equal(weight, expected, `row ${row}`);
  }
}
