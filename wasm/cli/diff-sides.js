// Asking the core about two inputs at once.
import { collect } from "../api/session.js";
import { whatIfOf } from "./what-if.js";

/** @import { Diagnostic, Difference, DiffOptions, WhatIf } from "../api/index.js" */
/** @import { Input, Job } from "./job.js" */

/**
 * The options that bring in the second input. What the user gave holds for both, over what lies beside each.
 * @param {Input} before
 * @param {Input | undefined} after
 * @param {WhatIf} given
 */
export const bothSides = (before, after, given) => ({
  ...before.whatIf,
  ...whatIfOf(given),
  other: after?.analysis,
  otherWhatIf: { ...after?.whatIf, ...whatIfOf(given) },
});

/**
 * @param {Job} job
 * @param {Input} before
 * @param {DiffOptions} options
 * @returns {{ functions: Difference[], diagnostics: Diagnostic[] }}
 */
export function differencesOf(job, before, options) {
  const { text, diagnostics } = collect((onBytes) =>
    job.ask(() => before.analysis.writeDiff("json", options, onBytes)),
  );
  return { functions: JSON.parse(text).functions, diagnostics };
}
