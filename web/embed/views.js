import { isSet, WHAT_IF_KEYS } from "../state/store.js";

/** @import { Key, State } from "../state/store.js" */

/** What an embed can show, by the value of `view`. */
export const VIEW_NAMES = {
  kernels: "Kernels",
  verdict: "Verdict",
  table: "Distances",
  matrix: "Matrix",
  graph: "Graph",
  chart: "Pressure",
  inspector: "Inspector",
};

/** Their code is in embed-more.js. */
export const LATE_VIEWS = ["verdict", "kernels"];
/** @type {Key[]} */
const BEYOND_THE_SMALL_CORE = ["budget", "stack", "group", ...WHAT_IF_KEYS];

/** @param {State} state */
export const needsWholeCore = (state) =>
  ["chart", ...LATE_VIEWS].includes(state.view) || BEYOND_THE_SMALL_CORE.some((key) => isSet(state, key));
