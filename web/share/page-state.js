/**
 * A link may name a view that only an embed shows alone. The page has it as a pane, which is maximized.
 * @param {import("../../wasm/api/permalink.js").LinkState} state
 * @returns {Partial<import("../state/store.js").State>}
 */
export function pageState(state) {
  const { view = "table" } = state;
  if (view === "inspector") return { ...state, view: "table", panel: view };
  // The verdict is always on top.
  if (view === "verdict") return { ...state, view: "table" };
  return ["graph", "chart", "kernels"].includes(view) ? { maximized: view, ...state, view: "table" } : state;
}
