import { NextUseError } from "./error.js";
import { formatQuery } from "./formats.js";
import { FunctionView } from "./function-view.js";

/** @import { Format } from "./formats.js" */
/** @import { Session } from "./session.js" */
/** @import { Comparison, PassHistory } from "./types/comparison.js" */
/** @import { Contents, FunctionSize } from "./types/queries.js" */
/** @import { ByBank, Diagnostic, ModelChoice } from "./types/report.js" */

/**
 * @typedef {object} Options
 * @property {ModelChoice} [model]
 * @property {string} [function] Only the function of this name.
 * @property {string} [pass] Only the dumps from this pass.
 * @property {number} [index] Only this item of `functions`.
 * @property {ByBank} [budget] Adds what would be spilled to fit.
 * @property {ByBank} [max] A higher peak is an error.
 * @property {string} [cpu] For occupancy, such as "gfx90a".
 * @property {number} [wave] For occupancy: 32 or 64.
 * @property {boolean} [color] For a terminal.
 */

/** An open text. It holds memory in the WebAssembly until it is closed. */
export class Analysis {
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    /** @type {Contents} */
    const contents = session.json({ name: "contents", partial: true });
    /** @readonly */
    this.functions = contents.functions;
    /** @readonly */
    this.diagnostics = contents.diagnostics;
  }

  /**
   * @param {number | string} which An index into `functions`, or a name: the first that has it.
   * @param {{ model?: ModelChoice }} [options]
   */
  function(which, options) {
    const entry =
      typeof which === "string" ? this.functions.find(({ name }) => name === which) : this.functions[which];
    if (entry) return new FunctionView(this.#session, entry.index, options?.model);
    if (this.functions.length === 0) throw new NextUseError("input", this.diagnostics);
    throw new NextUseError("request", `the input has no function '${which}'`);
  }

  /**
   * @param {number} index
   * @returns {FunctionSize}
   */
  size(index) {
    return this.#session.json({ name: "size", options: { index } });
  }

  /**
   * @param {Format} format
   * @param {Options} [options]
   */
  format(format, options) {
    return this.#session.text(formatQuery(format, options));
  }

  /**
   * The same as `format`, in pieces of UTF-8, each of whole characters.
   * @param {Format} format
   * @param {Options | undefined} options
   * @param {(bytes: Uint8Array<ArrayBuffer>) => void} onBytes
   * @returns {Diagnostic[]}
   */
  write(format, options, onBytes) {
    return this.#session.stream(formatQuery(format, options), (bytes) => onBytes(bytes.slice()));
  }

  /**
   * A function's peaks after each pass of a log.
   * @param {string} [name]
   * @returns {PassHistory}
   */
  passes(name) {
    return this.#session.json({ name: "passes", options: { function: name } });
  }

  /**
   * @param {number} before An index into `functions`.
   * @param {number} after Likewise, but into those of `other` when that is given.
   * @param {Analysis} [other]
   * @returns {Comparison}
   */
  diff(before, after, other) {
    return this.#session.json({ name: "diff", options: { before, after }, other: (other ?? this).#session });
  }

  close() {
    this.#session.close();
  }
}
