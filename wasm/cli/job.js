// What the commands that analyse have in common: open inputs, stream an answer, tell what was diagnosed.
import { tritonIrBeside } from "../api/attachments.js";
import { isError } from "../api/error.js";
import { load, NextUseError } from "../api/index.js";
import { launchOf } from "../api/kernels/triton.js";
import { compileCore } from "./compile-core.js";
import { printDiagnostics } from "./diagnostics.js";
import { BAD_INPUT, SUCCESS } from "./failure.js";
import { displayName, printResult } from "./files.js";
import { readParts, textOf, wholeText } from "./inputs.js";
import { Progress } from "./progress.js";
import { SourceFinder } from "./source-finder.js";
import { isTerminal, STDOUT } from "./terminal.js";

/** @import { Analysis, Diagnostic, NextUse, WhatIf } from "../api/index.js" */

/**
 * @typedef {object} Input
 * @property {string} path
 * @property {string} name For messages.
 * @property {Analysis} analysis
 * @property {SourceFinder} sources
 * @property {WhatIf} [whatIf] What Triton's metadata beside it says.
 */

export class Job {
  /**
   * @param {NextUse} nextuse
   * @param {WebAssembly.Module} wasm For other threads.
   * @param {Progress} progress
   */
  constructor(nextuse, wasm, progress) {
    this.nextuse = nextuse;
    this.wasm = wasm;
    this.progress = progress;
  }

  static async start() {
    const progress = new Progress();
    const wasm = await compileCore();
    return new Job(await load({ wasm, onProgress: (done) => progress.show(done) }), wasm, progress);
  }

  /**
   * @param {string} path "-" for standard input.
   * @param {ReturnType<typeof readParts>} [parts]
   * @param {string} [source] The files and folders of --source.
   * @returns {Promise<Input>}
   */
  async open(path, parts = readParts(this.nextuse, path), source = undefined) {
    const sources = new SourceFinder(path, source);
    const analysis = this.nextuse.open(wholeText(path, parts));
    analysis.attach({ sources: sources.find, tritonIr: await tritonIrBeside(path, textOf) });
    return {
      path,
      name: displayName(path),
      analysis,
      sources,
      whatIf: (await launchOf(path, textOf))?.whatIf,
    };
  }

  /** A writer for an answer's bytes. */
  printer(descriptor = STDOUT) {
    let first = true;
    return (/** @type {Uint8Array | string} */ bytes) => {
      if (first && isTerminal(descriptor)) this.progress.stop();
      first = false;
      printResult(bytes, descriptor);
    };
  }

  /**
   * Does work that may show progress, and leaves none on the screen.
   * @template T
   * @param {() => T} work
   */
  quietly(work) {
    try {
      return work();
    } finally {
      this.progress.erase();
    }
  }

  /**
   * Gives what was diagnosed, errors in the input included.
   * @param {() => Diagnostic[]} write
   */
  ask(write) {
    try {
      return this.quietly(write);
    } catch (error) {
      if (error instanceof NextUseError && error.kind === "input") return error.diagnostics;
      throw error;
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
