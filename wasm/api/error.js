/** @import { Diagnostic } from "./types/report.js" */

/**
 * @param {Diagnostic["severity"]} severity
 * @param {string} message
 * @param {number | null} [line]
 * @returns {Diagnostic}
 */
export const diagnostic = (severity, message, line = null) => ({
  severity,
  line,
  column: line && 1,
  message,
});

/** @param {Diagnostic} item */
export const isError = ({ severity }) => severity === "error";

/** What a failed call throws. */
export class NextUseError extends Error {
  /**
   * @param {"input" | "request" | "memory"} kind
   * @param {Diagnostic[] | string} problem All that was diagnosed, or one error about no line.
   */
  constructor(kind, problem) {
    const diagnostics = typeof problem === "string" ? [diagnostic("error", problem)] : problem;
    // A wrong call is about no line, and errors in the text may come before it.
    const first = diagnostics.find((item) => isError(item) && !(kind === "request" && item.line));
    super(first?.line ? `line ${first.line}: ${first.message}` : first?.message);
    this.name = "NextUseError";
    /** What is at fault: the text, the call, or the lack of memory. */
    this.kind = kind;
    this.diagnostics = diagnostics;
  }
}

/** @param {string} message */
export const wrongCall = (message) => new NextUseError("request", message);
