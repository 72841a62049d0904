// The kernels of what a compiler made, each with its verdict.
import { isError } from "../../api/error.js";
import { launchOf } from "../../api/kernels/triton.js";
import { readParts, textOf, wholeText } from "../inputs.js";

/** @import { Analysis, Kernel, NextUse, Verdict } from "../../api/index.js" */

/**
 * A kernel as it was compiled once. Its whole verdict is worked out only if it is asked for.
 * @typedef {{ record: Kernel, verdict: () => Verdict }} Build
 */

/**
 * Functions that are only called are left out, as their kernels answer for them. Throws when there is an error.
 * @param {NextUse} nextuse
 * @param {string} path Of assembly or a binary.
 * @returns {Promise<Build[]>}
 */
export async function readBuilds(nextuse, path) {
  const text = wholeText(path, readParts(nextuse, path));
  const { whatIf, configuration } = (await launchOf(path, textOf)) ?? {};
  /** @type {<T>(ask: (analysis: Analysis) => T) => T} */
  const opening = (ask) => {
    const analysis = nextuse.open(text);
    try {
      return ask(analysis);
    } finally {
      analysis.close();
    }
  };
  // A source file may well have only the host's code.
  const { functions = [], diagnostics = [] } =
    opening((all) => (all.functions.length > 0 ? all.overview(whatIf) : null)) ?? {};
  const error = diagnostics.find(isError);
  if (error) throw new Error(error.message);
  return functions
    .filter(({ callable }) => !callable)
    .map((record) => ({
      record: { ...record, file: null, ...(configuration && { configuration }) },
      verdict: () => opening((all) => all.function(record.name, { model: "exact" }).verdict(whatIf)),
    }));
}
