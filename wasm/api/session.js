// One text held by the core, and the asking of queries about it.
import { AttachedFiles } from "./attachments.js";
import { throwOutOfMemory } from "./core.js";
import { NextUseError, wrongCall } from "./error.js";
import { argumentWords, describe, isAboutCall, readOptions } from "./options.js";
import { textOrUtf8 } from "./text.js";

/** @import { Core } from "./core.js" */
/** @import { Diagnostic } from "./types/report.js" */

/** @typedef {string | Uint8Array | ArrayBuffer} Source Bytes may be gzipped, and may have a byte-order mark. */

/**
 * @typedef {object} Query
 * @property {string} name
 * @property {unknown} [options] What the caller gave as options.
 * @property {Record<string, unknown>} [fixed] More arguments, which win over those.
 * @property {Session} [other] The second text of a comparison.
 * @property {boolean} [partial] Whether an answer counts although the text has errors.
 */

const ANSWERED = 0;
const BAD_INPUT = 1;
/** They answer in JSON whatever the text is, with a list of functions and the diagnostics. */
const LISTING_QUERIES = ["contents", "json", "diff-json", "overview"];

/**
 * For a call whose answer has no place for them.
 * @param {Diagnostic[]} diagnostics
 */
export function logCallWarnings(diagnostics) {
  for (const { message } of diagnostics.filter(isAboutCall)) console.warn(`nextuse: ${message}`);
}

/**
 * Joins what is written into a string.
 * @param {(write: (bytes: Uint8Array) => void) => Diagnostic[]} stream
 */
export function collect(stream) {
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  let text = "";
  const diagnostics = stream((bytes) => {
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
  return { text, diagnostics };
}

export class Session {
  #core;
  /** @type {{ address: number, length: number } | null} */
  #text;
  /** The core's session, opened on demand. */
  #handle = 0;
  #busy = false;
  #files = new AttachedFiles();
  /**
   * Why the bytes are no text. The core then has an empty one, and this stands for its complaint about that.
   * @type {Diagnostic[] | undefined}
   */
  #unreadable;

  /**
   * @param {Core} core
   * @param {Source} source
   */
  constructor(core, source) {
    if (typeof source !== "string" && !ArrayBuffer.isView(source) && !(source instanceof ArrayBuffer))
      throw wrongCall(`the input must be a string, or bytes, not ${describe(source)}`);
    /** @type {string | Uint8Array} */
    let text = "";
    try {
      text = typeof source === "string" ? source : textOrUtf8(source);
    } catch (error) {
      if (!(error instanceof NextUseError))
        throw new NextUseError("memory", "the input is too long for a string");
      this.#unreadable = error.diagnostics;
    }
    this.#core = core;
    this.#text = core.store(text);
  }

  /** @param {AttachedFiles} files */
  attach(files) {
    this.#checkIdle();
    this.#files = files;
    // The core keeps what it has read of the earlier ones.
    this.#dropHandle();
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
  stream({ name, options: given, fixed, other = this, partial = false }, write) {
    const options = readOptions(given);
    const words = [name, ...argumentWords({ ...options, ...fixed })];
    if (other.#core !== this.#core) throw wrongCall("both texts must be opened by the result of one load()");
    const handle = this.#idleHandle();
    const otherHandle = other === this ? 0 : other.#idleHandle();

    /** @type {Diagnostic[]} */
    let diagnostics = [];
    const diagnose = (/** @type {Diagnostic} */ item) => diagnostics.push(item);
    let status;
    this.#busy = other.#busy = true;
    try {
      status = this.#core.ask(handle, words, otherHandle, {
        write: this.#unreadable ? () => {} : write,
        diagnose,
        readFile: (session, kind, wanted) =>
          (session === handle ? this : other).#files.read(kind, wanted, diagnose),
      });
    } catch (error) {
      // The core was left in the middle of its work. The next query starts again from the text.
      this.#dropHandle();
      other.#dropHandle();
      throw error;
    } finally {
      this.#busy = other.#busy = false;
    }
    if (status === BAD_INPUT) diagnostics = this.#unreadable ?? other.#unreadable ?? diagnostics;
    if (this.#unreadable && LISTING_QUERIES.includes(name))
      write(new TextEncoder().encode(`${JSON.stringify({ version: 1, functions: [], diagnostics })}\n`));
    if (status === ANSWERED || (status === BAD_INPUT && partial)) return diagnostics;
    throw new NextUseError(status === BAD_INPUT ? "input" : "request", diagnostics);
  }

  /** @param {Query} query */
  json(query) {
    const { text, diagnostics } = collect((write) => this.stream(query, write));
    const answer = JSON.parse(text);
    if (!answer?.diagnostics) logCallWarnings(diagnostics);
    else {
      const aboutText = answer.diagnostics.filter((/** @type {Diagnostic} */ item) => !isAboutCall(item));
      answer.diagnostics = [...diagnostics.filter(isAboutCall), ...aboutText];
    }
    return answer;
  }

  close() {
    this.#checkIdle();
    this.#dropHandle();
    if (this.#text) this.#core.exports.free(this.#text.address);
    this.#text = null;
  }

  #openText() {
    if (!this.#text) throw wrongCall("the analysis is closed");
    return this.#text;
  }

  #checkIdle() {
    if (this.#busy) throw wrongCall("an analysis cannot be used from its own callback");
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
