// The package's entry point, for Node, browsers and workers. docs/api.md describes it.
import { Analysis } from "./analysis.js";
import { Core } from "./core.js";
import { formatQuery } from "./formats.js";
import { parseLlcFlags } from "./llc.js";
import { Session } from "./session.js";

export { NextUseError } from "./error.js";
export { FORMATS } from "./formats.js";
export { FunctionView } from "./function-view.js";
export * from "./types/budget.js";
export * from "./types/comparison.js";
export * from "./types/layout.js";
export * from "./types/queries.js";
export * from "./types/report.js";
export { Analysis };

/** @typedef {import("./analysis.js").Options} Options */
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
export async function load({ wasm, onProgress } = {}) {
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
   * @param {(session: Session) => T} ask
   */
  #once(text, ask) {
    const session = new Session(this.#core, text);
    try {
      return ask(session);
    } finally {
      session.close();
    }
  }

  /**
   * The whole analysis. Errors in the text are among its diagnostics, and are not thrown.
   * @param {Source} text
   * @param {Options} [options]
   * @returns {import("./types/report.js").Report}
   */
  report(text, options) {
    return this.#once(text, (session) => session.json({ name: "json", options, partial: true }));
  }

  /**
   * What `nextuse --format` prints.
   * @param {Source} text
   * @param {Format} format
   * @param {Options} [options]
   */
  format(text, format, options) {
    return this.#once(text, (session) => session.text(formatQuery(format, options)));
  }

  /**
   * What `nextuse llc` prints. No file that the flags name is read or written.
   * @param {Source} text
   * @param {string[]} [flags]
   */
  llc(text, flags = []) {
    const { options } = parseLlcFlags(flags);
    return this.#once(text, (session) => session.text({ name: "llc", options }));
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
