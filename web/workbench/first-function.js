// Which function a text of several opens on. The first may well fit while another spills.
import { worstFirst } from "../../wasm/api/kernels/order.js";
import { placeOf } from "../state/runner.js";
import { whatIfOf } from "../state/store.js";

/** @import { Engine } from "../engine/engine.js" */
/** @import { OpenText } from "../state/runner.js" */
/** @import { State } from "../state/store.js" */
/** @import { FunctionEntry } from "../../wasm/api/types/queries.js" */
/** @import { VerdictRecord } from "../../wasm/api/types/verdict.js" */

/** More are not waited for: their table shows its first rows while the rest are measured. */
const MOST_MEASURED = 100;

/**
 * Each function with its dumps, the last one first. Namesakes that are no dumps of a log stand alone.
 * @param {FunctionEntry[]} functions
 */
function histories(functions) {
  /** @type {Map<string | number, FunctionEntry[]>} */
  const found = new Map();
  for (const entry of functions) {
    const key = entry.pass === null ? entry.index : entry.name;
    found
      .set(key, found.get(key) ?? [])
      .get(key)
      ?.unshift(entry);
  }
  return [...found.values()];
}

/**
 * The worst function, and in a log its last dump that is whole.
 * @param {Engine} engine
 * @param {OpenText} contents
 * @param {State} state
 * @returns {Promise<Partial<State>>}
 */
export async function firstToShow(engine, { handle, functions }, state) {
  const all = histories(functions);
  /** @type {(entry: FunctionEntry) => Promise<VerdictRecord | undefined>} */
  const recordOf = async ({ index }) =>
    (await engine.call("analysis", handle, "overview", { ...whatIfOf(state), index })).functions[0];
  const lastWhole = async (/** @type {FunctionEntry[]} */ [last, previous]) => {
    const record = await recordOf(last);
    // A log that is cut off has lost the end of one dump.
    return record?.whole || !previous ? record : recordOf(previous);
  };
  if (all.length > MOST_MEASURED) {
    // Without a target there are no verdicts to list.
    const isJudged = (await lastWhole(all[0]))?.outcome !== "unknown";
    return { ...placeOf(functions, all[0][0]), ...(isJudged && { maximized: "kernels" }) };
  }
  const records = (await Promise.all(all.map(lastWhole))).flatMap((record) => record ?? []);
  const judged = records.filter(({ outcome }) => outcome !== "unknown");
  const [chosen] = judged.length ? worstFirst(records) : records;
  return placeOf(functions, functions[chosen?.index ?? 0]);
}
