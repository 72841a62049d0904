/** @import { Diagnostic } from "./types/report.js" */

/** What a failed call throws. */
export class NextUseError extends Error {
  /**
   * @param {"input" | "request" | "memory"} kind
   * @param {Diagnostic[] | string} problem All that was diagnosed, or one error about no line.
   */
  constructor(kind, problem) {
    /** @type {Diagnostic[]} */
    const diagnostics =
      typeof problem === "string"
        ? [{ severity: "error", line: null, column: null, message: problem }]
        : problem;
    const first = diagnostics.find(({ severity }) => severity === "error");
    super(first?.line ? `line ${first.line}: ${first.message}` : first?.message);
    this.name = "NextUseError";
    /** What is at fault: the text, the call, or the lack of memory. */
    this.kind = kind;
    this.diagnostics = diagnostics;
  }
}
