// Carries out an engine's operations on the JS API, in whichever thread has loaded it.

/** @import { Operation } from "./engine.js" */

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
    diff: (handle, before, after, other) => opened(handle).diff(before, after, opened(other ?? handle)),
  };
  return (operation, parameters) => operations[operation](...parameters);
}
