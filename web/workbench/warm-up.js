// A browser optimises WebAssembly only once it has run hot, and that takes longer than a large function's whole
// analysis. So while the page waits for the user's input, the worker analyses a sample.
import { newHandle } from "../engine/engine.js";
import sample from "../examples/kernel.mir";

/** @import { Engine } from "../engine/engine.js" */

const ROUNDS = 8;
/** The page is drawn first. */
const FIRST_PAUSE_MS = 200;

/**
 * A round takes a few milliseconds, which is the most that an input has to wait.
 * @param {Engine} engine
 * @param {() => boolean} isWaiting
 */
export async function warmUp(engine, isWaiting) {
  await new Promise((resolve) => setTimeout(resolve, FIRST_PAUSE_MS));
  for (let round = 0; round < ROUNDS && isWaiting(); round++) {
    const subject = { handle: newHandle(), index: 0, model: "auto" };
    await Promise.all([
      engine.call("open", subject.handle, sample),
      engine.call("function", subject, "verdict"),
      engine.call("facts", subject),
      engine.call("close", subject.handle),
    ]);
  }
}
