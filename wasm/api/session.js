// One text held by the core, and the asking of queries about it.
import { throwOutOfMemory } from "./core.js";
import { NextUseError } from "./error.js";
import { decodeText } from "./text.js";

/** @import { Core } from "./core.js" */
/** @import { Diagnostic } from "./types/report.js" */

/** @typedef {string | Uint8Array | ArrayBuffer} Source Bytes are UTF-8, or what a byte-order mark says. */

/**
 * @typedef {object} Query
 * @property {string} name
 * @property {object} [options] Its arguments.
 * @property {Session} [other] The second text of a comparison.
 * @property {boolean} [partial] Whether an answer counts although the text has errors.
 */

const ANSWERED = 0;
const BAD_INPUT = 1;

/**
 * @param {unknown} value
 * @returns {string}
 */
function argumentText(value) {
  if (typeof value === "boolean") return value ? "1" : "0";
  if (typeof value !== "object" || Array.isArray(value)) return String(value);
  return argumentWords(/** @type {object} */ (value)).join(",");
}

/**
 * A budget that names no bank is no budget.
 * @param {unknown} value
 * @returns {boolean}
 */
function isAbsent(value) {
  if (value === undefined || value === null) return true;
  return typeof value === "object" && !Array.isArray(value) && Object.values(value).every(isAbsent);
}

/** @param {object} options */
function argumentWords(options) {
  return Object.entries(options)
    .filter(([, value]) => !isAbsent(value))
    .map(([name, value]) => `${name}=${argumentText(value)}`);
}

export class Session {
  #core;
  /** @type {{ address: number, length: number } | null} */
  #text;
  /** The core's session, opened on demand. */
  #handle = 0;
  #busy = false;

  /**
   * @param {Core} core
   * @param {Source} source
   */
  constructor(core, source) {
    if (typeof source !== "string" && !ArrayBuffer.isView(source) && !(source instanceof ArrayBuffer))
      throw new NextUseError("request", "the text must be a string, or bytes");
    this.#core = core;
    this.#text = core.store(typeof source === "string" ? source : decodeText(source));
  }

  /** The text as the core has it, in UTF-8. Valid until the next query. */
  bytes() {
    const { address, length } = this.#openText();
    return this.#core.bytes(address, length);
  }

  /**
   * @param {Query} query
   * @param {(bytes: Uint8Array) => void} write The bytes are valid only during the call.
   */
  stream({ name, options = {}, other = this, partial = false }, write) {
    const words = [name, ...argumentWords(options)];
    if (words.some((word) => word.includes("\0")))
      throw new NextUseError("request", "an option holds a zero byte");
    if (other.#core !== this.#core)
      throw new NextUseError("request", "both texts must be opened by the result of one load()");
    const handle = this.#idleHandle();
    const otherHandle = other === this ? 0 : other.#idleHandle();

    /** @type {Diagnostic[]} */
    const diagnostics = [];
    let status;
    this.#busy = other.#busy = true;
    try {
      status = this.#core.ask(handle, words, otherHandle, {
        write,
        diagnose: (diagnostic) => diagnostics.push(diagnostic),
      });
    } catch (error) {
      // The core was left in the middle of its work. The next query starts again from the text.
      this.#dropHandle();
      other.#dropHandle();
      throw error;
    } finally {
      this.#busy = other.#busy = false;
    }
    if (status === ANSWERED || (status === BAD_INPUT && partial)) return diagnostics;
    throw new NextUseError(status === BAD_INPUT ? "input" : "request", diagnostics);
  }

  /** @param {Query} query */
  text(query) {
    const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
    let text = "";
    this.stream(query, (bytes) => {
      const piece = decoder.decode(bytes);
      try {
        text += piece;
      } catch {
        throw new NextUseError(
          "memory",
          "the answer is too long for a string; open() the text, and use write() or rows()",
        );
      }
    });
    return text;
  }

  /** @param {Query} query */
  json(query) {
    return JSON.parse(this.text(query));
  }

  close() {
    this.#checkIdle();
    this.#dropHandle();
    if (this.#text) this.#core.exports.free(this.#text.address);
    this.#text = null;
  }

  #openText() {
    if (!this.#text) throw new NextUseError("request", "the analysis is closed");
    return this.#text;
  }

  #checkIdle() {
    if (this.#busy) throw new NextUseError("request", "an analysis cannot be used from its own callback");
  }

  #idleHandle() {
    this.#checkIdle();
    const { address, length } = this.#openText();
    this.#handle ||= this.#core.exports.open(address, length);
    return this.#handle || throwOutOfMemory();
  }

  #dropHandle() {
    if (this.#handle) this.#core.exports.nu_close(this.#handle);
    this.#handle = 0;
  }
}
