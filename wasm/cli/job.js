// What the commands that analyse have in common: open inputs, stream an answer, tell what was diagnosed.
import { setFlagsFromString } from "node:v8";
import { isError } from "../api/error.js";
import { load, NextUseError } from "../api/index.js";
import { printDiagnostics } from "./diagnostics.js";
import { BAD_INPUT, SUCCESS } from "./failure.js";
import { displayName, printResult, readInput } from "./files.js";
import { Progress } from "./progress.js";
import { isTerminal, STDOUT } from "./terminal.js";

/** @import { Analysis, Diagnostic, NextUse } from "../api/index.js" */

/** @typedef {{ name: string, analysis: Analysis }} Input */

/**
 * By default V8 optimises some ninety functions even in a run of a twentieth of a second, on more threads than
 * a small machine has cores, and that takes longer than the run. These keep it to the functions that have had real
 * work, one at a time, and without the costliest passes.
 */
const V8_FLAGS = [
  "--wasm-tiering-budget=60000000",
  "--wasm-num-compilation-tasks=1",
  "--no-wasm-loop-unrolling",
  "--no-wasm-loop-peeling",
];

export class Job {
  #progress;

  /**
   * @param {NextUse} nextuse
   * @param {Progress} progress
   */
  constructor(nextuse, progress) {
    this.nextuse = nextuse;
    this.#progress = progress;
  }

  static async start() {
    setFlagsFromString(V8_FLAGS.join(" "));
    const progress = new Progress();
    const wasm = new URL("../api/nextuse.wasm", import.meta.url);
    return new Job(await load({ wasm, onProgress: (done) => progress.show(done) }), progress);
  }

  /**
   * @param {string} path "-" for standard input.
   * @returns {Input}
   */
  open(path) {
    return { name: displayName(path), analysis: this.nextuse.open(readInput(path)) };
  }

  /** A writer for an answer's bytes. */
  printer(descriptor = STDOUT) {
    let first = true;
    return (/** @type {Uint8Array} */ bytes) => {
      if (first && isTerminal(descriptor)) this.#progress.stop();
      first = false;
      printResult(bytes, descriptor);
    };
  }

  /**
   * Gives what was diagnosed, errors in the input included.
   * @param {() => Diagnostic[]} write
   */
  ask(write) {
    try {
      return write();
    } catch (error) {
      if (error instanceof NextUseError && error.kind === "input") return error.diagnostics;
      throw error;
    } finally {
      this.#progress.erase();
    }
  }

  /**
   * Gives the exit status.
   * @param {Input} input
   * @param {Diagnostic[]} diagnostics
   */
  tell(input, diagnostics) {
    printDiagnostics(diagnostics, input.name, input.analysis.bytes());
    return diagnostics.some(isError) ? BAD_INPUT : SUCCESS;
  }
}
