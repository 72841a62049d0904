// Pasting a rebuilt kernel over the last one is how users work, so it keeps the choices that still apply.
// Any other text starts afresh.
import { machineOf } from "../../wasm/api/function-alone.js";
import { Interrupted } from "../engine/engine.js";
import { openReading } from "../engine/reading.js";
import { chooseEntry } from "../state/runner.js";
import { asNextBuild } from "../state/sides.js";
import { isSet, pick } from "../state/store.js";

/** @import { Engine } from "../engine/engine.js" */
/** @import { Key, State } from "../state/store.js" */
/** @import { Reading } from "../../wasm/api/function-alone.js" */

/** What the core calls code that has no function round it. Two of those are not known to be related. */
const NAMELESS = "fragment";

/** @type {Key[]} */
const OF_THE_KERNEL = [
  "bank",
  "budget",
  "workgroup",
  "wavesPerEu",
  "lds",
  "language",
  "other",
  "layout",
  "sources",
];
/** @type {Key[]} These would hide that the kernel is now built for another machine. */
const OF_THE_MACHINE = ["cpu", "wave"];

/**
 * @param {State} state
 * @param {Key[]} keys
 */
const hasAny = (state, keys) => keys.some((key) => isSet(state, key));

/** @param {State} state */
export const hasChoicesToCarry = (state) =>
  hasAny(state, ["function", "pass", ...OF_THE_KERNEL, ...OF_THE_MACHINE]);

/**
 * Null for a function that has errors.
 * @param {Reading} reading
 * @param {number} index
 */
async function machineIfRead(reading, index) {
  try {
    return await machineOf(reading, index, await reading.ask(index, "outline"));
  } catch (error) {
    if (error instanceof Interrupted) throw error;
    return null;
  }
}

/**
 * @param {State} earlier
 * @param {Reading} old Of its text.
 * @param {Reading} rebuilt
 * @returns {Promise<Partial<State>>}
 */
async function stillApplying(earlier, old, rebuilt) {
  const shown = chooseEntry(old.functions, earlier);
  const namesakes = rebuilt.functions.filter(({ name }) => name === shown?.name && name !== NAMELESS);
  if (!shown || !namesakes.length) return {};
  const dumps = namesakes.filter(({ pass }) => pass !== null && pass === earlier.pass);
  const place = {
    function: earlier.function === null && namesakes[0].index === 0 ? null : shown.name,
    ...(dumps[earlier.occurrence] ? pick(earlier, ["pass", "occurrence"]) : {}),
  };
  if (!hasAny(earlier, [...OF_THE_KERNEL, ...OF_THE_MACHINE])) return place;

  const was = await machineIfRead(old, shown.index);
  const is = await machineIfRead(rebuilt, (dumps[earlier.occurrence] ?? namesakes[0]).index);
  // Only AMDGPU has waves. A dump may not name its target.
  const isOtherTarget =
    was &&
    is &&
    (!was.wave !== !is.wave || (!is.wave && was.target && is.target && was.target !== is.target));
  if (isOtherTarget) return {};
  const isSameMachine = was && is && was.cpu === is.cpu && was.wave === is.wave;
  return {
    ...place,
    ...pick(earlier, [...OF_THE_KERNEL, ...(isSameMachine ? OF_THE_MACHINE : [])]),
    ...asNextBuild(earlier),
  };
}

/**
 * The choices that pass to a text from the state that it replaced. Null while it has no function to tell by.
 * @param {Engine} engine
 * @param {State} earlier
 * @param {string} text
 */
export async function carryOver(engine, earlier, text) {
  /** @type {Reading[]} */
  const readings = [];
  try {
    for (const each of [earlier.mir, text]) readings.push(await openReading(engine, each, "exact"));
    const [old, rebuilt] = readings;
    return rebuilt.functions.length ? await stillApplying(earlier, old, rebuilt) : null;
  } catch (error) {
    if (error instanceof Interrupted) throw error;
    // A text that cannot be opened gets its error from the analysis that follows.
    return null;
  } finally {
    for (const reading of readings) Promise.resolve(reading.close()).catch(() => {});
  }
}
