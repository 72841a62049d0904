// The part of the package's API that an embed's views call. All of it would bring the gates, the tables and llc's flags.
import { Core } from "../../wasm/api/core.js";
import { FunctionView } from "../../wasm/api/function-view.js";
import { Session } from "../../wasm/api/session.js";

/** @import { ModelChoice } from "../../wasm/api/types/report.js" */

/** @param {Session} session */
const analysisOf = (session) => ({
  ...session.json({ name: "contents", partial: true }),
  /** @type {(index: number, options: { model: ModelChoice }) => FunctionView} */
  function: (index, { model }) => new FunctionView(session, index, model),
  size: (/** @type {number} */ index) => session.json({ name: "size", options: { index } }),
  /** In the order of the text. A verdict is the same under every model, and this one is the quickest. */
  overview: (/** @type {object} */ options) =>
    session.json({ name: "overview", options, fixed: { model: "exact" }, partial: true }),
  close: () => session.close(),
});

/** @param {URL} wasm */
export async function load(wasm) {
  const core = await Core.load(wasm);
  return { open: (/** @type {string} */ text) => analysisOf(new Session(core, text)) };
}
