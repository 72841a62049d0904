// Carries out an engine's operations on the JS API, in whichever thread has loaded it.
import { gatherFacts } from "./facts.js";

/** @import { Operation } from "./engine.js" */

/**
 * What the command line would print: where only some functions have errors, the rest, and those errors.
 * @param {import("../../wasm/api/index.js").Analysis} analysis
 * @param {import("../../wasm/api/index.js").Format} format
 * @param {object} options
 */
function writeAll(analysis, format, options) {
  /** @type {Uint8Array[]} */
  const pieces = [];
  try {
    return { pieces, diagnostics: analysis.write(format, options, (bytes) => pieces.push(bytes)) };
  } catch (/** @type {any} */ error) {
    if (error.kind !== "input" || !pieces.length) throw error;
    return { pieces, diagnostics: error.diagnostics };
  }
}

/**
 * @param {import("../../wasm/api/index.js").Binary} binary
 * @returns {import("../kernels/binaries.js").Figures}
 */
function figuresOf(binary) {
  const texts = new Map();
  const diagnostics = [];
  for (const found of binary.codeObjects()) {
    if ("severity" in found) diagnostics.push(found);
    else texts.set(found.target, (texts.get(found.target) ?? "") + found.figures);
  }
  return { texts: [...texts], diagnostics };
}

/**
 * Methods are called by name, so their types are the callers' to state.
 * @param {any} nextuse What `load()` gives.
 * @returns {(operation: Operation, parameters: unknown[]) => unknown}
 */
export function createHost(nextuse) {
  const analyses = new Map();
  // A question of several steps can outlive its text. That is refused as the core refuses, and is no fault.
  const opened = (/** @type {number} */ handle) => {
    if (!analyses.has(handle)) throw Object.assign(new Error("The text has changed."), { diagnostics: [] });
    return analyses.get(handle);
  };
  /** @type {Record<Operation, (...parameters: any[]) => unknown>} */
  const operations = {
    open(handle, text) {
      const analysis = nextuse.open(text);
      analyses.set(handle, analysis);
      return { functions: analysis.functions, diagnostics: analysis.diagnostics };
    },
    close(handle) {
      analyses.get(handle)?.close();
      analyses.delete(handle);
    },
    nextuse: (method, ...rest) => nextuse[method](...rest),
    analysis: (handle, method, ...rest) => opened(handle)[method](...rest),
    function({ handle, index, model }, method, ...rest) {
      const view = opened(handle).function(index, { model });
      return view[method](...rest);
    },
    facts: ({ handle, index, model }) => gatherFacts(opened(handle).function(index, { model })),
    peak({ handle, index, model }) {
      const view = opened(handle).function(index, { model });
      const { demand, stage } = view.verdict();
      return stage === "counts" ? null : (demand ?? view.realSpills().peak.demand);
    },
    figures: (source) => figuresOf(nextuse.binary(source)),
    write: (handle, format, options) => writeAll(opened(handle), format, options),
    compare: (handle, index, chosen, other) => opened(handle).compare(index, chosen, other && opened(other)),
  };
  return (operation, parameters) => operations[operation](...parameters);
}
