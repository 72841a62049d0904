import { functionAlone } from "../../wasm/api/function-alone.js";
import { openReading, readingOf } from "../engine/reading.js";
import { ATTACHED_KEYS } from "../state/store.js";
import { withhold } from "./offer.js";

/** @import { State } from "../state/store.js" */

/**
 * A state with the function on show as its only text, if that can be had.
 * @param {import("../state/session.js").Session} session
 * @param {State} state Of the session's text.
 */
export async function shownFunctionAlone({ engine, contents, live }, state) {
  if (!contents || !live) return null;
  const open = (/** @type {string} */ text) => openReading(engine, text, state.model);
  const alone = await functionAlone(state, readingOf(engine, contents, state.model), live.entry.index, open);
  return alone && withhold({ ...state, ...alone }, ATTACHED_KEYS);
}
