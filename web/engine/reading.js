import { newHandle } from "./engine.js";

/** @import { Engine } from "./engine.js" */
/** @import { Reading } from "../../wasm/api/function-alone.js" */
/** @import { ModelChoice } from "../../wasm/api/types/report.js" */

/**
 * @param {Engine} engine
 * @param {{ handle: number, functions: Reading["functions"] }} contents Of a text that the engine has open.
 * @param {ModelChoice} model
 * @returns {Reading}
 */
export const readingOf = (engine, { handle, functions }, model) => ({
  functions,
  ask: (index, method, options) => engine.call("function", { handle, index, model }, method, options),
  close: () => engine.call("close", handle),
});

/**
 * Opens a text beside the one on show.
 * @param {Engine} engine
 * @param {string} text
 * @param {ModelChoice} model
 */
export async function openReading(engine, text, model) {
  const handle = newHandle();
  const { functions } = await engine.call("open", handle, text);
  return readingOf(engine, { handle, functions }, model);
}
