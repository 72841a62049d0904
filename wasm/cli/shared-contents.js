// Cuts the page's state down to what may leave, and tells the sender what that is.
import { describeLeftOut, packed, packingOf } from "../api/shareable.js";
import { shown } from "../api/shown.js";
import { printError } from "./terminal.js";

/** @import { NextUse } from "../api/index.js" */
/** @import { LinkState } from "../api/permalink.js" */
/** @import { Cutter } from "../api/shareable.js" */
/** @import { FunctionEntry } from "../api/types/queries.js" */

const MOST_NAMED = 4;

/** @param {string} message */
export const note = (message) => printError(`nextuse: note: ${shown(message)}\n`);

/**
 * @param {NextUse} nextuse
 * @returns {Cutter}
 */
const cutterOf = (nextuse) => async (text, index) => {
  const analysis = nextuse.open(text);
  try {
    return analysis.functions.length ? { excerpt: analysis.excerpt(index) } : null;
  } finally {
    analysis.close();
  }
};

/** @type {(count: number, noun: string) => string} */
const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} text */
const lengthOf = (text) => counted(text.replace(/\n$/, "").split("\n").length, "line");

/**
 * One phrase for each thing that a state holds.
 * @param {LinkState} state
 * @param {FunctionEntry} [only]
 */
function holdings({ mir, name, files = {}, launch = {}, sources = {} }, only) {
  const paths = Object.keys(files);
  const listed = [...paths.slice(0, MOST_NAMED), ...(paths.length > MOST_NAMED ? ["…"] : [])].join(", ");
  const settings = Object.entries(launch).map(([key, value]) => `${key}=${value}`);
  const part = only ? `${only.demangled ?? only.name} and what it calls` : "the code and figures";
  return [
    paths.length
      ? `the code, figures and settings in ${counted(paths.length, "file")} (${listed})`
      : `${part} from ${name ?? "standard input"}, ${lengthOf(mir)}`,
    ...(settings.length && !paths.length
      ? [`the settings that it was compiled with: ${settings.join(" ")}`]
      : []),
    ...Object.entries(sources).map(([file, text]) => `your source ${file}, ${lengthOf(text)}`),
  ];
}

/**
 * @param {NextUse} nextuse
 * @param {LinkState} whole
 * @param {FunctionEntry} [only] Leaves out the functions that this one does not call.
 */
export async function shareableState(nextuse, whole, only) {
  const packing = await packingOf(whole, cutterOf(nextuse), only);
  const state = packed(whole, packing);
  const leftOut = [describeLeftOut(packing), !state.sources && "your source, which --source FILE adds"];
  return {
    state,
    /** @param {string} carrier Such as "the link". */
    tell(carrier) {
      for (const item of holdings(state, only)) note(`${carrier} holds ${item}`);
      if (leftOut.some(Boolean)) note(`${carrier} leaves out ${leftOut.filter(Boolean).join("; ")}`);
    },
  };
}
