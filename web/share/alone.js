import { functionAlone } from "../../wasm/api/function-alone.js";
import { newHandle } from "../engine/engine.js";

/** @import { Reading } from "../../wasm/api/function-alone.js" */

/**
 * The session's state with the function on show as its only text, if that can be had.
 * @param {import("../state/session.js").Session} session
 */
export async function shownFunctionAlone({ engine, contents, live, state }) {
  if (!contents || !live) return null;
  /** @type {(handle: number, functions: Reading["functions"]) => Reading} */
  const reading = (handle, functions) => ({
    functions,
    ask: (index, method, options) =>
      engine.call("function", { handle, index, model: state.model }, method, options),
    close: () => engine.call("close", handle),
  });
  return functionAlone(
    state,
    reading(contents.handle, contents.functions),
    live.entry.index,
    async (text) => {
      const handle = newHandle();
      return reading(handle, (await engine.call("open", handle, text)).functions);
    },
  );
}
