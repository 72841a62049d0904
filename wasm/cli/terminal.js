// Writing to file descriptors. The core cannot wait for a stream to drain, so every write blocks.
import { fstatSync, writeSync } from "node:fs";

export const STDIN = 0;
export const STDOUT = 1;
export const STDERR = 2;

/**
 * A descriptor that another program made non-blocking says "try again" instead of waiting.
 * @param {() => number} transfer
 */
export function whenReady(transfer) {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      if (/** @type {NodeJS.ErrnoException} */ (error).code !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

/**
 * @param {number} descriptor
 * @param {Uint8Array | string} content
 */
export function writeAll(descriptor, content) {
  const bytes = typeof content === "string" ? Buffer.from(content) : content;
  for (let done = 0; done < bytes.length; ) done += whenReady(() => writeSync(descriptor, bytes, done));
}

/** @param {string} text */
export function printError(text) {
  try {
    writeAll(STDERR, text);
  } catch {
    // There is nowhere left to complain, and the result may still get through.
  }
}

/** @param {number} descriptor */
export function isTerminal(descriptor) {
  // node:tty takes milliseconds to load, so pipes and files do without it.
  return fstatSync(descriptor).isCharacterDevice() && process.getBuiltinModule("node:tty").isatty(descriptor);
}

/** @param {number} descriptor */
export function takesColor(descriptor) {
  const { NO_COLOR, FORCE_COLOR, TERM } = process.env;
  if (NO_COLOR) return false;
  return FORCE_COLOR ? FORCE_COLOR !== "0" : TERM !== "dumb" && isTerminal(descriptor);
}
