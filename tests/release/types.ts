// The types that the release's docs name, and those of the answers that they list. The test of the package compiles this.
export type {
  Analysis,
  Comparison,
  Difference,
  FunctionView,
  Kernels,
  NextUse,
  Options,
  PassHistory,
  Report,
  Verdict,
} from "nextuse";
export type { LinkState } from "nextuse/permalink";
