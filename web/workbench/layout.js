// Which panes are in view. A kernel's author comes for the verdict, the source and the chart, and someone with MIR
// for the distances and the graph.
import { isSet } from "../state/store.js";

/** @import { Session } from "../state/session.js" */
/** @import { State } from "../state/store.js" */

/** @typedef {NonNullable<State["layout"]>} Layout */

/** @type {[Layout, string][]} */
export const LAYOUTS = [
  ["source", "Source"],
  ["instructions", "Instructions"],
];
const INSTRUCTION_PANES = ["editor", "graph", "grid"];

/** Remembers what each document's input chose, so that the panes stay as they are while it is edited. */
export class LayoutChoice {
  /** @type {{ document: string | null, layout: Layout }} */
  #chosen = { document: null, layout: "instructions" };

  /**
   * @param {Session} session
   * @param {string} document Its id.
   * @returns {Layout}
   */
  of({ state, verdict, result, busy }, document) {
    if (!busy && this.#chosen.document !== document) {
      // A link to a register's distance was sent for that.
      const isKernel = verdict?.stage === "assembly" && verdict.whole && state.register === null;
      this.#chosen = { document: verdict ? document : null, layout: isKernel ? "source" : "instructions" };
    }
    // An error is mended in the editor.
    if ((!busy && !result?.outline.rowCount) || INSTRUCTION_PANES.includes(state.maximized ?? ""))
      return "instructions";
    return state.layout ?? this.#chosen.layout;
  }
}

/**
 * What was pasted stays in view until source takes its place.
 * @param {State} state
 */
export const keepsEditor = (state) => state.name === null && !isSet(state, "sources");
