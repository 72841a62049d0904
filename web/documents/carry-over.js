// Pasting a rebuilt kernel over the last one is how users work, so it keeps the choices that still apply.
// Any other text starts afresh. A what-if never carries over: it would hide how the new text was compiled.
import { Interrupted, newHandle } from "../engine/engine.js";
import { chooseEntry } from "../state/runner.js";
import { asNextBuild } from "../state/sides.js";
import { isSet, pick } from "../state/store.js";

/** @import { Engine } from "../engine/engine.js" */
/** @import { Key, State } from "../state/store.js" */
/** @import { FunctionEntry, Outline } from "../../wasm/api/types/queries.js" */

/** @typedef {{ handle: number, functions: FunctionEntry[] }} OpenText */

/** What the core calls code that has no function round it. Two of those are not known to be related. */
const NAMELESS = "fragment";

/** @type {Key[]} */
const OF_THE_KERNEL = ["bank", "budget", "other", "layout", "sources"];

/**
 * @param {State} state
 * @param {Key[]} keys
 */
const hasAny = (state, keys) => keys.some((key) => isSet(state, key));

/** @param {State} state */
export const hasChoicesToCarry = (state) => hasAny(state, ["function", "pass", ...OF_THE_KERNEL]);

/**
 * Null for a function that has errors, or a dump that names no target.
 * @param {Engine} engine
 * @param {OpenText} text
 * @param {FunctionEntry} entry
 */
async function targetOf(engine, { handle }, { index }) {
  try {
    /** @type {Outline} */
    const { target } = await engine.call("function", { handle, index, model: "exact" }, "outline");
    return target;
  } catch (error) {
    if (error instanceof Interrupted) throw error;
    return null;
  }
}

/**
 * @param {Engine} engine
 * @param {State} earlier
 * @param {OpenText} old Its text.
 * @param {OpenText} rebuilt
 * @returns {Promise<Partial<State>>}
 */
async function stillApplying(engine, earlier, old, rebuilt) {
  const shown = chooseEntry(old.functions, earlier);
  const namesakes = rebuilt.functions.filter(({ name }) => name === shown?.name && name !== NAMELESS);
  if (!shown || !namesakes.length) return {};
  const dumps = namesakes.filter(({ pass }) => pass !== null && pass === earlier.pass);
  const place = {
    function: earlier.function === null && namesakes[0].index === 0 ? null : shown.name,
    ...(dumps[earlier.occurrence] ? pick(earlier, ["pass", "occurrence"]) : {}),
  };
  if (!hasAny(earlier, OF_THE_KERNEL)) return place;

  const was = await targetOf(engine, old, shown);
  const is = await targetOf(engine, rebuilt, dumps[earlier.occurrence] ?? namesakes[0]);
  if (was && is && was !== is) return {};
  return { ...place, ...pick(earlier, OF_THE_KERNEL), ...asNextBuild(earlier) };
}

/**
 * The choices that pass to a text from the state that it replaced. Null while it has no function to tell by.
 * @param {Engine} engine
 * @param {State} earlier
 * @param {string} text
 */
export async function carryOver(engine, earlier, text) {
  const handles = [newHandle(), newHandle()];
  /** @type {(handle: number, text: string) => Promise<OpenText>} */
  const open = async (handle, each) => ({ handle, ...(await engine.call("open", handle, each)) });
  try {
    const [old, rebuilt] = [await open(handles[0], earlier.mir), await open(handles[1], text)];
    return rebuilt.functions.length ? await stillApplying(engine, earlier, old, rebuilt) : null;
  } catch (error) {
    if (error instanceof Interrupted) throw error;
    // A text that cannot be opened gets its error from the analysis that follows.
    return null;
  } finally {
    for (const handle of handles) engine.call("close", handle).catch(() => {});
  }
}
