// What the commands that analyse have in common: open inputs, stream an answer, tell what was diagnosed.
import { setFlagsFromString } from "node:v8";
import { Core } from "../api/core.js";
import { NextUseError } from "../api/error.js";
import { Session } from "../api/session.js";
import { printDiagnostics } from "./diagnostics.js";
import { BAD_INPUT, SUCCESS } from "./failure.js";
import { displayName, printResult, readInput } from "./files.js";
import { Progress } from "./progress.js";
import { isTerminal, STDOUT } from "./terminal.js";

/** @import { Query } from "../api/session.js" */

/** @typedef {{ name: string, session: Session }} Input */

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
  #core;
  #progress;

  /**
   * @param {Core} core
   * @param {Progress} progress
   */
  constructor(core, progress) {
    this.#core = core;
    this.#progress = progress;
  }

  static async start() {
    setFlagsFromString(V8_FLAGS.join(" "));
    const progress = new Progress();
    const core = await Core.load(new URL("../api/nextuse.wasm", import.meta.url), (done) =>
      progress.show(done),
    );
    return new Job(core, progress);
  }

  /**
   * @param {string} path "-" for standard input.
   * @returns {Input}
   */
  open(path) {
    return { name: displayName(path), session: new Session(this.#core, readInput(path)) };
  }

  /**
   * A writer for `answer`.
   * @param {number} descriptor
   */
  printer(descriptor) {
    let first = true;
    return (/** @type {Uint8Array} */ bytes) => {
      if (first && isTerminal(descriptor)) this.#progress.stop();
      first = false;
      printResult(bytes, descriptor);
    };
  }

  /**
   * Gives what was diagnosed, errors in the input included.
   * @param {Input} input
   * @param {Query} query
   * @param {(bytes: Uint8Array) => void} [write]
   */
  ask(input, query, write = this.printer(STDOUT)) {
    try {
      return input.session.stream({ ...query, partial: true }, write);
    } catch (error) {
      const isWrongCall = error instanceof NextUseError && error.kind === "request";
      // Its message is that of the first error, which may be one about the input.
      throw isWrongCall
        ? new NextUseError(
            "request",
            error.diagnostics.filter(({ line }) => !line),
          )
        : error;
    } finally {
      this.#progress.erase();
    }
  }

  /**
   * Gives the exit status.
   * @param {Input} input
   * @param {import("../api/types/report.js").Diagnostic[]} diagnostics
   */
  tell(input, diagnostics) {
    printDiagnostics(diagnostics, input.name, input.session.bytes());
    return diagnostics.some(({ severity }) => severity === "error") ? BAD_INPUT : SUCCESS;
  }
}
