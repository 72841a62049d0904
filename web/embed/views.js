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
