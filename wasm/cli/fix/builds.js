// The kernels of what a compiler made, each with its verdict.
import { diagnostic, isError } from "../../api/error.js";
import { launchOf } from "../../api/kernels/triton.js";
import { openBinary } from "../binaries.js";
import { contentOf, textOf } from "../inputs.js";

/** @import { Analysis, Kernel, Verdict } from "../../api/index.js" */
/** @import { Built } from "../../api/types/verdict.js" */
/** @import { Context } from "./types.js" */

/**
 * A kernel as it was compiled once. Its whole verdict is worked out only if it is asked for.
 * @typedef {{ record: Kernel, verdict: () => Verdict }} Build
 */

/**
 * @param {Context} context
 * @param {string} path
 */
function codeOf({ job, diagnostics }, path) {
  const { text, binary: source } = contentOf(path);
  if (!source) return text;
  const binary = openBinary(job.nextuse, path, source);
  const object = [...binary.codeObjects({})].find((item) => "target" in item);
  const read = object && binary.textOf(object, { all: true });
  // That there is no disassembler is said once, and not of each file of ours.
  for (const { message } of read?.diagnostics ?? [])
    if (!diagnostics.some((said) => said.message === message))
      diagnostics.push(diagnostic("warning", message));
  return read?.text ?? "";
}

/**
 * Functions that are only called are left out, as their kernels answer for them. Throws when there is an error.
 * @param {Context} context
 * @param {string} path Of assembly or a binary.
 * @param {Built} [built] Settings that it was compiled with, and that its code does not show.
 * @returns {Promise<Build[]>}
 */
export async function readBuilds(context, path, built) {
  const text = codeOf(context, path);
  const { whatIf = { built }, configuration } = (await launchOf(path, textOf)) ?? {};
  /** @type {<T>(ask: (analysis: Analysis) => T) => T} */
  const opening = (ask) => {
    const analysis = context.job.nextuse.open(text);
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
