// The package's entry point, for Node, browsers and workers. docs/api.md describes it.
import { Analysis } from "./analysis.js";
import { Binary } from "./binaries/binary.js";
import { rangeOf } from "./binaries/sources.js";
import { Core } from "./core.js";
import { wrongCall } from "./error.js";
import { describe, optionsObject, warnOfOthers } from "./options.js";
import { collect, logCallWarnings, Session } from "./session.js";

export { commandForCode } from "./binaries/binary.js";
export { isBinary } from "./binaries/search.js";
export { NextUseError } from "./error.js";
export { FORMATS } from "./formats.js";
export { FunctionView } from "./function-view.js";
export { OVERVIEW_FORMATS } from "./kernels/write.js";
export * from "./types/binaries.js";
export * from "./types/budget.js";
export * from "./types/comparison.js";
export * from "./types/fill.js";
export * from "./types/kernels.js";
export * from "./types/layout.js";
export * from "./types/queries.js";
export * from "./types/real-spills.js";
export * from "./types/report.js";
export * from "./types/verdict.js";
export { Analysis, Binary };

/** @typedef {import("./analysis.js").Options} Options */
/** @typedef {import("./analysis.js").DiffOptions} DiffOptions */
/** @typedef {import("./attachments.js").Attachments} Attachments */
/** @typedef {import("./binaries/binary.js").BinaryOptions} BinaryOptions */
/** @typedef {import("./formats.js").Format} Format */
/** @typedef {import("./session.js").Source} Source */

/**
 * @typedef {object} LoadOptions
 * @property {import("./core.js").WasmSource} [wasm] By default, nextuse.wasm beside this script.
 * @property {(done: number) => void} [onProgress] Called during long work, with a part from 0 to 1.
 */

/**
 * The only asynchronous step.
 * @param {LoadOptions} [options]
 */
export async function load(options) {
  const read = optionsObject(options);
  logCallWarnings(warnOfOthers(read, ["wasm", "onProgress"]));
  const { wasm, onProgress } = read;
  if (onProgress !== undefined && typeof onProgress !== "function")
    throw wrongCall(`onProgress must be a function, not ${describe(onProgress)}`);
  return new NextUse(await Core.load(wasm, onProgress));
}

export class NextUse {
  #core;

  /** @param {Core} core */
  constructor(core) {
    this.#core = core;
  }

  /**
   * @template T
   * @param {Source} text
   * @param {(analysis: Analysis) => T} ask
   */
  #once(text, ask) {
    const analysis = this.open(text);
    try {
      return ask(analysis);
    } finally {
      analysis.close();
    }
  }

  /**
   * The whole analysis. Errors in the text are among its diagnostics, and are not thrown.
   * @param {Source} text
   * @param {Options} [options]
   * @returns {import("./types/report.js").Report}
   */
  report(text, options) {
    return this.#once(text, (analysis) => analysis.report(options));
  }

  /**
   * A small record for each function, the worst first. Errors are among its diagnostics, and are not thrown.
   * @param {Source} text
   * @param {Options} [options]
   */
  overview(text, options) {
    return this.#once(text, (analysis) => analysis.overview(options));
  }

  /**
   * What `nextuse --format` prints.
   * @param {Source} text
   * @param {Format} format
   * @param {Options} [options]
   */
  format(text, format, options) {
    return this.#once(text, (analysis) => analysis.format(format, options));
  }

  /**
   * What `nextuse llc` prints. No file that the flags name is read or written.
   * @param {Source} text
   * @param {string[]} [flags]
   */
  llc(text, flags = []) {
    return this.#once(text, (analysis) => collect((onBytes) => analysis.writeLlc(flags, onBytes)).text);
  }

  /**
   * For a file of compiled code. It is read piece by piece, as it is asked about, and need not be closed.
   * @param {import("./binaries/sources.js").BinarySource} source
   * @param {import("./types/binaries.js").BinaryHost} [host]
   */
  binary(source, host = {}) {
    return new Binary(this.#core, (text) => this.open(text), rangeOf(source), host);
  }

  /**
   * For row-by-row queries. Errors in the text are among its diagnostics, and are not thrown.
   * @param {Source} text
   */
  open(text) {
    const session = new Session(this.#core, text);
    try {
      return new Analysis(session);
    } catch (error) {
      session.close();
      throw error;
    }
  }
}
